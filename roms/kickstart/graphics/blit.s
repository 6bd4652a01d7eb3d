; Rectangles, with the blitter. Channel A reads one row of mask again and again, B is the source, and C and D the
; destination. Each row has one more word than it needs, masked out, in which the shifter fills.

WIDEST_STRIP	equ	(MASK_WORDS-3)*16
KEEP_UNMASKED	equ	NABC!NANBC
MINTERM_COPY	equ	ABC!ABNC
MINTERM_SET	equ	A_TO_D
MINTERM_CLEAR	equ	0
MINTERM_INVERT	equ	ABNC!ANBNC

	STRUCTURE BlitFrame,0
	LONG	blit_SourceOffset
	LONG	blit_DestOffset
	WORD	blit_Words
	WORD	blit_Rows		; for each start of the blitter
	LABEL	blit_SIZEOF

; In: a0 = source bitmap, d0 and d1 = its corner, a1 = rastport, d2 and d3 = its corner, d4 and d5 = size, d6 = minterm.
BltBitMapRastPort:
	PUSH	d7
	move.b	rp_Mask(a1),d7
	bsr	BlitClipped
	POP	d7
	rts

; The same with a1 = bitmap and d7 = the planes. Changes only d0, which counts the planes that both have.
BltBitMap:
	PUSH	d1-d7
	tst.w	d5
	ble.s	.done
	bsr	OwnBlitter
.strip	cmp.w	#WIDEST_STRIP,d4
	ble.s	.last
	sub.w	#WIDEST_STRIP,d4
	PUSH	d0/d2/d4
	cmp.w	d0,d2
	ble.s	.left
	add.w	d4,d0			; moving right, so the right strip goes first
	add.w	d4,d2
	bra.s	.blit
.left	add.w	#WIDEST_STRIP,2(sp)
	add.w	#WIDEST_STRIP,6(sp)
.blit	move.w	#WIDEST_STRIP,d4
	bsr.s	BlitStrip
	POP	d0/d2/d4
	bra.s	.strip
.last	tst.w	d4
	ble.s	.disown
	bsr.s	BlitStrip
.disown	bsr	DisownBlitter
.done	POP	d1-d7
; Out: d0 = the lesser depth of the bitmaps a0 and a1.
CommonDepth:
	moveq	#0,d0
	move.b	bm_Depth(a0),d0
	cmp.b	bm_Depth(a1),d0
	bls.s	.done
	move.b	bm_Depth(a1),d0
.done	rts

; As BltBitMap, for a width that one blit can take. Keeps all registers.
BlitStrip:
	PUSH	d0-d7/a0-a5
	lea	-blit_SIZEOF(sp),sp
	lea	CUSTOM,a5
	bsr	WaitBlit
	sub.l	a4,a4			; a4 = BLITREVERSE if the destination comes after the source
	cmp.w	d1,d3
	bne.s	.order
	cmp.w	d0,d2
.order	ble.s	.ordered
	addq.w	#BLITREVERSE,a4
	add.w	d5,d1
	subq.w	#1,d1
	add.w	d5,d3
	subq.w	#1,d3
.ordered
	muls	bm_BytesPerRow(a0),d1
	muls	bm_BytesPerRow(a1),d3
	move.l	d1,a2			; a2 and a3 = offsets into the source and destination planes
	move.l	d3,a3
	move.w	d0,d1
	asr.w	#4,d1
	add.w	d1,a2
	add.w	d1,a2
	move.w	d2,d1
	asr.w	#4,d1
	add.w	d1,a3
	add.w	d1,a3
	and.w	#15,d0
	and.w	#15,d2
	add.w	d2,d4
	subq.w	#1,d4			; d4 = the last pixel, from the first word's start
	move.w	d4,d3
	lsr.w	#4,d3
	addq.w	#2,d3
	move.w	d3,blit_Words(sp)
	add.w	d3,d3			; d3 = bytes in a row of the blit

	sub.w	d2,d0			; d0 = pixels to shift left
	move.w	a4,d1
	bne.s	.descending
	subq.l	#2,a3
	neg.w	d0
	bmi.s	.shift
	subq.l	#2,a2
	bra.s	.shift
