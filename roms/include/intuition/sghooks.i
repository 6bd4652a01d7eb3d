; The extension of a string gadget, and what its editing hook gets.

	ifnd	INTUITION_SGHOOKS_I
INTUITION_SGHOOKS_I	set	1

	include	"exec/types.i"

	STRUCTURE StringExtend,0
	APTR	sex_Font
	STRUCT	sex_Pens,2
	STRUCT	sex_ActivePens,2
	ULONG	sex_InitialModes
	APTR	sex_EditHook
	APTR	sex_WorkBuffer
	STRUCT	sex_Reserved,16
	LABEL	sex_SIZEOF

	STRUCTURE SGWork,0
	APTR	sgw_Gadget
	APTR	sgw_StringInfo
	APTR	sgw_WorkBuffer
	APTR	sgw_PrevBuffer
	ULONG	sgw_Modes
	APTR	sgw_IEvent
	UWORD	sgw_Code
	WORD	sgw_BufferPos
	WORD	sgw_NumChars
	ULONG	sgw_Actions
	LONG	sgw_LongInt
	APTR	sgw_GadgetInfo
	UWORD	sgw_EditOp
	LABEL	sgw_SIZEOF

; sgw_EditOp.
EO_NOOP			equ	1
EO_DELBACKWARD		equ	2
EO_DELFORWARD		equ	3
EO_MOVECURSOR		equ	4
EO_ENTER		equ	5
EO_RESET		equ	6
EO_REPLACECHAR		equ	7
EO_INSERTCHAR		equ	8
EO_BADFORMAT		equ	9
EO_BIGCHANGE		equ	$a
EO_UNDO			equ	$b
EO_CLEAR		equ	$c
EO_SPECIAL		equ	$d

; sgw_Modes.
SGM_REPLACE		equ	1
SGMB_REPLACE		equ	0
SGMF_REPLACE		equ	1
SGM_FIXEDFIELD		equ	2
SGMB_FIXEDFIELD		equ	1
SGMF_FIXEDFIELD		equ	2
SGM_NOFILTER		equ	4
SGMB_NOFILTER		equ	2
SGMF_NOFILTER		equ	4
SGM_EXITHELP		equ	$80
SGMB_EXITHELP		equ	7
SGMF_EXITHELP		equ	$80

; sgw_Actions.
SGA_USE			equ	1
SGAB_USE		equ	0
SGAF_USE		equ	1
SGA_END			equ	2
SGAB_END		equ	1
SGAF_END		equ	2
SGA_BEEP		equ	4
SGAB_BEEP		equ	2
SGAF_BEEP		equ	4
SGA_REUSE		equ	8
SGAB_REUSE		equ	3
SGAF_REUSE		equ	8
SGA_REDISPLAY		equ	$10
SGAB_REDISPLAY		equ	4
SGAF_REDISPLAY		equ	$10
SGA_NEXTACTIVE		equ	$20
SGAB_NEXTACTIVE		equ	5
SGAF_NEXTACTIVE		equ	$20
SGA_PREVACTIVE		equ	$40
SGAB_PREVACTIVE		equ	6
SGAF_PREVACTIVE		equ	$40

; The commands of the hook.
SGH_KEY			equ	1
SGH_CLICK		equ	2

	endc
