; console.device's commands, and the parameters of its control sequences.

	ifnd	DEVICES_CONSOLE_I
DEVICES_CONSOLE_I	set	1

	include	"exec/io.i"

CD_ASKKEYMAP		equ	9
CD_SETKEYMAP		equ	10
CD_ASKDEFAULTKEYMAP	equ	11
CD_SETDEFAULTKEYMAP	equ	12

; Select Graphic Rendition: styles, then pens by name and by number.
SGR_PRIMARY		equ	0
SGR_BOLD		equ	1
SGR_ITALIC		equ	3
SGR_UNDERSCORE		equ	4
SGR_NEGATIVE		equ	7
SGR_NORMAL		equ	22
SGR_NOTITALIC		equ	23
SGR_NOTUNDERSCORE	equ	24
SGR_POSITIVE		equ	27

SGR_BLACK		equ	30
SGR_RED			equ	31
SGR_GREEN		equ	32
SGR_YELLOW		equ	33
SGR_BLUE		equ	34
SGR_MAGENTA		equ	35
SGR_CYAN		equ	36
SGR_WHITE		equ	37
SGR_DEFAULT		equ	39
SGR_BLACKBG		equ	40
SGR_REDBG		equ	41
SGR_GREENBG		equ	42
SGR_YELLOWBG		equ	43
SGR_BLUEBG		equ	44
SGR_MAGENTABG		equ	45
SGR_CYANBG		equ	46
SGR_WHITEBG		equ	47
SGR_DEFAULTBG		equ	49

SGR_CLR0		equ	30
SGR_CLR1		equ	31
SGR_CLR2		equ	32
SGR_CLR3		equ	33
SGR_CLR4		equ	34
SGR_CLR5		equ	35
SGR_CLR6		equ	36
SGR_CLR7		equ	37
SGR_CLR0BG		equ	40
SGR_CLR1BG		equ	41
SGR_CLR2BG		equ	42
SGR_CLR3BG		equ	43
SGR_CLR4BG		equ	44
SGR_CLR5BG		equ	45
SGR_CLR6BG		equ	46
SGR_CLR7BG		equ	47

; The cursor's position report, and tabs.
DSR_CPR			equ	6
CTC_HSETTAB		equ	0
CTC_HCLRTAB		equ	2
CTC_HCLRTABSALL		equ	5
TBC_HCLRTAB		equ	0
TBC_HCLRTABSALL		equ	3

; Modes to set and reset: a line feed also returns, scrolling, and wrapping.
M_LNM			equ	20

M_ASM	macro
	dc.b	'>1'
	endm

M_AWM	macro
	dc.b	'?7'
	endm

	endc
