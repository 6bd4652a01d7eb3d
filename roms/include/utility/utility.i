; The name of utility.library.

	ifnd	UTILITY_UTILITY_I
UTILITY_UTILITY_I	set	1

	include	"utility/tagitem.i"

UTILITYNAME	macro
	dc.b	'utility.library',0
	endm

	endc
