; The functions of console.device.

	ifnd	DEVICES_CONSOLE_LIB_I
DEVICES_CONSOLE_LIB_I	set	1

_LVOCDInputHandler	equ	-42
_LVORawKeyConvert	equ	-48

	endc
