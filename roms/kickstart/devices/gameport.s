; gameport.device: a mouse or a joystick in either port, looked at once a frame.
; Presses and releases are queued. Motion adds up until one of them or a reader takes it, so it is never lost.

GAMEPORT_UNITS	equ	2
GAMEPORT_QUEUE	equ	8		; events
QUEUED_EVENT	equ	5*2		; code, qualifiers, X, Y and frames
POTINPB_MIDDLE	equ	8		; of the first port; the second's are four bits up
POTINPB_RIGHT	equ	10

	STRUCTURE GameportUnit,0
	STRUCT	port_Readers,MLH_SIZE
	STRUCT	port_Trigger,gpt_SIZEOF
	UWORD	port_Number
	UWORD	port_Counters		; JOYxDAT a frame ago
	WORD	port_X			; a mouse's motion not yet reported, or a joystick's last direction
	WORD	port_Y
	UWORD	port_Buttons		; as last reported, in qualifier bits
	UWORD	port_Frames		; since the last event
	UWORD	port_Queued		; bytes
	STRUCT	port_Queue,GAMEPORT_QUEUE*QUEUED_EVENT
	BYTE	port_Type
	ALIGNWORD
	LABEL	port_SIZEOF

	STRUCTURE GameportBase,LIB_SIZE
	STRUCT	game_VBlank,IS_SIZE
	STRUCT	game_Units,GAMEPORT_UNITS*port_SIZEOF
	LABEL	game_SIZEOF

GameportResident:
	RESIDENT GameportName,NT_DEVICE,RTF_COLDSTART,44,GameportInit
GameportName:
	dc.b	"gameport.device",0
	even

GameportInit:
	lea	.table(pc),a0
	bsr	BuildLibrary
	move.l	a0,a6
	lea	game_Units(a6),a0
	bsr	InitList
	lea	port_SIZEOF(a0),a0
	bsr	InitList
	addq.w	#1,port_Number(a0)
	lea	game_VBlank(a6),a1
	lea	GameportVBlank(pc),a0
	moveq	#0,d0
	bra	AddVBlankServer

.table	LIBRARY	GameportName,NT_DEVICE,game_SIZEOF,DEV_ABORTIO
	VECTOR	LIB_OPEN,GameportOpen
	VECTOR	DEV_BEGINIO,GameportBeginIO
	VECTOR	DEV_ABORTIO,GameportAbortIO
	ENDTABLE

GameportOpen:
	cmp.l	#GAMEPORT_UNITS,d0
	bhs	OpenFailed
	mulu	#port_SIZEOF,d0
	lea	game_Units(a6,d0.w),a0
	move.l	a0,IO_UNIT(a1)
	bra	CountOpen

GameportAbortIO:
	move.l	IO_UNIT(a1),a0
	bra	AbortQueued

GameportBeginIO:
	PUSH	a2
	move.l	IO_UNIT(a1),a2
	lea	.commands(pc),a0
	bsr	BeginCommand
	POP	a2
	rts

.commands
	VECTOR	GPD_READEVENT,.event
	VECTOR	GPD_ASKCTYPE,.askType
	VECTOR	GPD_SETCTYPE,.setType
	VECTOR	GPD_ASKTRIGGER,.askTrigger
	VECTOR	GPD_SETTRIGGER,.setTrigger
	VECTOR	CMD_CLEAR,.clear
	VECTOR	CMD_FLUSH,.flush
	VECTOR	CMD_RESET,.flush
	ENDTABLE

.event	move.l	a2,a0
	bra	QueueEventReader

.flush	move.l	a2,a0
	bra	FlushQueue

.askType
	lea	port_Type(a2),a0
	moveq	#1,d0
	bra	EndWithData

.askTrigger
	lea	port_Trigger(a2),a0
	moveq	#gpt_SIZEOF,d0
	bra	EndWithData

.setTrigger
	move.l	IO_DATA(a1),a0
	move.l	(a0)+,port_Trigger(a2)
	move.l	(a0),port_Trigger+4(a2)
	bra	EndIO

.setType
	bsr.s	ReadCounters
	move.w	d0,port_Counters(a2)
	move.l	IO_DATA(a1),a0
	move.b	(a0),port_Type(a2)
.clear	clr.l	port_X(a2)
	clr.w	port_Queued(a2)
	clr.w	port_Frames(a2)
	bra	EndIO

; In: a2 = unit. Out: d0 = its JOYxDAT.
ReadCounters:
	lea	CUSTOM+joy0dat,a0
	move.w	port_Number(a2),d0
	add.w	d0,d0
	move.w	0(a0,d0.w),d0
	rts

GameportVBlank:
	PUSH	d2-d5/a2
	lea	game_Units(a1),a2
	bsr.s	PollGameport
	lea	port_SIZEOF(a2),a2
	bsr.s	PollGameport
	POP	d2-d5/a2
	moveq	#0,d0
	rts

; In: a2 = unit. Throughout, d2 and d3 = the X and Y to report, and d4 = whether they call for an event.
PollGameport:
	tst.b	port_Type(a2)
	ble	Return
	addq.w	#1,port_Frames(a2)
	bsr	ReadCounters
	cmp.b	#GPCT_MOUSE,port_Type(a2)
	bne.s	.joystick
	move.w	port_Counters(a2),d1
	move.w	d0,port_Counters(a2)
	move.b	d0,d2
	sub.b	d1,d2
	ext.w	d2
	add.w	port_X(a2),d2
	move.w	d0,d3
	clr.b	d1
	sub.w	d1,d3
	asr.w	#8,d3
	add.w	port_Y(a2),d3
	movem.w	d2-d3,port_X(a2)
	bra.s	.moved

