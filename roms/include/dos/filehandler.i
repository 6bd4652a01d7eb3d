; How a disk is described to its file system.

	ifnd	DOS_FILEHANDLER_I
DOS_FILEHANDLER_I	set	1

	include	"exec/ports.i"
	include	"dos/dos.i"

	STRUCTURE DosEnvec,0
	ULONG	de_TableSize
	ULONG	de_SizeBlock
	ULONG	de_SecOrg
	ULONG	de_Surfaces
	ULONG	de_SectorPerBlock
	ULONG	de_BlocksPerTrack
	ULONG	de_Reserved
	ULONG	de_PreAlloc
	ULONG	de_Interleave
	ULONG	de_LowCyl
	ULONG	de_HighCyl
	ULONG	de_NumBuffers
	ULONG	de_BufMemType
	ULONG	de_MaxTransfer
	ULONG	de_Mask
	LONG	de_BootPri
	ULONG	de_DosType
	LABEL	DosEnvec_SIZEOF

; The same, counted in long words.
DE_TABLESIZE		equ	0
DE_SIZEBLOCK		equ	1
DE_SECORG		equ	2
DE_NUMHEADS		equ	3
DE_SECSPERBLK		equ	4
DE_BLKSPERTRACK		equ	5
DE_RESERVEDBLKS		equ	6
DE_PREFAC		equ	7
DE_INTERLEAVE		equ	8
DE_LOWCYL		equ	9
DE_UPPERCYL		equ	10
DE_NUMBUFFERS		equ	11
DE_MEMBUFTYPE		equ	12
DE_BUFMEMTYPE		equ	12
DE_MAXTRANSFER		equ	13
DE_MASK			equ	14
DE_BOOTPRI		equ	15
DE_DOSTYPE		equ	16

	STRUCTURE FileSysStartupMsg,0
	ULONG	fssm_Unit
	BSTR	fssm_Device
	BPTR	fssm_Environ
	ULONG	fssm_Flags
	LABEL	FileSysStartupMsg_SIZEOF

	STRUCTURE DeviceNode,0
	BPTR	dn_Next
	ULONG	dn_Type
	CPTR	dn_Task
	BPTR	dn_Lock
	BSTR	dn_Handler
	ULONG	dn_StackSize
	LONG	dn_Priority
	BPTR	dn_Startup
	BPTR	dn_SegList
	BPTR	dn_GlobalVec
	BSTR	dn_Name
	LABEL	DeviceNode_SIZEOF

	endc
