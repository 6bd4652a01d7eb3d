; FileSystem.resource, the list of file systems that a boot disk may use.

	ifnd	RESOURCES_FILESYSRES_I
RESOURCES_FILESYSRES_I	set	1

	include	"exec/lists.i"
	include	"dos/dos.i"

	STRUCTURE FileSysResource,LN_SIZE
	CPTR	fsr_Creator
	STRUCT	fsr_FileSysEntries,LH_SIZE
	LABEL	FileSysResource_SIZEOF

	STRUCTURE FileSysEntry,LN_SIZE
	ULONG	fse_DosType
	ULONG	fse_Version
	ULONG	fse_PatchFlags
	ULONG	fse_Type
	CPTR	fse_Task
	BPTR	fse_Lock
	BSTR	fse_Handler
	ULONG	fse_StackSize
	LONG	fse_Priority
	BPTR	fse_Startup
	BPTR	fse_SegList
	BPTR	fse_GlobalVec

FSRNAME	macro
	dc.b	'FileSystem.resource',0
	endm

	endc
