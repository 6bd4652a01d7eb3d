; What a console's IO_UNIT points to.

	ifnd	DEVICES_CONUNIT_I
DEVICES_CONUNIT_I	set	1

	include	"exec/ports.i"
	include	"devices/console.i"
	include	"devices/keymap.i"
	include	"devices/inputevent.i"

; The unit numbers and flags of OpenDevice.
CONU_LIBRARY		equ	-1
CONU_STANDARD		equ	0
CONU_CHARMAP		equ	1
CONU_SNIPMAP		equ	3
CONFLAG_DEFAULT		equ	0
CONFLAG_NODRAW_ON_NEWSIZE	equ	1

; Bits of cu_Modes.
PMB_ASM			equ	21
PMB_AWM			equ	22

MAXTABS			equ	80

	STRUCTURE ConUnit,MP_SIZE
	APTR	cu_Window
	WORD	cu_XCP
	WORD	cu_YCP
	WORD	cu_XMax
	WORD	cu_YMax
	WORD	cu_XRSize
	WORD	cu_YRSize
	WORD	cu_XROrigin
	WORD	cu_YROrigin
	WORD	cu_XRExtant
	WORD	cu_YRExtant
	WORD	cu_XMinShrink
	WORD	cu_YMinShrink
	WORD	cu_XCCP
	WORD	cu_YCCP
	STRUCT	cu_KeyMapStruct,km_SIZEOF
	STRUCT	cu_TabStops,2*MAXTABS
	BYTE	cu_Mask
	BYTE	cu_FgPen
	BYTE	cu_BgPen
	BYTE	cu_AOLPen
	BYTE	cu_DrawMode
	BYTE	cu_AreaPtSz
	APTR	cu_AreaPtrn
	STRUCT	cu_Minterms,8
	APTR	cu_Font
	UBYTE	cu_AlgoStyle
	UBYTE	cu_TxFlags
	UWORD	cu_TxHeight
	UWORD	cu_TxWidth
	UWORD	cu_TxBaseline
	UWORD	cu_TxSpacing
	STRUCT	cu_Modes,(PMB_AWM+7)/8
	STRUCT	cu_RawEvents,(IECLASS_MAX+7)/8
	LABEL	ConUnit_SIZEOF

ODDEVEN			equ	ConUnit_SIZEOF-cu_Modes

	endc
