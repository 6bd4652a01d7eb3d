; Interrupt servers, vectors and software interrupt queues.

	ifnd	EXEC_INTERRUPTS_I
EXEC_INTERRUPTS_I	set	1

	include	"exec/lists.i"

	STRUCTURE IS,LN_SIZE
	APTR	IS_DATA
	APTR	IS_CODE
	LABEL	IS_SIZE

	STRUCTURE IV,0
	APTR	IV_DATA
	APTR	IV_CODE
	APTR	IV_NODE
	LABEL	IV_SIZE

	STRUCTURE SH,LH_SIZE
	UWORD	SH_PAD
	LABEL	SH_SIZE

; Bits of ExecBase's SysFlags: reschedule wanted, time slice used up, software interrupt queued.
	BITDEF	S,SINT,13
	BITDEF	S,TQE,14
	BITDEF	S,SAR,15

SIH_PRIMASK		equ	$f0
SIH_QUEUES		equ	5

	BITDEF	INT,NMI,15

	endc
