; intuition.library: its base, its lock and its table. It looks and measures like release 1.3's.
;
; One semaphore guards everything. Each function takes it, and so does the input handler for each event, so functions
; act at once where Kickstart's leave the work to the next event.

IntuitionResident:
	RESIDENT IntuitionName,NT_LIBRARY,RTF_COLDSTART,10,IntuitionInit
IntuitionName:
	INTNAME
	even

IntuitionInit:
	lea	IntuitionTable(pc),a0
	jsr	BuildLibrary
	move.l	a0,a5
	lea	int_GfxBase(a5),a2
	lea	.libraries(pc),a3
.open	move.l	(a3)+,a1
	jsr	OldOpenLibrary
	move.l	d0,(a2)+
	tst.l	(a3)
	bne.s	.open
	lea	int_Lock(a5),a0
	jsr	InitSemaphore
	move.l	a5,a6
	lea	int_PublicScreens(a6),a0
	jsr	InitList
	lea	int_Prefs(a6),a0
	move.l	#pf_SIZEOF,d0
	bsr	GetDefPrefs
	lea	ib_ViewLord(a6),a1
	GRAF	InitView
	lea	int_RastPort(a6),a1
	GRAF	InitRastPort
	move.l	#AwaitInput,int_State(a6)
	bsr	InitWorkbench
	bra	ArrangeScreens

.libraries
	dc.l	GraphicsName,LayersName,KeymapName,0

IntuitionTable:
	LIBRARY	IntuitionName,NT_LIBRARY,int_SIZEOF,_LVOHelpControl
	VECTOR	LIB_OPEN,IntuitionOpen
	FUNCTION OpenIntuition,Return
	FUNCTION Intuition,HandleEvent
	FUNCTION AlohaWorkbench,Return
	FUNCTION LockIBase
	FUNCTION UnlockIBase
	FUNCTION AllocRemember
	FUNCTION FreeRemember
	FUNCTION CurrentTime
	FUNCTION DoubleClick
	FUNCTION GetPrefs
	FUNCTION GetDefPrefs
	FUNCTION SetPrefs

	FUNCTION ViewAddress
	FUNCTION ViewPortAddress
	FUNCTION MakeScreen
	FUNCTION RemakeDisplay,RethinkDisplay
	FUNCTION RethinkDisplay
	FUNCTION MoveScreen
	FUNCTION ScreenToBack
	FUNCTION ScreenToFront
	FUNCTION DisplayBeep
	FUNCTION QueryOverscan
	FUNCTION OpenScreen
	FUNCTION OpenScreenTagList
	FUNCTION CloseScreen
	FUNCTION ShowTitle
	FUNCTION GetScreenData
	FUNCTION GetScreenDrawInfo
	FUNCTION FreeScreenDrawInfo,Return
	FUNCTION OpenWorkBench
	FUNCTION CloseWorkBench
	FUNCTION WBenchToBack
	FUNCTION WBenchToFront
	FUNCTION LockPubScreen
	FUNCTION UnlockPubScreen
	FUNCTION LockPubScreenList
	FUNCTION UnlockPubScreenList,UnlockIBase
	FUNCTION NextPubScreen
	FUNCTION GetDefaultPubScreen
	FUNCTION SetDefaultPubScreen
	FUNCTION SetPubScreenModes
	FUNCTION PubScreenStatus

	FUNCTION OpenWindow
	FUNCTION OpenWindowTagList
	FUNCTION CloseWindow
	FUNCTION ActivateWindow
	FUNCTION WindowLimits
	FUNCTION MoveWindow
	FUNCTION SizeWindow
	FUNCTION ChangeWindowBox
	FUNCTION ZipWindow
	FUNCTION WindowToBack
	FUNCTION WindowToFront
	FUNCTION MoveWindowInFrontOf
	FUNCTION SetWindowTitles
	FUNCTION RefreshWindowFrame
	FUNCTION BeginRefresh
	FUNCTION EndRefresh
	FUNCTION ModifyIDCMP
	FUNCTION ReportMouse
	FUNCTION SetMouseQueue
	FUNCTION SetPointer
	FUNCTION ClearPointer

	FUNCTION AddGadget
	FUNCTION AddGList
	FUNCTION RemoveGadget
	FUNCTION RemoveGList
	FUNCTION RefreshGadgets
	FUNCTION RefreshGList
	FUNCTION OnGadget
	FUNCTION OffGadget
	FUNCTION ActivateGadget
	FUNCTION ModifyProp
	FUNCTION NewModifyProp

	FUNCTION SetMenuStrip
	FUNCTION ResetMenuStrip,SetMenuStrip
	FUNCTION ClearMenuStrip
	FUNCTION ItemAddress
	FUNCTION OnMenu
	FUNCTION OffMenu

	FUNCTION InitRequester
	FUNCTION Request
	FUNCTION EndRequest
	FUNCTION SetDMRequest
	FUNCTION ClearDMRequest
	FUNCTION AutoRequest
	FUNCTION BuildSysRequest
	FUNCTION FreeSysRequest
	FUNCTION EasyRequestArgs
	FUNCTION BuildEasyRequestArgs
	FUNCTION SysReqHandler
	FUNCTION DisplayAlert

	FUNCTION PrintIText
	FUNCTION IntuiTextLength
	FUNCTION DrawBorder
	FUNCTION DrawImage
	FUNCTION DrawImageState,DrawImage
	FUNCTION EraseImage
	FUNCTION PointInImage
	ENDTABLE

KEPT_REGISTERS	equ	10*4

; These two call the rest of their caller, and return to its caller.
KeepRegisters:
	PUSH	d2-d7/a2-a5
	pea	RestoreRegisters(pc)
	move.l	KEPT_REGISTERS+4(sp),-(sp)
	rts

KeepRegistersAndLock:
	PUSH	d2-d7/a2-a5
	bsr	LockIBase
	pea	.unlock(pc)
	move.l	KEPT_REGISTERS+4(sp),-(sp)
	rts
.unlock	bsr	UnlockIBase
RestoreRegisters:
	POP	d2-d7/a2-a5
	addq.l	#4,sp
	tst.l	d0
	rts

; These two keep all registers.
LockIBase:
	PUSH	a0/a6
	lea	int_Lock(a6),a0
	move.l	4.w,a6
	jsr	ObtainSemaphore
	POP	a0/a6
	rts

UnlockIBase:
	PUSH	a0/a6
	lea	int_Lock(a6),a0
	move.l	4.w,a6
	jsr	ReleaseSemaphore
	POP	a0/a6
	rts

; Ways out, within reach of a branch.
Refused:
	moveq	#0,d0
Finished:
	rts

Granted:
	moveq	#1,d0
	rts

	include	"intuition/remember.s"
	include	"intuition/preferences.s"
	include	"intuition/boxes.s"
	include	"intuition/imagery.s"
	include	"intuition/tags.s"
	include	"intuition/display.s"
	include	"intuition/screens.s"
	include	"intuition/public.s"
	include	"intuition/workbench.s"
	include	"intuition/windows.s"
	include	"intuition/arrange.s"
	include	"intuition/frames.s"
	include	"intuition/refresh.s"
	include	"intuition/messages.s"
	include	"intuition/disks.s"
	include	"intuition/pointer.s"
	include	"intuition/events.s"
	include	"intuition/gadgets.s"
	include	"intuition/buttons.s"
	include	"intuition/dragging.s"
	include	"intuition/sliders.s"
	include	"intuition/strings.s"
	include	"intuition/menus.s"
	include	"intuition/panels.s"
	include	"intuition/requesters.s"
	include	"intuition/questions.s"
	include	"intuition/alerts.s"
