; Between reals and the formats of the libraries: IEEE 754 single and double, FFP, and whole numbers.
;
; A From routine takes a library's registers to X, and a plural one also to Y, and sets the precision. A To routine
; takes X back, rounded to nearest with a tie to even. a5 holds what d1 will return.

SINGLE_BIAS	equ	126		; for a fraction below one
SINGLE_DIGITS	equ	24
SINGLE_INFINITY	equ	$7f800000
SINGLE_NAN	equ	$ffc00000	; negative, as Commodore's libraries give it
DOUBLE_BIAS	equ	1022
DOUBLE_DIGITS	equ	53
DOUBLE_INFINITY	equ	$7ff00000
DOUBLE_NAN	equ	$fff80000
CCRF_OVERFLOW	equ	2

FromDoubles:
	PUSH	d0-d1
	move.l	d2,d0
	move.l	d3,d1
	bsr.s	FromDouble
	COPY_TO_Y
	POP	d0-d1
FromDouble:
	moveq	#WIDE,d7
	move.l	d0,d2
	and.l	#REAL_SIGN!DOUBLE_INFINITY,d2
	moveq	#64-DOUBLE_DIGITS,d6
	lsl.l	d6,d0
	rol.l	d6,d1
	move.w	#(1<<(64-DOUBLE_DIGITS))-1,d6
	and.w	d1,d6
	eor.w	d6,d1
	or.w	d6,d0
	swap	d2
	lsl.w	#1,d2
	roxr.l	#1,d2			; the sign is back in its place
	lsr.w	#4,d2
	move.w	#DOUBLE_BIAS,d6
	bra.s	FromIeee

FromSingles:
	move.l	d0,-(sp)
	move.l	d1,d0
	bsr.s	FromSingle
	COPY_TO_Y
	move.l	(sp)+,d0
FromSingle:
	moveq	#NARROW,d7
	move.l	d0,d2
	and.l	#REAL_SIGN!SINGLE_INFINITY,d2
	lsl.l	#32-SINGLE_DIGITS,d0
	moveq	#0,d1
	swap	d2
	lsl.w	#1,d2
	roxr.l	#1,d2
	lsr.w	#7,d2
	moveq	#SINGLE_BIAS,d6

; In: X with the exponent as it was stored, and any top bit; d6 = the bias.
FromIeee:
	bclr	#31,d0
	tst.w	d2
	beq.s	.tiny
	sub.w	d6,d2
	addq.w	#3,d6
	cmp.w	d6,d2
	beq.s	.special
	bset	#31,d0
	rts
.tiny	addq.w	#1,d2
	sub.w	d6,d2
	bra	Normalise
.special
	or.l	d1,d0
	beq	RealInfinity
	bra	RealInvalid

FromFfps:
	move.l	d0,-(sp)
	move.l	d1,d0
	bsr.s	FromFfp
	COPY_TO_Y
	move.l	(sp)+,d0
FromFfp:
	moveq	#NARROW,d7
	moveq	#FFP_EXPONENT,d2
	and.b	d0,d2
	sub.w	#FFP_BIAS,d2
	tst.b	d0
	bpl.s	.fraction
	bset	#REALB_SIGN,d2
.fraction
	clr.b	d0
	moveq	#0,d1
	bra	Normalise

; Keeps Y and the precision.
FromInteger:
	moveq	#32,d2
	moveq	#0,d1
	tst.l	d0
	bpl	Normalise
	neg.l	d0
	bset	#REALB_SIGN,d2
	bra	Normalise

; In: d4 = the bias, d6 = the bits to drop. Out: d0:d1 = the digits, d3 = the exponent to add above them, so that their
; leading bit and any carry count into it. Too large a number becomes infinity.
RoundIeee:
	moveq	#0,d3
	move.w	d2,d3
	add.w	d4,d3
	subq.w	#1,d3
	bpl.s	.normal
	sub.w	d3,d6
	moveq	#0,d3
.normal	add.w	d4,d4
	addq.w	#3,d4
	move.w	d4,d5
	subq.w	#1,d5
	cmp.w	d5,d3
	blo	RoundDown
	move.w	d4,d3
	moveq	#0,d0
	moveq	#0,d1
	rts

ToDouble:
	move.w	#DOUBLE_BIAS,d4
	moveq	#64-DOUBLE_DIGITS,d6
	bsr.s	RoundIeee
	move.l	d1,a5
	swap	d3
	lsl.l	#DOUBLE_DIGITS-1-48,d3
	move.l	#DOUBLE_NAN,d4
	bra.s	ToIeee

ToSingle:
	moveq	#SINGLE_BIAS,d4
	moveq	#64-SINGLE_DIGITS,d6
	bsr.s	RoundIeee
	move.l	d1,d0
	swap	d3
	lsl.l	#SINGLE_DIGITS-1-16,d3
	move.l	#SINGLE_NAN,d4
ToIeee:	add.l	d3,d0
	cmp.w	#POWER_INVALID,d2
	bne.s	.sign
	move.l	d4,d0
.sign	clr.w	d2
	or.l	d2,d0
	rts

; FFP has no special values. V is set with the largest number for one that is too large, and with zero for no answer.
ToFfp:	cmp.w	#POWER_INVALID,d2
	beq.s	.invalid
	moveq	#64-FFP_DIGITS,d6
	bsr	RoundDown
	move.l	d1,d0
	lsl.l	#32-FFP_DIGITS,d0
	bcc.s	.range
	roxr.l	#1,d0
	addq.w	#1,d2
.range	add.w	#FFP_BIAS,d2
	bmi.s	.zero
	cmp.w	#FFP_EXPONENT,d2
	bgt.s	.large
	move.b	d2,d0
.sign	tst.l	d2
	bpl.s	.test
	or.b	#FFP_SIGN,d0
.test	tst.b	d0
	rts
.zero	moveq	#0,d0
	rts
.large	move.l	#FFP_LARGEST,d0
	bsr.s	.sign
	bra.s	.flag
.invalid
	moveq	#0,d0
.flag	or.b	#CCRF_OVERFLOW,ccr
	rts

; Towards zero. One that is too large gives the nearest that there is.
ToInteger:
	cmp.w	#31,d2
	bgt.s	.large
	moveq	#63,d6
	sub.w	d2,d6
	bsr	ShiftDown
	lsr.l	#1,d1
	bra.s	SignedInteger
.large	move.l	#MAXINT,d0
	tst.l	d2
	bpl.s	.done
	not.l	d0
.done	tst.l	d0
	rts

; Of a number below 2^31.
ToNearestInteger:
	moveq	#64,d6
	sub.w	d2,d6
	bsr	RoundDown
SignedInteger:
	tst.l	d2
	bpl.s	.done
	neg.l	d1
.done	move.l	d1,d0
	rts

; Out: d0 = -1, 0 or 1, and the condition codes to match.
ToSign:	tst.l	d0
	beq.s	.done
	moveq	#1,d1
	bra.s	SignedInteger
.done	rts
