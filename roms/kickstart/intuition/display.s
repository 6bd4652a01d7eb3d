; The stack of screens, and the view that shows it. A screen hides all that is below its top edge.

SCREEN_GAP	equ	3		; lines in which the copper changes from one screen to the next
BEEP_TICKS	equ	2
WHITE		equ	$fff
LORES_WIDTH	equ	320

ViewAddress:
	moveq	#ib_ViewLord,d0
	add.l	a6,d0
	rts

; Programs take the result from a0 as well.
ViewPortAddress:
	move.l	wd_WScreen(a0),a0
	lea	sc_ViewPort(a0),a0
	move.l	a0,d0
	rts

; Out: d0 = 1 if the screen's pixels are coarse horizontally, else 0; d1 the same for its lines.
ScreenScale:
	moveq	#1,d0
	moveq	#1,d1
	TSTFLAG.w V_HIRES,sc_ViewPort+vp_Modes(a4)
	beq.s	.lines
	moveq	#0,d0
.lines	TSTFLAG.w V_LACE,sc_ViewPort+vp_Modes(a4)
	beq.s	.done
	moveq	#0,d1
.done	rts

; In: d0.w = a viewport's modes. Out: d0 and d1 = the size of a screen that fills the usual display.
StandardSize:
	move.l	int_GfxBase(a6),a0
	move.w	gb_NormalDisplayRows(a0),d1
	btst	#2,d0			; V_LACE
	beq.s	.width
	add.w	d1,d1
.width	tst.w	d0
	bmi.s	.hires
	move.w	#LORES_WIDTH,d0
	rts
.hires	move.w	#2*LORES_WIDTH,d0
	rts

; In: a0 = display ID, a1 = the rectangle to fill, d0 = the kind of overscan.
QueryOverscan:
	SAVED
	move.w	d0,d2
	move.w	a0,d0
	bsr	StandardSize
	moveq	#0,d4
	moveq	#0,d5
	move.w	d0,d6
	move.w	d1,d7
	cmp.w	#OSCAN_MAX,d2
	blo.s	.store
	lsr.w	#4,d0			; a sixteenth more at each side, and half of that above and below
	lsr.w	#5,d1
	neg.w	d0
	neg.w	d1
	bsr	InsetBox
.store	bsr	BoxCorners
	movem.w	d0-d3,(a1)
	bra	Granted

; In: a0 = screen.
MakeScreen:
	LOCKED
	lea	sc_ViewPort(a0),a1
	lea	ib_ViewLord(a6),a0
	GRAF	MakeVPort
	bra	Refused

RethinkDisplay:
	bsr	ShowScreens
	GRAF	WaitTOF
	bra	Refused

; Bring the display up to date, if it is Intuition's.
UpdateScreens:
	move.l	int_GfxBase(a6),a0
	lea	ib_ViewLord(a6),a1
	cmp.l	gb_ActiView(a0),a1
	bne	ArrangeScreens
ShowScreens:
	LOCKED
	bsr	ArrangeScreens
	bsr	PlaceMouse
LoadViewLord:
	lea	ib_ViewLord(a6),a1
	GRAF	LoadView
	move.w	#DMAF_SETCLR!DMAF_RASTER,CUSTOM+dmacon
	rts

; Make the view: the screens that show, from the top down, and then the hidden ones.
ArrangeScreens:
	SAVED
	lea	ib_ViewLord(a6),a5
	clr.l	v_ViewPort(a5)
	clr.w	v_Modes(a5)
	move.l	int_GfxBase(a6),a0
	move.w	gb_MaxDisplayRow(a0),d2
	sub.w	v_DyOffset(a5),d2
	addq.w	#1,d2
	add.w	d2,d2			; d2 = the interlaced line from which on the screens in front hide the next
	lea	ib_FirstScreen(a6),a4
.screen	FOLLOW	(a4),a4,.merge
	lea	sc_ViewPort(a4),a2
	bsr	ScreenScale
	move.w	vp_DyOffset(a2),d4
	move.w	d2,d3
	asr.w	d1,d3
	sub.w	d4,d3			; d3 = its lines that show
	cmp.l	ib_FirstScreen(a6),a4
	beq.s	.shown
	tst.w	d3
	ble.s	.hidden
	tst.w	d2
	ble.s	.hidden
.shown	cmp.w	sc_Height(a4),d3
	bls.s	.height
	move.w	sc_Height(a4),d3
.height	move.w	d3,vp_DHeight(a2)
	asl.w	d1,d4
	move.w	d4,d2
	subq.w	#2*SCREEN_GAP,d2
	and.w	#~V_VP_HIDE,vp_Modes(a2)
	moveq	#V_LACE,d0
	and.w	vp_Modes(a2),d0
	or.w	d0,v_Modes(a5)
	move.l	v_ViewPort(a5),vp_Next(a2)
	move.l	a2,v_ViewPort(a5)
	bra.s	.screen

