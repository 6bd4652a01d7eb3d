; intuition.library, for programs that only close the Workbench or put the display back. Nothing can open a screen or
; a window. Tools on boot disks expect to find the Workbench screen and its shell window, so both structures exist;
; the screen has colours but no bitplanes, and moving or dressing either does nothing. layers.library opens, but has
; no functions.

WORKBENCH_COLOURS equ	20

	STRUCTURE PrivateIntuitionBase,ib_SIZEOF
	APTR	int_GfxBase
	STRUCT	int_Screen,sc_SIZEOF
	STRUCT	int_RasInfo,ri_SIZEOF
	STRUCT	int_Window,wd_SIZEOF
	LABEL	int_SIZEOF

IntuitionResident:
	RESIDENT IntuitionName,NT_LIBRARY,RTF_COLDSTART,10,IntuitionInit
IntuitionName:
	INTNAME
LayersName:
	dc.b	"layers.library",0
	even

IntuitionInit:
	lea	GraphicsName(pc),a1
	bsr	OldOpenLibrary
	move.l	d0,a6
	lea	LayersTable(pc),a0
	bsr	BuildLibrary
	lea	IntuitionTable(pc),a0
	bsr	BuildLibrary
	move.l	a0,a5
	move.l	a6,int_GfxBase(a5)
	lea	int_Screen(a5),a2
	lea	int_Window(a5),a3
	lea	sc_ViewPort(a2),a4
	move.l	a2,ib_FirstScreen(a5)
	move.l	a2,ib_ActiveScreen(a5)
	move.l	a3,ib_ActiveWindow(a5)
	move.l	a3,sc_FirstWindow(a2)
	move.w	#WBENCHSCREEN,sc_Flags(a2)
	move.l	a2,wd_WScreen(a3)

	move.l	a4,a0
	bsr	InitVPort
	move.w	gb_NormalDisplayColumns(a6),d1
	move.w	gb_NormalDisplayRows(a6),d2
	movem.w	d1-d2,sc_Width(a2)
	movem.w	d1-d2,wd_Width(a3)
	movem.w	d1-d2,vp_DWidth(a4)
	move.w	#V_HIRES!V_SPRITES,vp_Modes(a4)
	lea	sc_BitMap(a2),a0
	moveq	#0,d0
	bsr	InitBitMap
	lea	int_RasInfo(a5),a1
	move.l	a0,ri_BitMap(a1)
	move.l	a1,vp_RasInfo(a4)
	lea	sc_RastPort(a2),a1
	move.l	a1,wd_RPort(a3)
	bsr	InitRastPort
	move.l	int_RasInfo+ri_BitMap(a5),sc_RastPort+rp_BitMap(a2)
	clr.b	sc_RastPort+rp_Mask(a2)

	moveq	#WORKBENCH_COLOURS,d0
	bsr	GetColorMap
	move.l	d0,vp_ColorMap(a4)
	move.l	a4,a0
	lea	.colours(pc),a1
	moveq	#WORKBENCH_COLOURS,d0
	bsr	LoadRGB4
	lea	ib_ViewLord(a5),a1
	bsr	InitView
	move.l	a4,v_ViewPort(a1)
	bra	MrgCop

.colours
	dc.w	$05a,$fff,$002,$f80
	dcb.w	13,0
	dc.w	$d22,$000,$fca		; the pointer's

LayersTable:
	LIBRARY	LayersName,NT_LIBRARY,LIB_SIZE,_LVOInstallLayerHook
	ENDTABLE

IntuitionTable:
	LIBRARY	IntuitionName,NT_LIBRARY,int_SIZEOF,_LVOHelpControl
	FUNCTION CloseWorkBench,ReturnTrue
	FUNCTION OpenWorkBench
	FUNCTION WBenchToBack,ReturnTrue
	FUNCTION WBenchToFront,ReturnTrue
	FUNCTION RemakeDisplay,RethinkDisplay
	FUNCTION RethinkDisplay
	FUNCTION ViewAddress
	FUNCTION DisplayBeep,Return
	FUNCTION MoveScreen,Return
	FUNCTION ScreenToBack,Return
	FUNCTION ScreenToFront,Return
	FUNCTION ShowTitle,Return
	FUNCTION MoveWindow,Return
	FUNCTION SizeWindow,Return
	FUNCTION WindowToBack,Return
	FUNCTION WindowToFront,Return
	FUNCTION ActivateWindow,Return
	FUNCTION SetWindowTitles,Return
	FUNCTION RefreshWindowFrame,Return
	FUNCTION SetPointer,Return
	FUNCTION ClearPointer,Return
	FUNCTION MakeScreen,ReturnZero
	FUNCTION ViewPortAddress
	FUNCTION CurrentTime
	FUNCTION LockIBase,ReturnZero
	FUNCTION UnlockIBase,Return
	FUNCTION AllocRemember
	FUNCTION FreeRemember
	ENDTABLE

OpenWorkBench:
	move.w	#DMAF_SETCLR!DMAF_SPRITE,CUSTOM+dmacon
	bsr.s	ShowWorkbench
	bra	ReturnTrue

ShowWorkbench:
	lea	ib_ViewLord(a6),a1
	LINKLIB	_LVOLoadView,int_GfxBase(a6)
	rts

RethinkDisplay:
	bsr.s	ShowWorkbench
	LINKLIB	_LVOWaitTOF,int_GfxBase(a6)
	bra	ReturnZero

ViewAddress:
	moveq	#ib_ViewLord,d0
	add.l	a6,d0
	rts

ViewPortAddress:
	moveq	#sc_ViewPort,d0
	add.l	wd_WScreen(a0),d0
	rts

; In: a0 and a1 = where to store the seconds and the microseconds.
CurrentTime:
	PUSH	a0-a1/a6
	move.l	4.w,a6
	lea	DeviceList(a6),a0
	lea	TimerName(pc),a1
	bsr	FindShared
	move.l	d0,a6
	subq.l	#TV_SIZE,sp
	move.l	sp,a0
	bsr	GetSysTime
	POP	d0-d1/a0-a1/a6
	move.l	d0,(a0)
	move.l	d1,(a1)
	rts

; In: a0 = the address of a list's key, d0 = size, d1 = requirements.
AllocRemember:
	PUSH	d2-d3/a2-a3/a6
	move.l	4.w,a6
	move.l	a0,a2
	move.l	d0,d2
	move.l	d1,d3
	moveq	#rm_SIZEOF,d0
	moveq	#MEMF_PUBLIC,d1
	bsr	AllocMem
	beq.s	.done
	move.l	d0,a3
	move.l	(a2),rm_NextRemember(a3)
	move.l	a3,(a2)
	move.l	d2,rm_RememberSize(a3)
	move.l	d2,d0
	move.l	d3,d1
	bsr	AllocMem
	move.l	d0,rm_Memory(a3)
.done	POP	d2-d3/a2-a3/a6
	rts

; In: a0 = the address of a list's key, d0 = whether to free the memory as well as the list.
FreeRemember:
	PUSH	d2/a2-a3/a6
	move.l	4.w,a6
	move.l	a0,a2
	move.w	d0,d2
.next	move.l	(a2),d0
	beq.s	.done
	move.l	d0,a3
	move.l	rm_NextRemember(a3),(a2)
	tst.w	d2
	beq.s	.node
	movem.l	rm_RememberSize(a3),d0/a1
	bsr	FreeMem
.node	move.l	a3,a1
	moveq	#rm_SIZEOF,d0
	bsr	FreeMem
	bra.s	.next
.done	POP	d2/a2-a3/a6
	rts
