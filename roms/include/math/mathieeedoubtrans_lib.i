; The functions of mathieeedoubtrans.library.

	ifnd	MATH_MATHIEEEDOUBTRANS_LIB_I
MATH_MATHIEEEDOUBTRANS_LIB_I	set	1

_LVOIEEEDPAtan		equ	-30
_LVOIEEEDPSin		equ	-36
_LVOIEEEDPCos		equ	-42
_LVOIEEEDPTan		equ	-48
_LVOIEEEDPSincos	equ	-54
_LVOIEEEDPSinh		equ	-60
_LVOIEEEDPCosh		equ	-66
_LVOIEEEDPTanh		equ	-72
_LVOIEEEDPExp		equ	-78
_LVOIEEEDPLog		equ	-84
_LVOIEEEDPPow		equ	-90
_LVOIEEEDPSqrt		equ	-96
_LVOIEEEDPTieee		equ	-102
_LVOIEEEDPFieee		equ	-108
_LVOIEEEDPAsin		equ	-114
_LVOIEEEDPAcos		equ	-120
_LVOIEEEDPLog10		equ	-126

CALLIEEEDOUBTRANS	macro		; function
	move.l	_MathIeeeDoubTransBase,a6
	jsr	_LVO\1(a6)
	endm

IEEEDOUBTRANSNAME	macro
	dc.b	'mathieeedoubtrans.library',0
	endm

	endc
