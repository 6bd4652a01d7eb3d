; The records that GetDisplayInfoData gives for a mode.

	ifnd	GRAPHICS_DISPLAYINFO_I
GRAPHICS_DISPLAYINFO_I	set	1

	include	"graphics/gfx.i"
	include	"graphics/modeid.i"
	include	"graphics/monitor.i"
	include	"utility/tagitem.i"

DTAG_DISP		equ	$80000000
DTAG_DIMS		equ	$80001000
DTAG_MNTR		equ	$80002000
DTAG_NAME		equ	$80003000

	STRUCTURE QueryHeader,0
	ULONG	qh_StructID
	ULONG	qh_DisplayID
	ULONG	qh_SkipID
	ULONG	qh_Length
	LABEL	qh_SIZEOF

	STRUCTURE DisplayInfo,qh_SIZEOF
	UWORD	dis_NotAvailable
	ULONG	dis_PropertyFlags
	STRUCT	dis_Resolution,tpt_SIZEOF
	UWORD	dis_PixelSpeed
	UWORD	dis_NumStdSprites
	UWORD	dis_PaletteRange
	STRUCT	dis_SpriteResolution,tpt_SIZEOF
	STRUCT	dis_pad,4
	STRUCT	dis_reserved,8
	LABEL	dis_SIZEOF

; dis_NotAvailable.
DI_AVAIL_NOCHIPS	equ	1
DI_AVAIL_NOMONITOR	equ	2
DI_AVAIL_NOTWITHGENLOCK	equ	4

; dis_PropertyFlags.
DIPF_IS_LACE		equ	1
DIPF_IS_DUALPF		equ	2
DIPF_IS_PF2PRI		equ	4
DIPF_IS_HAM		equ	8
DIPF_IS_ECS		equ	$10
DIPF_IS_PAL		equ	$20
DIPF_IS_SPRITES		equ	$40
DIPF_IS_GENLOCK		equ	$80
DIPF_IS_WB		equ	$100
DIPF_IS_DRAGGABLE	equ	$200
DIPF_IS_PANELLED	equ	$400
DIPF_IS_BEAMSYNC	equ	$800
DIPF_IS_EXTRAHALFBRITE	equ	$1000

	STRUCTURE DimensionInfo,qh_SIZEOF
	UWORD	dim_MaxDepth
	UWORD	dim_MinRasterWidth
	UWORD	dim_MinRasterHeight
	UWORD	dim_MaxRasterWidth
	UWORD	dim_MaxRasterHeight
	STRUCT	dim_Nominal,ra_SIZEOF
	STRUCT	dim_MaxOScan,ra_SIZEOF
	STRUCT	dim_VideoOScan,ra_SIZEOF
	STRUCT	dim_TxtOScan,ra_SIZEOF
	STRUCT	dim_StdOScan,ra_SIZEOF
	STRUCT	dim_pad,14
	STRUCT	dim_reserved,8
	LABEL	dim_SIZEOF

	STRUCTURE MonitorInfo,qh_SIZEOF
	APTR	mtr_Mspc
	STRUCT	mtr_ViewPosition,tpt_SIZEOF
	STRUCT	mtr_ViewResolution,tpt_SIZEOF
	STRUCT	mtr_ViewPositionRange,ra_SIZEOF
	UWORD	mtr_TotalRows
	UWORD	mtr_TotalColorClocks
	UWORD	mtr_MinRow
	WORD	mtr_Compatibility
	STRUCT	mtr_pad,36
	STRUCT	mtr_DefaultViewPosition,tpt_SIZEOF
	ULONG	mtr_PreferredModeID
	STRUCT	mtr_reserved,8
	LABEL	mtr_SIZEOF

; mtr_Compatibility.
MCOMPAT_MIXED		equ	0
MCOMPAT_SELF		equ	1
MCOMPAT_NOBODY		equ	-1

DISPLAYNAMELEN		equ	32

	STRUCTURE NameInfo,qh_SIZEOF
	STRUCT	nif_Name,DISPLAYNAMELEN
	STRUCT	nif_reserved,8
	LABEL	nif_SIZEOF

	endc