.descending
	lea	-2(a2,d3.w),a2
	lea	-2(a3,d3.w),a3
	tst.w	d0
	bpl.s	.shift
	subq.l	#2,a2
.shift	movem.l	a2-a3,blit_SourceOffset(sp)
	and.w	#15,d0
	ror.w	#4,d0
	or.w	d1,d0
	move.w	d0,bltcon1(a5)
	and.w	#A_TO_D,d6
	or.w	#SRCA!SRCB!SRCC!DEST!KEEP_UNMASKED,d6
	move.w	d6,bltcon0(a5)
	moveq	#-1,d6
	move.l	d6,bltafwm(a5)

	move.l	gb_copinit(a6),a2
	lea	sys_Mask(a2),a2
	move.l	a2,a3
	clr.w	(a3)+
	move.w	d4,d0
	lsr.w	#4,d0
.mask	move.w	d6,(a3)+
	dbf	d0,.mask
	clr.w	(a3)
	lsr.w	d2,d6
	move.w	d6,2(a2)
	and.w	#15,d4
	move.w	#$8000,d6
	asr.w	d4,d6
	and.w	d6,-2(a3)
	tst.w	d1
	beq.s	.modulos
	move.l	a3,a2

.modulos
	move.w	bm_BytesPerRow(a0),d0
	sub.w	d3,d0
	move.w	d0,bltbmod(a5)
	move.w	#VSIZEMASK,blit_Rows(sp)
	move.w	bm_BytesPerRow(a1),d0
	sub.w	d3,d0
	bpl.s	.apart
	move.w	#1,blit_Rows(sp)	; rows overlap, and the pipeline would read a word before it is written
.apart	move.w	d0,bltcmod(a5)
	move.w	d0,bltdmod(a5)
	neg.w	d3
	move.w	d3,bltamod(a5)

	bsr	CommonDepth
	lea	bm_Planes(a0),a0
	lea	bm_Planes(a1),a1
	bra.s	.count
.plane	move.l	(a0)+,d1
	move.l	(a1)+,d2
	lsr.b	#1,d7
	bcc.s	.count
	add.l	blit_SourceOffset(sp),d1
	add.l	blit_DestOffset(sp),d2
	move.l	a2,bltapt(a5)
	move.l	d1,bltbpt(a5)
	move.l	d2,bltcpt(a5)
	move.l	d2,bltdpt(a5)
	move.w	d5,d3
.rows	move.w	blit_Rows(sp),d1
	cmp.w	d3,d1
	bls.s	.start
	move.w	d3,d1
.start	sub.w	d1,d3
	lsl.w	#HSIZEBITS,d1
	or.w	blit_Words(sp),d1
	move.w	d1,bltsize(a5)
	bsr	WaitBlit
	tst.w	d3
	bne.s	.rows
.count	dbf	d0,.plane
	lea	blit_SIZEOF(sp),sp
	POP	d0-d7/a0-a5
	rts

; In: a1 = rastport, d0 to d3 = left, top, right and bottom. RectFill ignores area patterns.
RectFill:
	PUSH	d4-d7
	move.b	rp_FgPen(a1),d4
	btst	#RPB_COMPLEMENT,rp_DrawMode(a1)
	beq.s	FillWithPen
	moveq	#MINTERM_INVERT,d6
	move.b	rp_Mask(a1),d7
	bsr.s	FillPlanes
	POP	d4-d7
	rts

; The same in the background pen. Keeps all registers.
EraseRectangle:
	PUSH	d4-d7
	move.b	rp_BgPen(a1),d4
FillWithPen:
	moveq	#MINTERM_SET-$100,d6
	move.b	d4,d7
	and.b	rp_Mask(a1),d7
	bsr.s	FillPlanes
	moveq	#MINTERM_CLEAR,d6
	move.b	d4,d7
	not.b	d7
	and.b	rp_Mask(a1),d7
	bsr.s	FillPlanes
	POP	d4-d7
	rts

; Apply minterm d6 to the planes d7 of such a rectangle. Keeps all registers.
FillPlanes:
	PUSH	d0-d5/a0-a1
	bsr.s	CornersToSize
	bsr	AddLayerOrigin
	move.l	rp_BitMap(a1),a0
	bsr	BlitClipped
	POP	d0-d5/a0-a1
	rts

