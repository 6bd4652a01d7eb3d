; The 2.0 name for the screen structures of intuition/intuition.i.

	ifnd	INTUITION_SCREENS_I
INTUITION_SCREENS_I	set	1

	include	"intuition/intuition.i"

	endc