.joystick				; bits 1 and 9 are right and left; each XOR the bit below is down and up
	move.w	d0,d1
	lsr.w	#1,d1
	eor.w	d1,d0
	bsr	.axis
	move.w	d3,d2
	move.w	d0,d1
	bsr	.axis
	cmp.b	#GPCT_ABSJOYSTICK,port_Type(a2)
	bne.s	.moved
	cmp.w	port_X(a2),d2
	sne	d4
	cmp.w	port_Y(a2),d3
	sne	d0
	or.b	d0,d4
	bra.s	.buttons

.moved	moveq	#0,d4
	move.w	d2,d0
	move.w	port_Trigger+gpt_XDelta(a2),d1
	bsr	.far
	move.w	d3,d0
	move.w	port_Trigger+gpt_YDelta(a2),d1
	bsr	.far

.buttons
	cmp.w	#GAMEPORT_QUEUE*QUEUED_EVENT,port_Queued(a2)
	beq	DeliverGameport
	bsr	ReadButtons
	move.w	port_Buttons(a2),d1
	eor.w	d0,d1
	beq.s	.still
	moveq	#IECODE_LBUTTON,d5	; d5 = the event's code
	move.w	#IEQUALIFIER_LEFTBUTTON,d0
.which	lsl.w	#1,d1
	bmi.s	.changed
	lsr.w	#1,d0
	addq.w	#1,d5
	bra.s	.which
.changed
	eor.w	d0,port_Buttons(a2)
	moveq	#GPTF_DOWNKEYS,d1
	and.w	port_Buttons(a2),d0
	bne.s	.wanted
	moveq	#GPTF_UPKEYS,d1
	or.w	#IECODE_UP_PREFIX,d5
.wanted	and.w	port_Trigger+gpt_Keys(a2),d1
	bne.s	.report
.still	tst.w	port_Queued(a2)
	bne	DeliverGameport
	IFEMPTY	a2,Return
	move.w	#IECODE_NOBUTTON,d5
	tst.b	d4
	bne.s	.report
	move.w	port_Trigger+gpt_Timeout(a2),d0
	beq	Return
	cmp.w	port_Frames(a2),d0
	bhi	Return

.report	move.w	port_Buttons(a2),d1
	movem.w	d2-d3,port_X(a2)
	cmp.b	#GPCT_ABSJOYSTICK,port_Type(a2)
	beq.s	.queue
	or.w	#IEQUALIFIER_RELATIVEMOUSE,d1
	clr.l	port_X(a2)
.queue	lea	port_Queue(a2),a0
	add.w	port_Queued(a2),a0
	add.w	#QUEUED_EVENT,port_Queued(a2)
	move.w	d5,d0
	move.w	port_Frames(a2),d4
	movem.w	d0-d4,(a0)
	clr.w	port_Frames(a2)
	bra.s	DeliverGameport

; Out: d3 = bit 0 of d1 less its bit 8.
.axis	moveq	#1,d3
	and.w	d1,d3
	btst	#8,d1
	beq.s	.return
	subq.w	#1,d3
.return	rts

; Set d4 if the motion d0 is d1 or more, either way.
.far	tst.w	d0
	beq.s	.return
	bpl.s	.compare
	neg.w	d0
.compare
	cmp.w	d1,d0
	blo.s	.return
	st	d4
	rts

; Give the oldest event of the unit a2 to a reader, if one waits.
DeliverGameport:
	move.l	a2,a0
	bsr	TakeEventReader
	beq	Return
	move.b	#IECLASS_RAWMOUSE,ie_Class(a0)
	move.b	port_Number+1(a2),ie_SubClass(a0)
	move.l	port_Queue(a2),ie_Code(a0)
	move.l	port_Queue+4(a2),ie_X(a0)
	move.w	port_Queue+8(a2),ie_TimeStamp+TV_SECS+2(a0)
	sub.w	#QUEUED_EVENT,port_Queued(a2)
	move.w	port_Queued(a2),d0
	lea	port_Queue(a2),a0
	bra.s	.count
.shift	move.b	QUEUED_EVENT(a0),(a0)+
.count	dbf	d0,.shift
	bra	EndIO

; In: a2 = unit. Out: d0 = the buttons that are down, in qualifier bits. A joystick has only the left.
ReadButtons:
	move.w	port_Number(a2),d0
	bsr.s	ReadMouseButtons
	cmp.b	#GPCT_MOUSE,port_Type(a2)
	beq.s	.done
	and.w	#IEQUALIFIER_LEFTBUTTON,d0
.done	rts

; The same for a mouse in the port d0, with Z to match.
ReadMouseButtons:
	move.w	d0,a0
	moveq	#CIAB_GAMEPORT0,d1
	add.w	d0,d1
	moveq	#0,d0
	btst	d1,CIAA+ciapra
	bne.s	.others
	move.w	#IEQUALIFIER_LEFTBUTTON,d0
.others	move.w	CUSTOM+potinp,d1
	cmp.w	#0,a0
	beq.s	.right
	lsr.w	#4,d1
.right	btst	#POTINPB_RIGHT,d1
	bne.s	.middle
	or.w	#IEQUALIFIER_RBUTTON,d0
.middle	btst	#POTINPB_MIDDLE,d1
	bne.s	.done
	or.w	#IEQUALIFIER_MIDBUTTON,d0
.done	tst.w	d0
	rts
