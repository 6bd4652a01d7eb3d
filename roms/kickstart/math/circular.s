; The circular functions and their inverses, of reals. They may also change a0, a2 and a3.

EIGHTH_TURN	equ	$c90fdaa2	; the fraction of pi/4

RealHalfPi:
	REAL	$c90fdaa2,$2168c235,1

; atan(1/4) to atan(4/4).
QuarterAtans:
	REAL	$fadbafc9,$6406eb15,-2
	REAL	$ed63382b,$0dda7b45,-1
	REAL	$a4bc7d19,$34f70924,0
	REAL	$c90fdaa2,$2168c235,0

; The fraction 1/(2 pi), as far as the largest double needs it, after the zeros that the smallest angles reach back to.
	dc.w	0,0,0,0
TurnsPerRadian:
	dc.l	$28be60db,$9391054a,$7f09d5f4,$7d4d3770,$36d8a566,$4f10e410,$7f9458ea,$f7aef158
	dc.l	$6dc91b8e,$909374b8,$01924bba,$82746487,$3f877ac7,$2c4a69cf,$ba208d7d,$4baed121
	dc.l	$3a671c09,$ad17df90,$4e64758e,$60d4ce7d,$272117e2,$ef7e4a0e,$c7fe25ff,$f7816603
	dc.l	$fbcbc462,$d6829b47,$db4d9fb3,$c9f2c26d,$d3d18fd9,$a797fa8b,$5d49eeb1,$faf97c5e
	dc.l	$cf41ce7d,$e294a4ba,$9afed7ec,$47e35742,$1580cc11

; The words of an angle and of its product with TurnsPerRadian that count. A double can come within 2^-61 of a right
; angle, and a single within 2^-30, and the remainder must still have every digit.
ANGLE_WORDS	equ	5
NARROW_ANGLE_WORDS equ	3
TURN_WORDS	equ	9
NARROW_TURN_WORDS equ	6

; In: X, at least 1/2 in size. Out: d0:d1:d3:d4 = what it has beyond whole turns, as a fraction of a turn.
FractionOfTurn:
	PUSH	d7
	moveq	#15,d6
	and.w	d2,d6
	moveq	#0,d3
	bra.s	.count
.shift	add.l	d1,d1			; until the point is between two words
	addx.l	d0,d0
	addx.w	d3,d3
.count	dbf	d6,.shift
	PUSH	d0-d1
	move.w	d3,-(sp)
	move.l	sp,a2
	moveq	#ANGLE_WORDS-1,d4
	moveq	#TURN_WORDS-1,d5
	cmp.w	#WIDE,d7
	beq.s	.place
	moveq	#NARROW_ANGLE_WORDS-1,d4
	moveq	#NARROW_TURN_WORDS-1,d5
	clr.l	-(sp)			; for the words that are not worked out
.place	lsr.w	#4,d2
	add.w	d5,d2
	add.w	d2,d2
	lea	TurnsPerRadian+2(pc),a3
	add.w	d2,a3
	moveq	#0,d0
	moveq	#0,d1
	moveq	#0,d7
.column	move.l	a2,a0
	move.l	a3,a1
	move.w	d4,d3
.word	move.w	(a0)+,d6
	mulu	-(a1),d6
	add.l	d6,d0
	addx.w	d7,d1
	dbf	d3,.word
	move.w	d0,-(sp)
	move.w	d1,d0
	swap	d0
	clr.w	d1
	subq.l	#2,a3
	dbf	d5,.column
	movem.l	(sp),d0-d1/d3-d4
	lea	2*ANGLE_WORDS(a2),sp
	POP	d7
	rts

; Out: a2 = the nearest count of right angles, and X = what is left, at most pi/4 in size.
ReduceAngle:
	sub.l	a2,a2
	tst.w	d2
	bmi	RealSame
	bne.s	.reduce
	cmp.l	#EIGHTH_TURN,d0
	blo	RealSame
.reduce	move.l	d2,-(sp)
	bsr	FractionOfTurn
	moveq	#0,d2
	moveq	#0,d5
	bsr.s	.double
	addx.w	d5,d5
	bsr.s	.double
	addx.w	d5,d5
	tst.l	d0
	bpl.s	.normalise
	addq.w	#1,d5
	not.l	d0
	not.l	d1
	not.l	d3
	not.l	d4
	bset	#REALB_SIGN,d2
