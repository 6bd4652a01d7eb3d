; The 1.3 name of dos/dos.i.

	ifnd	LIBRARIES_DOS_I
LIBRARIES_DOS_I	set	1

	include	"dos/dos.i"

	endc
