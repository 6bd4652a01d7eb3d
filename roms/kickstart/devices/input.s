; input.device: a task that merges keys, the mouse and a 10 Hz tick into one stream of events, and
; passes each down the chain of handlers.

INPUT_PRIORITY	equ	20
INPUT_STACK	equ	$1000
INPUT_TICK	equ	100000		; microseconds
REPEAT_THRESHOLD equ	800000
REPEAT_PERIOD	equ	100000
KEY_QUALIFIERS	equ	$00ff
BUTTON_QUALIFIERS equ	IEQUALIFIER_LEFTBUTTON!IEQUALIFIER_RBUTTON!IEQUALIFIER_MIDBUTTON

	STRUCTURE InputBase,LIB_SIZE
	STRUCT	input_Port,MP_SIZE
	STRUCT	input_Handlers,MLH_SIZE
	STRUCT	input_KeyRead,IOSTD_SIZE
	STRUCT	input_KeyEvent,ie_SIZEOF
	STRUCT	input_MouseRead,IOSTD_SIZE
	STRUCT	input_MouseEvent,ie_SIZEOF
	STRUCT	input_Tick,IOTV_SIZE
	STRUCT	input_Repeat,IOTV_SIZE
	STRUCT	input_OwnEvent,ie_SIZEOF
	STRUCT	input_Threshold,TV_SIZE
	STRUCT	input_Period,TV_SIZE
	UWORD	input_Qualifiers
	UWORD	input_HeldKey
	STRUCT	input_Trigger,gpt_SIZEOF
	UBYTE	input_MousePort
	UBYTE	input_MouseType
	ULONG	input_EarlierKeys	; the code and qualifiers of the last two that went down, for dead keys
	LABEL	input_SIZEOF

InputResident:
	RESIDENT InputName,NT_DEVICE,RTF_COLDSTART,40,InputInit
InputName:
	dc.b	"input.device",0
	even

InputInit:
	lea	.table(pc),a0
	bsr	BuildLibrary
	move.l	a0,a6
	lea	input_Handlers(a6),a0
	bsr	InitList
	move.l	#REPEAT_THRESHOLD,input_Threshold+TV_MICRO(a6)
	move.l	#REPEAT_PERIOD,input_Period+TV_MICRO(a6)
	lea	input_Port(a6),a0
	lea	InputTask(pc),a1
	moveq	#INPUT_PRIORITY,d0
	move.l	#INPUT_STACK,d1
	bra	StartDeviceTask

.table	LIBRARY	InputName,NT_DEVICE,input_SIZEOF,_LVOPeekQualifier
	VECTOR	DEV_BEGINIO,.begin
	VECTOR	DEV_ABORTIO,.abort
	FUNCTION PeekQualifier
	ENDTABLE

.begin	lea	input_Port(a6),a0
	bra	PassToTask

.abort	lea	input_Port+MP_MSGLIST(a6),a0
	bra	AbortQueued

PeekQualifier:
	moveq	#0,d0
	move.w	input_Qualifiers(a6),d0
	rts

; Add the handler a1, for another part of the ROM.
AddInputHandler:
	PUSH	a1/a6
	move.l	4.w,a6
	lea	DeviceList(a6),a0
	lea	InputName(pc),a1
	bsr	FindShared
	move.l	d0,a0
	lea	input_Handlers(a0),a0
	move.l	(sp)+,a1
	bsr	EnqueueShared
	move.l	(sp)+,a6
	rts

InputTask:
	bsr	FindOwnDevice
	lea	input_Port(a6),a2
	lea	input_Repeat(a6),a1
	moveq	#UNIT_VBLANK,d0
	bsr	OpenTimer
	lea	input_Tick(a6),a1
	moveq	#UNIT_VBLANK,d0
	bsr	OpenTimer
	bsr	NextTick
	lea	KeyboardName(pc),a0
	lea	input_KeyRead(a6),a1
	moveq	#0,d0
	bsr	OpenOwnDevice
	bsr	NextEvent
	move.b	#GPCT_MOUSE,input_MouseType(a6)
	move.w	#GPTF_DOWNKEYS!GPTF_UPKEYS,input_Trigger+gpt_Keys(a6)
	move.l	#(1<<16)!1,input_Trigger+gpt_XDelta(a6)
	bsr	OpenMouse

