; diskfont.library. A font stays in memory once it is loaded. As under 1.3, OpenDiskFont does not scale.

	STRUCTURE PrivateDiskfontBase,LIB_SIZE
	APTR	diskfont_GfxBase
	APTR	diskfont_DosBase
	LABEL	diskfont_SIZEOF

SEGMENT_START	equ	4+4		; before a DiskFontHeader: the link and two instructions

FONT_GRAF macro			; function; keeps a6
	LINKLIB	_LVO\1,diskfont_GfxBase(a6)
	endm

FONT_DOS macro			; function; keeps a6
	LINKLIB	_LVO\1,diskfont_DosBase(a6)
	endm

DiskfontName:
	DISKFONTNAME
FontsDirectory:
	dc.b	"FONTS:",0
FontSuffix:
	dc.b	".font",0
FONT_SUFFIX_SIZE equ	*-FontSuffix-1
	even

OpenDiskfontLibrary:
	lea	GraphicsName,a1
	EXEC	OldOpenLibrary
	move.l	d0,diskfont_GfxBase(a6)
	lea	DosName,a1
	EXEC	OldOpenLibrary
	move.l	d0,diskfont_DosBase(a6)
	jmp	CountOpen

	include	"diskfont/files.s"
	include	"diskfont/open.s"
	include	"diskfont/lists.s"
	include	"diskfont/scale.s"

	ON_DEMAND
	LIBRARY	DiskfontName,NT_LIBRARY,diskfont_SIZEOF,_LVONewScaledDiskFont
	VECTOR	LIB_OPEN,OpenDiskfontLibrary
	FUNCTION OpenDiskFont
	FUNCTION AvailFonts
	FUNCTION NewFontContents
	FUNCTION DisposeFontContents
	FUNCTION NewScaledDiskFont
	ENDTABLE
