; The display database: the modes of OCS, on the default monitor and on the PAL and NTSC ones. Only the machine's own
; standard is available. Records are worked out from a mode's number, and a handle is that number with one more bit.

MODE_BITS	equ	V_HIRES!V_HAM!V_DUALPF!V_EXTRA_HALFBRITE!V_PFBA!V_LACE
HANDLE_BIT	equ	30
NO_SUCH_MODE	equ	-1		; from ModeNotAvailable

ModeKeys:
	dc.w	LORES_KEY,LORESLACE_KEY,EXTRAHALFBRITE_KEY,EXTRAHALFBRITELACE_KEY,LORESDPF_KEY,LORESLACEDPF_KEY
	dc.w	LORESDPF2_KEY,LORESLACEDPF2_KEY,HAM_KEY,HAMLACE_KEY,HIRES_KEY,HIRESLACE_KEY,HIRESDPF_KEY
	dc.w	HIRESLACEDPF_KEY,HIRESDPF2_KEY,HIRESLACEDPF2_KEY
MODE_KEYS	equ	(*-ModeKeys)/2

; A monitor's measures, in low-resolution pixels that are not interlaced.
	STRUCTURE Standard,0
	LONG	std_ID
	WORD	std_Rows
	WORD	std_MaxRows		; with overscan
	WORD	std_TotalRows
	WORD	std_FirstRow
	WORD	std_RowTicks		; a pixel's height, where its width is PIXEL_TICKS
	WORD	std_Request
	STRUCT	std_Name,14
	LABEL	std_SIZEOF

PIXEL_TICKS	equ	44
PIXEL_NANOS	equ	140
COLUMNS		equ	320
MAX_COLUMNS	equ	362
OVERSCAN_LEFT	equ	-36
LINE_CLOCKS	equ	226
LARGEST_RASTER	equ	1008
RATIO_UNITY	equ	1<<4

NtscStandard:
	dc.l	NTSC_MONITOR_ID
	dc.w	NTSC_ROWS,241,NTSC_LAST_ROW+1,21,52,MSF_REQUEST_NTSC
	dc.b	"ntsc.monitor",0,0
PalStandard:
	dc.l	PAL_MONITOR_ID
	dc.w	PAL_ROWS,283,PAL_LAST_ROW+1,29,44,MSF_REQUEST_PAL
	dc.b	"pal.monitor",0,0,0

; Out: a0 = the machine's Standard. Keeps the rest.
OwnStandard:
	lea	PalStandard(pc),a0
	btst	#PALn,gb_DisplayFlags+1(a6)
	bne.s	.done
	lea	NtscStandard(pc),a0
.done	rts

; In: d0 = mode. Out: a0 = its Standard, a1 = the key after its own in ModeKeys; Z if it exists. Keeps d0.
FindMode:
	bsr.s	OwnStandard
	move.l	d0,d1
	and.l	#MONITOR_ID_MASK,d1
	beq.s	.key
	lea	PalStandard(pc),a0
	cmp.l	std_ID(a0),d1
	beq.s	.key
	lea	NtscStandard(pc),a0
	cmp.l	std_ID(a0),d1
	bne.s	.done
.key	move.l	d0,-(sp)
	and.w	#~MONITOR_ID_MASK,d0
	lea	ModeKeys(pc),a1
	moveq	#MODE_KEYS-1,d1
.next	cmp.w	(a1)+,d0
	dbeq	d1,.next
	POP	d0
.done	rts

FindDisplayInfo:
	bsr.s	FindMode
	bne.s	.none
	bset	#HANDLE_BIT,d0
	rts
.none	moveq	#0,d0
	rts

ModeNotAvailable:
	bsr.s	FindMode
	bne.s	.none
	move.l	a0,a1
	bsr.s	OwnStandard
	moveq	#0,d0
	cmp.l	a0,a1
	beq.s	.done
	moveq	#DI_AVAIL_NOCHIPS,d0
