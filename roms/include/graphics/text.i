; Fonts.

	ifnd	GRAPHICS_TEXT_I
GRAPHICS_TEXT_I	set	1

	include	"exec/ports.i"
	include	"utility/tagitem.i"

FS_NORMAL		equ	0

	BITDEF	FS,UNDERLINED,0
	BITDEF	FS,BOLD,1
	BITDEF	FS,ITALIC,2
	BITDEF	FS,EXTENDED,3
	BITDEF	FS,COLORFONT,6
	BITDEF	FS,TAGGED,7

	BITDEF	FP,ROMFONT,0
	BITDEF	FP,DISKFONT,1
	BITDEF	FP,REVPATH,2
	BITDEF	FP,TALLDOT,3
	BITDEF	FP,WIDEDOT,4
	BITDEF	FP,PROPORTIONAL,5
	BITDEF	FP,DESIGNED,6
	BITDEF	FP,REMOVED,7

	STRUCTURE TextAttr,0
	APTR	ta_Name
	UWORD	ta_YSize
	UBYTE	ta_Style
	UBYTE	ta_Flags
	LABEL	ta_SIZEOF

	STRUCTURE TextFont,MN_SIZE
	UWORD	tf_YSize
	UBYTE	tf_Style
	UBYTE	tf_Flags
	UWORD	tf_XSize
	UWORD	tf_Baseline
	UWORD	tf_BoldSmear
	UWORD	tf_Accessors
	UBYTE	tf_LoChar
	UBYTE	tf_HiChar
	APTR	tf_CharData
	UWORD	tf_Modulo
	APTR	tf_CharLoc
	APTR	tf_CharSpace
	APTR	tf_CharKern
	LABEL	tf_SIZEOF

tf_Extension		equ	MN_REPLYPORT

	STRUCTURE TTextAttr,0
	APTR	tta_Name
	UWORD	tta_YSize
	UBYTE	tta_Style
	UBYTE	tta_Flags
	APTR	tta_Tags
	LABEL	tta_SIZEOF

TA_DeviceDPI		equ	TAG_USER+1
MAXFONTMATCHWEIGHT	equ	32767

	STRUCTURE TextFontExtension,0
	UWORD	tfe_MatchWord
	UBYTE	tfe_Flags0
	UBYTE	tfe_Flags1
	APTR	tfe_BackPtr
	APTR	tfe_OrigReplyPort
	APTR	tfe_Tags
	APTR	tfe_OFontPatchS
	APTR	tfe_OFontPatchK
	LABEL	tfe_SIZEOF

	BITDEF	TE0,NOREMFONT,0

	STRUCTURE ColorFontColors,0
	UWORD	cfc_Reserved
	UWORD	cfc_Count
	APTR	cfc_ColorTable
	LABEL	cfc_SIZEOF

	STRUCTURE ColorTextFont,tf_SIZEOF
	UWORD	ctf_Flags
	UBYTE	ctf_Depth
	UBYTE	ctf_FgColor
	UBYTE	ctf_Low
	UBYTE	ctf_High
	UBYTE	ctf_PlanePick
	UBYTE	ctf_PlaneOnOff
	APTR	ctf_ColorFontColors
	STRUCT	ctf_CharData,8*4
	LABEL	ctf_SIZEOF

CT_COLORFONT		equ	1
CT_GREYFONT		equ	2
CT_ANTIALIAS		equ	4
	BITDEF	CT,MAPCOLOR,0

	STRUCTURE TextExtent,0
	UWORD	te_Width
	UWORD	te_Height
	STRUCT	te_Extent,8
	LABEL	te_SIZEOF

	endc
