; The base of expansion.library.

	ifnd	LIBRARIES_EXPANSIONBASE_I
LIBRARIES_EXPANSIONBASE_I	set	1

	include	"exec/libraries.i"
	include	"exec/interrupts.i"
	include	"exec/semaphores.i"
	include	"libraries/configvars.i"

TOTALSLOTS		equ	256

	STRUCTURE ExpansionInt,0
	UWORD	ei_IntMask
	UWORD	ei_ArrayMax
	UWORD	ei_ArraySize
	LABEL	ei_Array
	LABEL	ExpansionInt_SIZEOF

	STRUCTURE ExpansionBase,LIB_SIZE
	UBYTE	eb_Flags
	UBYTE	eb_pad
	ULONG	eb_ExecBase
	ULONG	eb_SegList
	STRUCT	eb_CurrentBinding,CurrentBinding_SIZEOF
	STRUCT	eb_BoardList,LH_SIZE
	STRUCT	eb_MountList,LH_SIZE
	STRUCT	eb_AllocTable,TOTALSLOTS
	STRUCT	eb_BindSemaphore,SS_SIZE
	STRUCT	eb_Int2List,IS_SIZE
	STRUCT	eb_Int6List,IS_SIZE
	STRUCT	eb_Int7List,IS_SIZE
	LABEL	ExpansionBase_SIZEOF

; eb_Flags.
	BITDEF	EB,CLOGGED,0
	BITDEF	EB,SHORTMEM,1

; Why a board could not be configured.
EE_LASTBOARD		equ	40
EE_NOEXPANSION		equ	41
EE_NOBOARD		equ	42
EE_NOMEMORY		equ	42

	endc
