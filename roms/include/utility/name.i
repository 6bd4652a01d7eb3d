; Named objects.

	ifnd	UTILITY_NAME_I
UTILITY_NAME_I	set	1

	include	"exec/types.i"

	STRUCTURE NamedObject,0
	APTR	no_Object
	LABEL	no_SIZEOF

; The tags of AllocNamedObjectA.
ANO_NameSpace		equ	4000
ANO_UserSpace		equ	4001
ANO_Priority		equ	4002
ANO_Flags		equ	4003

	BITDEF	NS,NODUPS,0
	BITDEF	NS,CASE,1

	endc
