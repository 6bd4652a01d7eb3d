; The functions of keymap.library.

	ifnd	LIBRARIES_KEYMAP_LIB_I
LIBRARIES_KEYMAP_LIB_I	set	1

_LVOSetKeyMapDefault	equ	-30
_LVOAskKeyMapDefault	equ	-36
_LVOMapRawKey		equ	-42
_LVOMapANSI		equ	-48

	endc
