; Screens. Only the front one shows, and none has a title bar.

BAR_HEIGHT	equ	10
LORES_WIDTH	equ	320

; Fill in the cleared screen a2, but for its planes, from the NewScreen a0.
InitScreen:
	PUSH	d2/a3-a4
	move.l	a0,a3
	lea	sc_ViewPort(a2),a4
	move.l	a4,a0
	GRAF	InitVPort
	move.w	ns_Type(a3),sc_Flags(a2)
	move.w	ns_DetailPen(a3),sc_DetailPen(a2)
	move.l	ns_DefaultTitle(a3),sc_Title(a2)
	move.l	ns_DefaultTitle(a3),sc_DefaultTitle(a2)
	move.b	#BAR_HEIGHT,sc_BarHeight(a2)
	move.w	ns_TopEdge(a3),sc_TopEdge(a2)
	move.w	ns_TopEdge(a3),vp_DyOffset(a4)
	move.w	ns_ViewModes(a3),vp_Modes(a4)
	or.w	#V_SPRITES,vp_Modes(a4)
	movem.w	ns_Width(a3),d1-d2
	tst.w	d1
	bpl.s	.height
	move.w	#LORES_WIDTH,d1
	tst.w	vp_Modes(a4)
	bpl.s	.height
	add.w	d1,d1
.height	tst.w	d2
	bpl.s	.sized
	move.l	int_GfxBase(a6),a0
	move.w	gb_NormalDisplayRows(a0),d2
	btst	#VB_LACE,vp_Modes+1(a4)
	beq.s	.sized
	add.w	d2,d2
.sized	movem.w	d1-d2,sc_Width(a2)
	movem.w	d1-d2,vp_DWidth(a4)
	lea	sc_BitMap(a2),a0
	move.w	ns_Depth(a3),d0
	GRAF	InitBitMap
	lea	sc_RastPort(a2),a1
	GRAF	InitRastPort
	lea	sc_BitMap(a2),a0
	move.l	a0,sc_RastPort+rp_BitMap(a2)
	lea	screen_RasInfo(a2),a1
	move.l	a0,ri_BitMap(a1)
	move.l	a1,vp_RasInfo(a4)

	lea	int_Font(a6),a0
	move.l	a0,sc_Font(a2)
	move.l	ns_Font(a3),d0
	beq.s	.colours
	move.l	d0,sc_Font(a2)
	lea	sc_RastPort(a2),a1
	bsr	UseFont
.colours
	moveq	#COLOURS,d0
	GRAF	GetColorMap
	move.l	d0,vp_ColorMap(a4)
	beq.s	.done
	bsr	UsePreferredColours
.done	POP	d2/a3-a4
	rts

; In: a3 = NewScreen. Out: d0 = the screen or zero.
NewCustomScreen:
	PUSH	d2/a2-a4
	cmp.w	#PLANES,ns_Depth(a3)
	bhi	.failed
	move.l	#screen_SIZEOF,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	beq	.failed
	move.l	a0,a2
	move.l	a3,a0
	bsr	InitScreen
	tst.l	sc_ViewPort+vp_ColorMap(a2)
	beq.s	.full
	moveq	#CUSTOMBITMAP,d0
	and.w	ns_Type(a3),d0
	beq.s	.planes
	move.l	ns_CustomBitMap(a3),a0
	bra.s	.bitmap

.planes	lea	screen_BitMap(a2),a4
	move.l	sc_BitMap+bm_BytesPerRow(a2),(a4)	; with the rows
	bra.s	.count
.plane	move.w	bm_BytesPerRow(a4),d0
	mulu	bm_Rows(a4),d0
	moveq	#MEMF_CHIP,d1
	jsr	AllocCleared
	beq.s	.full
	lsl.w	#2,d2
	move.l	d0,bm_Planes(a4,d2.w)
	addq.b	#1,bm_Depth(a4)
.count	moveq	#0,d2
	move.b	bm_Depth(a4),d2
	cmp.w	ns_Depth(a3),d2
	blo.s	.plane
	move.l	a4,a0
.bitmap	lea	sc_BitMap(a2),a1
	moveq	#bm_SIZEOF,d0
	jsr	CopyMem

	bsr	StartEvents
	move.l	a2,a0
	moveq	#SCREENBEHIND-$100,d0
	and.b	sc_Flags+1(a2),d0
	bsr.s	PlaceScreen
	move.l	a2,d0
	bra.s	.done
.full	bsr	FreeScreen
.failed	moveq	#0,d0
.done	POP	d2/a2-a4
	rts

WBenchToFront:
	lea	int_Screen(a6),a0
