; Fonts on disk, and the lists that name them.

	ifnd	LIBRARIES_DISKFONT_I
LIBRARIES_DISKFONT_I	set	1

	include	"exec/lists.i"
	include	"graphics/text.i"

MAXFONTPATH		equ	256
MAXFONTNAME		equ	32

; A .font file is a header and then an entry for each size.
	STRUCTURE FCH,0
	UWORD	fch_FileID
	UWORD	fch_NumEntries
	LABEL	fch_FC

	STRUCTURE FC,0
	STRUCT	fc_FileName,MAXFONTPATH
	UWORD	fc_YSize
	UBYTE	fc_Style
	UBYTE	fc_Flags
	LABEL	fc_SIZEOF

	STRUCTURE TFC,0
	STRUCT	tfc_FileName,MAXFONTPATH-2
	UWORD	tfc_TagCount
	UWORD	tfc_YSize
	UBYTE	tfc_Style
	UBYTE	tfc_Flags
	LABEL	tfc_SIZEOF

FCH_ID			equ	$f00
TFCH_ID			equ	$f02

; Each size is a load file, which has this after two instructions.
	STRUCTURE DiskFontHeader,0
	STRUCT	dfh_DF,LN_SIZE
	UWORD	dfh_FileID
	UWORD	dfh_Revision
	LONG	dfh_Segment
	STRUCT	dfh_Name,MAXFONTNAME
	STRUCT	dfh_TF,tf_SIZEOF
	LABEL	dfh_SIZEOF

DFH_ID			equ	$f80
dfh_TagList		equ	dfh_Segment

; AvailFonts fills its buffer with a header and then an entry for each font.
	STRUCTURE AFH,0
	UWORD	afh_NumEntries
	LABEL	afh_AF

	STRUCTURE AF,0
	UWORD	af_Type
	STRUCT	af_Attr,ta_SIZEOF
	LABEL	af_SIZEOF

	STRUCTURE TAF,0
	UWORD	taf_Type
	STRUCT	taf_Attr,tta_SIZEOF
	LABEL	taf_SIZEOF

	BITDEF	AF,MEMORY,0
	BITDEF	AF,DISK,1
	BITDEF	AF,SCALED,2
	BITDEF	AF,TTATTR,16

	endc