.next	lea	input_Port(a6),a0
	bsr	TakeMessage
	pea	.next(pc)
	sub.l	a6,d0
	cmp.l	#input_Tick,d0
	beq	InputTicked
	cmp.l	#input_MouseRead,d0
	beq	MouseMoved
	cmp.l	#input_KeyRead,d0
	beq	KeyChanged
	cmp.l	#input_Repeat,d0
	beq	KeyRepeated
	lea	.commands(pc),a0
	bra	BeginCommand

.commands
	VECTOR	IND_ADDHANDLER,.add
	VECTOR	IND_REMHANDLER,.remove
	VECTOR	IND_WRITEEVENT,.write
	VECTOR	IND_SETTHRESH,.threshold
	VECTOR	IND_SETPERIOD,.period
	VECTOR	IND_SETMPORT,.port
	VECTOR	IND_SETMTYPE,.type
	VECTOR	IND_SETMTRIG,.trigger
	VECTOR	CMD_RESET,EndIO
	VECTOR	CMD_CLEAR,EndIO
	VECTOR	CMD_FLUSH,EndIO
	ENDTABLE

.add	lea	Enqueue(pc),a3
	bra.s	.handler
.remove	lea	RemoveIfListed(pc),a3
.handler
	move.l	a1,a2
	lea	input_Handlers(a6),a0
	move.l	IO_DATA(a2),a1
	jsr	(a3)
	move.l	a2,a1
	bra	EndIO

.write	move.l	a1,-(sp)
	move.l	IO_DATA(a1),a0
	clr.l	ie_NextEvent(a0)
	bsr	CallHandlers
	move.l	(sp)+,a1
	bra	EndIO

.threshold
	lea	input_Threshold(a6),a0
	bra.s	.time
.period	lea	input_Period(a6),a0
.time	move.l	IOTV_TIME+TV_SECS(a1),(a0)+
	move.l	IOTV_TIME+TV_MICRO(a1),(a0)
	bra	EndIO

.port	move.l	IO_DATA(a1),a0
	moveq	#GAMEPORT_UNITS-1,d0
	and.b	(a0),d0
	move.b	d0,input_MousePort(a6)
	bra.s	.reopen
.type	move.l	IO_DATA(a1),a0
	move.b	(a0),input_MouseType(a6)
	bra.s	.reopen
.trigger
	move.l	IO_DATA(a1),a0
	move.l	(a0)+,input_Trigger(a6)
	move.l	(a0),input_Trigger+4(a6)
.reopen	move.l	a1,a3
	lea	input_MouseRead(a6),a1
	EXEC	AbortIO
	lea	input_MouseRead(a6),a1
	EXEC	WaitIO
	lea	.nothing(pc),a0
	moveq	#GPD_SETCTYPE,d0
	bsr.s	MouseCommand
	EXEC	CloseDevice
	bsr.s	OpenMouse
	move.l	a3,a1
	bra	EndIO
.nothing
	dc.b	GPCT_NOCONTROLLER,0

OpenMouse:
	lea	input_Port(a6),a2
	lea	GameportName(pc),a0
	lea	input_MouseRead(a6),a1
	moveq	#0,d0
	move.b	input_MousePort(a6),d0
	bsr	OpenOwnDevice
	lea	input_MouseType(a6),a0
	moveq	#GPD_SETCTYPE,d0
	bsr.s	MouseCommand
	lea	input_Trigger(a6),a0
	moveq	#GPD_SETTRIGGER,d0
	bsr.s	MouseCommand
	bra	NextEvent

; Do the command d0 with the data a0. Out: a1 = the request.
MouseCommand:
	lea	input_MouseRead(a6),a1
	move.w	d0,IO_COMMAND(a1)
	move.l	a0,IO_DATA(a1)
	EXEC	DoIO
	lea	input_MouseRead(a6),a1
	rts

