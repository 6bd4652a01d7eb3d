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
	UBYTE	er_Reserved0c
	UBYTE	er_Reserved0d
	UBYTE	er_Reserved0e
	UBYTE	er_Reserved0f
	LABEL	ExpansionRom_SIZEOF

	STRUCTURE ExpansionControl,0
	UBYTE	ec_Interrupt
	UBYTE	ec_Reserved11
	UBYTE	ec_BaseAddress
	UBYTE	ec_Shutup
	UBYTE	ec_Reserved14
	UBYTE	ec_Reserved15
	UBYTE	ec_Reserved16
	UBYTE	ec_Reserved17
	UBYTE	ec_Reserved18
	UBYTE	ec_Reserved19
	UBYTE	ec_Reserved1a
	UBYTE	ec_Reserved1b
	UBYTE	ec_Reserved1c
	UBYTE	ec_Reserved1d
	UBYTE	ec_Reserved1e
	UBYTE	ec_Reserved1f
	LABEL	ExpansionControl_SIZEOF

ec_Z3_HighBase		equ	ec_Reserved11

; ec_Interrupt.
	BITDEF	ECI,INTENA,1
	BITDEF	ECI,RESET,3
	BITDEF	ECI,INT2PEND,4
	BITDEF	ECI,INT6PEND,5
	BITDEF	ECI,INT7PEND,6
	BITDEF	ECI,INTERRUPTING,7

E_SLOTSIZE		equ	$10000
E_EXPANSIONBASE		equ	$e80000
E_EXPANSIONSIZE		equ	$80000
E_MEMORYBASE		equ	$200000
E_MEMORYSIZE		equ	$800000
E_SLOTMASK		equ	$ffff
E_SLOTSHIFT		equ	16
E_EXPANSIONSLOTS	equ	8
E_MEMORYSLOTS		equ	128

ERT_TYPEMASK		equ	$c0
ERT_NEWBOARD		equ	$c0
ERT_MEMMASK		equ	7
ERT_TYPEBIT		equ	6
ERT_TYPESIZE		equ	2
ERT_MEMBIT		equ	0
ERT_MEMSIZE		equ	3
ERT_ZORROII		equ	ERT_NEWBOARD
ERT_ZORROIII		equ	$80

	BITDEF	ERT,CHAINEDCONFIG,3
	BITDEF	ERT,DIAGVALID,4
	BITDEF	ERT,MEMLIST,5

	BITDEF	ERF,MEMSPACE,7
	BITDEF	ERF,NOSHUTUP,6

; The code on a board that er_InitDiagVec points to.
	STRUCTURE DiagArea,0
	UBYTE	da_Config
	UBYTE	da_Flags
	UWORD	da_Size
	UWORD	da_DiagPoint
	UWORD	da_BootPoint
	UWORD	da_Name
	UWORD	da_Reserved01
	UWORD	da_Reserved02
	LABEL	DiagArea_SIZEOF

DAC_BUSWIDTH		equ	$c0
DAC_NIBBLEWIDE		equ	0
DAC_BYTEWIDE		equ	$40
DAC_WORDWIDE		equ	$80
DAC_BOOTTIME		equ	$30
DAC_NEVER		equ	0
DAC_CONFIGTIME		equ	$10
DAC_BINDTIME		equ	$20

	endc
