; clipboard.device.

	ifnd	DEVICES_CLIPBOARD_I
DEVICES_CLIPBOARD_I	set	1

	include	"exec/lists.i"
	include	"exec/ports.i"
	include	"exec/io.i"

CBD_POST		equ	9
CBD_CURRENTREADID	equ	10
CBD_CURRENTWRITEID	equ	11

CBERR_OBSOLETEID	equ	1
PRIMARY_CLIP		equ	0

	STRUCTURE IOClipReq,0
	STRUCT	io_Message,MN_SIZE
	APTR	io_Device
	APTR	io_Unit
	UWORD	io_Command
	UBYTE	io_Flags
	BYTE	io_Error
	ULONG	io_Actual
	ULONG	io_Length
	APTR	io_Data
	ULONG	io_Offset
	LONG	io_ClipID
	LABEL	iocr_SIZEOF

	STRUCTURE SatisfyMsg,0
	STRUCT	sm_Msg,MN_SIZE
	UWORD	sm_Unit
	LONG	sm_ClipID
	LABEL	satisfyMsg_SIZEOF

	STRUCTURE ClipboardUnitPartial,0
	STRUCT	cu_Node,LN_SIZE
	ULONG	cu_UnitNum

	endc
