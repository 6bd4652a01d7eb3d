; The panel, which is three attached pairs of sprites: a radar, gauges and two buttons.

	opt	l+
	idnt	panel
	include	"bugs.i"

	xdef	DrawPanel,MakePanel,ResetPanel
	xref	Beetles,CameraX,Cells,FillBox,FillBoxes,Foes,Food,FramesToTile,Ladybirds,PrintNumber,PrintPage
	xref	SpriteControl

BAR_X		equ	6
BAR_Y		equ	132
BAR_ROWS	equ	5
BAR_SPACING	equ	8
BAR_SCALE	equ	3
NUMBER_X	equ	16
CROWD		equ	8			; bobs
NUMBERS		equ	GAUGES-SIDE

	section	Code,code

; Draws what never changes in BlankPanel.
MakePanel:
	lea	BlankPanel,a3
	move.w	#VIEW_PIXEL+VIEW_WIDTH,d3
	moveq	#PANEL_SPRITES/2-1,d7
.pair	move.w	d3,d0
	moveq	#VIEW_LINE,d1
	move.w	#VIEW_HEIGHT,d2
	jsr	SpriteControl
	move.l	d0,(a3)
	or.w	#SPRCTL_ATTACH,d0
	move.l	d0,STRIP_BYTES(a3)
	lea	2*STRIP_BYTES(a3),a3
	add.w	#16,d3
	dbf	d7,.pair
	lea	BlankPanel,a0
	bsr.s	UsePanel
	lea	PanelBoxes,a0
	jsr	FillBoxes
	lea	PanelPage,a0
	jsr	PrintPage

	lea	Cells,a3
	lea	RadarColours,a4
	moveq	#1,d3
	moveq	#1,d4
	moveq	#RADAR_Y,d1
.row	moveq	#RADAR_X,d0
.cell	moveq	#0,d2
	move.b	-RADAR_X(a3,d0.w),d2
	move.b	(a4,d2.w),d2
	cmp.b	#MOSS,d2
	beq.s	.next
	jsr	FillBox
.next	addq.w	#1,d0
	cmp.w	#RADAR_X+MAP_COLUMNS,d0
	bne.s	.cell
	lea	1<<CELL_SHIFT(a3),a3
	addq.w	#1,d1
	cmp.w	#RADAR_Y+MAP_ROWS,d1
	bne.s	.row
	rts

; In: a0 = a panel's sprites. Out: a2 = a canvas for them.
UsePanel:
	lea	PanelCanvas,a2
	addq.l	#4,a0
	move.l	a0,cv_Bits(a2)
	rts

; In: a5 = frame.
ResetPanel:
	lea	BlankPanel,a0
	lea	fr_Panel(a5),a1
	move.w	#PANEL_BYTES/4-1,d0
.long	move.l	(a0)+,(a1)+
	dbf	d0,.long
	lea	fr_Gauges(a5),a0
	moveq	#GAUGES-1,d0
.gauge	move.w	#-1,(a0)+
	dbf	d0,.gauge
.draw	bsr.s	DrawGauge
	bne.s	.draw
	rts

; Brings one gauge up to date. In: a5 = frame. Out: Z set if all were.
DrawGauge:
	lea	GaugeValues,a3
	lea	fr_Gauges(a5),a4
	moveq	#GAUGES-1,d7
.find	move.l	(a3)+,a0
	move.w	(a0),d3
	cmp.w	(a4)+,d3
	dbne	d7,.find
	beq.s	.done
	move.w	d3,-(a4)
	lea	fr_Panel(a5),a0
	bsr.s	UsePanel
	moveq	#GAUGES-1-NUMBERS,d1
	sub.w	d7,d1
	bpl.s	.bar
	add.w	d1,d1
	lea	NumberRows+2*NUMBERS,a0
	move.w	(a0,d1.w),d1
	moveq	#NUMBER_X,d0
	moveq	#WHITE,d2
	moveq	#2,d4
	moveq	#BLACK,d5
	jsr	PrintNumber
	bra.s	.drawn
.bar	mulu	#BAR_SPACING,d1
	add.w	#BAR_Y,d1
	moveq	#BAR_X,d0
	moveq	#BAR_ROWS,d4
	mulu	#BAR_SCALE,d3
	beq.s	.spent
	moveq	#RED,d2
	jsr	FillBox
.spent	add.w	d3,d0
	neg.w	d3
	add.w	#FULL_STAMINA*BAR_SCALE,d3
	beq.s	.drawn
	moveq	#WOOD,d2
	jsr	FillBox
.drawn	moveq	#1,d0
.done	rts

; Drawing is slow, so a frame does a gauge or, if they are all up to date, the radar. With tiles and a crowd to
; draw it does neither. In: a5 = frame.
DrawPanel:
	tst.w	FramesToTile
	beq.s	.gauge
	cmp.w	#CROWD,fr_Bobs(a5)
	bhs	.done
