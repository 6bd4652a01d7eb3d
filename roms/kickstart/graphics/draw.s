; Rastports, pixels and lines. a1 is the rastport throughout.

RPB_JAM2	equ	0		; bits of rp_DrawMode
RPB_COMPLEMENT	equ	1
RPB_INVERSVID	equ	2

InitRastPort:
	moveq	#rp_SIZEOF,d0
	bsr	ClearStructure
	st	rp_Mask(a1)
	st	rp_FgPen(a1)
	st	rp_AOLPen(a1)
	move.b	#RP_JAM2,rp_DrawMode(a1)
	move.w	#-1,rp_LinePtrn(a1)
	move.l	gb_DefaultFont(a6),a0
	bra	SetFont

InitTmpRas:
	move.l	a1,tr_RasPtr(a0)
	move.l	d0,tr_Size(a0)
	move.l	a0,d0
	rts

SetAPen:
	move.b	d0,rp_FgPen(a1)
	rts

SetBPen:
	move.b	d0,rp_BgPen(a1)
	rts

SetDrMd:
	move.b	d0,rp_DrawMode(a1)
	rts

Move:	movem.w	d0-d1,rp_cp_x(a1)
	rts

; In: d0 and d1 = a pixel. Out: a0 = the bitmap, d1 = the offset of the pixel's word in a plane, d0 = pixels before it.
LocatePixel:
	bsr	AddLayerOrigin
	move.l	rp_BitMap(a1),a0
	muls	bm_BytesPerRow(a0),d1
	move.w	d0,-(sp)
	asr.w	#4,d0
	ext.l	d0
	add.l	d0,d1
	add.l	d0,d1
	moveq	#15,d0
	and.w	(sp)+,d0
	rts

ReadPixel:
	PUSH	d2-d4/a2
	bsr.s	LocatePixel
	moveq	#0,d2
	moveq	#0,d3
	move.b	bm_Depth(a0),d3
	lsl.w	#2,d3
	bra.s	.count
.plane	move.l	bm_Planes(a0,d3.w),a2
	move.w	0(a2,d1.l),d4
	lsl.w	d0,d4
	add.w	d4,d4
	addx.w	d2,d2
.count	subq.w	#4,d3
	bpl.s	.plane
	move.l	d2,d0
	POP	d2-d4/a2
	rts

WritePixel:
	PUSH	d2-d3
	move.w	#$8000,d2
	move.w	d2,d3
	bsr.s	PaintPixels
	POP	d2-d3
	bra	ReturnZero

; Paint up to 16 pixels from d0, d1 in the drawing mode: d2 = the pattern, d3 = which of its bits count. Keeps all.
PaintPixels:
	PUSH	d0-d7/a0/a2-a3
	bsr	ClipPixels
	beq.s	.done
	bsr.s	LocatePixel
	move.l	d1,a3
	move.b	rp_DrawMode(a1),d7
	btst	#RPB_INVERSVID,d7
	beq.s	.shift
	not.w	d2
.shift	and.w	d3,d2
	eor.w	d2,d3
	swap	d2
	swap	d3
	clr.w	d2
	clr.w	d3
	lsr.l	d0,d2			; d2 = the pixels for the foreground pen, d3 = for the background pen
	lsr.l	d0,d3
	btst	#RPB_JAM2,d7
	bne.s	.planes
	moveq	#0,d3
.planes	move.b	bm_Depth(a0),d4
	lea	bm_Planes(a0),a0
	moveq	#0,d0
	bra.s	.count
.plane	move.l	(a0)+,a2
	btst	d0,rp_Mask(a1)
	beq.s	.next
	add.l	a3,a2
	move.l	(a2),d1
	btst	#RPB_COMPLEMENT,d7
	bne.s	.invert
	or.l	d2,d1
	or.l	d3,d1
	btst	d0,rp_BgPen(a1)
	bne.s	.foreground
	eor.l	d3,d1
.foreground
	btst	d0,rp_FgPen(a1)
	bne.s	.store