.done	rts
.none	moveq	#NO_SUCH_MODE,d0
	rts

; In: d0 = a mode, or INVALID_ID for the first. Out: d0 = the next, or INVALID_ID.
NextDisplayInfo:
	addq.l	#-INVALID_ID,d0
	beq.s	.done
	subq.l	#-INVALID_ID,d0
	bsr.s	FindMode
	bne.s	.end
	and.l	#MONITOR_ID_MASK,d0
	tst.w	d1
	beq.s	.monitor
	or.w	(a1),d0
.done	rts
.monitor
	add.l	#PAL_MONITOR_ID-NTSC_MONITOR_ID,d0
	or.w	#NTSC_MONITOR_ID&$ffff,d0
	cmp.l	#PAL_MONITOR_ID,d0
	bls.s	.done
.end	moveq	#INVALID_ID,d0
	rts

; There is nothing beyond OCS to turn on.
SetChipRev:
	moveq	#0,d0
	move.b	gb_ChipRevBits0(a6),d0
	rts

GetVPModeID:
	move.l	vp_ColorMap(a0),d0
	beq.s	.modes
	move.l	d0,a1
	tst.b	cm_Type(a1)
	beq.s	.modes
	move.l	cm_VPModeID(a1),d0
	bpl.s	.done
.modes	move.l	#MODE_BITS,d0
	and.w	vp_Modes(a0),d0
	bsr	OwnStandard
	or.l	std_ID(a0),d0
.done	rts

; In: a0 = a handle, or zero and d2 = a mode; a1 = buffer, d0 = its size, d1 = DTAG. Out: d0 = the bytes given.
GetDisplayInfoData:
	PUSH	d2-d5/a2-a4
	lea	-mtr_SIZEOF(sp),sp	; the largest record
	move.l	a1,a4
	move.l	d0,d4
	move.l	d1,d3
	move.l	sp,a1
	moveq	#mtr_SIZEOF,d0
	bsr	ClearStructure
	move.l	a0,d0
	beq.s	.mode
	move.l	d0,d2
	bclr	#HANDLE_BIT,d2
.mode	move.l	d2,d0
	bsr	FindMode
	bne.s	.none
	move.l	a0,a3
	move.l	sp,a2
	move.l	d3,(a2)+
	move.l	d2,(a2)+
	addq.l	#TAG_SKIP,(a2)+
	addq.l	#4,a2
	sub.l	#DTAG_DISP,d3
	moveq	#12-2,d0
	ror.l	d0,d3			; four times the record's number
	cmp.l	#.end-.records,d3
	bhs.s	.none
	lea	.records(pc,d3.w),a0
	move.w	(a0)+,d5
	add.w	(a0),a0
	jsr	(a0)
	moveq	#0,d0
	move.w	d5,d0
	sub.w	#qh_SIZEOF-7,d5
	lsr.w	#3,d5
	move.w	d5,qh_Length+2(sp)
	cmp.l	d0,d4
	blo.s	.copy
	move.l	d0,d4
.copy	move.l	sp,a0
	move.l	a4,a1
	move.l	d4,d0
	jsr	CopyMem
	move.l	d4,d0
	bra.s	.done
.none	moveq	#0,d0
.done	lea	mtr_SIZEOF(sp),sp
	POP	d2-d5/a2-a4
	rts

.records
	dc.w	dis_SIZEOF
	dc.w	DescribeDisplay-*
	dc.w	dim_SIZEOF
	dc.w	DescribeDimensions-*
	dc.w	mtr_SIZEOF
	dc.w	DescribeMonitor-*
	dc.w	nif_SIZEOF
	dc.w	DescribeName-*
.end

