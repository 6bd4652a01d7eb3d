; The name of icon.library.

	ifnd	WORKBENCH_ICON_I
WORKBENCH_ICON_I	set	1

ICONNAME	macro
	dc.b	'icon.library',0
	endm

	endc
