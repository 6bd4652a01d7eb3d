; The common alert numbers.

	ifnd	EXEC_ALERTS_I
EXEC_ALERTS_I	set	1

AT_DeadEnd		equ	$80000000
AT_Recovery		equ	0

AG_NoMemory		equ	$10000
AG_MakeLib		equ	$20000
AG_OpenLib		equ	$30000
AG_OpenDev		equ	$40000
AG_OpenRes		equ	$50000
AG_IOError		equ	$60000
AG_NoSignal		equ	$70000
AG_BadParm		equ	$80000

AO_ExecLib		equ	$8001
AO_GraphicsLib		equ	$8002
AO_LayersLib		equ	$8003
AO_Intuition		equ	$8004
AO_MathLib		equ	$8005
AO_DOSLib		equ	$8007
AO_AudioDev		equ	$8010
AO_ConsoleDev		equ	$8011
AO_GamePortDev		equ	$8012
AO_KeyboardDev		equ	$8013
AO_TrackDiskDev		equ	$8014
AO_TimerDev		equ	$8015

AN_ExecLib		equ	$01000000
AN_MemCorrupt		equ	$81000005
AN_IntrMem		equ	$81000006
AN_SemCorrupt		equ	$01000008
AN_FreeTwice		equ	$01000009
AN_BadFreeAddr		equ	$0100000f
AN_GraphicsLib		equ	$02000000
AN_DOSLib		equ	$07000000
AN_BootStrap		equ	$30000000
AN_BootError		equ	$30000001
AN_Unknown		equ	$35000000

ALERT	macro		; number
	movem.l	d7/a5/a6,-(sp)
	move.l	#\1,d7
	move.l	4.w,a6
	jsr	-108(a6)
	movem.l	(sp)+,d7/a5/a6
	endm

	endc
