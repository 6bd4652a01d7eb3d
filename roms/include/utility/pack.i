; The tables of PackStructureTags: a base tag, then a long for each field, then zero. -1 comes before a new base tag.
; A field's long is its PKCTRL_ values + (its tag - the base tag) << 16 + the number of its bit << 13 + its offset.

	ifnd	UTILITY_PACK_I
UTILITY_PACK_I	set	1

	include	"utility/tagitem.i"

	BITDEF	PST,EXISTS,26
	BITDEF	PST,PACK,29		; these two are set to leave a field out
	BITDEF	PST,UNPACK,30
	BITDEF	PST,SIGNED,31

PKCTRL_PACKUNPACK	equ	0
PKCTRL_PACKONLY		equ	PSTF_UNPACK
PKCTRL_UNPACKONLY	equ	PSTF_PACK
PKCTRL_UBYTE		equ	0
PKCTRL_UWORD		equ	$08000000
PKCTRL_ULONG		equ	$10000000
PKCTRL_BIT		equ	$18000000
PKCTRL_BYTE		equ	PSTF_SIGNED!PKCTRL_UBYTE
PKCTRL_WORD		equ	PSTF_SIGNED!PKCTRL_UWORD
PKCTRL_LONG		equ	PSTF_SIGNED!PKCTRL_ULONG
PKCTRL_FLIPBIT		equ	PSTF_SIGNED!PKCTRL_BIT

	endc
