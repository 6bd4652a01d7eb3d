; From input events to the pointer and the active window's messages. All this starts with the first custom screen.
; ib_MouseX and ib_MouseY are in high-resolution, interlaced pixels.

HANDLER_PRIORITY equ	50

StartEvents:
	tst.l	int_DefaultPointer(a6)
	bne	.done
	PUSH	a2
	moveq	#POINTERSIZE*2,d0
	jsr	AllocSystemChip
	move.l	a0,int_DefaultPointer(a6)
	move.l	a0,a1
	lea	int_Prefs+pf_PointerMatrix(a6),a0
	moveq	#POINTERSIZE*2,d0
	jsr	CopyMem
	move.w	#DMAF_SETCLR!DMAF_SPRITE,CUSTOM+dmacon
	lea	int_Replies(a6),a0
	jsr	InitPort
	move.b	#PA_IGNORE,MP_FLAGS(a0)
	lea	int_Handler(a6),a1
	lea	HandleEvents(pc),a0
	moveq	#HANDLER_PRIORITY,d0
	jsr	InitServer
	move.l	a1,a2
	move.l	4.w,a0
	lea	DeviceList(a0),a0
	lea	InputName,a1
	EXEC	FindName
	move.l	d0,a0
	lea	input_Handlers(a0),a0
	move.l	a2,a1
	EXEC	Forbid
	EXEC	Enqueue
	EXEC	Permit
	POP	a2
.done	rts

HandleEvents:
	PUSH	a0/a2/a6
	move.l	a1,a6
	move.l	a0,a2
	bsr	FreeReplies
.event	move.l	ie_TimeStamp+TV_SECS(a2),ib_Seconds(a6)
	move.l	ie_TimeStamp+TV_MICRO(a2),ib_Micros(a6)
	bsr.s	.handle
	move.l	ie_NextEvent(a2),a2
	move.l	a2,d0
	bne.s	.event
	POP	d0/a2/a6
	rts

.handle	move.b	ie_Class(a2),d0
	cmp.b	#IECLASS_RAWKEY,d0
	beq.s	KeyEvent
	cmp.b	#IECLASS_RAWMOUSE,d0
	beq.s	MouseEvent
	cmp.b	#IECLASS_TIMER,d0
	bne.s	.done
	tst.l	int_Tick(a6)
	bne.s	.done
	move.l	#INTUITICKS,d0
	bsr.s	NotifyOfEvent
	move.l	d0,int_Tick(a6)
.done	rts

; For these three, a2 is the event.
KeyEvent:
	subq.l	#LONGEST_KEY,sp
	move.l	a2,a0
	move.l	sp,a1
	bsr	KeyText
	moveq	#0,d1
	move.b	(sp),d1
	sub.l	sp,a1
	addq.l	#LONGEST_KEY,sp
	cmp.w	#1,a1
	bne.s	.raw
	swap	d1
	move.w	ie_Qualifier(a2),d1
	move.l	#VANILLAKEY,d0
	bsr	Notify
	bne.s	.done
.raw	move.l	#RAWKEY,d0
	bra.s	NotifyOfEvent
.done	rts

NotifyOfEvent:
	move.l	ie_Code(a2),d1
	bra	Notify

MouseEvent:
	tst.l	ie_X(a2)
	beq.s	.button
	movem.w	ie_X(a2),d0-d1
	add.w	d0,ib_MouseX(a6)
	add.w	d1,ib_MouseY(a6)
	bsr	ShowPointer
	move.l	ib_ActiveWindow(a6),a0
	move.l	#REPORTMOUSE,d0
	and.l	wd_Flags(a0),d0
	beq.s	.button
	moveq	#MOUSEMOVE,d0
	bsr.s	NotifyOfEvent
	beq.s	.button
	move.l	d0,a1			; its receiver cannot run before this task is done
	move.l	im_IDCMPWindow(a1),a0
	move.l	#DELTAMOVE,d0
	and.l	wd_IDCMPFlags(a0),d0
	beq.s	.button
	move.l	ie_X(a2),im_MouseX(a1)
.button	moveq	#~IECODE_UP_PREFIX&$ff,d0
	and.w	ie_Code(a2),d0
	cmp.w	#IECODE_LBUTTON,d0
	beq.s	.pressed
	cmp.w	#IECODE_RBUTTON,d0
	bne.s	.done
	move.l	ib_ActiveWindow(a6),a0
	move.l	#RMBTRAP,d0
	and.l	wd_Flags(a0),d0
	beq.s	.done
.pressed
	moveq	#MOUSEBUTTONS,d0
	bra.s	NotifyOfEvent
.done	rts

