; Builds the tiles from the pictures, and chooses one for each cell of the map.

	opt	l+
	idnt	tiles
	include	"bugs.i"

	xdef	MakeTiles,TileMap
	xref	Cells,Random,SetInks,TurnPicture

TURNS		equ	4
SHORES		equ	1<<TURNS		; a bit for each side that meets other ground, clockwise from the top
TILES		equ	TURNS+2*SHORES+CELL_KINDS

	section	Code,code

MakeTiles:
	lea	GroundInks,a0
	jsr	SetInks
	lea	TileBits,a3
	move.l	a3,CellTiles+4*CELL_GRASS
	moveq	#0,d7
.grass	lea	GrassArt,a0
	bsr	NewTile
	addq.w	#1,d7
	cmp.w	#TURNS,d7
	bne.s	.grass

	move.l	a3,CellTiles+4*CELL_PATH
	lea	PathArt,a4
	lea	VergeInks,a0
	bsr	MakeShores
	move.l	a3,CellTiles+4*CELL_WATER
	lea	WaterArt,a4
	lea	BankInks,a0
	bsr	MakeShores

	lea	Ornaments,a4
.ornament
	move.w	(a4)+,d0
	bmi.s	ChooseTiles
	lea	CellTiles,a0
	move.l	a3,(a0,d0.w)
	move.l	(a4)+,a0
	jsr	SetInks
	move.l	(a4)+,a0
	lea	Overlays,a1
	moveq	#0,d0
	jsr	TurnPicture
	lea	TileBits,a0
	bsr	CopyTile
	lea	Overlays,a0
	bsr	Overlay
	bra.s	.ornament

ChooseTiles:
	lea	Cells,a2
	lea	TileMap,a3
	lea	CellTiles,a4
	moveq	#0,d6
.row	moveq	#0,d5
.cell	moveq	#0,d2
	move.b	(a2,d5.w),d2
	moveq	#0,d0
	cmp.b	#CELL_PATH,d2
	beq.s	.shores
	cmp.b	#CELL_WATER,d2
	beq.s	.shores
	tst.b	d2
	bne.s	.store
	jsr	Random
	and.w	#TURNS-1,d0
	bra.s	.store
.shores	lea	Neighbours,a0
	moveq	#TURNS-1,d7
.side	movem.w	(a0)+,d3-d4
	add.w	d0,d0
	add.w	d5,d3
	add.w	d6,d4
	cmp.w	#MAP_COLUMNS,d3
	bhs.s	.same
	cmp.w	#MAP_ROWS,d4
	bhs.s	.same
	lsl.w	#CELL_SHIFT,d4
	add.w	d4,d3
	lea	Cells,a1
	move.b	(a1,d3.w),d3
	cmp.b	d2,d3
	beq.s	.same
	cmp.b	#CELL_BURROW,d3			; a burrow is dug in a path
	beq.s	.same
	addq.w	#1,d0
.same	dbf	d7,.side
.store	mulu	#IMAGE_BYTES,d0
	lsl.w	#2,d2
	add.l	(a4,d2.w),d0
	move.l	d0,(a3)+
	addq.w	#1,d5
	cmp.w	#MAP_COLUMNS,d5
	bne.s	.cell
	lea	1<<CELL_SHIFT(a2),a2
	addq.w	#1,d6
	cmp.w	#MAP_ROWS,d6
	bne	.row
	rts

; Makes a ground's tile for every set of shores. In: a4 = its art, a0 = the inks of its edges, a3 = next tile.
MakeShores:
	jsr	SetInks
	lea	Overlays,a1
	lea	EdgeArt,a0
	bsr.s	.turns
	lea	CornerArt,a0
	bsr.s	.turns
	move.l	a4,a0
	moveq	#0,d7
	move.l	a3,a4
	bsr.s	NewTile
	moveq	#1,d7
.tile	move.l	a4,a0
	bsr.s	CopyTile
	move.w	d7,d6				; corner n lies between sides n and n+1
	lsl.w	#TURNS,d6
	or.w	d7,d6
	lsr.w	#1,d6
	and.w	d7,d6
	lsl.w	#TURNS,d6
	or.w	d7,d6
	lea	Overlays,a0
.part	lsr.w	#1,d6
	bcc.s	.next
	bsr.s	Overlay
.next	lea	PICTURE_BYTES(a0),a0
	tst.w	d6
	bne.s	.part
	addq.w	#1,d7
	cmp.w	#SHORES,d7
	bne.s	.tile
	rts

.turns	moveq	#0,d0
.turn	jsr	TurnPicture
	lea	PICTURE_BYTES(a1),a1
	addq.w	#1,d0
	cmp.w	#TURNS,d0
	bne.s	.turn
	rts

; In: a0 = art, d7 = quarter turns, a3 = next tile, which moves on.
NewTile:
	lea	Scratch,a1
	move.w	d7,d0
	jsr	TurnPicture
	move.l	a1,a0

; In: a0 = image, a3 = next tile, which moves on.
CopyTile:
	moveq	#IMAGE_BYTES/4-1,d0
.long	move.l	(a0)+,(a3)+
	dbf	d0,.long
	rts

; Lays a picture over the last tile. In: a0 = picture, which is kept, a3 = next tile.
Overlay:
	lea	-IMAGE_BYTES(a3),a3
	moveq	#IMAGE_BYTES/4-1,d1
.long	move.l	IMAGE_BYTES(a0),d0
	not.l	d0
	and.l	(a3),d0
	or.l	(a0)+,d0
	move.l	d0,(a3)+
	dbf	d1,.long
	lea	-IMAGE_BYTES(a0),a0
	rts

	section	Data,data

Neighbours	dc.w	-1,0,0,1,1,0,0,-1	; left, below, right, above

ORNAMENT macro		; cell, inks, art
	dc.w	4*\1
	dc.l	\2,\3
	endm

Ornaments
	ORNAMENT CELL_DAISY,DaisyInks,FlowerArt
	ORNAMENT CELL_BUTTERCUP,ButtercupInks,FlowerArt
	ORNAMENT CELL_PANSY,PansyInks,FlowerArt
	ORNAMENT CELL_BURROW,GroundInks,BurrowArt
	ORNAMENT CELL_BERRY,GroundInks,BerryArt
	ORNAMENT CELL_HOME,GroundInks,GrassArt
	ORNAMENT CELL_ROCK,GroundInks,RockArt
	ORNAMENT CELL_MUSHROOM,GroundInks,MushroomArt
	ORNAMENT CELL_BUSH,GroundInks,BushArt
	dc.w	-1

	include	"ground.i"

	section	ChipSpace,bss_c

TileBits	ds.b	TILES*IMAGE_BYTES

	section	Variables,bss

TileMap		ds.l	MAP_ROWS*MAP_COLUMNS	; each cell's image
CellTiles	ds.l	CELL_KINDS		; each kind's first image
Overlays	ds.b	2*TURNS*PICTURE_BYTES
Scratch		ds.b	PICTURE_BYTES
