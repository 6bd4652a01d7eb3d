; The name of exec.library.

	ifnd	EXEC_EXECNAME_I
EXEC_EXECNAME_I	set	1

EXECNAME	macro
	dc.b	'exec.library',0
	even
	endm

	endc
