; The 1.3 name of dos/dos_lib.i.

	ifnd	LIBRARIES_DOS_LIB_I
LIBRARIES_DOS_LIB_I	set	1

	include	"dos/dos_lib.i"

; LIBENT numbers further functions, from the vector at `count` on.
reserve			equ	4
vsize			equ	6
count			set	_LVOExecute-vsize

LIBENT	macro		; function
_LVO\1	equ	count
count	set	count-vsize
	endm

	endc
