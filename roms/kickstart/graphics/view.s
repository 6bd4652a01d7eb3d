; Views, viewports and colour maps. MrgCop builds the hardware lists straight from the viewports, so MakeVPort has
; nothing to do. A viewport shows one bitmap: dual playfields end in an alert, and user copper lists are missing calls.

COLOURS		equ	32
PLANES		equ	6
VIEW_LEFT	equ	$81
VIEW_TOP	equ	$2c
LORES_DELAY	equ	17		; pixels from twice DDFSTRT to the first that shows
HIRES_DELAY	equ	9
SETUP_LINES	equ	2
WAIT_FOR_LINE	equ	$0001fffe
WAIT_FOR_WRAP	equ	$ffdffffe

; In copper instructions: a viewport's colours, geometry and pointers; and that with its three waits and two BPLCON0s.
VIEWPORT_MOVES	equ	COLOURS+8+PLANES*2
VIEWPORT_LENGTH	equ	VIEWPORT_MOVES+3*2+2

; MrgCop notes in each viewport its view and its places in the two lists.
vp_View		equ	vp_DspIns
vp_LongMoves	equ	vp_SprIns
vp_ShortMoves	equ	vp_ClrIns

; Clear d0 bytes, an even number, at a1. Keeps a0 and a1.
ClearStructure:
	clr.w	-2(a1,d0.w)
	subq.w	#2,d0
	bne.s	ClearStructure
	rts

InitView:
	moveq	#v_SIZEOF,d0
	bsr.s	ClearStructure
	move.w	#VIEW_TOP,v_DyOffset(a1)
	move.w	#VIEW_LEFT,v_DxOffset(a1)
	rts

InitVPort:
	move.l	a0,a1
	moveq	#vp_SIZEOF,d0
	bsr.s	ClearStructure
	move.b	#STANDARD_PRIORITIES,vp_SpritePriorities(a1)
	rts

; In: a0 = bitmap, d0 = depth, d1 = width, d2 = height.
InitBitMap:
	clr.b	bm_Flags(a0)
	move.b	d0,bm_Depth(a0)
	clr.w	bm_Pad(a0)
	move.w	d2,bm_Rows(a0)
	move.w	d1,d0
	moveq	#1,d1
	bsr.s	RasterSize
	move.w	d0,bm_BytesPerRow(a0)
	rts

; In: d0.w = width, d1.w = height. Out: d0 = bytes.
RasterSize:
	add.w	#15,d0
	lsr.w	#4,d0
	add.w	d0,d0
	mulu	d1,d0
	rts

AllocRaster:
	bsr.s	RasterSize
	moveq	#MEMF_CHIP,d1
	EXEC	AllocMem
	rts

FreeRaster:
	bsr.s	RasterSize
; Free d0 bytes at a0.
FreeGraphics:
	move.l	a0,a1
	EXEC	FreeMem
	rts

; Every map has room for all the colour registers.
GetColorMap:
	move.w	d0,-(sp)
	moveq	#cm_SIZEOF+COLOURS*2,d0
	moveq	#MEMF_PUBLIC,d1
	bsr	AllocCleared
	move.w	(sp)+,d1
	tst.l	d0
	beq.s	.done
	cmp.w	#COLOURS,d1
	bls.s	.count
	moveq	#COLOURS,d1
.count	move.w	d1,cm_Count(a0)
	lea	cm_SIZEOF(a0),a1
	move.l	a1,cm_ColorTable(a0)
.done	rts

FreeColorMap:
	moveq	#cm_SIZEOF+COLOURS*2,d0
	bra.s	FreeGraphics

; In: a0 = colour map or zero, d0.w = index. Out: a1 = the entry; Z if there is none. Keeps d0, d1 and a0.
FindColour:
	cmp.w	#0,a0
	beq.s	.done
	cmp.w	cm_Count(a0),d0
	bhs.s	.none
	move.l	cm_ColorTable(a0),a1
	add.w	d0,a1
	add.w	d0,a1
.done	rts
.none	cmp.w	d0,d0
	rts

GetRGB4:
	bsr.s	FindColour
	beq.s	.none
	moveq	#0,d0
	move.w	(a1),d0
	rts
.none	moveq	#-1,d0
	rts

; In: a0 = colour map, d0 = index, d1 to d3 = red, green and blue.
SetRGB4CM:
	bsr.s	FindColour
	beq.s	.done
	and.b	#$f,d1
	move.b	d1,(a1)+
	moveq	#$f,d0
	and.b	d3,d0
	move.b	d2,d1
	lsl.b	#4,d1
	or.b	d1,d0
	move.b	d0,(a1)
.done	rts

SetRGB4:
	move.l	a0,-(sp)
	beq.s	.done
	move.l	vp_ColorMap(a0),a0
	bsr.s	SetRGB4CM
.done	move.l	(sp)+,a0
	bra.s	ScrollVPort

