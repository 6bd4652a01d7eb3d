; What is known of a configured board.

	ifnd	LIBRARIES_CONFIGVARS_I
LIBRARIES_CONFIGVARS_I	set	1

	include	"exec/nodes.i"
	include	"libraries/configregs.i"

	STRUCTURE ConfigDev,LN_SIZE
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

	endc
