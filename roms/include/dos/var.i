; The flags of GetVar, SetVar and DeleteVar.

	ifnd	DOS_VAR_I
DOS_VAR_I	set	1

	include	"exec/types.i"

LV_VAR			equ	0

	BITDEF	GV,GLOBAL_ONLY,8
	BITDEF	GV,LOCAL_ONLY,9
	BITDEF	GV,BINARY_VAR,10

	endc