; These write at a2 the fields of a record, in order, for the mode d2 of the Standard a3. They may change d3.
DescribeDisplay:
	move.l	d2,d0
	bsr	ModeNotAvailable
	move.w	d0,(a2)+
	move.l	#DIPF_IS_SPRITES!DIPF_IS_GENLOCK!DIPF_IS_DRAGGABLE!DIPF_IS_BEAMSYNC!DIPF_IS_WB,d0
	cmp.w	#PAL_ROWS,std_Rows(a3)
	bne.s	.flags
	or.w	#DIPF_IS_PAL,d0
.flags	lea	.properties(pc),a0
.flag	move.w	(a0)+,d1
	beq.s	.flagged
	move.w	(a0)+,d3
	and.w	d2,d1
	beq.s	.flag
	eor.w	d3,d0
	bra.s	.flag
.flagged
	move.l	d0,(a2)+
	moveq	#PIXEL_TICKS,d0
	move.w	std_RowTicks(a3),d1
	move.w	#PIXEL_NANOS,d3
	tst.w	d2
	bpl.s	.lace
	lsr.w	#1,d0
	lsr.w	#1,d3
.lace	btst	#VB_LACE,d2
	beq.s	.store
	lsr.w	#1,d1
.store	movem.w	d0-d1/d3,(a2)
	move.l	#(SPRITES<<16)!4096,6(a2)
	move.w	#PIXEL_TICKS,10(a2)
	move.w	std_RowTicks(a3),12(a2)
	rts
.properties
	dc.w	V_LACE,DIPF_IS_LACE,V_PFBA,DIPF_IS_PF2PRI,V_DUALPF,DIPF_IS_DUALPF!DIPF_IS_WB
	dc.w	V_HAM,DIPF_IS_HAM!DIPF_IS_WB,V_EXTRA_HALFBRITE,DIPF_IS_EXTRAHALFBRITE!DIPF_IS_WB,0

DescribeDimensions:
	moveq	#4,d0
	tst.w	d2
	bmi.s	.depth
	moveq	#5,d0
	move.w	d2,d1
	and.w	#V_HAM!V_DUALPF!V_EXTRA_HALFBRITE,d1
	beq.s	.depth
	moveq	#PLANES,d0
.depth	move.w	d0,(a2)+
	move.l	#(16<<16)!1,(a2)+
	move.l	#(LARGEST_RASTER<<16)!1024,(a2)+
	bsr.s	.nominal
	bsr.s	.overscan
	bsr.s	.overscan
	bsr	.nominal
.nominal
	moveq	#0,d0
	moveq	#0,d1
	bsr.s	.corner
	move.w	#COLUMNS,d0
	move.w	std_Rows(a3),d1
	bra.s	.end
.overscan
	moveq	#OVERSCAN_LEFT,d0
	moveq	#-VIEW_TOP,d1
	add.w	std_FirstRow(a3),d1
	move.w	d1,d3
	bsr.s	.corner
	move.w	#OVERSCAN_LEFT+MAX_COLUMNS,d0
	move.w	std_MaxRows(a3),d1
	add.w	d3,d1
.end	bsr.s	.corner
	subq.w	#1,-4(a2)
	subq.w	#1,-2(a2)
	rts
.corner	tst.w	d2
	bpl.s	.lace
	add.w	d0,d0
.lace	btst	#VB_LACE,d2
	beq.s	.store
	add.w	d1,d1
.store	move.w	d0,(a2)+
	move.w	d1,(a2)+
	rts

DescribeMonitor:
	bsr	OwnMonitor
	move.l	d0,(a2)+
	move.l	#(VIEW_LEFT<<16)!VIEW_TOP,d0
	move.l	d0,mtr_DefaultViewPosition-mtr_ViewPosition(a2)
	move.l	d0,(a2)+
	move.w	#PIXEL_TICKS,(a2)+
	move.w	std_RowTicks(a3),(a2)+
	move.l	d0,(a2)+		; the view stays where it is
	move.l	d0,(a2)+
	move.w	std_TotalRows(a3),(a2)+
	move.w	#LINE_CLOCKS,(a2)+
	move.w	std_FirstRow(a3),(a2)
	rts

