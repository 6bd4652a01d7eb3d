; Bitmaps and rectangles.

	ifnd	GRAPHICS_GFX_I
GRAPHICS_GFX_I	set	1

	include	"exec/types.i"

BITSET			equ	$8000
BITCLR			equ	0

	STRUCTURE BitMap,0
	WORD	bm_BytesPerRow
	WORD	bm_Rows
	BYTE	bm_Flags
	BYTE	bm_Depth
	WORD	bm_Pad
	STRUCT	bm_Planes,8*4
	LABEL	bm_SIZEOF

	STRUCTURE Rectangle,0
	WORD	ra_MinX
	WORD	ra_MinY
	WORD	ra_MaxX
	WORD	ra_MaxY
	LABEL	ra_SIZEOF

	endc
