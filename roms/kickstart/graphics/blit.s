; Moving rectangles between bitmaps, with the blitter. Channel A says which pixels change, B is the source, and C and D
; the destination. Every routine returns when the blitter has finished.
;
; What happens to a pixel is an "ink", in d6 and d7:
;   d6, high word	the background pen and the foreground pen
;   d6, low word	four minterms of B and C, of four bits each; a plane takes the one that its two pen bits number
;   d7, high word	which pixels of each word change
;   d7, low byte	which planes change

WIDEST_STRIP	equ	(MASK_WORDS-3)*16
KEEP_UNMASKED	equ	NABC!NANBC
MINTERM_COPY	equ	ABC!ABNC
MINTERM_KEEP	equ	ABC!ANBC

INK_JAM1	equ	$e2e2
INK_JAM2	equ	$f3c0
INK_COMPLEMENT	equ	$6666
INK_KEEP	equ	$aaaa
INK_WHERE_B	equ	$cccc		; the terms that count where B is set

; Out: d3.b = the next plane's minterm where A is set, d6 moved on.
NextMinterm:
	move.w	d6,d3
	swap	d6
	lsr.w	#1,d6
	bcc.s	.back
	lsr.w	#4,d3
.back	tst.b	d6
	bpl.s	.done
	lsr.w	#8,d3
.done	swap	d6
	lsl.b	#4,d3
	rts

; Make an ink of the minterm d6.b and the planes d7.b.
MintermInk:
	lsr.b	#4,d6
	and.l	#$f,d6
	or.l	#$ffff0000,d7
	rts

; In: a0 = source, d0 and d1 = its corner, a1 = destination, d2 and d3 = its corner, d4 and d5 = size, d6 = minterm,
; d7 = the planes. Changes only d0, which counts the planes that both have.
BltBitMap:
	PUSH	d6-d7/a2
	bsr.s	MintermInk
	move.w	#1,a2
	bsr.s	BlitRows
	POP	d6-d7/a2
; Out: d0 = the lesser ChipDepth of the bitmaps a0 and a1.
CommonDepth:
	moveq	#0,d0
	cmp.l	#BLANK_PLANE,bm_Planes(a1)
	beq.s	.done
	bsr.s	ChipDepth
	cmp.b	bm_Depth(a1),d0
	bls.s	.done
	move.b	bm_Depth(a1),d0
.done	rts

; Out: d0 = how many planes of the bitmap a0 the chips can use, and Z to match.
ChipDepth:
	moveq	#0,d0
	cmp.l	#BLANK_PLANE,bm_Planes(a0)
	beq.s	.done
	move.b	bm_Depth(a0),d0
.done	rts

; As BltBitMap with an ink, for d5 rows that are a2 rows apart. Keeps all registers.
BlitRows:
	tst.w	d5
	ble.s	.done
	tst.w	d4
	ble.s	.done
	cmp.w	#WIDEST_STRIP,d4
	ble.s	BlitStrip
	PUSH	d0/d2/d4
	cmp.w	d0,d2
	bgt.s	.rightwards
	bsr.s	.left
	bsr.s	.right
	bra.s	.both
.rightwards
	bsr.s	.right
	movem.l	(sp),d0/d2
	bsr.s	.left
.both	POP	d0/d2/d4
.done	rts

.left	move.w	#WIDEST_STRIP,d4
	bra.s	BlitStrip
.right	move.l	4+2*4(sp),d4
	add.w	#WIDEST_STRIP,d0
	add.w	#WIDEST_STRIP,d2
	sub.w	#WIDEST_STRIP,d4
	bra.s	BlitRows

; The same for a width that one blit can take. A reads one row of mask again and again. If the source must shift
; against the direction of the blit, each row starts with one more word, masked out, in which the shifter fills.
BlitStrip:
	PUSH	d0-d7/a0-a5
	bsr	BorrowBlitter
	bsr	MakeRowMask
	move.l	a4,d4
	sub.l	a5,d4
	addq.w	#2,d4			; d4 = bytes in a row of the blit
	move.w	#-2,a3			; a3 = the way to the word before
	cmp.w	d1,d3
	bne.s	.order
	cmp.w	d0,d2
