; Processes, file handles, packets, locks and the base of dos.library.

	ifnd	DOS_DOSEXTENS_I
DOS_DOSEXTENS_I	set	1

	include	"exec/tasks.i"
	include	"exec/ports.i"
	include	"exec/libraries.i"
	include	"dos/dos.i"

	STRUCTURE Process,0
	STRUCT	pr_Task,TC_SIZE
	STRUCT	pr_MsgPort,MP_SIZE
	WORD	pr_Pad
	BPTR	pr_SegList
	LONG	pr_StackSize
	APTR	pr_GlobVec
	LONG	pr_TaskNum
	BPTR	pr_StackBase
	LONG	pr_Result2
	BPTR	pr_CurrentDir
	BPTR	pr_CIS
	BPTR	pr_COS
	APTR	pr_ConsoleTask
	APTR	pr_FileSystemTask
	BPTR	pr_CLI
	APTR	pr_ReturnAddr
	APTR	pr_PktWait
	APTR	pr_WindowPtr
	BPTR	pr_HomeDir
	LONG	pr_Flags
	APTR	pr_ExitCode
	LONG	pr_ExitData
	APTR	pr_Arguments
	STRUCT	pr_LocalVars,MLH_SIZE
	APTR	pr_ShellPrivate
	BPTR	pr_CES
	LABEL	pr_SIZEOF

	STRUCTURE FileHandle,0
	APTR	fh_Link
	APTR	fh_Interactive
	APTR	fh_Type
	LONG	fh_Buf
	LONG	fh_Pos
	LONG	fh_End
	LABEL	fh_Func1
	LONG	fh_Funcs
	LONG	fh_Func2
	LONG	fh_Func3
	LABEL	fh_Arg1
	LONG	fh_Args
	LONG	fh_Arg2
	LABEL	fh_SIZEOF

	STRUCTURE DosPacket,0
	APTR	dp_Link
	APTR	dp_Port
	LABEL	dp_Action
	LONG	dp_Type
	LABEL	dp_Status
	LONG	dp_Res1
	LABEL	dp_Status2
	LONG	dp_Res2
	LABEL	dp_BufAddr
	LONG	dp_Arg1
	LONG	dp_Arg2
	LONG	dp_Arg3
	LONG	dp_Arg4
	LONG	dp_Arg5
	LONG	dp_Arg6
	LONG	dp_Arg7
	LABEL	dp_SIZEOF

	STRUCTURE StandardPacket,0
	STRUCT	sp_Msg,MN_SIZE
	STRUCT	sp_Pkt,dp_SIZEOF
	LABEL	sp_SIZEOF