.invert	eor.l	d2,d1
.store	move.l	d1,(a2)
.next	addq.w	#1,d0
.count	cmp.b	d4,d0
	blo.s	.plane
.done	POP	d0-d7/a0/a2-a3
	rts

; In: a0 = pairs of words, d0 = their number.
PolyDraw:
	PUSH	d2/a2
	move.l	a0,a2
	move.w	d0,d2
	bra.s	.count
.point	movem.w	(a2)+,d0-d1
	bsr.s	Draw
.count	dbf	d2,.point
	POP	d2/a2
	rts

; A line from the pen to d0, d1, with the blitter; B carries the line's pattern. Keeps a1.
Draw:	PUSH	d2-d7/a2-a3
	movem.w	rp_cp_x(a1),d2-d3
	bsr	Move
	exg	d0,d2
	exg	d1,d3
	bsr	IsLineInside
	bne	DrawClipped
	moveq	#0,d4			; d4 = an index to the octants; d2 = the longer distance, d3 = the shorter
	sub.w	d0,d2
	bpl.s	.right
	neg.w	d2
	addq.w	#1,d4
.right	sub.w	d1,d3
	bpl.s	.down
	neg.w	d3
	addq.w	#2,d4
.down	cmp.w	d3,d2
	bhs.s	.flat
	exg	d2,d3
	addq.w	#4,d4
.flat	lea	.octants(pc),a0
	move.b	0(a0,d4.w),d4
	or.w	#15<<BSHIFTSHIFT!LINEMODE,d4
	bsr	LocatePixel
	move.l	d1,a3
	ror.w	#4,d0
	or.w	#SRCA!SRCC!DEST!KEEP_UNMASKED,d0
	lsl.w	#2,d3
	move.w	d3,d5
	sub.w	d2,d5
	sub.w	d2,d5			; d5 = the error term
	bpl.s	.own
	or.w	#SIGNFLAG,d4
.own	lea	CUSTOM,a2
	bsr	OwnBlitter
	bsr	WaitBlit
	move.w	d3,bltbmod(a2)
	move.w	d5,d3
	sub.w	d2,d3
	sub.w	d2,d3
	move.w	d3,bltamod(a2)
	move.w	bm_BytesPerRow(a0),bltcmod(a2)
	move.w	bm_BytesPerRow(a0),bltdmod(a2)
	move.l	#-1,bltafwm(a2)
	addq.w	#1,d2
	lsl.w	#HSIZEBITS,d2
	addq.w	#2,d2
	move.w	rp_LinePtrn(a1),d3
	move.b	bm_Depth(a0),d7
	lea	bm_Planes(a0),a0
	moveq	#0,d6
	bra.s	.count
.plane	move.l	(a0)+,d1
	btst	d6,rp_Mask(a1)
	beq.s	.next
	add.l	a3,d1
	move.l	d1,bltcpt(a2)
	move.l	d1,bltdpt(a2)
	bsr.s	PenMinterm
	or.w	d0,d1
	move.w	d1,bltcon0(a2)
	move.w	d4,bltcon1(a2)
	move.w	d5,bltapt+2(a2)
	move.w	#$8000,bltadat(a2)
	move.w	d3,bltbdat(a2)
	move.w	d2,bltsize(a2)
	bsr	WaitBlit
.next	addq.w	#1,d6
.count	cmp.b	d7,d6
	blo.s	.plane
	POP	d2-d7/a2-a3
	bra	DisownBlitter

.octants
	dc.b	OCTANT1,OCTANT4,OCTANT8,OCTANT5,OCTANT2,OCTANT3,OCTANT7,OCTANT6

; Out: d1 = the minterm that draws pattern B into plane d6.
PenMinterm:
	moveq	#ABNC!ANBC,d1
	btst	#RPB_COMPLEMENT,rp_DrawMode(a1)
	bne.s	.inverse
	moveq	#ANBC,d1
	btst	#RPB_JAM2,rp_DrawMode(a1)
	beq.s	.foreground
	moveq	#0,d1
	btst	d6,rp_BgPen(a1)
	beq.s	.foreground
	moveq	#ANBC!ANBNC,d1
