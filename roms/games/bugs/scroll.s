; The two frames, their copper lists, and the scrolling map. The routines that draw take their frame in a5.

	opt	l+
	idnt	scroll
	include	"bugs.i"

	xdef	FirstFrame,GetBitmaps,HiddenFrame,ScrollMap,SecondFrame,StartFrames,SwapFrames
	xref	CameraX,CameraY,CopperCopy,CopperPalette,CopperPointers,GetBlock,Palette,PutPointer,ResetPanel
	xref	ShowList,Ticks,TileMap,WaitForBlank

RIPPLES		equ	3
RIPPLE_SHIFT	equ	3			; eight frames to a step
SPRITES_IN_FRONT equ	4<<3|4			; BPLCON2

	section	Code,code

GetBitmaps:
	lea	FirstFrame,a5
	bsr.s	.get
	lea	SecondFrame,a5
.get	move.l	#BITMAP_BYTES,d0
	moveq	#MEMF_CHIP,d1
	jsr	GetBlock
	addq.l	#2,a0				; for the column left of the map
	move.l	a0,fr_Bitmap(a5)
	rts

StartFrames:
	lea	FirstFrame,a5
	move.l	a5,HiddenFrame
	bsr.s	.start
	lea	SecondFrame,a5
	move.l	a5,ShownFrame
	bsr.s	.start
	jmp	WaitForBlank

.start	clr.w	fr_Bobs(a5)
	clr.w	fr_Lines(a5)
	jsr	ResetPanel
	lea	fr_Copper(a5),a0
	lea	DisplaySetup,a1
	jsr	CopperCopy
	jsr	CopperPalette
	move.w	#sprpt,d0
	lea	fr_Pointer(a5),a1
	move.l	a1,d1
	moveq	#2,d2
	moveq	#SPRITE_BYTES,d3
	jsr	CopperPointers
	moveq	#PANEL_SPRITES,d2		; fr_Panel follows fr_Pointer
	move.l	#STRIP_BYTES,d3
	jsr	CopperPointers
	move.l	a0,fr_Moving(a5)
	movem.w	CameraX,d0-d1			; as if the frame had just been a whole view further up
	lsr.w	#TILE_SHIFT,d0
	lsr.w	#TILE_SHIFT,d1
	sub.w	#VIEW_ROWS,d1
	movem.w	d0-d1,fr_Column(a5)

; Draws the rows and columns of tiles that have come into sight since this frame was last drawn.
ScrollMap:
	WAITBLIT
	move.l	#(SRCA|DEST|A_TO_D)<<16,bltcon0(a6)
	move.l	#-1,bltafwm(a6)
	move.w	#0,bltamod(a6)
	move.w	#PLANE_BYTES-2,bltdmod(a6)
.rows	move.w	CameraY,d2
	lsr.w	#TILE_SHIFT,d2
	movem.w	fr_Column(a5),d0-d1
	cmp.w	d1,d2
	beq.s	.columns
	blt.s	.up
	addq.w	#1,fr_Row(a5)
	add.w	#VIEW_ROWS,d1
	bra.s	.row
.up	subq.w	#1,d1
	move.w	d1,fr_Row(a5)
.row	moveq	#VIEW_COLUMNS-1,d2
	moveq	#4,d3
	moveq	#2,d4
	bsr.s	DrawTiles
	bra.s	.rows
.columns
	move.w	CameraX,d2
	lsr.w	#TILE_SHIFT,d2
	movem.w	fr_Column(a5),d0-d1
	cmp.w	d0,d2
	beq.s	.done
	blt.s	.left
	addq.w	#1,fr_Column(a5)
	add.w	#VIEW_COLUMNS,d0
	bra.s	.column
.left	subq.w	#1,d0
	move.w	d0,fr_Column(a5)
.column	moveq	#VIEW_ROWS-1,d2
	move.w	#4*MAP_COLUMNS,d3
	move.w	#TILE*ROW_BYTES,d4
	bsr.s	DrawTiles
	bra.s	.columns
