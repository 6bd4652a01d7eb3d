; Power series, summed in fixed point. Each is cut where its terms fall below the precision, over the range that its
; caller reduces the argument to.

	STRUCTURE Series,0
	ULONG	series_Sign		; REAL_SIGN if the terms alternate
	APTR	series_First		; coefficients are two longs, with one bit before the point
	APTR	series_NarrowLast
	APTR	series_WideLast
	UWORD	series_Step

COEFFICIENT_SIZE equ	8

SERIES	macro			; sign,table,first entry,step,terms if NARROW,terms if WIDE
	dc.l	\1,\2+COEFFICIENT_SIZE*\3
	dc.l	\2+COEFFICIENT_SIZE*(\3+\4*(\5-1)),\2+COEFFICIENT_SIZE*(\3+\4*(\6-1))
	dc.w	COEFFICIENT_SIZE*\4
	endm

SineSeries:
	SERIES	REAL_SIGN,InverseFactorials,1,2,6,10
CosineSeries:
	SERIES	REAL_SIGN,InverseFactorials,0,2,6,10
GrowthSeries:				; (e^x - 1) / x
	SERIES	0,InverseFactorials,1,1,8,15
AtanSeries:
	SERIES	REAL_SIGN,InverseOdds,0,1,6,11
AtanhSeries:
	SERIES	0,InverseOdds,0,1,6,12

; 1/0! to 1/19!.
InverseFactorials:
	dc.l	$80000000,$00000000,$80000000,$00000000,$40000000,$00000000,$15555555,$55555555
	dc.l	$05555555,$55555555,$01111111,$11111111,$002d82d8,$2d82d82e,$00068068,$06806807
	dc.l	$0000d00d,$00d00d01,$0000171d,$e3a556c7,$0000024f,$c9f6ef14,$00000035,$cc8acfeb
	dc.l	$00000004,$7bb63bfe,$00000000,$5849184f,$00000000,$064e5d2a,$00000000,$006b9fd0
	dc.l	$00000000,$0006b9fd,$00000000,$0000654b,$00000000,$000005a1,$00000000,$0000004c

; 1/1, 1/3 and so on to 1/23.
InverseOdds:
	dc.l	$80000000,$00000000,$2aaaaaaa,$aaaaaaab,$19999999,$9999999a,$12492492,$49249249
	dc.l	$0e38e38e,$38e38e39,$0ba2e8ba,$2e8ba2e9,$09d89d89,$d89d89d9,$08888888,$88888889
	dc.l	$07878787,$87878788,$06bca1af,$286bca1b,$06186186,$18618618,$0590b216,$42c8590b

; In each of these, a0 = the series and X is less than one in size.

; X times the series in X squared.
SumOddSeries:
	PUSH	REAL_X
	bsr.s	SumEvenSeries
	POP	REAL_Y
	bra	RealMultiply

SumEvenSeries:
	bsr	RealSquare
SumSeries:
	or.l	series_Sign(a0),d2
	move.w	d2,d6
	neg.w	d6
	bsr	ShiftDown
	move.l	d0,d3
	move.l	d1,d4
	move.l	series_WideLast(a0),a1
	cmp.w	#WIDE,d7
	beq.s	.last
	move.l	series_NarrowLast(a0),a1
.last	movem.l	(a1),d0-d1
.term	bsr	MultiplyFractions
	tst.l	d2
	bpl.s	.add
	neg.l	d1
	negx.l	d0
.add	sub.w	series_Step(a0),a1
	movem.l	(a1),d5-d6
	add.l	d6,d1
	addx.l	d5,d0
	cmp.l	series_First(a0),a1
	bne.s	.term
	moveq	#1,d2
	bra	Normalise
