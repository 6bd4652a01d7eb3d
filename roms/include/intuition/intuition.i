; Intuition's screens and windows.

	ifnd	INTUITION_INTUITION_I
INTUITION_INTUITION_I	set	1

	include	"graphics/gfx.i"
	include	"graphics/view.i"
	include	"graphics/rastport.i"
	include	"graphics/text.i"
	include	"graphics/clip.i"
	include	"graphics/layers.i"
	include	"exec/ports.i"
	include	"devices/inputevent.i"
	include	"intuition/intuitionbase.i"
	include	"intuition/requests.i"
	include	"intuition/gadgets.i"
	include	"intuition/preferences.i"
	include	"intuition/requesters.i"

	STRUCTURE Screen,0
	APTR	sc_NextScreen
	APTR	sc_FirstWindow
	WORD	sc_LeftEdge
	WORD	sc_TopEdge
	WORD	sc_Width
	WORD	sc_Height
	WORD	sc_MouseY
	WORD	sc_MouseX
	WORD	sc_Flags
	APTR	sc_Title
	APTR	sc_DefaultTitle
	BYTE	sc_BarHeight
	BYTE	sc_BarVBorder
	BYTE	sc_BarHBorder
	BYTE	sc_MenuVBorder
	BYTE	sc_MenuHBorder
	BYTE	sc_WBorTop
	BYTE	sc_WBorLeft
	BYTE	sc_WBorRight
	BYTE	sc_WBorBottom
	BYTE	sc_KludgeFill00
	APTR	sc_Font
	STRUCT	sc_ViewPort,vp_SIZEOF
	STRUCT	sc_RastPort,rp_SIZEOF
	STRUCT	sc_BitMap,bm_SIZEOF
	STRUCT	sc_LayerInfo,li_SIZEOF
	APTR	sc_FirstGadget
	BYTE	sc_DetailPen
	BYTE	sc_BlockPen
	WORD	sc_SaveColor0
	APTR	sc_BarLayer
	APTR	sc_ExtData
	APTR	sc_UserData
	LABEL	sc_SIZEOF

WBENCHSCREEN		equ	1
PUBLICSCREEN		equ	2
CUSTOMSCREEN		equ	15

	STRUCTURE DrawInfo,0
	UWORD	dri_Version
	UWORD	dri_NumPens
	APTR	dri_Pens
	APTR	dri_Font
	UWORD	dri_Depth
	UWORD	dri_ResolutionX
	UWORD	dri_ResolutionY
	ULONG	dri_Flags
	STRUCT	dri_longreserved,28

	ifnd	DRI_VERSION	; another name differs only in case
DRI_VERSION		equ	1
	endc
DRIF_NEWLOOK		equ	1
DRIB_NEWLOOK		equ	0

; The places in dri_Pens.
DETAILPEN		equ	0
BLOCKPEN		equ	1
TEXTPEN			equ	2
SHINEPEN		equ	3
SHADOWPEN		equ	4
FILLPEN			equ	5
FILLTEXTPEN		equ	6
BACKGROUNDPEN		equ	7
HIGHLIGHTTEXTPEN	equ	8
NUMDRIPENS		equ	9

	STRUCTURE PubScreenNode,LN_SIZE
	APTR	psn_Screen
	UWORD	psn_Flags
	WORD	psn_Size
	WORD	psn_VisitorCount
	APTR	psn_SigTask
	UBYTE	psn_SigBit
	UBYTE	psn_Pad1
	LABEL	psn_SIZEOF

PSNF_PRIVATE		equ	1
MAXPUBSCREENNAME	equ	139
SHANGHAI		equ	1
POPPUBSCREEN		equ	2

	STRUCTURE Window,0
	APTR	wd_NextWindow
	WORD	wd_LeftEdge
	WORD	wd_TopEdge
	WORD	wd_Width
	WORD	wd_Height
	WORD	wd_MouseY
	WORD	wd_MouseX
	WORD	wd_MinWidth
	WORD	wd_MinHeight
	WORD	wd_MaxWidth
	WORD	wd_MaxHeight
	LONG	wd_Flags
	APTR	wd_MenuStrip
	APTR	wd_Title
	APTR	wd_FirstRequest
	APTR	wd_DMRequest
	WORD	wd_ReqCount
	APTR	wd_WScreen
	APTR	wd_RPort
	BYTE	wd_BorderLeft
	BYTE	wd_BorderTop
	BYTE	wd_BorderRight
	BYTE	wd_BorderBottom
	APTR	wd_BorderRPort
	APTR	wd_FirstGadget
	APTR	wd_Parent
	APTR	wd_Descendant
	APTR	wd_Pointer
	BYTE	wd_PtrHeight
	BYTE	wd_PtrWidth
	BYTE	wd_XOffset
	BYTE	wd_YOffset
	LONG	wd_IDCMPFlags
	APTR	wd_UserPort
	APTR	wd_WindowPort
	APTR	wd_MessageKey
	BYTE	wd_DetailPen
	BYTE	wd_BlockPen
	APTR	wd_CheckMark
	APTR	wd_ScreenTitle
	WORD	wd_GZZMouseX
	WORD	wd_GZZMouseY
	WORD	wd_GZZWidth
	WORD	wd_GZZHeight
	APTR	wd_ExtData
	APTR	wd_UserData
	APTR	wd_WLayer
	LABEL	IFont
	APTR	wd_IFont
	LABEL	wd_Size			; as of release 1.3
	LONG	wd_MoreFlags
	LABEL	wd_SIZEOF

	STRUCTURE Remember,0
	APTR	rm_NextRemember
	ULONG	rm_RememberSize
	APTR	rm_Memory
	LABEL	rm_SIZEOF

	STRUCTURE IBox,0
	WORD	ibox_Left
	WORD	ibox_Top
	WORD	ibox_Width
	WORD	ibox_Height
	LABEL	ibox_SIZEOF

RECOVERY_ALERT		equ	0
DEADEND_ALERT		equ	$80000000
ALERT_TYPE		equ	$80000000

	endc