.normalise
	subq.w	#1,d2
	bsr.s	.double
	bpl.s	.normalise
	tst.l	(sp)+
	bpl.s	.scale
	neg.w	d5
	bchg	#REALB_SIGN,d2
.scale	move.w	d5,a2
	WITH	RealMultiply,RealHalfPi
	rts

.double	add.l	d4,d4
	addx.l	d3,d3
	addx.l	d1,d1
	addx.l	d0,d0
	rts

RealSin:
	cmp.w	#POWER_INFINITE,d2
	beq	RealInvalid
	bsr.s	ReduceAngle
	bra.s	ReducedSin

RealCos:
	cmp.w	#POWER_INFINITE,d2
	beq	RealInvalid
	bsr	ReduceAngle
ReducedCos:
	addq.l	#1,a2
ReducedSin:
	move.w	a2,d6
	btst	#1,d6
	beq.s	.half
	pea	RealNegate(pc)
.half	lea	SineSeries(pc),a0
	btst	#0,d6
	beq	SumOddSeries
	lea	CosineSeries(pc),a0
	bra	SumEvenSeries

RealTan:
	cmp.w	#POWER_INFINITE,d2
	beq	RealInvalid
	bsr	ReduceAngle
	PUSH	REAL_X
	bsr.s	ReducedSin
	movem.l	(sp),REAL_Y
	movem.l	REAL_X,(sp)
	SWAP_WITH_Y
	bsr.s	ReducedCos
	POP	REAL_Y
	bra	RealDivideInto

RealAtan:
	lea	.positive(pc),a0
	bra	OddFunction
.positive
	tst.w	d2
	ble.s	.small
	bsr	RealReciprocal
	bsr.s	.small
	bsr	RealNegate
	WITH	RealAdd,RealHalfPi
	rts

; atan(c) + atan((X - c) / (1 + Xc)), where c is the nearest quarter.
.small	lea	AtanSeries(pc),a0
	PUSH	REAL_X
	addq.w	#2,d2
	bsr	ToNearestInteger
	bne.s	.shift
	POP	REAL_X
	bra	SumOddSeries
.shift	moveq	#REAL_SIZE,d6
	mulu	d0,d6
	lea	QuarterAtans-REAL_SIZE(pc),a2
	add.w	d6,a2
	bsr	FromInteger
	subq.w	#2,d2
	PUSH	REAL_X
	movem.l	REAL_SIZE(sp),REAL_Y
	bsr	RealMultiply
	WITH	RealAdd,RealOne
	POP	REAL_Y
	PUSH	REAL_X
	movem.l	REAL_SIZE(sp),REAL_X
	bsr	RealSubtract
	POP	REAL_Y
	lea	REAL_SIZE(sp),sp
	bsr	RealDivide
	bsr	SumOddSeries
	movem.l	(a2),REAL_Y
	bra	RealAdd

; Out: HI if X is more than one in size.
BeyondOne:
	cmp.w	#1,d2
	blt.s	.within
	bgt.s	.done
	cmp.l	RealOne(pc),d0
	bne.s	.done
	tst.l	d1
.done	rts
.within	cmp.w	d2,d2
	rts

; atan(X / sqrt((1 - X) (1 + X))).
RealAsin:
	bsr.s	BeyondOne
	bhi	RealInvalid
	PUSH	REAL_X
	WITH	RealAdd,RealOne
	PUSH	REAL_X
	movem.l	REAL_SIZE(sp),REAL_X
	bsr	RealNegate
	WITH	RealAdd,RealOne
	POP	REAL_Y
	bsr	RealMultiply
	bsr	RealSqrt
	POP	REAL_Y
	bsr	RealDivideInto
	bra	RealAtan

; 2 atan(sqrt((1 - X) / (1 + X))).
RealAcos:
	bsr.s	BeyondOne
	bhi	RealInvalid
	bsr	RealLessOverMore
	bclr	#REALB_SIGN,d2
	bsr	RealSqrt
	bsr	RealAtan
	addq.w	#1,d2
	rts
