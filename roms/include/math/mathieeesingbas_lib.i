; The functions of mathieeesingbas.library.

	ifnd	MATH_MATHIEEESINGBAS_LIB_I
MATH_MATHIEEESINGBAS_LIB_I	set	1

_LVOIEEESPFix		equ	-30
_LVOIEEESPFlt		equ	-36
_LVOIEEESPCmp		equ	-42
_LVOIEEESPTst		equ	-48
_LVOIEEESPAbs		equ	-54
_LVOIEEESPNeg		equ	-60
_LVOIEEESPAdd		equ	-66
_LVOIEEESPSub		equ	-72
_LVOIEEESPMul		equ	-78
_LVOIEEESPDiv		equ	-84
_LVOIEEESPFloor		equ	-90
_LVOIEEESPCeil		equ	-96

CALLIEEESING	macro		; function
	move.l	_MathIeeeSingBasBase,a6
	jsr	_LVO\1(a6)
	endm

IEEESINGNAME	macro
	dc.b	'mathieeesingbas.library',0
	endm

	endc
