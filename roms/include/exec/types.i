; Macros that lay out structures, number constants and name bits.

	ifnd	EXEC_TYPES_I
EXEC_TYPES_I	set	1

INCLUDE_VERSION		equ	37
LIBRARY_MINIMUM		equ	33
LIBRARY_VERSION		equ	34

EXTERN_LIB	macro		; function
	xref	_LVO\1
	endm

STRUCTURE	macro		; name,first offset
\1	equ	0
SOFFSET	set	\2
	endm

STRUCT	macro		; name,size
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+(\2)
	endm

LABEL	macro		; name
\1	equ	SOFFSET
	endm

; These do not call STRUCT, because a nested macro would slow every include down.
BYTE	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+1
	endm

UBYTE	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+1
	endm

WORD	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+2
	endm

UWORD	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+2
	endm

SHORT	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+2
	endm

USHORT	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+2
	endm

BOOL	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+2
	endm

RPTR	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+2
	endm

LONG	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+4
	endm

ULONG	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+4
	endm

FLOAT	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+4
	endm

APTR	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+4
	endm

CPTR	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+4
	endm

FPTR	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+4
	endm

BPTR	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+4
	endm

BSTR	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+4
	endm

DOUBLE	macro
\1	equ	SOFFSET
SOFFSET	set	SOFFSET+8
	endm

ALIGNWORD	macro
SOFFSET	set	(SOFFSET+1)&$fffffffe
	endm

ALIGNLONG	macro
SOFFSET	set	(SOFFSET+3)&$fffffffc
	endm

ENUM	macro		; [first value]
	ifc	'\1',''
EOFFSET	set	0
	endc
	ifnc	'\1',''
EOFFSET	set	\1
	endc
	endm

EITEM	macro		; name
\1	equ	EOFFSET
EOFFSET	set	EOFFSET+1
	endm

BITDEF	macro		; prefix,name,bit number
\1B_\2	equ	\3
\1F_\2	equ	1<<\3
	endm

BITDEF0	macro		; prefix,name,B_ or F_,value
\1\3\2	equ	\4
	endm

	endc
