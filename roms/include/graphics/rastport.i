; The drawing state of a bitmap.

	ifnd	GRAPHICS_RASTPORT_I
GRAPHICS_RASTPORT_I	set	1

	include	"graphics/gfx.i"

	STRUCTURE TmpRas,0
	APTR	tr_RasPtr
	LONG	tr_Size
	LABEL	tr_SIZEOF

	STRUCTURE AreaInfo,0
	APTR	ai_VctrTbl
	APTR	ai_VctrPtr
	APTR	ai_FlagTbl
	APTR	ai_FlagPtr
	WORD	ai_Count
	WORD	ai_MaxCount
	WORD	ai_FirstX
	WORD	ai_FirstY
	LABEL	ai_SIZEOF

	STRUCTURE RastPort,0
	APTR	rp_Layer
	APTR	rp_BitMap
	APTR	rp_AreaPtrn
	APTR	rp_TmpRas
	APTR	rp_AreaInfo
	APTR	rp_GelsInfo
	BYTE	rp_Mask
	BYTE	rp_FgPen
	BYTE	rp_BgPen
	BYTE	rp_AOLPen
	BYTE	rp_DrawMode
	BYTE	rp_AreaPtSz
	BYTE	rp_linpatcnt
	BYTE	rp_Dummy
	WORD	rp_Flags
	WORD	rp_LinePtrn
	WORD	rp_cp_x
	WORD	rp_cp_y
	STRUCT	rp_minterms,8
	WORD	rp_PenWidth
	WORD	rp_PenHeight
	APTR	rp_Font
	BYTE	rp_AlgoStyle
	BYTE	rp_TxFlags
	WORD	rp_TxHeight
	WORD	rp_TxWidth
	WORD	rp_TxBaseline
	WORD	rp_TxSpacing
	APTR	rp_RP_User
	STRUCT	rp_longreserved,8
	STRUCT	rp_wordreserved,14
	STRUCT	rp_reserved,8
	LABEL	rp_SIZEOF

RP_JAM1			equ	0
RP_JAM2			equ	1
RP_COMPLEMENT		equ	2
RP_INVERSVID		equ	4

	BITDEF	RP,FRST_DOT,0
	BITDEF	RP,ONE_DOT,1
	BITDEF	RP,DBUFFER,2
	BITDEF	RP,AREAOUTLINE,3
	BITDEF	RP,NOCROSSFILL,5

	BITDEF	RP,TXSCALE,0

ONE_DOTn		equ	1
ONE_DOT			equ	2
FRST_DOTn		equ	0
FRST_DOT		equ	1

	STRUCTURE GelsInfo,0
	BYTE	gi_sprRsrvd
	BYTE	gi_Flags
	APTR	gi_gelHead
	APTR	gi_gelTail
	APTR	gi_nextLine
	APTR	gi_lastColor
	APTR	gi_collHandler
	WORD	gi_leftmost
	WORD	gi_rightmost
	WORD	gi_topmost
	WORD	gi_bottommost
	APTR	gi_firstBlissObj
	APTR	gi_lastBlissObj
	LABEL	gi_SIZEOF

	endc
