; Reading a directory many entries at a time, with ExAll.

	ifnd	DOS_EXALL_I
DOS_EXALL_I	set	1

	include	"exec/types.i"
	include	"utility/hooks.i"

; How much of each ExAllData is wanted.
ED_NAME		equ	1
ED_TYPE		equ	2
ED_SIZE		equ	3
ED_PROTECTION	equ	4
ED_DATE		equ	5
ED_COMMENT	equ	6
ED_OWNER	equ	7

	STRUCTURE ExAllData,0
	APTR	ed_Next
	APTR	ed_Name
	LONG	ed_Type
	ULONG	ed_Size
	ULONG	ed_Prot
	ULONG	ed_Days
	ULONG	ed_Mins
	ULONG	ed_Ticks
	APTR	ed_Comment
	UWORD	ed_OwnerUID
	UWORD	ed_OwnerGID
	LABEL	ed_Strings

	STRUCTURE ExAllControl,0
	ULONG	eac_Entries
	ULONG	eac_LastKey
	APTR	eac_MatchString
	APTR	eac_MatchFunc
	LABEL	ExAllControl_SIZEOF

	endc