ACTION_NIL		equ	0
ACTION_DIE		equ	5
ACTION_CURRENT_VOLUME	equ	7
ACTION_LOCATE_OBJECT	equ	8
ACTION_RENAME_DISK	equ	9
ACTION_WRITE		equ	87
ACTION_READ		equ	82
ACTION_FREE_LOCK	equ	15
ACTION_DELETE_OBJECT	equ	16
ACTION_RENAME_OBJECT	equ	17
ACTION_MORE_CACHE	equ	18
ACTION_COPY_DIR		equ	19
ACTION_WAIT_CHAR	equ	20
ACTION_SET_PROTECT	equ	21
ACTION_CREATE_DIR	equ	22
ACTION_EXAMINE_OBJECT	equ	23
ACTION_EXAMINE_NEXT	equ	24
ACTION_DISK_INFO	equ	25
ACTION_INFO		equ	26
ACTION_FLUSH		equ	27
ACTION_SET_COMMENT	equ	28
ACTION_PARENT		equ	29
ACTION_INHIBIT		equ	31
ACTION_SET_DATE		equ	34
ACTION_SCREEN_MODE	equ	994
ACTION_FINDUPDATE	equ	1004
ACTION_FINDINPUT	equ	1005
ACTION_FINDOUTPUT	equ	1006
ACTION_END		equ	1007
ACTION_SEEK		equ	1008

	STRUCTURE DosLibrary,0
	STRUCT	dl_lib,LIB_SIZE
	APTR	dl_Root
	APTR	dl_GV
	LONG	dl_A2
	LONG	dl_A5
	LONG	dl_A6
	APTR	dl_Errors
	APTR	dl_TimeReq
	APTR	dl_UtilityBase
	APTR	dl_IntuitionBase
	LABEL	dl_SIZEOF

	STRUCTURE RootNode,0
	BPTR	rn_TaskArray
	BPTR	rn_ConsoleSegment
	STRUCT	rn_Time,ds_SIZEOF
	LONG	rn_RestartSeg
	BPTR	rn_Info
	BPTR	rn_FileHandlerSegment
	STRUCT	rn_CliList,MLH_SIZE
	APTR	rn_BootProc
	BPTR	rn_ShellSegment
	LONG	rn_Flags
	LABEL	rn_SIZEOF

	STRUCTURE DosInfo,0
	BPTR	di_McName
	BPTR	di_DevInfo
	BPTR	di_Devices
	BPTR	di_Handlers
	APTR	di_NetHand
	LABEL	di_SIZEOF

	STRUCTURE CommandLineInterface,0
	LONG	cli_Result2
	BPTR	cli_SetName
	BPTR	cli_CommandDir
	LONG	cli_ReturnCode
	BPTR	cli_CommandName
	LONG	cli_FailLevel
	BPTR	cli_Prompt
	BPTR	cli_StandardInput
	BPTR	cli_CurrentInput
	BPTR	cli_CommandFile
	LONG	cli_Interactive
	LONG	cli_Background
	BPTR	cli_CurrentOutput
	LONG	cli_DefaultStack
	BPTR	cli_StandardOutput
	BPTR	cli_Module
	LABEL	cli_SIZEOF

	STRUCTURE DevList,0
	BPTR	dl_Next
	LONG	dl_Type
	APTR	dl_Task
	BPTR	dl_Lock
	STRUCT	dl_VolumeDate,ds_SIZEOF
	BPTR	dl_LockList
	LONG	dl_DiskType
	LONG	dl_unused
	BPTR	dl_Name
	LABEL	DevList_SIZEOF

	STRUCTURE DevInfo,0
	BPTR	dvi_Next
	LONG	dvi_Type
	APTR	dvi_Task
	BPTR	dvi_Lock
	BSTR	dvi_Handler
	LONG	dvi_Stacksize
	LONG	dvi_Priority
	LONG	dvi_Startup
	BPTR	dvi_SegList
	BPTR	dvi_GlobVec
	BSTR	dvi_Name
	LABEL	dvi_SIZEOF

	STRUCTURE DosList,0
	BPTR	dol_Next
	LONG	dol_Type
	APTR	dol_Task
	BPTR	dol_Lock
	STRUCT	dol_VolumeDate,0
	BSTR	dol_Handler
	LONG	dol_StackSize
	LONG	dol_Priority
	STRUCT	dol_LockList,0
	ULONG	dol_Startup
	STRUCT	dol_DiskType,0
	BPTR	dol_SegList
	BPTR	dol_GlobVec
	BSTR	dol_Name
	LABEL	DosList_SIZEOF

DLT_DEVICE		equ	0
DLT_DIRECTORY		equ	1
DLT_VOLUME		equ	2

	STRUCTURE FileLock,0
	BPTR	fl_Link
	LONG	fl_Key
	LONG	fl_Access
	APTR	fl_Task
	BPTR	fl_Volume
	LABEL	fl_SIZEOF

ST_ROOT			equ	1
ST_USERDIR		equ	2
ST_FILE			equ	-3

; Packets that only DOS and its handlers send.
ACTION_GET_BLOCK	equ	2
ACTION_SET_MAP		equ	4
ACTION_EVENT		equ	6
ACTION_TIMER		equ	30
ACTION_DISK_TYPE	equ	32
ACTION_DISK_CHANGE	equ	33
ACTION_READ_RETURN	equ	1001
ACTION_WRITE_RETURN	equ	1002
ACTION_TRUNCATE		equ	1022
ACTION_WRITE_PROTECT	equ	1023

	endc