; In: d0 to d3 = corners. Out: d2 and d3 = d0 and d1, d4 and d5 = size.
CornersToSize:
	move.w	d2,d4
	move.w	d3,d5
	move.w	d0,d2
	move.w	d1,d3
	sub.w	d0,d4
	sub.w	d1,d5
	addq.w	#1,d4
	addq.w	#1,d5
	rts

; In: a1 = rastport. Out: d2 and d3 = its last column and row.
LastPixel:
	move.l	rp_BitMap(a1),a0
	movem.w	bm_BytesPerRow(a0),d2-d3
	lsl.w	#3,d2
	subq.w	#1,d2
	subq.w	#1,d3
	rts

SetRast:
	PUSH	d2-d3
	bsr.s	.fill
	POP	d2-d3
	rts
.fill	PUSH	d4-d7
	move.b	d0,d4
	moveq	#0,d0
	moveq	#0,d1
	bsr.s	LastPixel
	bra	FillWithPen

; In: a1 = rastport, d0 and d1 = how far to move towards the origin, d2 to d5 = the corners.
ScrollRaster:
	PUSH	d2-d7
	PUSH	d0-d5
	movem.l	8(sp),d0-d3
	bsr.s	CornersToSize
	move.w	2(sp),d6
	bmi.s	.right
	add.w	d6,d0
	neg.w	d6
	bra.s	.width
.right	sub.w	d6,d2
.width	add.w	d6,d4
	move.w	6(sp),d6
	bmi.s	.down
	add.w	d6,d1
	neg.w	d6
	bra.s	.height
.down	sub.w	d6,d3
.height	add.w	d6,d5
	moveq	#MINTERM_COPY-$100,d6
	move.l	a1,-(sp)
	move.l	a1,a0
	bsr	ClipBlit
	move.l	(sp)+,a1

	POP	d6-d7
	movem.l	(sp),d0-d3
	bsr.s	.vacated
	bsr	EraseRectangle
	POP	d0-d3
	move.w	d7,d6
	exg	d0,d1
	exg	d2,d3
	bsr.s	.vacated
	exg	d0,d1
	exg	d2,d3
	bsr	EraseRectangle
	POP	d2-d7
	rts

; Narrow the span from d0 to d2 to what a scroll by d6 leaves empty.
.vacated
	tst.w	d6
	bmi.s	.start
	neg.w	d6
	add.w	d2,d6
	addq.w	#1,d6
	cmp.w	d6,d0
	bge.s	.return
	move.w	d6,d0
	rts
.start	not.w	d6
	add.w	d0,d6
	cmp.w	d6,d2
	ble.s	.return
	move.w	d6,d2
.return	rts

CLEARB_ROWS	equ	1		; the size is rows in the high word and bytes per row in the low
CLEARB_PATTERN	equ	2		; the high word of the flags is what to fill with

; In: a1 = memory, d0 = size, d1 = flags. It always waits for the blitter to finish.
BltClear:
	PUSH	d2
	btst	#CLEARB_ROWS,d1
	beq.s	.sized
	move.w	d0,d2
	swap	d0
	mulu	d2,d0
.sized	lsr.l	#1,d0
	lea	CUSTOM,a0
	bsr	OwnBlitter
	bsr	WaitBlit
	move.l	#(DEST!A_TO_D)<<16,bltcon0(a0)
	move.l	#-1,bltafwm(a0)
	btst	#CLEARB_PATTERN,d1
	bne.s	.pattern
	moveq	#0,d1
.pattern
	swap	d1
	move.w	d1,bltadat(a0)
	move.w	#0,bltdmod(a0)
	move.l	a1,bltdpt(a0)
.blit	move.l	#VSIZEMASK<<HSIZEBITS,d1	; whole rows of 64 words, then what is left
	cmp.l	d1,d0
	bhs.s	.start
	and.w	d0,d1
	bne.s	.start
	move.w	d0,d1
	beq.s	.done
	moveq	#0,d0
	or.w	#1<<HSIZEBITS,d1
	bra.s	.size
.start	sub.l	d1,d0
.size	move.w	d1,bltsize(a0)
	bsr	WaitBlit
	bra.s	.blit
.done	POP	d2
	bra	DisownBlitter
