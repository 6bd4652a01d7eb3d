; The 1.3 name of dos/dosextens.i.

	ifnd	LIBRARIES_DOSEXTENS_I
LIBRARIES_DOSEXTENS_I	set	1

	include	"dos/dosextens.i"

	endc
