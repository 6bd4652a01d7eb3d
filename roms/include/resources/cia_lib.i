; The functions of ciaa.resource and ciab.resource.

	ifnd	RESOURCES_CIA_LIB_I
RESOURCES_CIA_LIB_I	set	1

_LVOAddICRVector	equ	-6
_LVORemICRVector	equ	-12
_LVOAbleICR		equ	-18
_LVOSetICR		equ	-24

	endc
