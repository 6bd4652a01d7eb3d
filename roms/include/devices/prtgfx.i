; What a printer driver gets when a picture is printed.

	ifnd	DEVICES_PRTGFX_I
DEVICES_PRTGFX_I	set	1

	include	"exec/types.i"

	STRUCTURE colorEntry,0
	LABEL	colorLong
	LABEL	colorSByte
	STRUCT	colorByte,4
	LABEL	ce_SIZEOF

; The places of the inks in it.
PCMYELLOW		equ	0
PCMMAGENTA		equ	1
PCMCYAN			equ	2
PCMBLACK		equ	3
PCMBLUE			equ	PCMYELLOW
PCMGREEN		equ	PCMMAGENTA
PCMRED			equ	PCMCYAN
PCMWHITE		equ	PCMBLACK

	STRUCTURE PrtInfo,0
	APTR	pi_render
	APTR	pi_rp
	APTR	pi_temprp
	APTR	pi_RowBuf
	APTR	pi_HamBuf
	APTR	pi_ColorMap
	APTR	pi_ColorInt
	APTR	pi_HamInt
	APTR	pi_Dest1Int
	APTR	pi_Dest2Int
	APTR	pi_ScaleX
	APTR	pi_ScaleXAlt
	APTR	pi_dmatrix
	APTR	pi_TopBuf
	APTR	pi_BotBuf
	UWORD	pi_RowBufSize
	UWORD	pi_HamBufSize
	UWORD	pi_ColorMapSize
	UWORD	pi_ColorIntSize
	UWORD	pi_HamIntSize
	UWORD	pi_Dest1IntSize
	UWORD	pi_Dest2IntSize
	UWORD	pi_ScaleXSize
	UWORD	pi_ScaleXAltSize
	UWORD	pi_PrefsFlags
	ULONG	pi_special
	UWORD	pi_xstart
	UWORD	pi_ystart
	UWORD	pi_width
	UWORD	pi_height
	ULONG	pi_pc
	ULONG	pi_pr
	UWORD	pi_ymult
	UWORD	pi_ymod
	UWORD	pi_ety
	UWORD	pi_xpos
	UWORD	pi_threshold
	UWORD	pi_tempwidth
	UWORD	pi_flags
	LABEL	prtinfo_SIZEOF

	endc
