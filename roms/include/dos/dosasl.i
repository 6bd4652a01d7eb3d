; The state of MatchFirst and MatchNext.

	ifnd	DOS_DOSASL_I
DOS_DOSASL_I	set	1

	include	"dos/dos.i"

	STRUCTURE AnchorPath,0
	LABEL	ap_First
	APTR	ap_Base
	LABEL	ap_Current
	APTR	ap_Last
	LONG	ap_BreakBits
	LONG	ap_FoundBreak
	BYTE	ap_Flags
	BYTE	ap_Reserved
	WORD	ap_Strlen
	STRUCT	ap_Info,fib_SIZEOF
	LABEL	ap_Buf
	LABEL	ap_SIZEOF

	BITDEF	AP,DOWILD,0
	BITDEF	AP,ITSWILD,1
	BITDEF	AP,DODIR,2
	BITDEF	AP,DIDDIR,3

	STRUCTURE AChain,0
	APTR	an_Child
	APTR	an_Parent
	BPTR	an_Lock
	STRUCT	an_Info,fib_SIZEOF
	BYTE	an_Flags
	LABEL	an_String
	LABEL	an_SIZEOF

	endc