InputTicked:
	moveq	#IECLASS_TIMER,d0
	moveq	#0,d1
	bsr	SendOwnEvent
NextTick:
	lea	input_Tick(a6),a1
	move.l	#INPUT_TICK,d0
	bra	SendTimer

KeyRepeated:
	lea	input_Period(a6),a0
	bsr.s	StartRepeat
	moveq	#IECLASS_RAWKEY,d0
	move.w	input_HeldKey(a6),d1
	swap	d1
	move.w	#IEQUALIFIER_REPEAT,d1
; In: d0 = class, d1 = code and qualifiers.
SendOwnEvent:
	lea	input_OwnEvent(a6),a0
	clr.l	ie_NextEvent(a0)
	move.b	d0,ie_Class(a0)
	move.l	d1,ie_Code(a0)
	bra	QualifyEvent

; Repeat the held key after the time at a0.
StartRepeat:
	lea	input_Repeat(a6),a1
	move.l	(a0)+,IOTV_TIME+TV_SECS(a1)
	move.l	(a0),IOTV_TIME+TV_MICRO(a1)
	EXEC	SendIO
	rts

KeyChanged:
	move.w	input_KeyEvent+ie_Code(a6),d2
	move.l	input_EarlierKeys(a6),input_KeyEvent+ie_EventAddress(a6)
	moveq	#~IECODE_UP_PREFIX&$ff,d0
	and.w	d2,d0
	cmp.w	#KEY_FIRST_QUALIFIER,d0
	bhs.s	.send
	cmp.w	d0,d2
	beq.s	.cancel
	cmp.w	input_HeldKey(a6),d0
	bne.s	.send
.cancel	lea	input_Repeat(a6),a1
	bsr	CancelTimer
	tst.b	d2
	bmi.s	.send
	move.w	d2,input_HeldKey(a6)
	lea	input_EarlierKeys(a6),a0
	move.w	(a0),2(a0)
	move.b	d2,(a0)+
	move.b	input_KeyEvent+ie_Qualifier+1(a6),(a0)
	lea	input_Threshold(a6),a0
	bsr.s	StartRepeat
.send	lea	input_KeyRead(a6),a1
	move.w	#KEY_QUALIFIERS,d0
	bra.s	ForwardEvent

MouseMoved:
	move.w	#BUTTON_QUALIFIERS,d0
; Pass on the event that request a1 read, which has the latest of the qualifiers d0, and read the next.
ForwardEvent:
	move.l	a1,-(sp)
	lea	IOSTD_SIZE(a1),a0
	move.w	ie_Qualifier(a0),d1
	and.w	d0,d1
	not.w	d0
	and.w	input_Qualifiers(a6),d0
	or.w	d1,d0
	move.w	d0,input_Qualifiers(a6)
	bsr.s	QualifyEvent
	move.l	(sp)+,a1
; Read an event into the space after request a1. The command is the same for both devices.
NextEvent:
	move.w	#KBD_READEVENT,IO_COMMAND(a1)
	lea	IOSTD_SIZE(a1),a0
	move.l	a0,IO_DATA(a1)
	move.l	#ie_SIZEOF,IO_LENGTH(a1)
	EXEC	SendIO
	rts

QualifyEvent:
	move.w	input_Qualifiers(a6),d0
	or.w	d0,ie_Qualifier(a0)
; Stamp the event at a0 with the time and offer it to each handler, until one returns no events.
CallHandlers:
	move.l	input_Handlers(a6),a1
	tst.l	(a1)
	beq	Return
	PUSH	a2-a3/a6
	move.l	a1,a2
	move.l	a0,a3
	lea	ie_TimeStamp(a0),a0
	move.l	input_Tick+IO_DEVICE(a6),a6
	bsr	GetSysTime
	move.l	a3,d0
.next	move.l	d0,a0
	movem.l	IS_DATA(a2),a1/a3
	move.l	(a2),-(sp)
	jsr	(a3)
	move.l	(sp)+,a2
	tst.l	d0
	beq.s	.done
	tst.l	(a2)
	bne.s	.next
.done	POP	a2-a3/a6
	rts
