; intuition.library, for programs that want the whole display: custom screens, and windows that have no frame, gadgets
; or menus. Anything more is a missing call. layers.library opens, but has no functions. Throughout, a6 is IntuitionBase.
;
; Tools on boot disks expect to find the Workbench screen and its shell window, so both structures exist. That screen
; has colours but no bitplanes.

	STRUCTURE PrivateScreen,sc_SIZEOF
	STRUCT	screen_RasInfo,ri_SIZEOF
	STRUCT	screen_BitMap,bm_SIZEOF	; the planes to free, whatever the program has made of sc_BitMap
	LABEL	screen_SIZEOF

	STRUCTURE PrivateWindow,wd_SIZEOF
	STRUCT	window_RastPort,rp_SIZEOF
	STRUCT	window_Layer,lr_SIZEOF
	STRUCT	window_ClipRect,cr_SIZEOF
	APTR	window_OwnPort		; wd_UserPort, unless that is the program's
	LABEL	window_SIZEOF

	STRUCTURE PrivateIntuitionBase,ib_SIZEOF
	APTR	int_GfxBase
	STRUCT	int_Screen,screen_SIZEOF
	STRUCT	int_Window,window_SIZEOF
	STRUCT	int_Prefs,pf_SIZEOF
	STRUCT	int_Font,ta_SIZEOF
	STRUCT	int_Handler,IS_SIZE
	STRUCT	int_Replies,MP_SIZE
	STRUCT	int_Pointer,ss_SIZEOF
	APTR	int_DefaultPointer	; in chip RAM, from the first custom screen on
	APTR	int_Tick		; the INTUITICKS message that has not come back yet
	LABEL	int_SIZEOF

GRAF	macro			; function; keeps a6
	LINKLIB	_LVO\1,int_GfxBase(a6)
	endm

IntuitionResident:
	RESIDENT IntuitionName,NT_LIBRARY,RTF_COLDSTART,10,IntuitionInit
IntuitionName:
	INTNAME
	even

IntuitionInit:
	lea	GraphicsName,a1
	jsr	OldOpenLibrary
	move.l	d0,a5
	lea	IntuitionTable(pc),a0
	jsr	BuildLibrary
	move.l	a0,a6
	move.l	a5,int_GfxBase(a6)
	lea	int_Prefs(a6),a0
	move.l	#pf_SIZEOF,d0
	bsr	GetDefPrefs
	lea	ib_ViewLord(a6),a1
	GRAF	InitView

	lea	int_Screen(a6),a2
	lea	int_Window(a6),a3
	move.l	a2,ib_FirstScreen(a6)
	move.l	a2,ib_ActiveScreen(a6)
	move.l	a3,ib_ActiveWindow(a6)
	move.l	a3,sc_FirstWindow(a2)
	move.l	a2,wd_WScreen(a3)
	lea	.workbench(pc),a0
	bsr	InitScreen
	move.l	sc_Width(a2),wd_Width(a3)
	lea	sc_RastPort(a2),a1
	move.l	a1,wd_RPort(a3)
	clr.b	rp_Mask(a1)
	lea	int_Font(a6),a0
	GRAF	AskFont
	bra	MergeFrontScreen

.workbench
	dc.w	0,0,STDSCREENWIDTH,STDSCREENHEIGHT,0
	dc.b	0,1
	dc.w	V_HIRES,WBENCHSCREEN
	dc.l	0,0,0,0

IntuitionTable:
	LIBRARY	IntuitionName,NT_LIBRARY,int_SIZEOF,_LVOHelpControl
	FUNCTION OpenIntuition,Return
	FUNCTION CloseWorkBench,ReturnTrue
	FUNCTION OpenWorkBench
	FUNCTION WBenchToBack
	FUNCTION WBenchToFront
	FUNCTION RemakeDisplay,RethinkDisplay
	FUNCTION RethinkDisplay
	FUNCTION ViewAddress
	FUNCTION DisplayBeep,Return
	FUNCTION OpenScreen
	FUNCTION OpenScreenTagList
	FUNCTION CloseScreen
	FUNCTION GetScreenData
	FUNCTION LockPubScreen
	FUNCTION UnlockPubScreen,Return
	FUNCTION MakeScreen,ReturnZero
	FUNCTION MoveScreen,Return
	FUNCTION ScreenToBack
	FUNCTION ScreenToFront
	FUNCTION ShowTitle,Return
	FUNCTION OpenWindow
	FUNCTION OpenWindowTagList
	FUNCTION CloseWindow
	FUNCTION ModifyIDCMP
	FUNCTION ReportMouse
	FUNCTION ActivateWindow
	FUNCTION MoveWindow,Return
	FUNCTION SizeWindow,Return
	FUNCTION WindowToBack,Return
	FUNCTION WindowToFront,Return
	FUNCTION SetWindowTitles,Return
	FUNCTION RefreshWindowFrame,Return
	FUNCTION SetPointer
	FUNCTION ClearPointer
	FUNCTION ViewPortAddress
	FUNCTION PrintIText
	FUNCTION IntuiTextLength
	FUNCTION DrawBorder
	FUNCTION DrawImage
	FUNCTION GetPrefs
	FUNCTION GetDefPrefs
	FUNCTION SetPrefs
	FUNCTION CurrentTime
	FUNCTION LockIBase,ReturnZero
	FUNCTION UnlockIBase,Return
	FUNCTION AllocRemember
	FUNCTION FreeRemember
	ENDTABLE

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
	lea	TimerName,a1
	jsr	FindShared
	move.l	d0,a6
	subq.l	#TV_SIZE,sp
	move.l	sp,a0
	jsr	GetSysTime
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
	jsr	AllocMem
	beq.s	.done
	move.l	d0,a3
	move.l	(a2),rm_NextRemember(a3)
	move.l	a3,(a2)
	move.l	d2,rm_RememberSize(a3)
	move.l	d2,d0
	move.l	d3,d1
	jsr	AllocMem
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
	jsr	FreeMem
.node	move.l	a3,a1
	moveq	#rm_SIZEOF,d0
	jsr	FreeMem
	bra.s	.next
.done	POP	d2/a2-a3/a6
	rts

	include	"intuition/preferences.s"
	include	"intuition/screens.s"
	include	"intuition/windows.s"
	include	"intuition/tags.s"
	include	"intuition/events.s"
	include	"intuition/imagery.s"
