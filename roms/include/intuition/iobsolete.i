; The 1.3 names, which intuition/intuition.i has beside those of 2.0.

	ifnd	INTUITION_IOBSOLETE_I
INTUITION_IOBSOLETE_I	set	1

	include	"intuition/intuition.i"

	endc
