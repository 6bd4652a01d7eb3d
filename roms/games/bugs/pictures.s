; The creatures' pictures, each made in eight directions from two drawings, and sprites made of pictures.

	opt	l+
	idnt	pictures
	include	"bugs.i"

	xdef	BeetlePoses,CopperPalette,LadybirdPoses,MakePictures,Palette,PutPointer,PutSprite,SelectedPoses
	xdef	SplatPicture,SpriteControl,TurnPicture
	xref	ConvertArt,PointerX,PointerY,SetInks

	section	Code,code

MakePictures:
	lea	LadybirdInks,a0
	lea	LadybirdPoses,a1
	bsr.s	.poses
	lea	SelectedInks,a0
	lea	SelectedPoses,a1
	bsr.s	.poses
	lea	BeetleInks,a0
	lea	BeetlePoses,a1
	bsr.s	.poses
	moveq	#0,d0
	lea	SplatArt,a0
	lea	SplatPicture,a1
	bsr.s	TurnPicture
	lea	PointerArt,a0
	lea	PointerPicture,a1
	bra.s	TurnPicture

.poses	jsr	SetInks
	lea	LeftStepInks,a0
	bsr.s	.facings
	lea	RightStepInks,a0
.facings
	jsr	SetInks
	moveq	#0,d0
.turn	lea	NorthArt,a0
	bsr.s	TurnPicture
	lea	PICTURE_BYTES(a1),a1
	lea	NorthEastArt,a0
	bsr.s	TurnPicture
	lea	PICTURE_BYTES(a1),a1
	addq.w	#1,d0
	cmp.w	#FACINGS/2,d0
	bne.s	.turn
	rts

; In: a0 = art the size of a tile, a1 = picture to make, d0 = quarter turns clockwise. Keeps all registers.
TurnPicture:
	PUSH	d0-d4/a0/a2
	mulu	#3*2,d0
	movem.w	.turns(pc,d0.w),d2-d4
	add.w	d2,a0
	lea	IMAGE_BYTES(a1),a2
	moveq	#1,d0
	moveq	#TILE,d1
	moveq	#DEPTH,d2
	jsr	ConvertArt
	POP	d0-d4/a0/a2
	rts

; The first character, the step along a row and the step down.
.turns	dc.w	0,1,TILE
	dc.w	TILE*(TILE-1),-TILE,1
	dc.w	TILE*TILE-1,-1,-TILE
	dc.w	TILE-1,TILE,-1

; In: d0/d1 = pixel and line, as the display window counts them, d2 = lines. Out: d0 = SPRxPOS and SPRxCTL.
; Changes d1 and d2.
SpriteControl:
	subq.w	#1,d0				; a sprite shows a pixel after its position
	add.w	d1,d2
	ror.w	#1,d0
	rol.w	#8,d1
	rol.w	#8,d2
	add.b	d1,d1				; gather the ninth bits of the start, the stop and the pixel
	or.b	d1,d2
	add.b	d2,d2
	move.b	d0,d1
	tst.w	d0
	bpl.s	.even
	addq.b	#1,d2
.even	move.w	d1,d0
	swap	d0
	move.w	d2,d0
	rts

; Fills an attached pair of sprites. In: a0 = picture in the sprites' colours, a1 = the pair, d0/d1 = pixel and line.
PutSprite:
	moveq	#TILE,d2
	bsr.s	SpriteControl
	lea	SPRITE_BYTES(a1),a2
	move.l	d0,(a1)+
	or.w	#SPRCTL_ATTACH,d0
	move.l	d0,(a2)+
	moveq	#TILE-1,d0
.line	move.l	(a0)+,(a1)+
	move.l	(a0)+,(a2)+
	addq.l	#2,a0
	dbf	d0,.line
	rts

; In: a1 = pair of sprites, d0/d1 = the window's first pixel and line.
PutPointer:
	add.w	PointerX,d0
	add.w	PointerY,d1
	lea	PointerPicture,a0
	bra.s	PutSprite

; Adds all 32 colours to the copper list at a0.
CopperPalette:
	lea	Palette,a1
	move.w	#color,d0
.colour	move.w	d0,(a0)+
	move.w	(a1)+,(a0)+
	addq.w	#2,d0
	cmp.w	#color+2*(1<<DEPTH),d0
	bne.s	.colour
	rts

	section	Data,data

Palette	dc.w	$000,$372,$483,$593,$7b4,$753,$964,$b85,$26b,$26b,$48d,$9cf,$dc8,$667,$aab,$242
	dc.w	$421,$fff,$fec,$fe4,$fa2,$f99,$e22,$912,$112,$326,$54b,$99f,$252,$38d,$742,$fda

	include	"creatures.i"

	section	ChipSpace,bss_c

LadybirdPoses	ds.b	POSES*PICTURE_BYTES
SelectedPoses	ds.b	POSES*PICTURE_BYTES
BeetlePoses	ds.b	POSES*PICTURE_BYTES
SplatPicture	ds.b	PICTURE_BYTES
PointerPicture	ds.b	PICTURE_BYTES
