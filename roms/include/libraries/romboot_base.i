; romboot.library, which boots from expansion boards.

	ifnd	LIBRARIES_ROMBOOT_BASE_I
LIBRARIES_ROMBOOT_BASE_I	set	1

	include	"exec/lists.i"
	include	"exec/libraries.i"
	include	"exec/execbase.i"
	include	"exec/execname.i"

	STRUCTURE RomBootBase,LIB_SIZE
	APTR	rbb_ExecBase
	STRUCT	rbb_BootList,LH_SIZE
	STRUCT	rbb_Reserved,16
	LABEL	rbb_SIZEOF

	STRUCTURE BootNode,LN_SIZE
	UWORD	bn_Flags
	CPTR	bn_DeviceNode
	LABEL	BootNode_SIZEOF

ROMBOOT_NAME	macro
	dc.b	'romboot.library',0
	even
	endm

	endc
