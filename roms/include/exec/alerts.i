; Alert numbers. A general one is AT_ + AG_ + AO_ + the AN_ of the part that raises it.

	ifnd	EXEC_ALERTS_I
EXEC_ALERTS_I	set	1

	include	"exec/types.i"

AT_DeadEnd		equ	$80000000
AT_Recovery		equ	0

; What went wrong.
AG_NoMemory		equ	$10000
AG_MakeLib		equ	$20000
AG_OpenLib		equ	$30000
AG_OpenDev		equ	$40000
AG_OpenRes		equ	$50000
AG_IOError		equ	$60000
AG_NoSignal		equ	$70000
AG_BadParm		equ	$80000
AG_CloseLib		equ	$90000
AG_CloseDev		equ	$a0000
AG_ProcCreate		equ	$b0000

; With what.
AO_ExecLib		equ	$8001
AO_GraphicsLib		equ	$8002
AO_LayersLib		equ	$8003
AO_Intuition		equ	$8004
AO_MathLib		equ	$8005
AO_CListLib		equ	$8006
AO_DOSLib		equ	$8007
AO_RAMLib		equ	$8008
AO_IconLib		equ	$8009
AO_ExpansionLib		equ	$800a
AO_DiskfontLib		equ	$800b
AO_UtilityLib		equ	$800c
AO_AudioDev		equ	$8010
AO_ConsoleDev		equ	$8011
AO_GamePortDev		equ	$8012
AO_KeyboardDev		equ	$8013
AO_TrackDiskDev		equ	$8014
AO_TimerDev		equ	$8015
AO_CIARsrc		equ	$8020
AO_DiskRsrc		equ	$8021
AO_MiscRsrc		equ	$8022
AO_BootStrap		equ	$8030
AO_Workbench		equ	$8031
AO_DiskCopy		equ	$8032
AO_GadTools		equ	$8033
AO_Unknown		equ	$8035

; Who raises it, each with the numbers of its own.
AN_ExecLib		equ	$01000000
AN_ExcptVect		equ	$81000001
AN_BaseChkSum		equ	$81000002
AN_LibChkSum		equ	$81000003
AN_LibMem		equ	$81000004
AN_MemCorrupt		equ	$81000005
AN_IntrMem		equ	$81000006
AN_InitAPtr		equ	$81000007
AN_SemCorrupt		equ	$81000008
AN_FreeTwice		equ	$81000009
AN_BogusExcpt		equ	$8100000a
AN_GraphicsLib		equ	$02000000
AN_GfxNoMem		equ	$82010000
AN_LongFrame		equ	$82010006
AN_ShortFrame		equ	$82010007
AN_TextTmpRas		equ	$02010009
AN_BltBitMap		equ	$8201000a
AN_RegionMemory		equ	$8201000b
AN_MakeVPort		equ	$82010030
AN_GfxNoLCM		equ	$82011234
AN_LayersLib		equ	$03000000
AN_LayersNoMem		equ	$83010000
AN_Intuition		equ	$04000000
AN_GadgetType		equ	$84000001
AN_BadGadget		equ	$04000001
AN_ItemBoxTop		equ	$84000006
AN_SysScrnType		equ	$84000009
AN_BadState		equ	$8400000c
AN_BadMessage		equ	$8400000d
AN_WeirdEcho		equ	$8400000e
AN_NoConsole		equ	$8400000f
AN_CreatePort		equ	$84010002
AN_ItemAlloc		equ	$04010003
AN_SubAlloc		equ	$04010004
AN_PlaneAlloc		equ	$84010005
AN_OpenScreen		equ	$84010007
AN_OpenScrnRast		equ	$84010008
AN_AddSWGadget		equ	$8401000a
AN_OpenWindow		equ	$8401000b
AN_MathLib		equ	$05000000
AN_CListLib		equ	$06000000
AN_DOSLib		equ	$07000000
AN_EndTask		equ	$07000002
AN_QPktFail		equ	$07000003
AN_AsyncPkt		equ	$07000004
AN_FreeVec		equ	$07000005
AN_DiskBlkSeq		equ	$07000006
AN_BitMap		equ	$07000007
AN_KeyFree		equ	$07000008
AN_BadChkSum		equ	$07000009
AN_DiskError		equ	$0700000a
AN_KeyRange		equ	$0700000b
AN_BadOverlay		equ	$0700000c
AN_StartMem		equ	$07010001
AN_RAMLib		equ	$08000000
AN_BadSegList		equ	$08000001
AN_IconLib		equ	$09000000
AN_ExpansionLib		equ	$0a000000
AN_BadExpansionFree	equ	$0a000001
AN_AudioDev		equ	$10000000
AN_ConsoleDev		equ	$11000000
AN_GamePortDev		equ	$12000000
AN_KeyboardDev		equ	$13000000
AN_TrackDiskDev		equ	$14000000
AN_TDCalibSeek		equ	$14000001
AN_TDDelay		equ	$14000002
AN_TimerDev		equ	$15000000
AN_TMBadReq		equ	$15000001
AN_TMBadSupply		equ	$15000002
AN_CIARsrc		equ	$20000000
AN_DiskRsrc		equ	$21000000
AN_DRHasDisk		equ	$21000001
AN_DRIntNoAct		equ	$21000002
AN_MiscRsrc		equ	$22000000
AN_BootStrap		equ	$30000000
AN_BootError		equ	$30000001
AN_Workbench		equ	$31000000
AN_DiskCopy		equ	$32000000

; Added in release 2.0.
AN_IOUsedTwice		equ	$0100000b
AN_MemoryInsane		equ	$0100000c
AN_IOAfterClose		equ	$0100000d
AN_StackProbe		equ	$0100000e
AN_BadFreeAddr		equ	$0100000f
AN_DiskfontLib		equ	$0b000000
AN_GadTools		equ	$33000000
AN_UtilityLib		equ	$34000000
AN_Unknown		equ	$35000000

	BITDEF	S,ALERTWACK,1

ALERT	macro		; number
	movem.l	d7/a5/a6,-(sp)
	move.l	#\1,d7
	move.l	4.w,a6
	jsr	-108(a6)
	movem.l	(sp)+,d7/a5/a6
	endm

	endc
