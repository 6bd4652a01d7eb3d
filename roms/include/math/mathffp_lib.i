; The functions of mathffp.library.

	ifnd	MATH_MATHFFP_LIB_I
MATH_MATHFFP_LIB_I	set	1

_LVOSPFix		equ	-30
_LVOSPFlt		equ	-36
_LVOSPCmp		equ	-42
_LVOSPTst		equ	-48
_LVOSPAbs		equ	-54
_LVOSPNeg		equ	-60
_LVOSPAdd		equ	-66
_LVOSPSub		equ	-72
_LVOSPMul		equ	-78
_LVOSPDiv		equ	-84
_LVOSPFloor		equ	-90
_LVOSPCeil		equ	-96

CALLFFP	macro		; function
	move.l	_MathBase,a6
	jsr	_LVO\1(a6)
	endm

FFPNAME	macro
	dc.b	'mathffp.library',0
	endm

	endc
