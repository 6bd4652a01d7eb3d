; intuition.library, for programs that only close the Workbench or put the display back. It has no screens or windows:
; its view is a blank one in the Workbench's colours, which leaves the display registers as a Workbench screen does.

	STRUCTURE PrivateIntuitionBase,ib_SIZEOF
	APTR	int_GfxBase
	STRUCT	int_CprList,crl_SIZEOF
	STRUCT	int_ViewPort,vp_SIZEOF
	LABEL	int_SIZEOF

IntuitionResident:
	RESIDENT IntuitionName,NT_LIBRARY,RTF_COLDSTART,10,IntuitionInit
IntuitionName:
	INTNAME
	even

IntuitionInit:
	lea	GraphicsName(pc),a1
	bsr	OldOpenLibrary
	move.l	d0,a2
	lea	.table(pc),a0
	bsr	BuildLibrary
	move.l	a0,a6
	move.l	a2,int_GfxBase(a6)
	lea	ib_ViewLord(a6),a1
	bsr	InitView
	lea	int_CprList(a6),a0
	move.l	a0,ib_ViewLord+v_LOFCprList(a6)
	lea	int_ViewPort(a6),a0
	move.l	a0,ib_ViewLord+v_ViewPort(a6)
	move.w	gb_NormalDisplayColumns(a2),vp_DWidth(a0)
	move.w	gb_NormalDisplayRows(a2),vp_DHeight(a0)
	move.w	#V_HIRES!V_SPRITES,vp_Modes(a0)
	moveq	#.end-.list,d0
	bsr	AllocSystemChip
	move.l	a0,int_CprList+crl_start(a6)
	move.w	#(.end-.list)/4,int_CprList+crl_MaxCount(a6)
	move.l	a0,a1
	lea	.list(pc),a0
	moveq	#.end-.list,d0
	bra	CopyMem

.list	dc.w	color,$05a,color+2,$fff,color+4,$002,color+6,$f80
	dc.w	color+17*2,$d22,color+18*2,$000,color+19*2,$fca
	dc.w	diwstrt,WORKBENCH_DIW>>16,diwstop,WORKBENCH_DIW&$ffff,ddfstrt,$003c,ddfstop,$00d0
	dc.w	bplcon0,COLORON,bplcon1,0,bplcon2,STANDARD_PRIORITIES,bpl1mod,0,bpl2mod,0
	dc.l	COPPER_END
.end

.table	LIBRARY	IntuitionName,NT_LIBRARY,int_SIZEOF,_LVOHelpControl
	FUNCTION CloseWorkBench,ReturnTrue
	FUNCTION OpenWorkBench
	FUNCTION WBenchToBack,ReturnTrue
	FUNCTION WBenchToFront,ReturnTrue
	FUNCTION RemakeDisplay,RethinkDisplay
	FUNCTION RethinkDisplay
	FUNCTION ViewAddress
	FUNCTION DisplayBeep,Return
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
