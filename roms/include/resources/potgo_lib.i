; The functions of potgo.resource.

	ifnd	RESOURCES_POTGO_LIB_I
RESOURCES_POTGO_LIB_I	set	1

_LVOAllocPotBits	equ	-6
_LVOFreePotBits		equ	-12
_LVOWritePotgo		equ	-18

	endc