; Send the active window a message of class d0 if it wants one: d1 = the code and the qualifiers.
; Out: d0 = the message or zero, and Z to match.
Notify:	PUSH	d2-d3/a2-a3
	move.l	ib_ActiveWindow(a6),a2
	move.l	d0,d2
	move.l	d1,d3
	and.l	wd_IDCMPFlags(a2),d0
	beq.s	.done
	move.l	wd_UserPort(a2),d0
	beq.s	.done
	moveq	#im_SIZEOF,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	beq.s	.done
	move.l	a0,a3
	lea	int_Replies(a6),a0
	move.l	a0,MN_REPLYPORT(a3)
	movem.l	d2-d3/a2,im_Class(a3)
	move.w	wd_MouseX(a2),im_MouseX(a3)
	move.w	wd_MouseY(a2),im_MouseY(a3)
	move.l	ib_Seconds(a6),im_Seconds(a3)
	move.l	ib_Micros(a6),im_Micros(a3)
	move.l	a2,im_IDCMPWindow(a3)
	move.l	wd_UserPort(a2),a0
	move.l	a3,a1
	EXEC	PutMsg
	move.l	a3,d0
.done	POP	d2-d3/a2-a3
	rts

FreeReplies:
	tst.l	int_DefaultPointer(a6)
	beq.s	NoMessages
	lea	int_Replies(a6),a0
; Free the messages at port a0.
FreeMessages:
	move.l	a0,-(sp)
.next	move.l	(sp),a0
	EXEC	GetMsg
	tst.l	d0
	beq.s	.done
	cmp.l	int_Tick(a6),d0
	bne.s	.free
	clr.l	int_Tick(a6)
.free	move.l	d0,a1
	moveq	#im_SIZEOF,d0
	EXEC	FreeMem
	bra.s	.next
.done	addq.l	#4,sp
NoMessages:
	rts

; Keep the mouse on the front screen, tell that and the active window where it is, and put the pointer there.
; The Workbench has no pointer.
ShowPointer:
	tst.l	int_DefaultPointer(a6)
	beq.s	NoMessages
	PUSH	d2-d3/a2-a3
	move.l	ib_FirstScreen(a6),a2
	moveq	#V_LACE,d0
	move.w	sc_Height(a2),d1
	lea	ib_MouseY(a6),a0
	bsr	.axis
	move.w	d0,d3
	move.w	#V_HIRES,d0
	move.w	sc_Width(a2),d1
	lea	ib_MouseX(a6),a0
	bsr	.axis
	move.w	d0,d2
	move.w	d2,sc_MouseX(a2)
	move.w	d3,sc_MouseY(a2)
	move.l	ib_ActiveWindow(a6),a3
	move.w	d3,d1
	sub.w	wd_LeftEdge(a3),d0
	sub.w	wd_TopEdge(a3),d1
	move.w	d0,wd_MouseX(a3)
	move.w	d1,wd_MouseY(a3)
	movem.w	d0-d1,wd_GZZMouseX(a3)

	lea	int_Pointer(a6),a1
	move.l	wd_Pointer(a3),ss_posctldata(a1)
	beq.s	.default
	move.b	wd_PtrHeight(a3),ss_height+1(a1)
	lea	wd_XOffset(a3),a0
	bra.s	.place
.default
	move.l	int_DefaultPointer(a6),ss_posctldata(a1)
	move.w	#POINTER_HEIGHT,ss_height(a1)
	lea	int_Prefs+pf_XOffset(a6),a0
.place	move.b	(a0)+,d0
	move.b	(a0),d1
	ext.w	d0
	ext.w	d1
	move.w	ib_MouseX(a6),d2
	move.w	ib_MouseY(a6),d3
	lsr.w	#1,d2
	lsr.w	#1,d3
	add.w	d2,d0
	add.w	d3,d1
	addq.w	#1,d0			; the offsets count from a pixel further on
	add.w	sc_TopEdge(a2),d1
	sub.l	a0,a0
	GRAF	MoveSprite
	tst.b	sc_BitMap+bm_Depth(a2)
	bne.s	.done
	move.l	int_GfxBase(a6),a0
	move.b	gb_SpriteReserved(a0),d2
	moveq	#0,d0
	GRAF	FreeSprite
	move.l	int_GfxBase(a6),a0
	move.b	d2,gb_SpriteReserved(a0)
.done	POP	d2-d3/a2-a3
	rts

; Limit the coordinate at a0 to a screen of d1 pixels, which are fine if it has the mode d0. Out: d0 = that pixel.
.axis	and.w	sc_ViewPort+vp_Modes(a2),d0
	seq	d2
	and.w	#1,d2
	lsl.w	d2,d1
	subq.w	#1,d1
	move.w	(a0),d0
	bpl.s	.limit
	moveq	#0,d0
.limit	cmp.w	d1,d0
	bls.s	.store
	move.w	d1,d0
.store	move.w	d0,(a0)
	lsr.w	d2,d0
	rts
