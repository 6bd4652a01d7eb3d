; The functions of diskfont.library.

	ifnd	LIBRARIES_DISKFONT_LIB_I
LIBRARIES_DISKFONT_LIB_I	set	1

_LVOOpenDiskFont	equ	-30
_LVOAvailFonts		equ	-36
_LVONewFontContents	equ	-42
_LVODisposeFontContents	equ	-48
_LVONewScaledDiskFont	equ	-54

CALLDISKFONT	macro		; function
	move.l	_DiskfontBase,a6
	jsr	_LVO\1(a6)
	endm

DISKFONTNAME	macro
	dc.b	'diskfont.library',0
	endm

	endc