; In: a0 = viewport, a1 = colours, d0.w = their number.
LoadRGB4:
	PUSH	a0/a2
	move.l	a1,a2
	move.w	d0,d1
	move.l	a0,d0
	beq.s	.done
	move.l	vp_ColorMap(a0),a0
	moveq	#-1,d0
	bra.s	.count
.next	addq.w	#1,d0
	bsr	FindColour
	beq.s	.done
	move.w	(a2)+,(a1)
.count	dbf	d1,.next
.done	POP	a0/a2

; Bring the viewport's part of the hardware lists up to date.
ScrollVPort:
	PUSH	d2/a2
	move.l	a0,d0
	beq.s	.done
	move.l	a0,a2
	moveq	#0,d2
	move.l	vp_LongMoves(a2),d0
	bsr.s	.field
	moveq	#1,d2
	move.l	vp_ShortMoves(a2),d0
	bsr.s	.field
.done	POP	d2/a2
	rts
.field	beq	Return
	move.l	d0,a1

; Write VIEWPORT_MOVES instructions at a1 for viewport a2 and field d2 (0 long, 1 short). Out: a1 moved on.
WriteViewPort:
	PUSH	d2-d7/a3-a4
	move.w	#color,d1
	moveq	#0,d3
.colour	move.l	a1,a3
	move.l	vp_ColorMap(a2),a0
	move.w	d3,d0
	bsr	FindColour
	exg	a1,a3
	beq.s	.unset
	move.w	(a3),d0
	bsr	CopperMove
	bra.s	.next
.unset	move.l	#NO_OP<<16,(a1)+
.next	addq.w	#1,d3
	cmp.w	#COLOURS,d3
	bne.s	.colour

	move.l	vp_RasInfo(a2),a3
	move.l	ri_BitMap(a3),a4
	move.w	vp_Modes(a2),d7
	rol.w	#1,d7
	and.w	#1,d7			; d7 = 1 in high resolution
	move.l	vp_View(a2),a0
	move.w	vp_DxOffset(a2),d3
	asr.w	d7,d3
	add.w	v_DxOffset(a0),d3	; d3 = the left edge
	move.l	#WORKBENCH_DIW,d0
	move.w	vp_DWidth(a2),d4
	lsr.w	d7,d4
	add.w	d3,d4
	move.b	d4,d0
	swap	d0
	move.b	d3,d0
	swap	d0
	move.w	#diwstrt,d1
	bsr	CopperPointer

	moveq	#15,d4
	and.w	ri_RxOffset(a3),d4
	moveq	#15,d5
	add.w	d4,d5
	add.w	vp_DWidth(a2),d5
	lsr.w	#4,d5
	add.w	d7,d5
	lsr.w	d7,d5			; d5 = fetch units in a line
	lsr.w	d7,d4
	sub.w	d4,d3
	sub.w	#LORES_DELAY,d3
	moveq	#15,d6
	tst.w	d7
	beq.s	.fetch
	addq.w	#LORES_DELAY-HIRES_DELAY,d3
	moveq	#7,d6
.fetch	and.w	d3,d6			; d6 = the scroll delay
	move.w	d3,d0
	sub.w	d6,d0
	lsr.w	#1,d0
	bsr	CopperMove		; DDFSTRT
	move.w	d5,d4
	subq.w	#1,d4
	lsl.w	#3,d4
	add.w	d4,d0
	bsr	CopperMove		; DDFSTOP
	move.w	#bplcon1,d1
	moveq	#$11,d0
	mulu	d6,d0
	bsr	CopperMove
	move.b	vp_SpritePriorities(a2),d0
	bsr	CopperMove

	move.w	bm_BytesPerRow(a4),d0
	moveq	#V_LACE,d4
	and.w	vp_Modes(a2),d4
	bne.s	.laced
	moveq	#0,d2
	bra.s	.modulo
.laced	add.w	d0,d0
.modulo	add.w	d5,d5
	lsl.w	d7,d5
	sub.w	d5,d0
	move.w	#bpl1mod,d1
	bsr	CopperMove
	bsr	CopperMove

	add.w	ri_RyOffset(a3),d2
	muls	bm_BytesPerRow(a4),d2
	move.w	ri_RxOffset(a3),d0
	asr.w	#4,d0
	ext.l	d0
	add.l	d0,d2
	add.l	d0,d2
	lea	bm_Planes(a4),a4
	move.w	#bplpt,d1
.plane	move.l	(a4)+,d0
	add.l	d2,d0
	bsr	CopperPointer
	cmp.w	#bplpt+PLANES*4,d1
	bne.s	.plane
	POP	d2-d7/a3-a4
	rts

; In: a2 = a viewport or the view. Out: a2 = the next viewport that shows; Z at the end. Changes only d0.
NextViewPort:
	move.l	(a2),d0
	beq.s	.done
	move.l	d0,a2
	btst	#13-8,vp_Modes(a2)	; V_VP_HIDE
	bne.s	NextViewPort
	tst.l	vp_RasInfo(a2)
	beq.s	NextViewPort
.done	rts

