; Arithmetic on reals, the form in which numbers of every format are worked on.
;
; A real is three longs: a 64-bit fraction with its top bit set, then the sign in bit 31 and the power of two in the
; low word. Results are not rounded. Their last bit is set if any that were dropped are, so one rounding to a shorter
; format is exact. Infinity is merely a huge number, which no format can hold.
;
; X is d0-d2 and Y is d3-d5. A routine leaves its result in X and may change Y, d6 and a1. d7 is the precision: NARROW
; for the 32-bit formats, where products and quotients use only the first long of a fraction, or WIDE.

REAL_X		reg	d0-d2
REAL_Y		reg	d3-d5
REAL_SIZE	equ	12
REALB_SIGN	equ	31
REAL_SIGN	equ	1<<REALB_SIGN

NARROW		equ	32
WIDE		equ	64

; Powers of two that mark the special values.
POWER_ZERO	equ	-$3000
POWER_INFINITE	equ	$2000
POWER_INVALID	equ	$7000

REAL	macro			; the fraction's two longs,power of two
	dc.l	\1,\2
	dc.w	0,\3
	endm

WITH	macro			; operation,constant for Y
	movem.l	\2(pc),REAL_Y
	bsr	\1
	endm

COPY_TO_Y	macro
	move.l	d0,d3
	move.l	d1,d4
	move.l	d2,d5
	endm

SWAP_WITH_Y	macro
	exg	d0,d3
	exg	d1,d4
	exg	d2,d5
	endm

RealOne:
	REAL	$80000000,0,1

RealInvalid:
	move.l	#POWER_INVALID,d2
	bra.s	RealPowerOfTwo

; Keeps the sign.
RealInfinity:
	move.w	#POWER_INFINITE,d2
RealPowerOfTwo:
	move.l	RealOne(pc),d0
	moveq	#0,d1
	rts

RealNegate:
	bchg	#REALB_SIGN,d2
RealSame:
	rts

; Shift any fraction up until its top bit is set. Keeps Y.
Normalise:
	tst.l	d0
	bmi.s	.done
	bne.s	.word
	sub.w	#32,d2
	exg	d0,d1
	tst.l	d0
	bne.s	Normalise
	move.w	#POWER_ZERO,d2
.done	rts
.word	cmp.l	#$ffff,d0
	bhi.s	.bit
	sub.w	#16,d2
	swap	d0
	swap	d1
	move.w	d1,d0
	clr.w	d1
	bra.s	Normalise
.bit	subq.w	#1,d2
	add.l	d1,d1
	addx.l	d0,d0
	bpl.s	.bit
	rts

; Shift the fraction down by d6.w bits, and set its last bit if any that are lost are set. Keeps d2 and Y.
ShiftDown:
	cmp.w	#32,d6
	blo.s	.bits
	cmp.w	#64,d6
	bls.s	.long
	moveq	#64,d6
.long	tst.l	d1
	beq.s	.move
	or.w	#1,d0
.move	move.l	d0,d1
	moveq	#0,d0
	sub.w	#32,d6
	bra.s	ShiftDown
.bits	move.l	d2,a1
	moveq	#-1,d2
	lsr.l	d6,d2
	not.l	d2			; where the bits land that leave a long
	ror.l	d6,d0
	ror.l	d6,d1
	move.l	d1,d6
	and.l	d2,d6
	beq.s	.join
	eor.l	d6,d1
	or.w	#1,d1
.join	and.l	d0,d2
	eor.l	d2,d0
	or.l	d2,d1
	move.l	a1,d2
	rts

; The same by at least two bits, rounding to nearest and a tie to even.
RoundDown:
	subq.w	#2,d6
	bsr.s	ShiftDown
	moveq	#4,d6
	and.w	d1,d6
	lsr.w	#2,d6
	addq.w	#1,d6
	add.l	d6,d1
	bcc.s	.drop
	addq.l	#1,d0
.drop	rept	2
	lsr.l	#1,d0
	roxr.l	#1,d1
	endr
	rts

; Turn the fraction into a count of quarters. Out: C if X is too large for that, and so a whole multiple of four.
QUARTERS_POWER	equ	62

