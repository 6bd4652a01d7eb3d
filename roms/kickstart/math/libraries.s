; mathtrans.library and the four IEEE libraries. Their functions need no a6, keep every register that is not a result,
; and set N and Z by d0 (for FFP, by its low byte).

; The body of a function: the routines that take its arguments, work on them and give its result.
EVALUATE	macro		; from,operation,to
	bsr.w	Evaluate
	dc.l	From\1,\2,To\3
	endm

EVALUATE_SAVED	reg	d2-d7/a0-a5
EVALUATE_SAVED_SIZE equ	12*4

Evaluate:
	PUSH	EVALUATE_SAVED
	move.l	EVALUATE_SAVED_SIZE(sp),a0
	movem.l	(a0),a2-a4
	move.l	d1,a5
	moveq	#0,d5
	jsr	(a2)
	cmp.w	#POWER_INVALID,d2
	beq.s	.invalid
	cmp.w	#POWER_INVALID,d5
	bne.s	.operate
.invalid
	lea	RealInvalid(pc),a3
.operate
	jsr	(a3)
	jsr	(a4)
	exg	a5,d1
	POP	EVALUATE_SAVED
	addq.l	#4,sp
	rts

BASIC_LIBRARY	macro		; prefix,format,name
\1Fix:	EVALUATE \2,RealSame,Integer
\1Flt:	EVALUATE Integer,RealSame,\2
\1Cmp:	EVALUATE \2s,RealSubtract,Sign
\1Tst:	EVALUATE \2,RealSame,Sign
\1Add:	EVALUATE \2s,CheckedAdd,\2
\1Sub:	EVALUATE \2s,CheckedSubtract,\2
\1Mul:	EVALUATE \2s,CheckedMultiply,\2
\1Div:	EVALUATE \2s,CheckedDivide,\2
\1Floor: EVALUATE \2,RealFloor,\2
\1Ceil:	EVALUATE \2,RealCeiling,\2

\1BasicName:
	\3
	even

	ON_DEMAND
	LIBRARY	\1BasicName,NT_LIBRARY,MathIEEEBase_SIZE,_LVO\1Ceil
	FUNCTION \1Fix
	FUNCTION \1Flt
	FUNCTION \1Cmp
	FUNCTION \1Tst
	FUNCTION \1Abs,IeeeAbs
	FUNCTION \1Neg,IeeeNeg
	FUNCTION \1Add
	FUNCTION \1Sub
	FUNCTION \1Mul
	FUNCTION \1Div
	FUNCTION \1Floor
	FUNCTION \1Ceil
	ENDTABLE
	endm

TRANSCENDENTAL_LIBRARY macro	; prefix,format,name
\1Atan:	EVALUATE \2,RealAtan,\2
\1Sin:	EVALUATE \2,RealSin,\2
\1Cos:	EVALUATE \2,RealCos,\2
\1Tan:	EVALUATE \2,RealTan,\2
\1Sinh:	EVALUATE \2,RealSinh,\2
\1Cosh:	EVALUATE \2,RealCosh,\2
\1Tanh:	EVALUATE \2,RealTanh,\2
\1Exp:	EVALUATE \2,RealExp,\2
\1Log:	EVALUATE \2,RealLog,\2
\1Pow:	EVALUATE \2s,RealPow,\2
\1Sqrt:	EVALUATE \2,RealSqrt,\2
\1Tieee: EVALUATE \2,RealSame,Single
\1Fieee: EVALUATE Single,RealSame,\2
\1Asin:	EVALUATE \2,RealAsin,\2
\1Acos:	EVALUATE \2,RealAcos,\2
\1Log10: EVALUATE \2,RealLog10,\2

\1TransName:
	\3
	even

	ON_DEMAND
	LIBRARY	\1TransName,NT_LIBRARY,MathIEEEBase_SIZE,_LVO\1Log10
	FUNCTION \1Atan
	FUNCTION \1Sin
	FUNCTION \1Cos
	FUNCTION \1Tan
	FUNCTION \1Sincos
	FUNCTION \1Sinh
	FUNCTION \1Cosh
	FUNCTION \1Tanh
	FUNCTION \1Exp
	FUNCTION \1Log
	FUNCTION \1Pow
	FUNCTION \1Sqrt
	FUNCTION \1Tieee
	FUNCTION \1Fieee
	FUNCTION \1Asin
	FUNCTION \1Acos
	FUNCTION \1Log10
	ENDTABLE
	endm

	BASIC_LIBRARY IEEESP,Single,IEEESINGNAME
	BASIC_LIBRARY IEEEDP,Double,IEEEDOUBNAME
	TRANSCENDENTAL_LIBRARY SP,Ffp,MATHTRANSNAME
	TRANSCENDENTAL_LIBRARY IEEESP,Single,IEEESINGTRANSNAME
	TRANSCENDENTAL_LIBRARY IEEEDP,Double,IEEEDOUBTRANSNAME

IeeeAbs:
	and.l	#MAXINT,d0
	rts

IeeeNeg:
	eor.l	#REAL_SIGN,d0
	rts

; These store the cosine at d1 (FFP) or a0, and return the sine.
SPSincos:
	move.l	d0,-(sp)
	bsr	SPCos
	exg	d1,a0
	move.l	d0,(a0)
	exg	d1,a0
	move.l	(sp)+,d0
	bra	SPSin

IEEESPSincos:
	move.l	d0,-(sp)
	bsr	IEEESPCos
	move.l	d0,(a0)
	move.l	(sp)+,d0
	bra	IEEESPSin

IEEEDPSincos:
	PUSH	d0-d1
	bsr	IEEEDPCos
	movem.l	d0-d1,(a0)
	POP	d0-d1
	bra	IEEEDPSin
