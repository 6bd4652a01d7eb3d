; Views, viewports and colour maps.

	ifnd	GRAPHICS_VIEW_I
GRAPHICS_VIEW_I	set	1

	include	"graphics/gfx.i"
	include	"graphics/copper.i"
	include	"graphics/gfxnodes.i"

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
V_SUPERHIRES		equ	$20
V_EXTENDED_MODE		equ	$1000
EXTEND_VSTRUCT		equ	$1000

	STRUCTURE ColorMap,0
	BYTE	cm_Flags
	BYTE	cm_Type
	WORD	cm_Count
	APTR	cm_ColorTable
	LABEL	cm_SIZEOF		; a map of COLORMAP_TYPE_V1_2 ends here
	APTR	cm_vpe
	APTR	cm_TransparencyBits
	BYTE	cm_TransparencyPlane
	BYTE	cm_reserved1
	WORD	cm_reserved2
	APTR	cm_vp
	APTR	cm_NormalDisplayInfo
	APTR	cm_CoerceDisplayInfo
	APTR	cm_batch_items
	LONG	cm_VPModeID
	LABEL	cm_SIZEOF_V36

; cm_Type.
COLORMAP_TYPE_V1_2	equ	0
COLORMAP_TYPE_V1_4	equ	1
COLORMAP_TYPE_V36	equ	COLORMAP_TYPE_V1_4

; cm_Flags.
COLORMAP_TRANSPARENCY	equ	1
COLORPLANE_TRANSPARENCY	equ	2
BORDER_BLANKING		equ	4
BORDER_NOTRANSPARENCY	equ	8
VIDEOCONTROL_BATCH	equ	$10
USER_COPPER_CLIP	equ	$20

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
	LABEL	vp_ExtendedModes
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

	STRUCTURE ViewExtra,XLN_SIZE
	APTR	ve_View
	APTR	ve_Monitor
	LABEL	ve_SIZEOF

	STRUCTURE ViewPortExtra,XLN_SIZE
	APTR	vpe_ViewPort
	STRUCT	vpe_DisplayClip,ra_SIZEOF
	LABEL	vpe_SIZEOF

VPF_DENISE		equ	$80
VPF_A2024		equ	$40
VPF_AGNUS		equ	$20
VPF_TENHZ		equ	$20
VPF_ILACE		equ	$10

	STRUCTURE collTable,0
	LONG	cp_collPtrs
	LABEL	cp_SIZEOF

	endc
