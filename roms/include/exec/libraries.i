; The node at the base of every library, and its jump table.

	ifnd	EXEC_LIBRARIES_I
EXEC_LIBRARIES_I	set	1

	include	"exec/nodes.i"

LIB_VECTSIZE		equ	6
LIB_RESERVED		equ	4
LIB_BASE		equ	-6
LIB_USERDEF		equ	-30
LIB_NONSTD		equ	-30
LIB_OPEN		equ	-6
LIB_CLOSE		equ	-12
LIB_EXPUNGE		equ	-18
LIB_EXTFUNC		equ	-24

	STRUCTURE LIB,LN_SIZE
	UBYTE	LIB_FLAGS
	UBYTE	LIB_pad
	UWORD	LIB_NEGSIZE
	UWORD	LIB_POSSIZE
	UWORD	LIB_VERSION
	UWORD	LIB_REVISION
	APTR	LIB_IDSTRING
	ULONG	LIB_SUM
	UWORD	LIB_OPENCNT
	LABEL	LIB_SIZE

	BITDEF	LIB,SUMMING,0
	BITDEF	LIB,CHANGED,1
	BITDEF	LIB,SUMUSED,2
	BITDEF	LIB,DELEXP,3

LIBINIT	macro		; [first offset]
	ifc	'\1',''
COUNT_LIB	set	LIB_USERDEF
	endc
	ifnc	'\1',''
COUNT_LIB	set	\1
	endc
	endm

LIBDEF	macro		; name
\1	equ	COUNT_LIB
COUNT_LIB	set	COUNT_LIB-LIB_VECTSIZE
	endm

CALLLIB	macro		; offset
	jsr	\1(a6)
	endm

LINKLIB	macro		; offset,base
	move.l	a6,-(sp)
	move.l	\2,a6
	jsr	\1(a6)
	move.l	(sp)+,a6
	endm

	endc
