; mathffp.library: Motorola's fast floating point. A number is a 24-bit fraction with its top bit set, a sign, and a
; 7-bit exponent in excess 64; zero is all zeros. Results are rounded to nearest, and the largest number stands for
; any that is too large. Each function sets N and Z by its result, and keeps d1, a0 and a1.

FFPB_SIGN	equ	7
FFP_SIGN	equ	1<<FFPB_SIGN
FFP_EXPONENT	equ	$7f
FFP_BIAS	equ	64
FFP_HALF_ULP	equ	$80
FFP_LARGEST	equ	$ffffff7f
FFP_ONE		equ	$80000041
FFP_DIGITS	equ	24

MathResident:
	RESIDENT MathName,NT_LIBRARY,0,0,MathInit
MathName:
	FFPNAME
	even

MathInit:
	lea	FfpTable(pc),a0
	jmp	BuildLibrary

	ON_DEMAND
FfpTable:
	LIBRARY	MathName,NT_LIBRARY,LIB_SIZE,_LVOSPCeil
	FUNCTION SPFix
	FUNCTION SPFlt
	FUNCTION SPCmp
	FUNCTION SPTst
	FUNCTION SPAbs
	FUNCTION SPNeg
	FUNCTION SPAdd
	FUNCTION SPSub
	FUNCTION SPMul
	FUNCTION SPDiv
	FUNCTION SPFloor
	FUNCTION SPCeil
	ENDTABLE

; Save the registers and split d0 and d1 into fractions d0 and d1, exponents d2 and d3, and signs (bit 7) d4 and d5.
UNPACK	macro
	PUSH	d1-d5
	bsr	SplitFloats
	endm

SplitFloats:
	move.b	d0,d4
	move.b	d1,d5
	moveq	#FFP_EXPONENT,d2
	moveq	#FFP_EXPONENT,d3
	and.b	d0,d2
	and.b	d1,d3
	clr.b	d0
	clr.b	d1
	rts

SPFlt:	PUSH	d1-d5
	moveq	#FFP_BIAS+32,d2
	tst.l	d0
	smi	d4
	bpl.s	PackFloat
	neg.l	d0

; Normalise and round the fraction d0, add exponent d2 and sign d4, and restore the registers.
PackFloat:
	tst.l	d0
	beq.s	.done
	bmi.s	.round
.shift	subq.w	#1,d2
	add.l	d0,d0
	bpl.s	.shift
.round	add.l	#FFP_HALF_ULP,d0
	bcc.s	.range
	roxr.l	#1,d0
	addq.w	#1,d2
.range	move.b	d2,d0
	tst.w	d2
	bmi.s	.tiny
	cmp.w	#FFP_EXPONENT,d2
	ble.s	.sign
	move.l	#FFP_LARGEST,d0
.sign	and.b	#FFP_SIGN,d4
	or.b	d4,d0
	bra.s	.done
.tiny	moveq	#0,d0
.done	POP	d1-d5
	tst.b	d0
	rts

; Towards zero.
SPFix:	UNPACK
	moveq	#FFP_BIAS+32,d1
	sub.w	d2,d1
	ble.s	.large
	cmp.w	#32,d1
	bls.s	.shift
	moveq	#32,d1
.shift	lsr.l	d1,d0
	tst.b	d4
	bpl.s	.done
	neg.l	d0
	bra.s	.done
.large	move.l	#MAXINT,d0
	tst.b	d4
	bpl.s	.done
	not.l	d0
.done	POP	d1-d5
	tst.l	d0
	rts

SPAbs:	and.b	#FFP_EXPONENT,d0
	rts

SPNeg:	tst.l	d0
	beq.s	.done
	eor.b	#FFP_SIGN,d0
.done	rts

; Of d1.
SPTst:	move.l	d1,d0
	beq.s	.done
	moveq	#1,d0
	tst.b	d1
	bpl.s	.sign
	moveq	#-1,d0
.sign	tst.l	d0
.done	rts

; Out: the condition codes of d0 against d1, for a signed branch; d0 = 1 if d1 is the greater, -1 if the less, else 0.
SPCmp:	PUSH	d1
	bsr.s	.order
	exg	d0,d1
	bsr.s	.order
	cmp.l	d1,d0
	bsr.s	.sign
	moveq	#0,d1
	cmp.l	d0,d1
	POP	d1
	rts

.sign	bgt.s	.above
	sne	d0
	ext.w	d0
	ext.l	d0
	rts
.above	moveq	#1,d0
	rts

.order	ror.l	#8,d0			; as an integer that sorts the same
	bclr	#31,d0
	beq.s	.return
	neg.l	d0
.return	rts

SPSub:	UNPACK
	not.b	d5
	bra.s	AddFloats
SPAdd:	UNPACK
AddFloats:
	cmp.w	d3,d2
	bne.s	.order
	cmp.l	d1,d0
.order	bhs.s	.align
	exg	d0,d1
	exg	d2,d3
	exg	d4,d5
.align	neg.w	d3
	add.w	d2,d3
	cmp.w	#32,d3
	bhs	PackFloat
	lsr.l	d3,d1
	eor.b	d4,d5
	bmi.s	.subtract
	add.l	d1,d0
	bcc	PackFloat
	roxr.l	#1,d0
	addq.w	#1,d2
	bra	PackFloat
.subtract
	sub.l	d1,d0
	bra	PackFloat

SPMul:	UNPACK
	eor.b	d5,d4
	add.w	d3,d2
	sub.w	#FFP_BIAS,d2
	jsr	UMult64
	move.l	d1,d0
	bra	PackFloat

; Dividing by zero traps, as the instruction does.
SPDiv:	tst.l	d1
	bne.s	.divide
	divu	d1,d0
	rts
.divide	UNPACK
	eor.b	d5,d4
	sub.w	d3,d2
	add.w	#FFP_BIAS+32-(FFP_DIGITS+1),d2
	lsr.l	#1,d0
	lsr.l	#1,d1
	move.l	d0,d3
	moveq	#0,d0
	moveq	#FFP_DIGITS+1,d5
.bit	add.l	d0,d0
	cmp.l	d1,d3
	blo.s	.next
	sub.l	d1,d3
	addq.w	#1,d0
.next	add.l	d3,d3
	dbf	d5,.bit
	bra	PackFloat

SPCeil:	bsr	SPNeg
	bsr.s	SPFloor
	bra	SPNeg

SPFloor:
	PUSH	d1
	moveq	#FFP_EXPONENT,d1
	and.b	d0,d1
	cmp.b	#FFP_BIAS+FFP_DIGITS,d1
	bhs.s	.done			; it has no fraction
	move.l	d0,d1
	bsr	SPFix
	bsr	SPFlt
	tst.b	d1
	bpl.s	.done
	cmp.l	d0,d1
	beq.s	.done
	move.l	#FFP_ONE,d1
	bsr	SPSub
.done	POP	d1
	tst.b	d0
	rts