; Such as "PAL:Hires-Interlaced".
DescribeName:
	lea	std_Name(a3),a0
.letter	move.b	(a0)+,d0
	bclr	#5,d0
	move.b	d0,(a2)+
	cmp.b	#'.',(a0)
	bne.s	.letter
	lea	.words(pc),a0
	move.w	d2,d3
	not.w	d3
	and.w	#V_HIRES,d3
	lsr.w	#1,d3			; a bit of its own for low resolution
	or.w	d2,d3
.word	move.w	(a0)+,d0
	beq.s	.done
	and.w	d3,d0
.copy	move.w	(a0)+,d1
	beq.s	.word
	tst.w	d0
	beq.s	.copy
	move.b	-2(a0),(a2)+
	move.b	d1,(a2)
	beq.s	.copy
	addq.l	#1,a2
	bra.s	.copy
.done	rts

MODE_WORD macro			; bit of the mode,text
	dc.w	\1
	dc.b	\2
	even
	dc.w	0
	endm

.words	MODE_WORD V_HIRES>>1,":Lores"
	MODE_WORD V_HIRES,":Hires"
	MODE_WORD V_HAM,"-HAM"
	MODE_WORD V_EXTRA_HALFBRITE,"-EHB"
	MODE_WORD V_DUALPF,"-DualPF"
	MODE_WORD V_PFBA,"2"
	MODE_WORD V_LACE,"-Interlaced"
	dc.w	0

; Out: d0 = the machine's MonitorSpec, which is made when it is first wanted, or zero; and Z to match.
OwnMonitor:
	move.l	gb_default_monitor(a6),d0
	bne.s	.done
	moveq	#MONITOR_SPEC_TYPE,d0
	bsr	GfxNew
	tst.l	d0
	beq.s	.done
	move.l	d0,a1
	move.l	a1,gb_default_monitor(a6)
	move.l	a1,gb_current_monitor(a6)
	bsr	OwnStandard
	move.w	std_Request(a0),ms_Flags(a1)
	moveq	#RATIO_UNITY,d0
	move.l	d0,ms_ratioh(a1)
	move.l	d0,ms_ratiov(a1)
	move.w	std_TotalRows(a0),ms_total_rows(a1)
	move.w	#LINE_CLOCKS,ms_total_colorclocks(a1)
	move.w	gb_MaxDisplayColumn(a6),ms_DeniseMaxDisplayColumn(a1)
	move.w	gb_MinDisplayColumn(a6),ms_DeniseMinDisplayColumn(a1)
	move.w	std_FirstRow(a0),ms_min_row(a1)
	lea	std_Name(a0),a0
	move.l	a0,XLN_NAME(a1)
	lea	gb_MonitorList(a6),a0
	jsr	AddTail
	move.l	gb_default_monitor(a6),d0
.done	rts

; In: a1 = a name, or zero and d0 = a mode.
OpenMonitor:
	move.l	a1,d1
	bne.s	.name
	and.l	#MONITOR_ID_MASK,d0
	bsr	ModeNotAvailable
	tst.l	d0
	bra.s	.found
.name	move.l	#.default,d0
	jsr	SameName
	beq.s	.open
	bsr	OwnStandard
	lea	std_Name(a0),a0
	move.l	a0,d0
	jsr	SameName
.found	beq.s	.open
	moveq	#0,d0
	rts
.open	bsr	OwnMonitor
	beq.s	.done
	move.l	d0,a0
	addq.w	#1,ms_OpenCount(a0)
.done	rts
.default
	dc.b	"default.monitor",0
	even

; In: a0 = MonitorSpec. Out: d0 = whether that failed.
CloseMonitor:
	move.l	a0,d1
	moveq	#1,d0
	tst.l	d1
	beq.s	.done
	subq.w	#1,ms_OpenCount(a0)
	moveq	#0,d0
.done	rts
