; The mouse's position and its pointer. ib_MouseX and ib_MouseY count high-resolution, interlaced pixels of the view.

; Keep the mouse above the bottom of the front screen, tell each screen and window where it is, and show it.
PlaceMouse:
	SAVED
	move.l	ib_FirstScreen(a6),a4
	bsr	ScreenScale
	move.w	sc_Width(a4),d2
	move.w	sc_Height(a4),d3
	add.w	sc_TopEdge(a4),d3
	asl.w	d0,d2
	asl.w	d1,d3
	move.w	#V_LACE,d0
	bsr	StandardSize
	tst.w	sc_TopEdge(a4)		; a screen that is pulled down does not take the mouse out of sight
	ble.s	.limit
	cmp.w	d1,d3
	ble.s	.limit
	move.w	d1,d3
.limit	move.w	ib_MouseX(a6),d4
	move.w	ib_MouseY(a6),d5
	moveq	#1,d6
	moveq	#1,d7
	move.w	d2,d0
	move.w	d3,d1
	bsr	FitBox
	move.w	d4,ib_MouseX(a6)
	move.w	d5,ib_MouseY(a6)

	lea	ib_FirstScreen(a6),a4
.screen	FOLLOW	(a4),a4,ShowPointer
	bsr	ScreenScale
	move.w	d4,d2
	move.w	d5,d3
	asr.w	d0,d2
	asr.w	d1,d3
	sub.w	sc_TopEdge(a4),d3
	move.w	d2,sc_MouseX(a4)
	move.w	d3,sc_MouseY(a4)
	lea	sc_FirstWindow(a4),a3
.window	FOLLOW	(a3),a3,.screen
	move.w	d2,d0
	move.w	d3,d1
	sub.w	wd_LeftEdge(a3),d0
	sub.w	wd_TopEdge(a3),d1
	move.w	d0,wd_MouseX(a3)
	move.w	d1,wd_MouseY(a3)
	move.b	wd_BorderLeft(a3),d6
	move.b	wd_BorderTop(a3),d7
	sub.w	d6,d0
	sub.w	d7,d1
	movem.w	d0-d1,wd_GZZMouseX(a3)
	bra.s	.window

; Out: d0 and d1 = the mouse's place on the screen.
ScreenMouse:
	move.w	sc_MouseX(a4),d0
	move.w	sc_MouseY(a4),d1
	rts

; The same in the layer that is being drawn in.
LayerMouse:
	bsr	ScreenMouse
	move.l	int_RastPort+rp_Layer(a6),a0
	sub.w	lr_MinX(a0),d0
	sub.w	lr_MinY(a0),d1
	add.w	lr_Scroll_X(a0),d0
	add.w	lr_Scroll_Y(a0),d1
	rts

ClearPointer:
	sub.l	a1,a1
; In: a0 = window, a1 = sprite data, d0 = height, d1 = width, d2 and d3 = the offsets from the mouse's position.
SetPointer:
	LOCKED
	move.b	d0,wd_PtrHeight(a0)
	move.b	d1,wd_PtrWidth(a0)
	move.b	d2,wd_XOffset(a0)
	move.b	d3,wd_YOffset(a0)
	move.l	a1,wd_Pointer(a0)
; There is no pointer while all that shows is the Workbench without planes.
ShowPointer:
	SAVED
	lea	int_Pointer(a6),a2
	move.l	ib_FirstScreen(a6),a4
	bsr	HasPlanes
	beq.s	.hide
	move.l	ib_ActiveWindow(a6),a3
	move.l	wd_Pointer(a3),d0
	move.b	wd_PtrHeight(a3),d2
	lea	wd_XOffset(a3),a5
	tst.l	d0
	bne.s	.place
	moveq	#POINTER_HEIGHT,d2
	lea	int_Prefs+pf_XOffset(a6),a5
	bsr	DefaultPointer
	beq.s	.hide
.place	move.l	d0,ss_posctldata(a2)
	move.b	d2,ss_height+1(a2)
	move.b	(a5)+,d0
	move.b	(a5),d1
	ext.w	d0
	ext.w	d1
	move.w	ib_MouseX(a6),d2
	move.w	ib_MouseY(a6),d3
	lsr.w	#1,d2
	lsr.w	#1,d3
	add.w	d2,d0
	add.w	d3,d1
	addq.w	#1,d0			; the offsets count from a pixel further on
	sub.l	a0,a0
	move.l	a2,a1
	GRAF	MoveSprite
	rts

.hide	tst.l	ss_posctldata(a2)
	beq	Finished
	clr.l	ss_posctldata(a2)
	move.l	int_GfxBase(a6),a5
	move.b	gb_SpriteReserved(a5),d2
	moveq	#0,d0
	GRAF	FreeSprite
	move.b	d2,gb_SpriteReserved(a5)
FreeDefaultPointer:
	FOLLOW	int_DefaultPointer(a6),a1,Finished
	clr.l	int_DefaultPointer(a6)
	moveq	#POINTERSIZE*2,d0
	EXEC	FreeMem
	rts

; Out: d0 = the preferred pointer in chip RAM; Z if there is no room.
DefaultPointer:
	move.l	int_DefaultPointer(a6),d0
	bne	Finished
	moveq	#POINTERSIZE*2,d0
	moveq	#MEMF_CHIP,d1
	jsr	AllocCleared
	FOLLOW	d0,a1,Finished
	move.l	a1,int_DefaultPointer(a6)
	move.w	#DMAF_SETCLR!DMAF_SPRITE,CUSTOM+dmacon
	lea	int_Prefs+pf_PointerMatrix(a6),a0
	moveq	#POINTERSIZE*2,d0
	jsr	CopyMem
	bra	DefaultPointer
