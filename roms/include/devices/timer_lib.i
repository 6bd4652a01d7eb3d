; The functions of timer.device.

	ifnd	DEVICES_TIMER_LIB_I
DEVICES_TIMER_LIB_I	set	1

_LVOAddTime		equ	-42
_LVOSubTime		equ	-48
_LVOCmpTime		equ	-54
_LVOReadEClock		equ	-60
_LVOGetSysTime		equ	-66

	endc