.hidden	or.w	#V_VP_HIDE,vp_Modes(a2)
	move.l	ib_FirstScreen(a6),a0
	move.l	sc_ViewPort+vp_Next(a0),vp_Next(a2)
	move.l	a2,sc_ViewPort+vp_Next(a0)
	bra.s	.screen

.merge	move.l	a5,a2
.make	FOLLOW	(a2),a2,.made
	TSTFLAG.w V_VP_HIDE,vp_Modes(a2)
	bne.s	.made
	move.l	a5,a0
	move.l	a2,a1
	GRAF	MakeVPort
	bra.s	.make
.made	move.l	a5,a1
	GRAF	MrgCop
	rts

; In: a0 = screen, d1 = lines down. As under 1.3, screens do not move sideways or above the display.
MoveScreen:
	LOCKED
	move.l	a0,a4
	move.w	d1,d2
	add.w	sc_TopEdge(a4),d2
	bpl.s	.lowest
	moveq	#0,d2
.lowest	move.w	sc_ViewPort+vp_Modes(a4),d0
	bsr	StandardSize
	cmp.w	d1,d2
	ble.s	.move
	move.w	d1,d2
.move	sub.w	sc_TopEdge(a4),d2
	add.w	d2,sc_TopEdge(a4)
	add.w	d2,sc_ViewPort+vp_DyOffset(a4)
	bra	ShowScreens

ScreenToFront:
	moveq	#0,d0
	bra	PlaceScreen

ScreenToBack:
	moveq	#1,d0
; Put the screen a0 in front of the others, or behind them unless d0.w is zero.
PlaceScreen:
	LOCKED
	move.w	d0,d2
	move.l	ib_FirstScreen(a6),d3
	lea	ib_FirstScreen(a6),a1
	bsr	Unchain
	lea	ib_FirstScreen(a6),a1
	tst.w	d2
	beq.s	.link
.behind	FOLLOW	(a1),a1,.link
	bra.s	.behind
.link	move.l	(a1),sc_NextScreen(a0)
	move.l	a0,(a1)
; In: d3 = the screen that was in front. A program's own view stays on show unless that has changed.
ScreensChanged:
	pea	Granted(pc)
	cmp.l	ib_FirstScreen(a6),d3
	bne	ShowScreens
	bra	UpdateScreens

; Take a0 out of the chain that starts at a1, if it is there. Its link is its first field. Keeps a0.
Unchain:
	move.l	(a1),d0
	beq.s	.done
	cmp.l	d0,a0
	beq.s	.found
	move.l	d0,a1
	bra	Unchain
.found	move.l	(a0),(a1)
.done	rts

; Invert the background of the screen a0, or of every screen, until a tick or two from now.
DisplayBeep:
	LOCKED
	move.l	a0,d2
	bsr	StartEvents
	move.w	#BEEP_TICKS,int_BeepTicks(a6)
	lea	ib_FirstScreen(a6),a4
.screen	FOLLOW	(a4),a4,Finished
	tst.l	d2
	beq.s	.flash
	cmp.l	d2,a4
	bne.s	.screen
.flash	TSTFLAG.w BEEPING,sc_Flags(a4)
	bne.s	.screen
	bsr	BackgroundColour
	move.w	d0,sc_SaveColor0(a4)
	bsr	FlipBackground
	bra.s	.screen

; For each tick. A colour that the program has set meanwhile stays.
EndBeeps:
	tst.w	int_BeepTicks(a6)
	beq	Finished
	subq.w	#1,int_BeepTicks(a6)
	bne	Finished
	lea	ib_FirstScreen(a6),a4
.screen	FOLLOW	(a4),a4,Finished
	TSTFLAG.w BEEPING,sc_Flags(a4)
	beq.s	.screen
	bsr	BackgroundColour
	move.w	sc_SaveColor0(a4),d1
	eor.w	d0,d1
	eor.w	#WHITE,d1
	beq.s	.restore
	eor.w	#WHITE,d0
.restore
	bsr	FlipBackground
	bra.s	.screen

BackgroundColour:
	move.l	sc_ViewPort+vp_ColorMap(a4),a0
	moveq	#0,d0
	GRAF	GetRGB4
	rts

; Start or end the screen's beep, by giving it the opposite of the colour d0.
FlipBackground:
	eor.w	#BEEPING,sc_Flags(a4)
	eor.w	#WHITE,d0
	move.w	d0,-(sp)
	lea	sc_ViewPort(a4),a0
	move.l	sp,a1
	moveq	#1,d0
	GRAF	LoadRGB4
	addq.l	#2,sp
	rts