.foreground
	btst	d6,rp_FgPen(a1)
	beq.s	.inverse
	or.w	#ABC!ABNC,d1
.inverse
	btst	#RPB_INVERSVID,rp_DrawMode(a1)
	beq.s	.done
	mulu	#$11,d1			; exchange the terms for B and for not B
	lsr.w	#2,d1
	and.w	#A_TO_D,d1
.done	rts

; Make at a2 a bitmap all of whose planes are a0, with d1 bytes in a row. Keeps all registers.
RepeatPlane:
	PUSH	d0/a2
	move.w	d1,bm_BytesPerRow(a2)
	moveq	#8,d0
	move.b	d0,bm_Depth(a2)
	addq.l	#bm_Planes,a2
.plane	move.l	a0,(a2)+
	subq.w	#1,d0
	bne.s	.plane
	POP	d0/a2
	rts

; In: a0 = a plane, d0 = its first column, d1 = its bytes in a row, d2 and d3 = where it goes, d4 and d5 = size.
BltTemplate:
	PUSH	d6-d7/a2-a4
	lea	-bm_SIZEOF(sp),sp
	move.l	sp,a2
	bsr.s	RepeatPlane
	move.l	a1,a3
	move.w	d0,a4
	moveq	#7,d6
.plane	move.l	a3,a1
	moveq	#0,d7
	bset	d6,d7
	and.b	rp_Mask(a1),d7
	bsr	PenMinterm
	move.w	d6,-(sp)
	move.w	d1,d6
	move.l	a2,a0
	move.w	a4,d0
	moveq	#0,d1
	bsr	BlitClipped
	move.w	(sp)+,d6
	dbf	d6,.plane
	lea	bm_SIZEOF(sp),sp
	POP	d6-d7/a2-a4
	rts

; As BltBitMapRastPort, through the mask a2; the minterm says whether to copy or to invert the source.
; The source is XORed in, the mask cleared and the source XORed again, which leaves it only under the mask.
BltMaskBitMapRastPort:
	PUSH	d6/a2-a3
	lea	-bm_SIZEOF(sp),sp
	move.l	a0,a3
	move.l	a2,a0
	move.l	sp,a2
	move.w	d1,-(sp)
	move.w	bm_BytesPerRow(a3),d1
	bsr	RepeatPlane
	move.w	(sp)+,d1
	move.b	bm_Depth(a3),bm_Depth(a2)
	tst.b	d6
	smi	d6
	and.w	#A_TO_D,d6
	eor.w	#ABC!ANBNC,d6		; C XOR B if ABC was asked for, else C XOR not B
	move.l	a3,a0
	bsr.s	.blit
	move.w	d6,-(sp)
	moveq	#ANBC,d6
	move.l	a2,a0
	bsr.s	.blit
	move.w	(sp)+,d6
	move.l	a3,a0
	bsr.s	.blit
	lea	bm_SIZEOF(sp),sp
	POP	d6/a2-a3
	rts

.blit	PUSH	d0/a1
	bsr	BltBitMapRastPort
	POP	d0/a1
	rts

; As RectFill, through the mask a0 (if not zero) of d4 bytes in a row.
BltPattern:
	cmp.w	#0,a0
	beq	RectFill
	PUSH	d2-d6/a2
	move.l	a1,a2
	move.b	rp_DrawMode(a2),d6
	and.b	#RP_COMPLEMENT,rp_DrawMode(a2)
	move.w	d4,-(sp)
	bsr	CornersToSize
	moveq	#15,d0
	and.w	d2,d0			; the mask's words line up with the bitmap's
	move.w	(sp)+,d1
	bsr	BltTemplate
	move.b	d6,rp_DrawMode(a2)
	POP	d2-d6/a2
	rts
