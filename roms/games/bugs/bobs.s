; What the blitter draws over the map and takes off again: creatures and lines. a5 is the frame.

	opt	l+
	idnt	bobs
	include	"bugs.i"

	xdef	AddLine,DrawUnits,EraseBobs,EraseLines
	xref	BeetlePoses,Beetles,CameraY,DrawLine,LadybirdPoses,Ladybirds,SelectedPoses,SplatPicture

BOB_BYTES	equ	2*IMAGE_BYTES		; of what a bob covers
STRIDE_BIT	equ	2			; of un_Stride: four frames to a step

	section	Code,code

; The last drawn goes first, since bobs overlap.
EraseBobs:
	move.w	fr_Bobs(a5),d7
	move.w	d7,d0
	lsl.w	#3,d0
	lea	fr_BobPlaces(a5,d0.w),a0
	move.w	d7,d0
	mulu	#BOB_BYTES,d0
	lea	fr_Behind(a5),a1
	add.w	d0,a1
	clr.w	fr_Bobs(a5)
	WAITBLIT
	move.l	#(SRCA|DEST|A_TO_D)<<16,bltcon0(a6)
	move.l	#-1,bltafwm(a6)
	move.w	#0,bltamod(a6)
	bra.s	.next
.bob	lea	-BOB_BYTES(a1),a1
	move.w	-(a0),d0
	WAITBLIT
	move.w	-(a0),bltdmod(a6)
	move.l	-(a0),bltdpt(a6)
	move.l	a1,bltapt(a6)
	move.w	d0,bltsize(a6)
.next	dbf	d7,.bob
	rts

DrawUnits:
	lea	Beetles,a3
	lea	BeetlePoses,a4
	bsr.s	.side
	lea	Ladybirds,a3
	lea	LadybirdPoses,a4
.side	moveq	#SIDE-1,d7
.unit	tst.w	un_Stamina(a3)
	bne.s	.alive
	lea	SplatPicture,a0
	tst.w	un_Flash(a3)
	bne.s	.plain
	bra.s	.next
.alive	move.l	a4,a0
	tst.b	un_Selected(a3)
	beq.s	.pose
	lea	SelectedPoses,a0
.pose	move.w	un_Facing(a3),d0
	btst	#STRIDE_BIT,un_Stride+1(a3)
	beq.s	.picture
	addq.w	#FACINGS,d0
.picture
	mulu	#PICTURE_BYTES,d0
	add.w	d0,a0
	tst.w	un_Flash(a3)
	beq.s	.plain
	lea	IMAGE_BYTES(a0),a0		; drawn with its mask for an image, it has all planes set
	move.l	a0,a1
	bra.s	.draw
.plain	lea	IMAGE_BYTES(a0),a1
.draw	move.w	un_X(a3),d0
	move.w	un_Y(a3),d1
	subq.w	#TILE/2,d0
	subq.w	#TILE/2,d1
	bsr.s	DrawBob
.next	lea	un_SIZEOF(a3),a3
	dbf	d7,.unit
	rts

; Clips a picture to the view's rows and to the columns that the frame holds, saves what it covers, and draws it.
; In: a0 = image, a1 = mask, d0/d1 = its corner on the map. Changes d0-d6 and a0-a2.
DrawBob:
	moveq	#TILE,d2			; rows
	move.w	d1,d3
	sub.w	CameraY,d3
	bpl.s	.bottom
	add.w	d3,d2
	ble.s	.unseen
	sub.w	d3,d1
	muls	#2*DEPTH,d3
	sub.w	d3,a0
	sub.w	d3,a1
	bra.s	.sides
.unseen	rts
.bottom	sub.w	#VIEW_HEIGHT-TILE,d3
	ble.s	.sides
	sub.w	d3,d2
	ble.s	.unseen
.sides	moveq	#15,d4				; shift
	and.w	d0,d4
	asr.w	#TILE_SHIFT,d0
	moveq	#-1,d5				; which of its pixels to draw: a 1 for each
	move.w	d0,d3
	sub.w	fr_Column(a5),d3
	cmp.w	#VIEW_COLUMNS-1,d3
	blo.s	.place
	lsl.w	d4,d5				; those that stay in its first column
	cmp.w	#VIEW_COLUMNS-1,d3
	beq.s	.place
	not.w	d5
	addq.w	#1,d3
	bne.s	.unseen
.place	mulu	#ROW_BYTES,d1
	add.l	fr_Bitmap(a5),d1
	add.w	d0,d0
	ext.l	d0
	add.l	d0,d1
	mulu	#DEPTH<<HSIZEBITS,d2
	addq.w	#2,d2
	moveq	#PLANE_BYTES-4,d6
	move.w	fr_Bobs(a5),d0
	addq.w	#1,fr_Bobs(a5)
	move.w	d0,d3
	lsl.w	#3,d3
	lea	fr_BobPlaces(a5,d3.w),a2
	move.l	d1,(a2)+
	move.w	d6,(a2)+
	move.w	d2,(a2)
	mulu	#BOB_BYTES,d0
	lea	fr_Behind(a5),a2
	add.w	d0,a2
	ror.w	#4,d4
	WAITBLIT
	move.l	#(SRCA|DEST|A_TO_D)<<16,bltcon0(a6)
	move.l	#-1,bltafwm(a6)
	move.w	d6,bltamod(a6)
	move.w	#0,bltdmod(a6)
	move.l	d1,bltapt(a6)
	move.l	a2,bltdpt(a6)
	move.w	d2,bltsize(a6)
	swap	d5
	clr.w	d5				; the blit is a word wider than the picture, to shift into
	WAITBLIT
	move.w	d4,bltcon1(a6)
	or.w	#SRCA|SRCB|SRCC|DEST|COOKIE_CUT,d4
	move.w	d4,bltcon0(a6)
	move.l	d5,bltafwm(a6)
	move.l	#$fffefffe,bltbmod(a6)		; -2 for B and A
	move.w	d6,bltcmod(a6)
	move.w	d6,bltdmod(a6)
	move.l	a1,bltapt(a6)
	move.l	a0,bltbpt(a6)
	move.l	d1,bltcpt(a6)
	move.l	d1,bltdpt(a6)
	move.w	d2,bltsize(a6)
	rts

; A line flips the top plane, so drawing it again erases it.
EraseLines:
	lea	fr_LineEnds(a5),a2
	move.w	fr_Lines(a5),d7
	clr.w	fr_Lines(a5)
	bra.s	.next
.line	movem.w	(a2)+,d0-d3
	bsr.s	FlipLine
.next	dbf	d7,.line
	rts

; In: d0/d1 and d2/d3 = its ends, on the map and in the view. Changes d0-d5 and a0.
AddLine:
	move.w	fr_Lines(a5),d4
	addq.w	#1,fr_Lines(a5)
	lsl.w	#3,d4
	movem.w	d0-d3,fr_LineEnds(a5,d4.w)
FlipLine:
	move.l	fr_Bitmap(a5),a0
	lea	(DEPTH-1)*PLANE_BYTES(a0),a0
	move.w	#ROW_BYTES,d4
	moveq	#A_XOR_C,d5
	jmp	DrawLine