MrgCop:	PUSH	d2-d6/a2-a4
	move.l	a1,a3
	moveq	#1,d3			; d3 = instructions in a list
	move.l	a3,a2
.count	bsr.s	NextViewPort
	beq.s	.counted
	add.w	#VIEWPORT_LENGTH,d3
	move.w	#V_DUALPF,d0
	and.w	vp_Modes(a2),d0
	beq.s	.count
	move.l	#AT_DeadEnd!AN_GraphicsLib!AG_BadParm,d7
	bsr	Alert
.counted
	moveq	#0,d2
	lea	v_LOFCprList(a3),a4
	bsr.s	MergeField
	moveq	#V_LACE,d0
	and.w	v_Modes(a3),d0
	beq.s	.done
	moveq	#1,d2
	lea	v_SHFCprList(a3),a4
	bsr.s	MergeField
.done	POP	d2-d6/a2-a4
	bra	ReturnZero

; Fill the cprlist that a4 points to, of d3 instructions, for field d2 of view a3. Changes d4 to d6 and a2.
MergeField:
	move.l	(a4),a0
	move.l	a0,d0
	beq.s	.allocate
	cmp.w	crl_MaxCount(a0),d3
	bls.s	.write
	bsr	FreeCprList
.allocate
	moveq	#crl_SIZEOF,d0
	bsr	AllocSystem
	move.l	a0,(a4)
	move.w	d3,crl_MaxCount(a0)
	move.l	d3,d0
	lsl.l	#2,d0
	bsr	AllocSystemChip
	move.l	(a4),a0
	move.l	d0,crl_start(a0)
.write	move.l	crl_start(a0),a1
	move.l	a3,a2
	moveq	#0,d6			; d6 = the line of the last wait
.viewport
	bsr	NextViewPort
	beq.s	.end
	move.l	a3,vp_View(a2)
	bsr	ViewPortLines
	move.w	d0,d4
	move.w	d1,d5
	subq.w	#SETUP_LINES,d0
	bsr.s	.wait
	move.w	d2,d0
	lsl.w	#2,d0
	move.l	a1,vp_LongMoves(a2,d0.w)
	bsr	WriteViewPort
	move.w	d4,d0
	bsr.s	.wait
	move.l	vp_RasInfo(a2),a0
	move.l	ri_BitMap(a0),a0
	move.b	bm_Depth(a0),d0
	ror.w	#4,d0
	and.w	#PLNCNTMSK<<PLNCNTSHFT,d0
	move.w	#V_HIRES!V_HAM,d1
	and.w	vp_Modes(a2),d1
	or.w	d1,d0
	bsr.s	.control
	move.w	d5,d0
	bsr.s	.wait
	moveq	#0,d0
	bsr.s	.control
	bra.s	.viewport
.end	move.l	#COPPER_END,(a1)
	rts

.control
	moveq	#V_LACE,d1
	and.w	v_Modes(a3),d1
	or.w	d1,d0
	or.w	gb_system_bplcon0(a6),d0
	move.w	#bplcon0,d1
	bra	CopperMove

.wait	move.l	#NO_OP<<16,(a1)+
	eor.w	d0,d6
	and.w	#$100,d6
	beq.s	.line
	move.l	#WAIT_FOR_WRAP,-4(a1)
.line	move.w	d0,d6
	move.l	#WAIT_FOR_LINE,(a1)+
	move.b	d0,-4(a1)
	rts

; In: a2 = viewport. Out: d0 = its first beam line, d1 = the line after its last. Keeps a1.
ViewPortLines:
	move.w	vp_DyOffset(a2),d0
	move.w	vp_DHeight(a2),d1
	add.w	d0,d1
	btst	#2,vp_Modes+1(a2)	; V_LACE
	beq.s	.view
	asr.w	#1,d0
	asr.w	#1,d1
.view	move.w	#VIEW_TOP,a0
	tst.l	vp_View(a2)
	beq.s	.add
	move.l	vp_View(a2),a0
	move.w	v_DyOffset(a0),a0
.add	add.w	a0,d0
	add.w	a0,d1
	rts

WaitBOVP:
	PUSH	a2
	move.l	a0,a2
	bsr.s	ViewPortLines
	POP	a2
	cmp.w	gb_MaxDisplayRow(a6),d1
	bls.s	.poll
	move.w	gb_MaxDisplayRow(a6),d1
.poll	bsr	VBeamPos
	cmp.w	d1,d0
	blo.s	.poll
	rts

FreeVPortCopLists:
	clr.l	vp_View(a0)
	clr.l	vp_LongMoves(a0)
	clr.l	vp_ShortMoves(a0)
	rts

FreeCprList:
	move.l	a0,-(sp)
	beq.s	.node
	move.w	crl_MaxCount(a0),d0
	mulu	#4,d0
	move.l	crl_start(a0),a0
	bsr	FreeGraphics
.node	move.l	(sp)+,a0
	moveq	#crl_SIZEOF,d0
	bra	FreeGraphics
