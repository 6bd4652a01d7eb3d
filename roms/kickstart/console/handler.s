; The handler of a CON: or RAW: window: a task that answers DOS's packets with a unit of console.device. Each window has
; its own, which ends when the last file on it is closed. Throughout, a5 is its data and a2 a packet.

ACTION_CHANGE_SIGNAL equ 995
CON_PRIORITY	equ	5
CON_STACK	equ	2000
CON_READY	equ	1024		; bytes that wait to be read; any more are lost
CON_LINE	equ	256		; the longest line, with its end
CON_HISTORY	equ	8		; lines; a power of two
CON_NAME	equ	256
CON_FLAGS	equ	WINDOWSIZING!WINDOWDRAG!WINDOWDEPTH!ACTIVATE!NOCAREREFRESH
CON_RAW_DISK	equ	$52415700	; "RAW" and "CON", for id_DiskType
CON_COOKED_DISK	equ	$434f4e00

	STRUCTURE ConHandler,MP_SIZE
	STRUCT	hand_Writer,IOSTD_SIZE	; has a device while the window is open
	STRUCT	hand_Reader,IOSTD_SIZE
	STRUCT	hand_Timer,IOTV_SIZE
	STRUCT	hand_NewWindow,nw_SIZE
	STRUCT	hand_Reads,MLH_SIZE	; the messages of packets that wait
	APTR	hand_Waiter		; the ACTION_WAIT_CHAR that does
	APTR	hand_Window
	APTR	hand_BreakTask
	UWORD	hand_Files
	UWORD	hand_ReadySize
	UWORD	hand_Length		; of the line being typed
	UWORD	hand_Cursor
	UWORD	hand_Newest		; the place in the history for the next line
	UWORD	hand_Recalled
	UWORD	hand_Sequence		; the last two bytes of the control sequence being read, or zero
	UBYTE	hand_Typed
	UBYTE	hand_Raw
	UBYTE	hand_InShell
	UBYTE	hand_Later		; the window opens when it is first used
	UBYTE	hand_EndOfFile
	ALIGNWORD
	STRUCT	hand_Line,CON_LINE
	STRUCT	hand_Name,CON_NAME
	STRUCT	hand_Ready,CON_READY
	STRUCT	hand_History,CON_HISTORY*CON_LINE
	LABEL	hand_SIZEOF

; Start a handler, whatever a6 holds. Out: d0 = its port, or zero if memory is short. Its first packet must open a file.
; A name such as "CON:0/0/640/100/Title/CLOSE" gives it a window of its own, and one without a colon the shell's.
NewConsoleHandler:
	SAVED
	move.l	#hand_SIZEOF,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	FOLLOW	d0,a5,Finished
	lea	hand_Reads(a5),a0
	jsr	InitList
	lea	IntuitionName(pc),a1
	EXEC	OldOpenLibrary
	move.l	a6,a4
	move.l	d0,a6
	EXEC	Forbid
	move.l	a5,a0
	lea	ConTask(pc),a1
	moveq	#CON_PRIORITY,d0
	move.l	#CON_STACK,d1
	jsr	StartDeviceTask
	move.l	MP_SIGTASK(a5),a0
	move.l	a5,TC_Userdata(a0)
	move.l	#.name,LN_NAME(a0)
	EXEC	Permit
	move.l	a4,a6
	move.l	a5,d0
	rts
.name	dc.b	"CON",0

ConTask:
	jsr	FindOwnDevice
	move.l	TC_Userdata(a0),a5
	move.l	a5,a2
	lea	hand_Timer(a5),a1
	moveq	#UNIT_MICROHZ,d0
	jsr	OpenTimer
.next	bsr	ServeReads
	move.l	a5,a0
	jsr	TakeMessage
	pea	.next(pc)
	sub.l	a5,d0
	cmp.l	#hand_Reader,d0
	beq	ByteTyped
	cmp.l	#hand_Timer,d0
	beq	WaitedInVain
	move.l	LN_NAME(a1),a2
	move.w	dp_Type+2(a2),d0
	lea	.actions(pc),a0
	jsr	FindCommand
	beq.s	.unknown
	jmp	(a0)