InQuarters:
	moveq	#QUARTERS_POWER,d6
	sub.w	d2,d6
	bmi.s	.large
	bsr	ShiftDown
	move.w	#QUARTERS_POWER,d2
	rts
.large	or.b	#1,ccr
	rts

RealCeiling:
	bsr	RealNegate
	bsr.s	RealFloor
	tst.l	d0
	bne	RealNegate
	bclr	#REALB_SIGN,d2		; as in Commodore's libraries, never minus zero
	rts

RealFloor:
	bsr.s	InQuarters
	bcs	RealSame
	tst.l	d2
	bpl.s	.cut
	addq.l	#3,d1
	bcc.s	.cut
	addq.l	#1,d0
.cut	and.w	#~3,d1
	bra	Normalise

RealSubtract:
	bchg	#REALB_SIGN,d5
RealAdd:
	cmp.w	d5,d2
	blt.s	.align
	bgt.s	.swap
	cmp.l	d3,d0
	bne.s	.order
	cmp.l	d4,d1
.order	bls.s	.align
.swap	SWAP_WITH_Y
.align	move.w	d5,d6			; Y is the larger
	sub.w	d2,d6
	bsr	ShiftDown
	eor.l	d5,d2
	bmi.s	.differ
	move.l	d5,d2
	add.l	d4,d1
	addx.l	d3,d0
	bcc.s	.done
	addq.w	#1,d2
	move.w	#$10,ccr		; X, for the carry
	roxr.l	#1,d0
	roxr.l	#1,d1
	bcc.s	.done
	or.w	#1,d1
.done	rts
.differ	SWAP_WITH_Y
	sub.l	d4,d1
	subx.l	d3,d0
	bne	Normalise
	moveq	#0,d2			; equal numbers leave a positive zero
	bra	Normalise

RealSquare:
	COPY_TO_Y
RealMultiply:
	add.w	d5,d2
	clr.w	d5
	eor.l	d5,d2
	bsr.s	MultiplyFractions
	bra	Normalise

; Add the products of the words of X and Y whose places add up to a column, to d1.w:d0.
PRODUCT_COLUMN	macro		; X's first word,Y's last word,how many
PRODUCT_WORD	set	0
	rept	\3
	move.w	2*(\1+PRODUCT_WORD)(sp),d6
	mulu	8+2*(\2-PRODUCT_WORD)(sp),d6
	add.l	d6,d0
	addx.w	d4,d1
PRODUCT_WORD	set	PRODUCT_WORD+1
	endr
	endm

NEXT_COLUMN	macro		; register that takes the finished word
	or.w	d0,\1
	move.w	d1,d0
	swap	d0
	clr.w	d1
	endm

; Out: d0:d1 = d0:d1 * d3:d4, as fractions. Keeps d2 to d4.
MultiplyFractions:
	cmp.w	#NARROW,d7
	beq.s	.narrow
	move.l	d1,d6
	or.l	d4,d6
	bne.s	.wide
.narrow	move.l	d3,d1
	jsr	UMult64
	exg	d0,d1
	rts
.wide	PUSH	d0-d1/d3-d4
	moveq	#0,d0
	moveq	#0,d1
	moveq	#0,d3			; the second long of the result
	moveq	#0,d4
	moveq	#0,d5			; what is dropped
	PRODUCT_COLUMN 3,3,1
	NEXT_COLUMN d5
	PRODUCT_COLUMN 2,3,2
	NEXT_COLUMN d5
	PRODUCT_COLUMN 1,3,3
	NEXT_COLUMN d5
	PRODUCT_COLUMN 0,3,4
	NEXT_COLUMN d5
	PRODUCT_COLUMN 0,2,3
	NEXT_COLUMN d3
	swap	d3
	PRODUCT_COLUMN 0,1,2
	NEXT_COLUMN d3
	swap	d3
	PRODUCT_COLUMN 0,0,1
	move.l	d3,d1
	tst.w	d5
	beq.s	.done
	or.w	#1,d1
.done	addq.l	#8,sp
	POP	d3-d4
	rts

RealReciprocal:
	movem.l	RealOne(pc),REAL_Y
