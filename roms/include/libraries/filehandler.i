; The 1.3 name of dos/filehandler.i.

	ifnd	LIBRARIES_FILEHANDLER_I
LIBRARIES_FILEHANDLER_I	set	1

	include	"dos/filehandler.i"

	endc
