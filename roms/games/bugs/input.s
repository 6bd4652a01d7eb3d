; Keys come through a handler in input.device's chain. The mouse is read from the gameport.

	opt	l+
	idnt	input
	include	"bugs.i"
	include	"devices/input.i"
	include	"devices/inputevent.i"

	xdef	Buttons,Clicks,CloseInput,MouseMoved,OpenInput,PointerX,PointerY,ReadMouse,ResetInput
	xref	GetSignal,Keys,NoteKey,ProgramName,Refused

HANDLER_PRIORITY equ	60			; Intuition's is 50
POTB_DATLY	equ	10			; the first port's right button

	section	Code,code

OpenInput:
	jsr	GetSignal
	lea	InputPort,a2
	move.b	#NT_MSGPORT,LN_TYPE(a2)
	move.b	d0,MP_SIGBIT(a2)
	move.l	a0,MP_SIGTASK(a2)
	lea	MP_MSGLIST(a2),a0
	NEWLIST	a0
	lea	InputRequest,a1
	move.l	a2,MN_REPLYPORT(a1)
	move.w	#IOSTD_SIZE,MN_LENGTH(a1)
	lea	InputName,a0
	moveq	#0,d0
	moveq	#0,d1
	CALL	EXEC_BASE,OpenDevice
	tst.b	d0
	beq.s	.open
	jmp	Refused
.open	lea	InputHandler,a0
	move.b	#HANDLER_PRIORITY,LN_PRI(a0)
	move.l	#ProgramName,LN_NAME(a0)
	move.l	#HandleEvents,IS_CODE(a0)
	moveq	#IND_ADDHANDLER,d0

; In: d0 = command.
SendHandler:
	lea	InputRequest,a1
	move.w	d0,IO_COMMAND(a1)
	move.l	#InputHandler,IO_DATA(a1)
	CALL	EXEC_BASE,DoIO
	rts

CloseInput:
	tst.l	InputHandler+IS_CODE
	beq.s	.port
	moveq	#IND_REMHANDLER,d0
	bsr.s	SendHandler
	lea	InputRequest,a1
	CALL	EXEC_BASE,CloseDevice
.port	tst.l	InputPort+MP_SIGTASK
	beq.s	.done
	moveq	#0,d0
	move.b	InputPort+MP_SIGBIT,d0
	CALL	EXEC_BASE,FreeSignal
.done	rts

; Notes the keys. No event goes on to the other handlers, so the hidden screen is not typed or clicked on.
; In: a0 = list of events. Out: d0 = an empty list.
HandleEvents:
	move.l	a0,a1
.event	move.l	a1,d0
	beq.s	.done
	cmp.b	#IECLASS_RAWKEY,ie_Class(a1)
	bne.s	.next
	move.w	ie_Qualifier(a1),d0
	and.w	#IEQUALIFIER_REPEAT,d0
	bne.s	.next
	move.w	ie_Code(a1),d0
	jsr	NoteKey
.next	move.l	ie_NextEvent(a1),a1
	bra.s	.event
.done	rts

; Forgets what was done before this screen, and centres the pointer. In: d0/d1 = the screen's size.
ResetInput:
	movem.w	d0-d1,PointerLimits
	bsr.s	ReadMouse
	movem.w	PointerLimits,d0-d1
	lsr.w	#1,d0
	lsr.w	#1,d1
	movem.w	d0-d1,PointerX
	lea	Keys,a0
	moveq	#KEY_COUNT-1,d0
.key	bclr	#KEYB_STRUCK,(a0)+
	dbf	d0,.key
	rts

; Once a frame. The counters are eight bits, so only their differences tell.
ReadMouse:
	move.w	joy0dat(a6),d0
	move.w	d0,d1
	move.w	MouseCounters,d2
	move.w	d0,MouseCounters
	sub.b	d2,d0
	lsr.w	#8,d1
	lsr.w	#8,d2
	sub.b	d2,d1
	move.b	d0,d2
	or.b	d1,d2
	sne	MouseMoved
	lea	PointerX,a0
	lea	PointerLimits,a1
	bsr.s	.axis
	move.b	d1,d0
	bsr.s	.axis
	moveq	#0,d0
	btst	#CIAB_GAMEPORT0,CIAA+ciapra
	bne.s	.right
	bset	#BUTTON_LEFT,d0
.right	btst	#POTB_DATLY-8,potinp(a6)
	bne.s	.edges
	bset	#BUTTON_RIGHT,d0
.edges	move.b	Buttons,d1
	not.b	d1
	and.b	d0,d1
	move.b	d0,Buttons
	move.b	d1,Clicks
	rts

.axis	ext.w	d0
	add.w	(a0),d0
	move.w	(a1)+,d2
	subq.w	#1,d2
	CLAMP	#0,d2,d0
	move.w	d0,(a0)+
	rts

	section	Data,data

InputName	dc.b	"input.device",0
		even

	section	Variables,bss

InputPort	ds.b	MP_SIZE
InputRequest	ds.b	IOSTD_SIZE
InputHandler	ds.b	IS_SIZE
MouseCounters	ds.w	1
PointerX	ds.w	1			; in the window
PointerY	ds.w	1
PointerLimits	ds.w	2
Buttons		ds.b	1			; held
Clicks		ds.b	1			; pressed since the last frame
MouseMoved	ds.b	1
		even
