; The functions of translator.library.

	ifnd	LIBRARIES_TRANSLATOR_LIB_I
LIBRARIES_TRANSLATOR_LIB_I	set	1

_LVOTranslate		equ	-30

CALLTRANS	macro		; function
	move.l	_TranslatorBase,a6
	jsr	_LVO\1(a6)
	endm

TRANSNAME	macro
	dc.b	'translator.library',0
	endm

	endc
