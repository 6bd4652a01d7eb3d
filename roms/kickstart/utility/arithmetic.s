; Long multiplication and division. They keep a0 and a1, as compilers expect.

; Out: d0 = the low half of d0 * d1, d1 = the high half.
UMult32:
UMult64:
	PUSH	d2-d4
	move.l	d0,d2
	move.l	d1,d3
	swap	d2
	swap	d3
	move.w	d2,d4
	mulu	d1,d4			; the two cross products
	mulu	d3,d2
	mulu	d0,d3
	mulu	d1,d0
	moveq	#0,d1
	add.l	d4,d3
	addx.w	d1,d1
	swap	d1
	swap	d3
	move.w	d3,d1
	clr.w	d3
	add.l	d3,d0
	addx.l	d2,d1
	POP	d2-d4
	rts

SMult64:
	PUSH	d2
	moveq	#0,d2
	tst.l	d0
	bpl.s	.second
	add.l	d1,d2
.second	tst.l	d1
	bpl.s	.multiply
	add.l	d0,d2
.multiply
	bsr.s	UMult64
	sub.l	d2,d1
	POP	d2
	rts

; Out: d0 = d0 / d1, d1 = the remainder.
UDivMod32:
	PUSH	d2-d3
	cmp.l	#$ffff,d1
	bhi.s	.wide
	move.w	d0,d2
	clr.w	d0
	swap	d0
	divu	d1,d0
	move.l	d0,d3
	move.w	d2,d3
	divu	d1,d3
	swap	d0
	move.w	d3,d0
	swap	d3
	move.w	d3,d1
	bra.s	.done
.wide	move.l	d1,d2			; the quotient fits in a word
	move.l	d0,d1
	clr.w	d1
	swap	d1
	swap	d0
	clr.w	d0
	moveq	#15,d3
.bit	add.l	d0,d0
	addx.l	d1,d1
	cmp.l	d2,d1
	blo.s	.next
	sub.l	d2,d1
	addq.w	#1,d0
.next	dbf	d3,.bit
.done	POP	d2-d3
	rts

SDivMod32:
	tst.l	d0
	bpl.s	.divisor
	neg.l	d0
	bsr.s	.divisor
	neg.l	d1
	neg.l	d0
	rts
.divisor
	tst.l	d1
	bpl.s	UDivMod32
	neg.l	d1
	bsr.s	UDivMod32
	neg.l	d0
	rts
