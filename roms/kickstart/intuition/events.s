; The input handler, which is added when a program first opens the library, and what it does while nothing is held.
;
; int_State is the routine that takes each event. It gets the active window, its screen, and in d2.w a key's code, a
; button's code or MOUSE_MOVED, and may change any register.

HANDLER_PRIORITY equ	50
MOUSE_MOVED	equ	IECODE_NOBUTTON
LONGEST_KEY	equ	32		; bytes of text
SHIFT_KEYS	equ	IEQUALIFIER_LSHIFT!IEQUALIFIER_RSHIFT

; The boot opens the library too, and is not a process.
IntuitionOpen:
	jsr	CurrentTask
	cmp.b	#NT_PROCESS,LN_TYPE(a0)
	bne.s	.count
	bsr.s	StartEvents
.count	jmp	CountOpen

StartEvents:
	lea	int_Handler(a6),a1
	tst.l	IS_CODE(a1)
	bne	Finished
	lea	.handler(pc),a0
	moveq	#HANDLER_PRIORITY,d0
	jsr	InitServer
	jmp	AddInputHandler

.handler
	PUSH	a0/a2/a6
	move.l	a1,a6
	move.l	a0,a2
.event	move.l	a2,a0
	bsr	HandleEvent
	FOLLOW	ie_NextEvent(a2),a2,.done
	bra.s	.event
.done	POP	d0/a2/a6
	rts

; Make a0 the latest event.
NoteEvent:
	move.l	ie_TimeStamp+TV_SECS(a0),ib_Seconds(a6)
	move.l	ie_TimeStamp+TV_MICRO(a0),ib_Micros(a6)
	lea	int_Event(a6),a1
	moveq	#ie_SIZEOF/2-1,d0
.copy	move.w	(a0)+,(a1)+
	dbf	d0,.copy
	rts

; In: a0 = event.
HandleEvent:
	LOCKED
	bsr	NoteEvent
	clr.b	int_Unheard(a6)
	lea	int_Event(a6),a2
	move.w	ie_Code(a2),d2
	moveq	#0,d0
	move.b	ie_Class(a2),d0
	lea	.classes(pc),a0
	jsr	FindCommand
	beq	Finished
	jmp	(a0)

.classes
	VECTOR	IECLASS_TIMER,.tick
	VECTOR	IECLASS_RAWMOUSE,.relative
	VECTOR	IECLASS_RAWKEY,PassToState
	VECTOR	IECLASS_POINTERPOS,.position
	VECTOR	IECLASS_NEWPOINTERPOS,.pixel
	VECTOR	IECLASS_DISKINSERTED,.inserted
	VECTOR	IECLASS_DISKREMOVED,.removed
	VECTOR	IECLASS_NEWPREFS,.preferences
	ENDTABLE

.tick	bsr	EndBeeps
	move.l	ib_ActiveWindow(a6),a3
	bra	NotifyOfTick

.inserted
	move.l	#DISKINSERTED,d0
	bra	NotifyAll
.removed
	move.l	#DISKREMOVED,d0
	bra	NotifyAll
.preferences
	move.l	#NEWPREFS,d0
	bra	NotifyAll

.pixel	move.b	ie_SubClass(a2),d0
	beq.s	.position
	cmp.b	#IESUBCLASS_PIXEL,d0
	bne	Finished
	move.l	ie_EventAddress(a2),a0
	move.l	iepp_Screen(a0),a4
	movem.w	iepp_Position(a0),d4-d5
	TSTFLAG.w IEQUALIFIER_RELATIVEMOUSE,ie_Qualifier(a2)
	bne.s	.scale
	add.w	sc_TopEdge(a4),d5
.scale	bsr	ScreenScale
	asl.w	d0,d4
	asl.w	d1,d5
	movem.w	d4-d5,ie_X(a2)
.position
	TSTFLAG.w IEQUALIFIER_RELATIVEMOUSE,ie_Qualifier(a2)
	bne.s	.relative
	movem.w	ib_MouseY(a6),d0-d1
	sub.w	d1,ie_X(a2)
	sub.w	d0,ie_Y(a2)
.relative
	tst.l	ie_X(a2)
	beq.s	.button
	movem.w	ie_X(a2),d0-d1
	add.w	d0,ib_MouseX(a6)
	add.w	d1,ib_MouseY(a6)
	bsr	PlaceMouse
	move.w	#MOUSE_MOVED,d2
	bsr	PassToState
.button	move.w	ie_Code(a2),d2
	bsr	IsButton
	bhs	Finished
PassToState:
	SAVED
	move.l	ib_ActiveWindow(a6),a0
	bsr	TakeWindow
	move.l	int_State(a6),a0
	jmp	(a0)

; Out: "lower" if the code d2 is a mouse button's.
IsButton:
	moveq	#$7f,d0
	and.w	d2,d0
	sub.w	#IECODE_LBUTTON,d0
	cmp.w	#IECODE_MBUTTON+1-IECODE_LBUTTON,d0
	rts