.unknown
	move.l	#ERROR_ACTION_NOT_KNOWN,d1
	bra	FailPacket

.actions
	VECTOR	ACTION_WRITE,ConWrite
	VECTOR	ACTION_READ,ConRead
	VECTOR	ACTION_WAIT_CHAR,ConWait
	VECTOR	ACTION_FINDINPUT,ConOpen
	VECTOR	ACTION_FINDOUTPUT,ConOpen
	VECTOR	ACTION_FINDUPDATE,ConOpen
	VECTOR	ACTION_END,ConClose
	VECTOR	ACTION_SCREEN_MODE,ConMode
	VECTOR	ACTION_DISK_INFO,ConInfo
	VECTOR	ACTION_CHANGE_SIGNAL,ConSignal
	ENDTABLE

; With the error d1.
FailPacket:
	moveq	#DOSFALSE,d0
	bra	EndPacket
GrantPacket:
	moveq	#DOSTRUE,d0
; With the result d0.
AnswerPacket:
	moveq	#0,d1
EndPacket:
	movem.l	d0-d1,dp_Res1(a2)
	move.l	dp_Port(a2),a0
	move.l	a5,dp_Port(a2)
	move.l	dp_Link(a2),a1
	EXEC	PutMsg
	rts

; Ctrl-C goes to the task that sent this packet.
NoteSender:
	move.l	dp_Port(a2),a0
SignalPortsTask:
	move.l	MP_SIGTASK(a0),hand_BreakTask(a5)
	rts

ConSignal:
	FOLLOW	dp_Arg2(a2),a0,GrantPacket
	bsr	SignalPortsTask
	bra	GrantPacket

ConOpen:
	addq.w	#1,hand_Files(a5)
	cmp.w	#1,hand_Files(a5)
	bne.s	.opened
	bsr	NoteSender
	bsr	ReadWindowName
	tst.b	hand_Later(a5)
	bne.s	.opened
	bsr	NeedWindow
	bne.s	.opened
	EXEC	Forbid
	moveq	#ERROR_NO_FREE_STORE,d1
	bsr	FailPacket
	bra	EndHandler
.opened	move.l	dp_Arg1(a2),a0
	add.l	a0,a0
	add.l	a0,a0
	moveq	#DOSTRUE,d0
	move.l	d0,fh_Interactive(a0)
	move.l	a5,fh_Type(a0)
	bra	GrantPacket

ConClose:
	subq.w	#1,hand_Files(a5)
	bne	GrantPacket
	move.l	a2,a3
	bsr	EndWait
.read	bsr	TakeRead
	beq.s	.window
	moveq	#0,d0
	bsr	AnswerPacket
	bra.s	.read
.window	move.l	a3,a2
	tst.l	hand_Window(a5)
	beq.s	.answer
	lea	hand_Reader(a5),a1
	jsr	CancelTimer
	lea	hand_Writer(a5),a1
	EXEC	CloseDevice
	move.l	hand_Window(a5),a0
	bsr	CloseWindow
.answer	EXEC	Forbid			; all is freed before the program goes on
	bsr	GrantPacket
EndHandler:
	lea	hand_Timer(a5),a1
	EXEC	CloseDevice
	move.l	a5,a1
	move.l	#hand_SIZEOF,d0
	EXEC	FreeMem
	jmp	EndTask

; Describe the window that the packet's name asks for: left/top/width/height/title, and then options.
ReadWindowName:
	SAVED
	move.l	dp_Arg3(a2),a0
	add.l	a0,a0
	add.l	a0,a0
	moveq	#0,d0
	move.b	(a0)+,d0
	lea	hand_Name(a5),a1
	move.l	a1,a3			; a3 = the rest of the name
	jsr	CopyMem
	move.b	(a3),d0
	jsr	ToUpper
	cmp.b	#"R",d0
	seq	hand_Raw(a5)
	moveq	#":",d2
	bsr.s	.part
	tst.b	d0
	seq	hand_InShell(a5)
	moveq	#"/",d2
	lea	hand_NewWindow(a5),a4
	moveq	#nw_LeftEdge,d3
