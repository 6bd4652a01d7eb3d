; The functions of input.device.

	ifnd	DEVICES_INPUT_LIB_I
DEVICES_INPUT_LIB_I	set	1

_LVOPeekQualifier	equ	-42

	endc
