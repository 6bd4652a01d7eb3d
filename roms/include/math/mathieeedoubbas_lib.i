; The functions of mathieeedoubbas.library.

	ifnd	MATH_MATHIEEEDOUBBAS_LIB_I
MATH_MATHIEEEDOUBBAS_LIB_I	set	1

_LVOIEEEDPFix		equ	-30
_LVOIEEEDPFlt		equ	-36
_LVOIEEEDPCmp		equ	-42
_LVOIEEEDPTst		equ	-48
_LVOIEEEDPAbs		equ	-54
_LVOIEEEDPNeg		equ	-60
_LVOIEEEDPAdd		equ	-66
_LVOIEEEDPSub		equ	-72
_LVOIEEEDPMul		equ	-78
_LVOIEEEDPDiv		equ	-84
_LVOIEEEDPFloor		equ	-90
_LVOIEEEDPCeil		equ	-96

CALLIEEEDOUB	macro		; function
	move.l	_MathIeeeDoubBasBase,a6
	jsr	_LVO\1(a6)
	endm

IEEEDOUBNAME	macro
	dc.b	'mathieeedoubbas.library',0
	endm

	endc
