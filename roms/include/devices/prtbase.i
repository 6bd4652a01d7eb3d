; What printer.device and a printer driver know of each other.

	ifnd	DEVICES_PRTBASE_I
DEVICES_PRTBASE_I	set	1

	include	"exec/libraries.i"
	include	"exec/tasks.i"
	include	"devices/parallel.i"
	include	"devices/serial.i"
	include	"devices/timer.i"
	include	"dos/dosextens.i"
	include	"intuition/intuition.i"

	STRUCTURE DeviceData,LIB_SIZE
	APTR	dd_Segment
	APTR	dd_ExecBase
	APTR	dd_CmdVectors
	APTR	dd_CmdBytes
	UWORD	dd_NumCommands
	LABEL	DeviceData_SIZEOF

; The flags of a unit, and of a request.
du_Flags		equ	LN_PRI
	BITDEF	DU,STOPPED,0

	BITDEF	IO,QUEUED,4
	BITDEF	IO,CURRENT,5
	BITDEF	IO,SERVICING,6
	BITDEF	IO,DONE,7

P_PRIORITY		equ	0
P_STKSIZE		equ	$800
P_BUFSIZE		equ	256
P_SAFESIZE		equ	128

	STRUCTURE PrinterData,DeviceData_SIZEOF
	STRUCT	pd_Unit,MP_SIZE
	BPTR	pd_PrinterSegment
	UWORD	pd_PrinterType
	APTR	pd_SegmentData
	APTR	pd_PrintBuf
	APTR	pd_PWrite
	APTR	pd_PBothReady
	STRUCT	pd_IOR0,IOEXTSER_SIZE
	STRUCT	pd_IOR1,IOEXTSER_SIZE
	STRUCT	pd_TIOR,IOTV_SIZE
	STRUCT	pd_IORPort,MP_SIZE
	STRUCT	pd_TC,TC_SIZE
	STRUCT	pd_Stk,P_STKSIZE
	UBYTE	pd_Flags
	UBYTE	pd_pad
	STRUCT	pd_Preferences,pf_SIZEOF
	UBYTE	pd_PWaitEnabled
	LABEL	pd_SIZEOF

; pd_Flags.
	BITDEF	P,IOR0,0
	BITDEF	P,IOR1,1
	BITDEF	P,EXPUNGED,7

	STRUCTURE PrinterExtendedData,0
	APTR	ped_PrinterName
	APTR	ped_Init
	APTR	ped_Expunge
	APTR	ped_Open
	APTR	ped_Close
	UBYTE	ped_PrinterClass
	UBYTE	ped_ColorClass
	UBYTE	ped_MaxColumns
	UBYTE	ped_NumCharSets
	UWORD	ped_NumRows
	ULONG	ped_MaxXDots
	ULONG	ped_MaxYDots
	UWORD	ped_XDotsInch
	UWORD	ped_YDotsInch
	APTR	ped_Commands
	APTR	ped_DoSpecial
	APTR	ped_Render
	LONG	ped_TimeoutSecs
	APTR	ped_8BitChars
	LONG	ped_PrintMode
	APTR	ped_ConvFunv
	LABEL	ped_SIZEOF

; ped_PrinterClass.
PPC_BWALPHA		equ	0
PPC_BWGFX		equ	1
PPC_COLORALPHA		equ	2
PPC_COLORGFX		equ	3
	BITDEF	PPC,GFX,0
	BITDEF	PPC,COLOR,1

; ped_ColorClass.
PCC_BW			equ	1
PCC_YMC			equ	2
PCC_YMC_BW		equ	3
PCC_YMCB		equ	4
PCC_4COLOR		equ	4
PCC_ADDITIVE		equ	8
PCC_WB			equ	9
PCC_BGR			equ	$a
PCC_BGR_WB		equ	$b
PCC_BGRW		equ	$c
PCC_MULTI_PASS		equ	$10

	STRUCTURE PrinterSegment,0
	ULONG	ps_NextSegment
	ULONG	ps_runAlert
	UWORD	ps_Version
	UWORD	ps_Revision
	LABEL	ps_PED

	endc
