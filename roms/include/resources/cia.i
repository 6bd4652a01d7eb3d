; The names of the CIA resources.

	ifnd	RESOURCES_CIA_I
RESOURCES_CIA_I	set	1

	include	"exec/libraries.i"

CIAANAME	macro
	dc.b	'ciaa.resource',0
	endm

CIABNAME	macro
	dc.b	'ciab.resource',0
	endm

	endc
