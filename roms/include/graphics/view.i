; Views, viewports and colour maps.

	ifnd	GRAPHICS_VIEW_I
GRAPHICS_VIEW_I	set	1

	include	"graphics/gfx.i"
	include	"graphics/copper.i"

GENLOCK_VIDEO		equ	2
V_LACE			equ	4
V_PFBA			equ	$40
V_EXTRA_HALFBRITE	equ	$80
GENLOCK_AUDIO		equ	$100
V_DUALPF		equ	$400
V_HAM			equ	$800
V_VP_HIDE		equ	$2000
V_SPRITES		equ	$4000
V_HIRES			equ	$8000

	STRUCTURE ColorMap,0
	BYTE	cm_Flags
	BYTE	cm_Type
	WORD	cm_Count
	APTR	cm_ColorTable
	LABEL	cm_SIZEOF

	STRUCTURE ViewPort,0
	APTR	vp_Next
	APTR	vp_ColorMap
	APTR	vp_DspIns
	APTR	vp_SprIns
	APTR	vp_ClrIns
	APTR	vp_UCopIns
	WORD	vp_DWidth
	WORD	vp_DHeight
	WORD	vp_DxOffset
	WORD	vp_DyOffset
	WORD	vp_Modes
	BYTE	vp_SpritePriorities
	BYTE	vp_reserved
	APTR	vp_RasInfo
	LABEL	vp_SIZEOF

	STRUCTURE View,0
	APTR	v_ViewPort
	APTR	v_LOFCprList
	APTR	v_SHFCprList
	WORD	v_DyOffset
	WORD	v_DxOffset
	WORD	v_Modes
	LABEL	v_SIZEOF

	STRUCTURE RasInfo,0
	APTR	ri_Next
	APTR	ri_BitMap
	WORD	ri_RxOffset
	WORD	ri_RyOffset
	LABEL	ri_SIZEOF

	endc
