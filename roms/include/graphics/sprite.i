; Hardware sprites.

	ifnd	GRAPHICS_SPRITE_I
GRAPHICS_SPRITE_I	set	1

	include	"exec/types.i"

	STRUCTURE SimpleSprite,0
	APTR	ss_posctldata
	WORD	ss_height
	WORD	ss_x
	WORD	ss_y
	WORD	ss_num
	LABEL	ss_SIZEOF

	endc
