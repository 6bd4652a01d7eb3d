; Exponentials, logarithms, powers and the hyperbolic functions, of reals. They may also change a0, a2 and a3.

ROOT_HALF	equ	$b504f334	; the fraction of the square root of 1/2
EXP_LIMIT	equ	11		; e to the power of 2^11 is beyond every format, and so is its reciprocal
POW_NARROW_LIMIT equ	3		; a power of 2^3 or more magnifies a NARROW logarithm's error too much

RealLn2:
	REAL	$b17217f7,$d1cf79ac,0
RealLn2Head:				; short, so that its multiples are exact
	REAL	$b17217f7,$00000000,0
RealLn2Tail:
	REAL	$d1cf79ab,$c9e3b398,-32
RealLog2E:
	REAL	$b8aa3b29,$5c17f0bc,1
RealLog10E:
	REAL	$de5bd8a9,$37287195,-1

; Out: X = e^r - 1 and a2 = n, where the argument is r + n ln 2.
SplitExp:
	PUSH	REAL_X
	WITH	RealMultiply,RealLog2E
	bsr	ToNearestInteger
	move.l	d0,a2
	POP	REAL_X
	beq.s	.sum
	lea	RealLn2Head(pc),a0
	bsr.s	.reduce
	lea	RealLn2Tail(pc),a0
	bsr.s	.reduce
.sum	PUSH	REAL_X
	lea	GrowthSeries(pc),a0
	bsr	SumSeries
	POP	REAL_Y
	bra	RealMultiply

.reduce	PUSH	REAL_X
	move.l	a2,d0
	neg.l	d0
	bsr	FromInteger
	movem.l	(a0),REAL_Y
	bsr	RealMultiply
	POP	REAL_Y
	bra	RealAdd

RealExp:
	cmp.w	#EXP_LIMIT,d2
	bgt.s	ExtremeExp
	bsr.s	SplitExp
JoinExp:
	WITH	RealAdd,RealOne
	add.w	a2,d2
	rts

; Infinity for a positive X, and zero for a negative.
ExtremeExp:
	tst.l	d2
	bpl	RealInfinity
	moveq	#0,d0
	moveq	#0,d1
	moveq	#0,d2
	bra	Normalise

; e^X - 1 for a positive X, without the loss of digits near zero.
RealGrowth:
	cmp.w	#EXP_LIMIT,d2
	bgt	RealInfinity
	bsr	SplitExp
	move.l	a2,d6
	beq	RealSame
	bsr.s	JoinExp
	WITH	RealSubtract,RealOne
	rts

; Apply the routine at a0, which is for positive numbers, as an odd function.
OddFunction:
	bclr	#REALB_SIGN,d2
	beq.s	.apply
	pea	RealNegate(pc)
.apply	jmp	(a0)

; (g + g / (g + 1)) / 2, where g = e^X - 1.
RealSinh:
	lea	.positive(pc),a0
	bra.s	OddFunction
.positive
	bsr.s	RealGrowth
	PUSH	REAL_X
	WITH	RealAdd,RealOne
	movem.l	(sp),REAL_Y
	bsr	RealDivideInto
	bra.s	MeanWithSaved

RealCosh:
	bclr	#REALB_SIGN,d2
	bsr	RealExp
	PUSH	REAL_X
	bsr	RealReciprocal
MeanWithSaved:
	POP	REAL_Y
	bsr	RealAdd
	subq.w	#1,d2
	rts

; h / (h + 1), where h = (e^2X - 1) / 2.
RealTanh:
	lea	.positive(pc),a0
	bra.s	OddFunction
.positive
	addq.w	#1,d2
	bsr	RealGrowth
	subq.w	#1,d2
	PUSH	REAL_X
	WITH	RealAdd,RealOne
	POP	REAL_Y
	bra	RealDivideInto

; Out: X = (X - 1) / (X + 1).
RealLessOverMore:
	PUSH	REAL_X
	WITH	RealAdd,RealOne
	movem.l	(sp),REAL_Y
	movem.l	REAL_X,(sp)
	SWAP_WITH_Y
	WITH	RealSubtract,RealOne
	POP	REAL_Y
	bra	RealDivide

; Out: X = ln m and a3 = k, where the size of the argument is m 2^k with m near one.
SplitLog:
	move.w	d2,a3
	moveq	#0,d2
	cmp.l	#ROOT_HALF,d0
	bhs.s	.near
	subq.l	#1,a3
	moveq	#1,d2
.near	bsr.s	RealLessOverMore
	lea	AtanhSeries(pc),a0
	bsr	SumOddSeries
	addq.w	#1,d2
	rts

RealLog:
	tst.l	d0
	beq.s	.zero
	tst.l	d2
	bmi	RealInvalid
	cmp.w	#POWER_INFINITE,d2
	beq	RealSame
	bsr.s	SplitLog
	PUSH	REAL_X
	move.l	a3,d0
	bsr	FromInteger
	WITH	RealMultiply,RealLn2
	POP	REAL_Y
	bra	RealAdd
.zero	move.l	#REAL_SIGN,d2
	bra	RealInfinity

RealLog10:
	bsr.s	RealLog
	cmp.w	#POWER_INVALID,d2
	beq	RealSame
	WITH	RealMultiply,RealLog10E
	rts

; X to the power of Y. A negative number has only whole powers.
RealPow:
	tst.l	d3
	bne.s	.sign
	movem.l	RealOne(pc),REAL_X
	rts
.sign	bclr	#REALB_SIGN,d2
	beq.s	PositivePow
	PUSH	REAL_X
	movem.l	REAL_Y,-(sp)
	POP	REAL_X
	bsr	InQuarters
	bcc.s	.parity
	moveq	#0,d1
.parity	moveq	#7,d6
	and.w	d1,d6
	POP	REAL_X
	beq.s	PositivePow
	subq.w	#4,d6
	bne.s	.fraction
	bsr.s	PositivePow
	bra	RealNegate
.fraction
	tst.l	d0
	beq.s	PositivePow
	cmp.w	#POWER_INFINITE,d2
	bne	RealInvalid

; With X = m 2^k, and Yk = n + f exactly, this is e^(Y ln m + f ln 2) 2^n.
PositivePow:
	tst.l	d0
	beq.s	.zero
	cmp.w	#POWER_INFINITE,d2
	bne.s	.finite
	bchg	#REALB_SIGN,d5
.zero	move.l	d5,d2
	bsr	RealNegate
	bra	ExtremeExp
.finite	cmp.w	#POW_NARROW_LIMIT,d5
	ble.s	.split
	moveq	#WIDE,d7
.split	PUSH	REAL_Y
	bsr	SplitLog
	movem.l	(sp),REAL_Y
	bsr	RealMultiply
	movem.l	(sp),REAL_Y
	movem.l	REAL_X,(sp)
	move.l	a3,d0
	bsr	FromInteger
	bsr	RealMultiply
	cmp.w	#EXP_LIMIT+1,d2		; ln m undoes at most half of it
	ble.s	.whole
	POP	REAL_Y
	bra	ExtremeExp
.whole	PUSH	REAL_X
	bsr	ToNearestInteger
	move.l	d0,a3
	neg.l	d0
	bsr	FromInteger
	POP	REAL_Y
	bsr	RealAdd
	WITH	RealMultiply,RealLn2
	POP	REAL_Y
	bsr	RealAdd
	bsr	RealExp
	add.w	a3,d2
	rts
