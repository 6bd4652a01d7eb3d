; Icons, as a .info file and icon.library hold them.

	ifnd	WORKBENCH_WORKBENCH_I
WORKBENCH_WORKBENCH_I	set	1

	include	"exec/lists.i"
	include	"exec/tasks.i"
	include	"intuition/intuition.i"

	STRUCTURE DiskObject,0
	UWORD	do_Magic
	UWORD	do_Version
	STRUCT	do_Gadget,gg_SIZEOF
	UBYTE	do_Type
	UBYTE	do_PAD_BYTE
	APTR	do_DefaultTool
	APTR	do_ToolTypes
	LONG	do_CurrentX
	LONG	do_CurrentY
	APTR	do_DrawerData
	APTR	do_ToolWindow
	LONG	do_StackSize
	LABEL	do_SIZEOF

WB_DISKMAGIC		equ	$e310
WB_DISKVERSION		equ	1
GADGBACKFILL		equ	1
NO_ICON_POSITION	equ	$80000000
WB_DISKREVISION		equ	1
WB_DISKREVISIONMASK	equ	$ff

; do_Type.
WBDISK			equ	1
WBDRAWER		equ	2
WBTOOL			equ	3
WBPROJECT		equ	4
WBGARBAGE		equ	5
WBDEVICE		equ	6
WBKICK			equ	7
WBAPPICON		equ	8

	STRUCTURE DrawerData,0
	STRUCT	dd_NewWindow,nw_SIZE
	LONG	dd_CurrentX
	LONG	dd_CurrentY
	LABEL	OldDrawerData_SIZEOF
	ULONG	dd_Flags		; in a file of WB_DISKREVISION, these two come last of all
	UWORD	dd_ViewModes
	LABEL	DrawerData_SIZEOF

OLDDRAWERDATAFILESIZE	equ	OldDrawerData_SIZEOF
DRAWERDATAFILESIZE	equ	OldDrawerData_SIZEOF
dd_SIZEOF		equ	OldDrawerData_SIZEOF

	STRUCTURE FreeList,0
	WORD	fl_NumFree
	STRUCT	fl_MemList,LH_SIZE
	LABEL	FreeList_SIZEOF

; The kinds of message that the Workbench gets and sends.
MTYPE_PSTD		equ	1
MTYPE_TOOLEXIT		equ	2
MTYPE_DISKCHANGE	equ	3
MTYPE_TIMER		equ	4
MTYPE_CLOSEDOWN		equ	5
MTYPE_IOPROC		equ	6
MTYPE_APPWINDOW		equ	7
MTYPE_APPICON		equ	8
MTYPE_APPMENUITEM	equ	9
MTYPE_COPYEXIT		equ	10
MTYPE_ICONPUT		equ	11

	endc
