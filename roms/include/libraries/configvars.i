; What is known of a configured board.

	ifnd	LIBRARIES_CONFIGVARS_I
LIBRARIES_CONFIGVARS_I	set	1

	include	"exec/nodes.i"
	include	"libraries/configregs.i"

	STRUCTURE ConfigDev,0
	STRUCT	cd_Node,LN_SIZE
	UBYTE	cd_Flags
	UBYTE	cd_Pad
	STRUCT	cd_Rom,ExpansionRom_SIZEOF
	APTR	cd_BoardAddr
	ULONG	cd_BoardSize
	UWORD	cd_SlotAddr
	UWORD	cd_SlotSize
	APTR	cd_Driver
	APTR	cd_NextCD
	STRUCT	cd_Unused,16
	LABEL	ConfigDev_SIZEOF

	BITDEF	CD,SHUTUP,0
	BITDEF	CD,CONFIGME,1
	BITDEF	CD,BADMEMORY,2
	BITDEF	CD,PROCESSED,3

	STRUCTURE CurrentBinding,0
	APTR	cb_ConfigDev
	APTR	cb_FileName
	APTR	cb_ProductString
	APTR	cb_ToolTypes
	LABEL	CurrentBinding_SIZEOF

	endc
