; The start of a layer: the part of a bitmap that a window's rastport draws in.

	ifnd	GRAPHICS_CLIP_I
GRAPHICS_CLIP_I	set	1

	include	"exec/types.i"

	STRUCTURE Layer,0
	APTR	lr_front
	APTR	lr_back
	APTR	lr_ClipRect
	APTR	lr_rp
	WORD	lr_MinX
	WORD	lr_MinY
	WORD	lr_MaxX
	WORD	lr_MaxY
	STRUCT	lr_reserved,136
	LABEL	lr_SIZEOF

	endc