ScreenToFront:
	moveq	#0,d0
	bra.s	PlaceScreen

WBenchToBack:
	lea	int_Screen(a6),a0
ScreenToBack:
	moveq	#-1,d0
; Put the screen a0 in front of the others, or behind them unless d0.b is zero.
PlaceScreen:
	EXEC	Forbid
	move.w	d0,-(sp)
	lea	ib_FirstScreen(a6),a1
	bsr.s	Unchain
	lea	ib_FirstScreen(a6),a1
	move.w	(sp)+,d0
	tst.b	d0
	beq.s	.link
.behind	tst.l	sc_NextScreen(a1)
	beq.s	.link
	move.l	sc_NextScreen(a1),a1
	bra.s	.behind
.link	move.l	(a1),sc_NextScreen(a0)
	move.l	a0,(a1)
	bsr.s	ShowIfChanged
	EXEC	Permit
	moveq	#1,d0
	rts

; Take a0 out of the chain that starts at a1, if it is there. Screens and windows both start with their link. Keeps a0.
Unchain:
	move.l	(a1),d0
	beq.s	.done
	cmp.l	d0,a0
	beq.s	.found
	move.l	d0,a1
	bra.s	Unchain
.found	move.l	(a0),(a1)
.done	rts

ShowIfChanged:
	moveq	#sc_ViewPort,d0
	add.l	ib_FirstScreen(a6),d0
	cmp.l	ib_ViewLord+v_ViewPort(a6),d0
	bne.s	ShowFrontScreen
	rts

OpenWorkBench:
	move.w	#DMAF_SETCLR!DMAF_SPRITE,CUSTOM+dmacon
	bsr.s	LoadViewLord
	lea	int_Screen(a6),a0
	move.l	a0,d0
	rts

RethinkDisplay:
	bsr.s	ShowFrontScreen
	GRAF	WaitTOF
	moveq	#0,d0
	rts

ShowFrontScreen:
	bsr.s	MergeFrontScreen
	bsr	ShowPointer
LoadViewLord:
	lea	ib_ViewLord(a6),a1
	GRAF	LoadView
	rts

MergeFrontScreen:
	lea	ib_ViewLord(a6),a1
	move.l	v_ViewPort(a1),d0
	beq.s	.front
	move.l	d0,a0			; its place in the lists will be another's
	clr.l	vp_LongMoves(a0)
	clr.l	vp_ShortMoves(a0)
.front	move.l	ib_FirstScreen(a6),a0
	lea	sc_ViewPort(a0),a0
	move.l	a0,v_ViewPort(a1)
	moveq	#V_LACE,d0
	and.w	vp_Modes(a0),d0
	move.w	d0,v_Modes(a1)
	GRAF	MrgCop
	rts

CloseScreen:
	PUSH	a2
	move.l	a0,a2
	lea	int_Screen(a6),a1
	cmp.l	a1,a2
	beq.s	.done
	EXEC	Forbid
	cmp.l	ib_ActiveScreen(a6),a2
	bne.s	.unlink
	lea	int_Window(a6),a0
	bsr	ActivateWindow
.unlink	move.l	a2,a0
	lea	ib_FirstScreen(a6),a1
	bsr	Unchain
	bsr	ShowIfChanged
	EXEC	Permit
	bsr.s	FreeScreen
.done	POP	a2
	moveq	#1,d0
	rts

; In: a2 = screen.
FreeScreen:
	PUSH	a3
	lea	sc_ViewPort(a2),a0
	GRAF	FreeVPortCopLists
	move.l	sc_ViewPort+vp_ColorMap(a2),a0
	GRAF	FreeColorMap
	lea	screen_BitMap+bm_Planes(a2),a3
.plane	tst.l	(a3)
	beq.s	.screen
	move.l	(a3)+,a1
	move.w	screen_BitMap+bm_BytesPerRow(a2),d0
	mulu	screen_BitMap+bm_Rows(a2),d0
	EXEC	FreeMem
	bra.s	.plane
.screen	move.l	a2,a1
	move.l	#screen_SIZEOF,d0
	EXEC	FreeMem
	POP	a3
	rts

; In: a0 = buffer, d0.w = its size, d1.w = the type of screen, a1 = the screen if that is custom.
GetScreenData:
	exg	a0,a1
	cmp.w	#CUSTOMSCREEN,d1
	beq.s	.copy
	lea	int_Screen(a6),a0
.copy	ext.l	d0
	jsr	CopyMem
	moveq	#1,d0
	rts

; The Workbench is the only public screen, under any name.
LockPubScreen:
	lea	int_Screen(a6),a0
	move.l	a0,d0
	rts
