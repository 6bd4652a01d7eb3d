; Regions: areas made of rectangles, whose corners count from the corner of rg_bounds.

	ifnd	GRAPHICS_REGIONS_I
GRAPHICS_REGIONS_I	set	1

	include	"graphics/gfx.i"

	STRUCTURE Region,0
	STRUCT	rg_bounds,ra_SIZEOF
	APTR	rg_RegionRectangle
	LABEL	rg_SIZEOF

	STRUCTURE RegionRectangle,0
	APTR	rr_Next
	APTR	rr_Prev
	STRUCT	rr_bounds,ra_SIZEOF
	LABEL	rr_SIZEOF

	endc
