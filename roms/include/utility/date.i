; A date and time, broken down.

	ifnd	UTILITY_DATE_I
UTILITY_DATE_I	set	1

	include	"exec/types.i"

	STRUCTURE CLOCKDATA,0
	UWORD	sec
	UWORD	min
	UWORD	hour
	UWORD	mday
	UWORD	month
	UWORD	year
	UWORD	wday
	LABEL	CD_SIZE

	endc
