; expansion.library's name, and the flag of AddDosNode.

	ifnd	LIBRARIES_EXPANSION_I
LIBRARIES_EXPANSION_I	set	1

	include	"exec/types.i"

	BITDEF	ADN,STARTPROC,0

EXPANSIONNAME	macro
	dc.b	'expansion.library',0
	endm

	endc
