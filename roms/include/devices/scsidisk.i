; Sending a SCSI command through a hard disk's device.

	ifnd	DEVICES_SCSIDISK_I
DEVICES_SCSIDISK_I	set	1

	include	"exec/types.i"

HD_SCSICMD		equ	28

	STRUCTURE SCSICmd,0
	APTR	scsi_Data
	ULONG	scsi_Length
	ULONG	scsi_Actual
	APTR	scsi_Command
	UWORD	scsi_CmdLength
	UWORD	scsi_CmdActual
	UBYTE	scsi_Flags
	UBYTE	scsi_Status
	LABEL	scsi_SIZEOF

SCSIF_WRITE		equ	0
SCSIF_READ		equ	1

HFERR_SelfUnit		equ	40
HFERR_DMA		equ	41
HFERR_Phase		equ	42
HFERR_Parity		equ	43
HFERR_SelTimeout	equ	44
HFERR_BadStatus		equ	45
HFERR_NoBoard		equ	50

	endc