.done	rts

; In: d0/d1 = the first one's column and row, d2 = how many less one, d3/d4 = steps in TileMap and the bitmap.
DrawTiles:
	move.l	fr_Bitmap(a5),a1
	move.w	d1,d5
	mulu	#TILE*ROW_BYTES,d5
	add.l	d5,a1
	add.w	d0,a1
	add.w	d0,a1
	mulu	#MAP_COLUMNS,d1
	add.w	d0,d1
	lsl.w	#2,d1
	lea	TileMap,a0
	add.w	d1,a0
	move.w	#(TILE*DEPTH)<<HSIZEBITS|1,d0
.tile	WAITBLIT
	move.l	(a0),bltapt(a6)
	move.l	a1,bltdpt(a6)
	move.w	d0,bltsize(a6)
	add.w	d3,a0
	add.w	d4,a1
	dbf	d2,.tile
	rts

; Finishes the frame's copper list and pointer, shows it, and sleeps until the other frame is free.
SwapFrames:
	lea	fr_Pointer(a5),a1
	move.w	#VIEW_PIXEL,d0
	moveq	#VIEW_LINE,d1
	jsr	PutPointer
	move.l	fr_Moving(a5),a0
	move.w	CameraX,d0
	subq.w	#1,d0
	moveq	#15,d1
	move.w	d0,d2
	not.w	d2
	and.w	d1,d2
	mulu	#$11,d2				; odd and even planes alike
	COPMOVE	bplcon1,d2
	asr.w	#TILE_SHIFT,d0
	move.l	fr_Bitmap(a5),a1
	add.w	d0,a1
	add.w	d0,a1
	move.w	CameraY,d1
	mulu	#ROW_BYTES,d1
	add.l	a1,d1
	move.w	#bplpt,d0
	moveq	#DEPTH,d2
	moveq	#PLANE_BYTES,d3
	jsr	CopperPointers
	moveq	#0,d0
	move.w	Ticks,d0
	lsr.w	#RIPPLE_SHIFT,d0
	divu	#RIPPLES,d0
	swap	d0
	lea	Palette+2*RIPPLE,a1
	move.w	#color+2*RIPPLE,d1
	moveq	#RIPPLES-1,d2
.ripple	move.w	d1,(a0)+
	addq.w	#2,d1
	subq.w	#1,d0
	bpl.s	.shade
	moveq	#RIPPLES-1,d0
.shade	move.w	d0,d3
	add.w	d3,d3
	move.w	(a1,d3.w),(a0)+
	dbf	d2,.ripple
	move.l	#COPPER_END,(a0)
	move.l	ShownFrame,HiddenFrame
	move.l	a5,ShownFrame
	WAITBLIT
	lea	fr_Copper(a5),a0
	jsr	ShowList
	add.w	d0,LateFrames
	rts

	section	Data,data

DisplaySetup
	dc.w	diwstrt,VIEW_LINE<<8|VIEW_PIXEL
	dc.w	diwstop,((VIEW_LINE+VIEW_HEIGHT)&$ff)<<8|((VIEW_PIXEL+VIEW_WIDTH+PANEL_WIDTH)&$ff)
	dc.w	ddfstrt,FIRST_FETCH,ddfstop,FIRST_FETCH+VIEW_WIDTH/2
	dc.w	bplcon0,DEPTH*BPLCON0_PLANE+BPLCON0_COLOR,bplcon2,SPRITES_IN_FRONT
	dc.w	bpl1mod,ROW_BYTES-2*VIEW_COLUMNS,bpl2mod,ROW_BYTES-2*VIEW_COLUMNS
	dc.l	COPPER_END

	section	ChipSpace,bss_c

FirstFrame	ds.b	fr_SIZEOF
SecondFrame	ds.b	fr_SIZEOF

	section	Variables,bss

ShownFrame	ds.l	1
HiddenFrame	ds.l	1
LateFrames	ds.w	1			; fields in which the next picture was not ready
