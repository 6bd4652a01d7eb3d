; The functions of disk.resource.

	ifnd	RESOURCES_DISK_LIB_I
RESOURCES_DISK_LIB_I	set	1

_LVOAllocUnit		equ	-6
_LVOFreeUnit		equ	-12
_LVOGetUnit		equ	-18
_LVOGiveUnit		equ	-24
_LVOGetUnitID		equ	-30
_LVOReadUnitID		equ	-36

	endc
