; The functions of misc.resource.

	ifnd	RESOURCES_MISC_LIB_I
RESOURCES_MISC_LIB_I	set	1

_LVOAllocMiscResource	equ	-6
_LVOFreeMiscResource	equ	-12

	endc