; Y divided by X.
RealDivideInto:
	SWAP_WITH_Y
RealDivide:
	sub.w	d5,d2
	clr.w	d5
	eor.l	d5,d2
	tst.l	d3
	beq	RealInfinity
	cmp.l	d3,d0
	bne.s	.order
	cmp.l	d4,d1
.order	blo.s	.divide
	lsr.l	#1,d0
	roxr.l	#1,d1
	addq.w	#1,d2
.divide	PUSH	d2/d7
	clr.l	-(sp)
	clr.l	-(sp)
	move.l	sp,a1
.word	bsr.s	.quotientWord
	move.w	d5,(a1)+
	sub.w	#16,d7
	bne.s	.word
	or.l	d1,d0
	POP	d0-d2/d7
	beq	Normalise
	or.w	#1,d1
	rts

; One step of long division. In: d0:d1 = the remainder, below the divisor d3:d4. Out: d5.w, and the next remainder.
.quotientWord
	swap	d3
	move.l	d0,d5
	divu	d3,d5			; at most two too many
	bvc.s	.take
	moveq	#-1,d5
.take	move.w	d3,d6
	mulu	d5,d6
	sub.l	d6,d0
	swap	d3
	move.l	d4,d6
	swap	d6
	mulu	d5,d6
	sub.l	d6,d1
	moveq	#0,d6
	subx.l	d6,d0
	swap	d0			; a word up, into d2.w:d0:d1
	move.w	d0,d2
	swap	d1
	move.w	d1,d0
	clr.w	d1
	move.w	d4,d6
	mulu	d5,d6
	sub.l	d6,d1
	move.w	d3,d6
	mulu	d5,d6
	subx.l	d6,d0
	moveq	#0,d6
	subx.w	d6,d2
	bpl.s	.done
.less	subq.w	#1,d5
	add.l	d4,d1
	addx.l	d3,d0
	addx.w	d6,d2
	bmi.s	.less
.done	rts

; A bit at a time. d3:d4 is the remainder, and d5:d6 is four times the root so far, plus one.
RealSqrt:
	tst.l	d0
	beq	RealSame
	tst.l	d2
	bmi	RealInvalid
	asr.w	#1,d2
	bcc.s	.even
	addq.w	#1,d2
	lsr.l	#1,d0
	roxr.l	#1,d1
.even	add.w	#WIDE,d2
	sub.w	d7,d2
	move.l	d2,a1
	moveq	#0,d3
	moveq	#0,d4
	moveq	#0,d5
	moveq	#1,d6
	move.w	d7,d2
	subq.w	#3,d2
.bit	rept	2
	add.l	d1,d1
	addx.l	d0,d0
	addx.l	d4,d4
	addx.l	d3,d3
	endr
	cmp.l	d5,d3
	bne.s	.order
	cmp.l	d6,d4
.order	blo.s	.next
	sub.l	d6,d4
	subx.l	d5,d3
	addq.b	#2,d6
.next	add.l	d6,d6
	addx.l	d5,d5
	subq.b	#1,d6
	dbf	d2,.bit
	or.l	d0,d3
	or.l	d1,d3
	or.l	d4,d3
	bne.s	.done
	subq.b	#1,d6			; it is exact
.done	move.l	d5,d0
	move.l	d6,d1
	move.l	a1,d2
	bra	Normalise

; The four operations for a program's own operands, where infinity and zero may have no answer.
CheckedSubtract:
	bchg	#REALB_SIGN,d5
CheckedAdd:
	cmp.w	#POWER_INFINITE,d2
	bne	RealAdd
	cmp.w	d2,d5
	bne	RealAdd
	cmp.l	d2,d5
	bne	RealInvalid
	rts

CheckedMultiply:
	move.w	d2,d6
	add.w	d5,d6
	cmp.w	#POWER_INFINITE+POWER_ZERO,d6
	bne	RealMultiply
	bra	RealInvalid

CheckedDivide:
	cmp.w	d2,d5
	bne	RealDivide
	tst.l	d0
	beq	RealInvalid
	cmp.w	#POWER_INFINITE,d2
	bne	RealDivide
	bra	RealInvalid
