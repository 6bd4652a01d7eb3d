; Zorro II autoconfiguration. In a board's address space each byte is spread over four.

	ifnd	LIBRARIES_CONFIGREGS_I
LIBRARIES_CONFIGREGS_I	set	1

	include	"exec/types.i"

	STRUCTURE ExpansionRom,0
	UBYTE	er_Type
	UBYTE	er_Product
	UBYTE	er_Flags
	UBYTE	er_Reserved03
	UWORD	er_Manufacturer
	ULONG	er_SerialNumber
	UWORD	er_InitDiagVec
	STRUCT	er_Reserved0c,4
	LABEL	ExpansionRom_SIZEOF

	STRUCTURE ExpansionControl,0
	UBYTE	ec_Interrupt
	UBYTE	ec_Z3_HighBase
	UBYTE	ec_BaseAddress
	UBYTE	ec_Shutup
	STRUCT	ec_Reserved14,12
	LABEL	ExpansionControl_SIZEOF

E_SLOTSIZE		equ	$10000
E_EXPANSIONBASE		equ	$e80000
E_EXPANSIONSIZE		equ	$80000
E_MEMORYBASE		equ	$200000
E_MEMORYSIZE		equ	$800000

ERT_TYPEMASK		equ	$c0
ERT_NEWBOARD		equ	$c0
ERT_MEMMASK		equ	7

	BITDEF	ERT,CHAINEDCONFIG,3
	BITDEF	ERT,DIAGVALID,4
	BITDEF	ERT,MEMLIST,5

	endc
