; The user's settings, as DEVS:system-configuration holds them. The printer's are left unnamed.

	ifnd	INTUITION_PREFERENCES_I
INTUITION_PREFERENCES_I	set	1

	include	"devices/timer.i"

POINTERSIZE		equ	(1+16+1)*2

	STRUCTURE Preferences,0
	BYTE	pf_FontHeight
	BYTE	pf_PrinterPort
	WORD	pf_BaudRate
	STRUCT	pf_KeyRptSpeed,TV_SIZE
	STRUCT	pf_KeyRptDelay,TV_SIZE
	STRUCT	pf_DoubleClick,TV_SIZE
	STRUCT	pf_PointerMatrix,POINTERSIZE*2
	BYTE	pf_XOffset
	BYTE	pf_YOffset
	WORD	pf_color17
	WORD	pf_color18
	WORD	pf_color19
	WORD	pf_PointerTicks
	WORD	pf_color0
	WORD	pf_color1
	WORD	pf_color2
	WORD	pf_color3
	BYTE	pf_ViewXOffset
	BYTE	pf_ViewYOffset
	WORD	pf_ViewInitX
	WORD	pf_ViewInitY
	WORD	pf_EnableCLI
	STRUCT	pf_PrinterType,106
	LABEL	pf_SIZEOF

	endc