.order	ble.s	.ascending

	move.l	a4,a5
	move.w	#2,a3
	move.w	#BLITREVERSE,a4
	add.w	4*4+2(sp),d0		; the width
	add.w	4*4+2(sp),d2
	subq.w	#1,d0
	subq.w	#1,d2
	move.w	d5,-(sp)
	subq.w	#1,d5
	move.w	a2,-(sp)
	mulu	(sp)+,d5
	add.w	d5,d1
	add.w	d5,d3
	move.w	(sp)+,d5
	bsr.s	LocateBoth
	neg.w	d2
	bra.s	.shift
.ascending
	sub.l	a4,a4
	bsr.s	LocateBoth
.shift	bpl.s	.start
	add.l	a3,d3
	add.l	a3,a5
	addq.w	#2,d4
.start	and.w	#15,d2
	ror.w	#4,d2
	add.w	a4,d2
	lea	CUSTOM,a3
	move.w	d2,bltcon1(a3)
	moveq	#-1,d0
	move.l	d0,bltafwm(a3)
	move.w	d4,d0
	neg.w	d0
	move.w	d0,bltamod(a3)
	moveq	#0,d2
	bra	BlitPlanes

; LocatePixel for a source and a destination as BltBitMap has them.
; Out: d1 and d3 = the offsets, d2.w = how much further right in its word the destination is, and N to match.
LocateBoth:
	bsr.s	.turn
	bsr.s	.turn
	sub.w	d0,d2
	rts
.turn	exg	d0,d2
	exg	d1,d3
	exg	a0,a1
	bra	LocatePixel

; Mask the d4 pixels from column d2 with the ink, between words of zeros. Out: a5 and a4 = the first and last word.
MakeRowMask:
	PUSH	d0/d2/d7
	move.l	gb_copinit(a6),a5
	lea	sys_Mask+2(a5),a5
	move.l	a5,a4
	swap	d7
	and.w	#15,d2
	add.w	d2,d4
	subq.w	#1,d4
	move.w	d4,d0
	lsr.w	#4,d0
.word	move.w	d7,(a4)+
	dbf	d0,.word
	clr.w	(a4)
	lsr.w	d2,d0
	and.w	d0,(a5)
	and.w	#15,d4
	move.w	#$8000,d0
	asr.w	d4,d0
	and.w	d0,-(a4)
	POP	d0/d2/d7
	rts

; Blit with an ink through the mask a2, a plane that is laid out as the source's. The other arguments are BltBitMap's.
; Keeps all registers. The blitter masks the ends of A before it shifts it, and the last word of a row takes what
; shifts out, so a source that ends within a word needs a blit of its own for that word.
BlitMasked:
	PUSH	d0/d2/d4
.strip	move.w	d4,-(sp)
	cmp.w	#WIDEST_STRIP,d4
	ble.s	.narrow
	move.w	#WIDEST_STRIP,d4
.narrow	add.w	d0,d4
	and.w	#~15,d4
	sub.w	d0,d4
	bgt.s	.blit
	move.w	(sp),d4
.blit	bsr.s	MaskedStrip
	add.w	d4,d0
	add.w	d4,d2
	neg.w	d4
	add.w	(sp)+,d4
	bgt.s	.strip
	POP	d0/d2/d4
	rts

MaskedStrip:
	PUSH	d0-d7/a0-a5
	bsr	BorrowBlitter
	lea	CUSTOM,a3
	move.w	d0,a4
	and.w	#15,d0
	sub.w	d0,d2			; where the source's first word goes
	add.w	d0,d4
	PUSH	d1-d2
	moveq	#-1,d1
	lsr.w	d0,d1
	cmp.w	#16,d4
	bhs.s	.ends
	moveq	#-1,d2
	lsr.w	d4,d2
	eor.w	d2,d1
