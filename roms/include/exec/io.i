; I/O requests and the commands that all devices share.

	ifnd	EXEC_IO_I
EXEC_IO_I	set	1

	include	"exec/ports.i"
	include	"exec/libraries.i"

	STRUCTURE IO,MN_SIZE
	APTR	IO_DEVICE
	APTR	IO_UNIT
	UWORD	IO_COMMAND
	UBYTE	IO_FLAGS
	BYTE	IO_ERROR
	LABEL	IO_SIZE
	ULONG	IO_ACTUAL
	ULONG	IO_LENGTH
	APTR	IO_DATA
	ULONG	IO_OFFSET
	LABEL	IOSTD_SIZE

	BITDEF	IO,QUICK,0

DEV_BEGINIO		equ	-30
DEV_ABORTIO		equ	-36

CMD_INVALID		equ	0
CMD_RESET		equ	1
CMD_READ		equ	2
CMD_WRITE		equ	3
CMD_UPDATE		equ	4
CMD_CLEAR		equ	5
CMD_STOP		equ	6
CMD_START		equ	7
CMD_FLUSH		equ	8
CMD_NONSTD		equ	9

BEGINIO	macro		; the request is in a1
	LINKLIB	DEV_BEGINIO,IO_DEVICE(a1)
	endm

ABORTIO	macro		; the request is in a1
	LINKLIB	DEV_ABORTIO,IO_DEVICE(a1)
	endm

DEVINIT	macro		; [first command]
	ifc	'\1',''
CMD_COUNT	set	CMD_NONSTD
	endc
	ifnc	'\1',''
CMD_COUNT	set	\1
	endc
	endm

DEVCMD	macro		; name
\1	equ	CMD_COUNT
CMD_COUNT	set	CMD_COUNT+1
	endm

	endc