; The state in which no gadget or menu is in use.
AwaitInput:
	cmp.w	#MOUSE_MOVED,d2
	beq	ReportMove
	cmp.w	#SELECTDOWN,d2
	beq	Clicked
	bsr	IsButton
	bhs	KeyTyped
	cmp.w	#IECODE_RBUTTON-IECODE_LBUTTON,d0
	bne	ReportButton
	TSTFLAG.l RMBTRAP,wd_Flags(a3)
	bne	ReportButton
	cmp.w	#MENUDOWN,d2
	beq	MenuButtonPressed
	rts

ReportMove:
	TSTFLAG.l REPORTMOUSE,wd_Flags(a3)
	beq	Finished
	bsr	HearsInput
	beq	Finished
	move.l	a3,a0
	bra	NotifyOfMove

ReportButton:
	bsr	HearsInput
	beq	Finished
	moveq	#MOUSEBUTTONS,d0
	move.w	d2,d1
	bra	NotifyCode

; Out: Z if a requester keeps keys and the mouse from the window.
HearsInput:
	FOLLOW	wd_FirstRequest(a3),a0,Granted
	TSTFLAG.w NOISYREQ,rq_Flags(a0)
	rts

; The left button has gone down.
Clicked:
	lea	ib_FirstScreen(a6),a4
.screen	FOLLOW	(a4),a4,Finished
	tst.w	sc_MouseY(a4)
	bmi.s	.screen
	bsr	HasPlanes
	beq.s	.shell
	bsr	ScreenMouse
	lea	sc_LayerInfo(a4),a0
	LAYERS	WhichLayer
	FOLLOW	d0,a5,Finished
	lea	sc_FirstGadget(a4),a2
	cmp.l	sc_BarLayer(a4),a5
	beq.s	.bar
	FOLLOW	lr_Window(a5),a3,Finished
	move.l	a3,a0
	bsr	ActivateWindow
	lea	wd_FirstGadget(a3),a2
	FOLLOW	wd_FirstRequest(a3),a0,.gadget
	cmp.l	rq_ReqLayer(a0),a5
	bne.s	.gadget
	lea	rq_ReqGadget(a0),a2
.gadget	bsr	FindGadget
	bne	PressGadget
	bra	ReportButton
.bar	bsr	FindGadget
	bne	PressGadget
	rts
.shell	tst.l	window_Frame(a3)	; programs listen to the shell's window even when it does not show
	beq	ReportButton
	rts

KeyTyped:
	TSTFLAG.w IEQUALIFIER_LCOMMAND,int_Event+ie_Qualifier(a6)
	beq.s	.command
	cmp.w	#KEYCODE_N,d2
	beq	WBenchToFront
	move.l	ib_FirstScreen(a6),a0
	cmp.w	#KEYCODE_M,d2
	beq	ScreenToBack
.command
	bsr	HearsInput
	beq	Finished
	TSTFLAG.w IEQUALIFIER_RCOMMAND,int_Event+ie_Qualifier(a6)
	beq.s	.vanilla
	bsr	PickByKey
	bne	Finished
.vanilla
	TSTFLAG.l VANILLAKEY,wd_IDCMPFlags(a3)
	beq.s	.raw
	sub.l	a0,a0
	bsr	TypedCharacter
	beq.s	.raw
	move.w	d0,d1
	move.l	#VANILLAKEY,d0
	bra	NotifyCode
.raw	move.l	#RAWKEY,d0
	move.w	d2,d1
	bra	NotifyCode

; Out: d0 = the one character that the latest event types with the keymap a0 or the default, else zero; Z to match.
TypedCharacter:
	SAVED
	move.l	a0,a2
	lea	int_Event(a6),a0
	clr.w	-(sp)
	lea	1(sp),a1
	moveq	#1,d1
	LINKLIB	_LVOMapRawKey,int_KeymapBase(a6)
	moveq	#0,d1
	move.w	(sp)+,d1
	subq.l	#1,d0
	bne	Refused
	move.l	d1,d0
	rts

; In: a0 and a1 = where to store the seconds and the microseconds.
CurrentTime:
	PUSH	a0-a1/a6
	move.l	4.w,a6
	lea	DeviceList(a6),a0
	lea	TimerName,a1
	jsr	FindShared
	move.l	d0,a6
	subq.l	#TV_SIZE,sp
	move.l	sp,a0
	jsr	GetSysTime
	POP	d0-d1/a0-a1/a6
	move.l	d0,(a0)
	move.l	d1,(a1)
	rts

; In: d0 and d1 = the seconds and microseconds of the first click, d2 and d3 = those of the second.
DoubleClick:
	SAVED
	sub.l	d0,d2
	sub.l	d1,d3
	bpl.s	.compare
	add.l	#MICROS_PER_SECOND,d3
	subq.l	#1,d2
.compare
	cmp.l	int_Prefs+pf_DoubleClick+TV_SECS(a6),d2
	bne.s	.judge
	cmp.l	int_Prefs+pf_DoubleClick+TV_MICRO(a6),d3
.judge	bls	Granted
	bra	Refused
