; The 1.3 name of dos/dos_lib.i.

	ifnd	LIBRARIES_DOS_LIB_I
LIBRARIES_DOS_LIB_I	set	1

	include	"dos/dos_lib.i"

	endc