.gauge	bsr	DrawGauge
	bne	.done
	lea	fr_Panel+4+4*RADAR_Y(a5),a1
	WAITBLIT
	move.l	#(SRCA|DEST|A_TO_D)<<16,bltcon0(a6)
	move.l	#-1,bltafwm(a6)
	move.w	#STRIP_BYTES-4*MAP_ROWS,bltamod(a6)
	move.w	#STRIP_BYTES-4*MAP_ROWS,bltdmod(a6)
	move.l	#BlankPanel+4+4*RADAR_Y,bltapt(a6)
	move.l	a1,bltdpt(a6)
	move.w	#PANEL_SPRITES<<HSIZEBITS|(2*MAP_ROWS),bltsize(a6)
	WAITBLIT
	moveq	#WHITE,d2			; two corners of the view
	movem.w	CameraX,d0-d1
	bsr.s	Blip
	movem.w	CameraX,d0-d1
	add.w	#VIEW_WIDTH-1,d0
	add.w	#VIEW_HEIGHT-1,d1
	bsr.s	Blip
	lea	Beetles,a3
	moveq	#VIOLET+2,d2
	bsr.s	.side
	lea	Ladybirds,a3
	moveq	#RED,d2
.side	moveq	#SIDE-1,d7
.unit	tst.w	un_Stamina(a3)
	beq.s	.next
	move.w	un_X(a3),d0
	move.w	un_Y(a3),d1
	bsr.s	Blip
.next	lea	un_SIZEOF(a3),a3
	dbf	d7,.unit
.done	rts

; Two pixels square. In: a1 = the radar's first line, d0/d1 = place on the map, d2 = colour. Keeps d2 and a1.
Blip:	lsr.w	#TILE_SHIFT+1,d1
	lsl.w	#3,d1
	lea	(a1,d1.w),a0
	lsr.w	#TILE_SHIFT,d0
	addq.w	#RADAR_X,d0
	moveq	#14,d1
	and.w	d0,d1
	lsr.w	#4,d0
	mulu	#2*STRIP_BYTES,d0
	add.w	d0,a0
	move.w	#$c000,d0
	lsr.w	d1,d0
	swap	d0				; a long is a line of a sprite: two planes
	clr.w	d0
	move.l	d0,d1
	swap	d1
	move.w	d2,d3
	bsr.s	.sprite
	lea	STRIP_BYTES(a0),a0
.sprite	movem.l	(a0),d4-d5
	or.l	d0,d4
	or.l	d0,d5
	lsr.w	#1,d3
	bcs.s	.second
	eor.l	d0,d4
	eor.l	d0,d5
.second	or.w	d1,d4
	or.w	d1,d5
	lsr.w	#1,d3
	bcs.s	.store
	eor.w	d1,d4
	eor.w	d1,d5
.store	movem.l	d4-d5,(a0)
	rts

	section	Data,data

PanelCanvas	dc.l	0
		dc.w	4,2*STRIP_BYTES,0,2,STRIP_BYTES,STRIP_BYTES+2,-1

GaugeValues	dc.l	Food,Foes
icon_unit	set	0
		rept	SIDE
		dc.l	Ladybirds+icon_unit*un_SIZEOF+un_Stamina
icon_unit	set	icon_unit+1
		endr

NumberRows	dc.w	70,102

PanelBoxes
	BEVEL	0,0,PANEL_WIDTH,VIEW_HEIGHT,GOLD,BLACK,WOOD
	BEVEL	RADAR_X-1,RADAR_Y-1,MAP_COLUMNS+2,MAP_ROWS+2,BLACK,GOLD,MOSS
	BEVEL	11,67,26,13,BLACK,GOLD,BLACK
	BEVEL	11,99,26,13,BLACK,GOLD,BLACK
	BEVEL	3,BAR_Y-3,42,SIDE*BAR_SPACING+3,BLACK,GOLD,BLACK
	BEVEL	3,TEAM_BUTTON_Y,42,BUTTON_ROWS,PALE,BLACK,GOLD
	BEVEL	3,QUIT_BUTTON_Y,42,BUTTON_ROWS,PALE,BLACK,GOLD
	dc.w	-1

PanelPage	CAPTION	8,7,BLACK,"BUGS"
		CAPTION	8,6,YELLOW,"BUGS"
		CAPTION	8,57,PALE,"FOOD"
		CAPTION	8,89,PALE,"FOES"
		CAPTION	8,119,PALE,"LIFE"
		CAPTION	8,TEAM_BUTTON_Y+4,BLACK,"TEAM"
		CAPTION	8,QUIT_BUTTON_Y+4,BLACK,"QUIT"
		dc.b	-1

RadarColours	dc.b	MOSS,WOOD,MOSS,MOSS,MOSS,BLACK,YELLOW,MOSS,AZURE,MOSS,MOSS,BLACK
		even

	section	ChipSpace,bss_c

BlankPanel	ds.b	PANEL_BYTES
