; The name of potgo.resource.

	ifnd	RESOURCES_POTGO_I
RESOURCES_POTGO_I	set	1

POTGONAME	macro
	dc.b	'potgo.resource',0
	even
	endm

	endc