.ends	move.w	d1,bltafwm(a3)
	move.w	#0,bltalwm(a3)
	POP	d1-d2
	add.w	#15+16,d4
	lsr.w	#4,d4
	add.w	d4,d4
	move.w	bm_BytesPerRow(a0),d0
	sub.w	d4,d0
	move.w	d0,bltamod(a3)
	move.w	a4,d0
	and.w	#~15,d0
	bsr	LocateBoth
	ror.w	#4,d2
	move.w	d2,bltcon1(a3)
	lea	0(a2,d1.l),a5
	move.w	#1,a2

; The end of both kinds of strip. In: a0 and a1 = bitmaps, d1 and d3 = offsets into their planes, a5 = the mask,
; d2 = its shift as in BLTCON0, d4 = bytes in a row, d5 = rows, a2 = their distance, an ink.
	STRUCTURE BlitFrame,0
	WORD	blit_Batch		; rows for each start of the blitter
	WORD	blit_Control
	WORD	blit_Words
	WORD	blit_Rows
	LABEL	blit_SIZEOF

BlitPlanes:
	move.l	d1,a3
	move.l	d3,a4
	move.w	a2,d0
	lea	CUSTOM,a2
	move.w	bm_BytesPerRow(a0),d1
	mulu	d0,d1
	sub.w	d4,d1
	move.w	d1,bltbmod(a2)
	move.w	#VSIZEMASK,d1
	mulu	bm_BytesPerRow(a1),d0
	sub.w	d4,d0
	bpl.s	.apart
	moveq	#1,d1			; rows overlap, and the pipeline would read a word before it is written
.apart	move.w	d0,bltcmod(a2)
	move.w	d0,bltdmod(a2)
	lsr.w	#1,d4
	or.w	#SRCA!SRCC!DEST!KEEP_UNMASKED,d2
	movem.w	d1-d2/d4-d5,-(sp)
	bsr	CommonDepth
	addq.l	#bm_Planes,a0
	addq.l	#bm_Planes,a1
	bra.s	.count

.plane	move.l	(a0)+,d1
	move.l	(a1)+,d2
	bsr	NextMinterm
	lsr.b	#1,d7
	bcc.s	.count
	move.w	blit_Control(sp),d4
	move.l	d1,d5			; a plane at 0 is all zeros, and at -1 all ones
	beq.s	.zeros
	addq.l	#1,d5
	beq.s	.ones
	or.w	#SRCB,d4
	bra.s	.control
.zeros	lsl.b	#2,d3
.ones	and.b	#ABC!ABNC,d3
	or.b	d3,d4
	lsr.b	#2,d3
.control
	or.b	d3,d4
	cmp.b	#MINTERM_KEEP!KEEP_UNMASKED,d4
	beq.s	.count
	move.w	d4,bltcon0(a2)
	add.l	a3,d1
	add.l	a4,d2
	move.l	a5,bltapt(a2)
	move.l	d1,bltbpt(a2)
	move.l	d2,bltcpt(a2)
	move.l	d2,bltdpt(a2)
	move.w	blit_Rows(sp),d5
.rows	move.w	blit_Batch(sp),d1
	cmp.w	d5,d1
	bls.s	.start
	move.w	d5,d1
.start	sub.w	d1,d5
	lsl.w	#HSIZEBITS,d1
	or.w	blit_Words(sp),d1
	move.w	d1,bltsize(a2)
	bsr	WaitBlit
	tst.w	d5
	bne.s	.rows
.count	dbf	d0,.plane
	addq.l	#blit_SIZEOF,sp
	POP	d0-d7/a0-a5
	bra	ReturnBlitter

CLEARB_ROWS	equ	1		; the size is rows in the high word and bytes per row in the low
CLEARB_PATTERN	equ	2		; the high word of the flags is what to fill with

; In: a1 = memory, d0 = size, d1 = flags. It always waits for the blitter to finish.
BltClear:
	cmp.l	#BLANK_PLANE,a1
	beq	WaitBlit
	PUSH	d2
	btst	#CLEARB_ROWS,d1
	beq.s	.sized
	move.w	d0,d2
	swap	d0
	mulu	d2,d0
.sized	lsr.l	#1,d0
	lea	CUSTOM,a0
	bsr	BorrowBlitter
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
	bra	ReturnBlitter