.number	bsr.s	.part
	bsr	ReadDecimal
	move.w	d0,0(a4,d3.w)
	addq.w	#2,d3
	cmp.w	#nw_DetailPen,d3
	bne.s	.number
	not.w	nw_DetailPen(a4)
	bsr.s	.part
	move.l	a0,nw_Title(a4)
	move.l	#CON_FLAGS,nw_Flags(a4)
	move.l	#SHELL_MIN_SIZE,nw_MinWidth(a4)
	not.l	nw_MaxWidth(a4)
	move.w	#WBENCHSCREEN,nw_Type(a4)

.option	tst.b	(a3)
	beq	Finished
	bsr.s	.part
	move.l	a0,d3
	lea	.options(pc),a2
.match	move.l	(a2)+,d4
	beq.s	.option
	move.l	(a2)+,a0
	move.l	d3,a1
	jsr	Stricmp
	tst.l	d0
	bne.s	.match
	tst.l	d4
	bmi.s	.later
	eor.l	d4,nw_Flags(a4)
	bra.s	.option
.later	st	hand_Later(a5)
	bra.s	.option

; Out: a0 = the next part, ended at the separator d2; d0.b = what ended it.
.part	move.l	a3,a0
.scan	move.b	(a3),d0
	beq	Finished
	addq.l	#1,a3
	cmp.b	d2,d0
	bne.s	.scan
	clr.b	-1(a3)
	rts

; The flags that each changes.
.options
	dc.l	-1,.auto,WINDOWCLOSE,.close,BACKDROP,.backdrop,BORDERLESS,.noBorder,WINDOWDRAG,.noDrag
	dc.l	WINDOWSIZING,.noSize,WINDOWDEPTH,.noDepth,ACTIVATE,.inactive,0
.auto	dc.b	"AUTO",0
.close	dc.b	"CLOSE",0
.backdrop
	dc.b	"BACKDROP",0
.noBorder
	dc.b	"NOBORDER",0
.noDrag	dc.b	"NODRAG",0
.noSize	dc.b	"NOSIZE",0
.noDepth
	dc.b	"NODEPTH",0
.inactive
	dc.b	"INACTIVE",0
	even

; Open the window and its unit, unless they are open. Out: Z if there is no room.
NeedWindow:
	SAVED
	move.l	hand_Window(a5),d0
	bne	Finished
	lea	int_Shell(a6),a3
	tst.b	hand_InShell(a5)
	bne.s	.unit
	lea	hand_NewWindow(a5),a0
	bsr	OpenWindow
	FOLLOW	d0,a3,Finished
.unit	lea	hand_Writer(a5),a1
	move.l	a3,IO_DATA(a1)
	lea	ConsoleName(pc),a0
	moveq	#CONU_CHARMAP,d0
	move.l	a5,a2
	jsr	OpenOwnDevice
	tst.l	d0
	beq.s	.opened
	move.l	a3,a0
	bsr	CloseWindow
	bra	Refused
.opened	move.l	a3,hand_Window(a5)
	lea	hand_Writer(a5),a0
	lea	hand_Reader(a5),a1
	moveq	#IOSTD_SIZE,d0
	jsr	CopyMem
	move.l	hand_Writer+IO_UNIT(a5),a0
	bset	#IECLASS_CLOSEWINDOW&7,cu_RawEvents+IECLASS_CLOSEWINDOW/8(a0)
	bsr	ReadByte
	bra	Granted

ReadByte:
	lea	hand_Reader(a5),a1
	lea	hand_Typed(a5),a0
	move.l	a0,IO_DATA(a1)
	moveq	#1,d0
	move.l	d0,IO_LENGTH(a1)
	move.w	#CMD_READ,IO_COMMAND(a1)
	EXEC	SendIO
	rts

; Write d0 bytes from a0 in the window.
Echo:	lea	hand_Writer(a5),a1
	move.l	a0,IO_DATA(a1)
	move.l	d0,IO_LENGTH(a1)
	move.w	#CMD_WRITE,IO_COMMAND(a1)
	EXEC	DoIO
	rts

