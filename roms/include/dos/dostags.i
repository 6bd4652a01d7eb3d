; The tags of SystemTagList and CreateNewProc.

	ifnd	DOS_DOSTAGS_I
DOS_DOSTAGS_I	set	1

	include	"utility/tagitem.i"

SYS_Dummy		equ	TAG_USER+32
SYS_Input		equ	SYS_Dummy+1
SYS_Output		equ	SYS_Dummy+2
SYS_Asynch		equ	SYS_Dummy+3
SYS_UserShell		equ	SYS_Dummy+4
SYS_CustomShell		equ	SYS_Dummy+5

NP_Dummy		equ	TAG_USER+1000
NP_Seglist		equ	NP_Dummy+1
NP_FreeSeglist		equ	NP_Dummy+2
NP_Entry		equ	NP_Dummy+3
NP_Input		equ	NP_Dummy+4
NP_Output		equ	NP_Dummy+5
NP_CloseInput		equ	NP_Dummy+6
NP_CloseOutput		equ	NP_Dummy+7
NP_Error		equ	NP_Dummy+8
NP_CloseError		equ	NP_Dummy+9
NP_CurrentDir		equ	NP_Dummy+10
NP_StackSize		equ	NP_Dummy+11
NP_Name			equ	NP_Dummy+12
NP_Priority		equ	NP_Dummy+13
NP_ConsoleTask		equ	NP_Dummy+14
NP_WindowPtr		equ	NP_Dummy+15
NP_HomeDir		equ	NP_Dummy+16
NP_CopyVars		equ	NP_Dummy+17
NP_Cli			equ	NP_Dummy+18

	endc
