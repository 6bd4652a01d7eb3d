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

BYTE	macro
	STRUCT	\1,1
	endm

UBYTE	macro
	STRUCT	\1,1
	endm

WORD	macro
	STRUCT	\1,2
	endm

UWORD	macro
	STRUCT	\1,2
	endm

SHORT	macro
	STRUCT	\1,2
	endm

USHORT	macro
	STRUCT	\1,2
	endm

BOOL	macro
	STRUCT	\1,2
	endm

RPTR	macro
	STRUCT	\1,2
	endm

LONG	macro
	STRUCT	\1,4
	endm

ULONG	macro
	STRUCT	\1,4
	endm

FLOAT	macro
	STRUCT	\1,4
	endm

APTR	macro
	STRUCT	\1,4
	endm

CPTR	macro
	STRUCT	\1,4
	endm

FPTR	macro
	STRUCT	\1,4
	endm

BPTR	macro
	STRUCT	\1,4
	endm

BSTR	macro
	STRUCT	\1,4
	endm

DOUBLE	macro
	STRUCT	\1,8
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