; Answer the packet with -1 and leave its routine, unless the window is open or opens now.
WindowOrFail:
	bsr	NeedWindow
	bne	Finished
	addq.l	#4,sp
	moveq	#-1,d0
	moveq	#ERROR_NO_FREE_STORE,d1
	bra	EndPacket

ConWrite:
	bsr	WindowOrFail
	move.l	dp_Arg2(a2),a0
	move.l	dp_Arg3(a2),d0
	ble.s	.done
	bsr	Echo
.done	move.l	dp_Arg3(a2),d0
	bra	AnswerPacket

ConRead:
	bsr	WindowOrFail
	bsr	NoteSender
	lea	hand_Reads(a5),a0
	move.l	dp_Link(a2),a1
	jmp	AddTail

; Out: a2 = the first packet that waits to read, which no longer does; Z if there is none.
TakeRead:
	lea	hand_Reads(a5),a0
	jsr	RemHead
	FOLLOW	d0,a0,Finished
	move.l	LN_NAME(a0),a2
	rts

; Answer those that wait, for as long as there is something for them. A read gets at most one line.
ServeReads:
	move.b	hand_EndOfFile(a5),d0
	ext.w	d0
	or.w	hand_ReadySize(a5),d0
	beq	Finished
	moveq	#DOSTRUE,d2
	bsr	AnswerWait
	bsr	TakeRead
	beq	Finished
	lea	hand_Ready(a5),a3
	moveq	#0,d0
	tst.w	hand_ReadySize(a5)
	bne.s	.count
	clr.b	hand_EndOfFile(a5)
.count	cmp.l	dp_Arg3(a2),d0
	bge.s	.take
	cmp.w	hand_ReadySize(a5),d0
	beq.s	.take
	addq.w	#1,d0
	tst.b	hand_Raw(a5)
	bne.s	.count
	cmp.b	#LINE_FEED,-1(a3,d0.w)
	bne.s	.count
.take	lea	hand_ReadySize(a5),a0
	move.l	dp_Arg2(a2),a1
	bsr	TakeBytes
	bsr	AnswerPacket
	bra	ServeReads

; One packet waits at a time: an earlier one is told that nothing came.
ConWait:
	bsr	NeedWindow
	bsr	EndWait
	move.l	a2,hand_Waiter(a5)
	move.l	dp_Arg1(a2),d0
	move.l	#MICROS_PER_SECOND,d1
	jsr	UDivMod32
	lea	hand_Timer(a5),a1
	movem.l	d0-d1,IOTV_TIME(a1)
	EXEC	SendIO
	rts

EndWait:
	moveq	#DOSFALSE,d2
; With the result d2.
AnswerWait:
	tst.l	hand_Waiter(a5)
	beq	Finished
	lea	hand_Timer(a5),a1
	jsr	CancelTimer
	bra	AnswerWaiter

WaitedInVain:
	moveq	#DOSFALSE,d2
AnswerWaiter:
	SAVED
	move.l	hand_Waiter(a5),a2
	clr.l	hand_Waiter(a5)
	move.l	d2,d0
	bra	AnswerPacket

; What has been typed of a line can be read as soon as the mode is raw.
ConMode:
	tst.l	dp_Arg1(a2)
	sne	hand_Raw(a5)
	beq	GrantPacket
	bsr	ReleaseLine
	bra	GrantPacket

ConInfo:
	bsr	NeedWindow
	move.l	dp_Arg1(a2),a3
	add.l	a3,a3
	add.l	a3,a3
	move.l	a3,a0
	moveq	#id_SIZEOF/4-1,d0
.clear	clr.l	(a0)+
	dbf	d0,.clear
	move.l	#CON_COOKED_DISK,id_DiskType(a3)
	tst.b	hand_Raw(a5)
	beq.s	.window
	move.l	#CON_RAW_DISK,id_DiskType(a3)
.window	move.l	hand_Window(a5),id_VolumeNode(a3)
	lea	hand_Writer(a5),a0
	move.l	a0,id_InUse(a3)
	bra	GrantPacket
