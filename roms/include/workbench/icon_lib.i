; The functions of icon.library.

	ifnd	WORKBENCH_ICON_LIB_I
WORKBENCH_ICON_LIB_I	set	1

	include	"workbench/icon.i"

_LVOGetWBObject		equ	-30
_LVOPutWBObject		equ	-36
_LVOGetIcon		equ	-42
_LVOPutIcon		equ	-48
_LVOFreeFreeList	equ	-54
_LVOFreeWBObject	equ	-60
_LVOAllocWBObject	equ	-66
_LVOAddFreeList		equ	-72
_LVOGetDiskObject	equ	-78
_LVOPutDiskObject	equ	-84
_LVOFreeDiskObject	equ	-90
_LVOFindToolType	equ	-96
_LVOMatchToolValue	equ	-102
_LVOBumpRevision	equ	-108
_LVOGetDefDiskObject	equ	-120
_LVOPutDefDiskObject	equ	-126
_LVOGetDiskObjectNew	equ	-132
_LVODeleteDiskObject	equ	-138

CALLICON	macro		; function
	move.l	_IconBase,a6
	jsr	_LVO\1(a6)
	endm

	endc
