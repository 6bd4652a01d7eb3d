; The structures of a display: views, viewports and colour maps.

COLOURS		equ	32
VIEW_LEFT	equ	$81
VIEW_TOP	equ	$2c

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

; Every map has room for all the colour registers, and starts with the usual palette.
GetColorMap:
	move.w	d0,-(sp)
	moveq	#cm_SIZEOF+COLOURS*2,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	move.w	(sp)+,d1
	tst.l	d0
	beq.s	.done
	cmp.w	#COLOURS,d1
	bls.s	.count
	moveq	#COLOURS,d1
.count	move.w	d1,cm_Count(a0)
	lea	cm_SIZEOF(a0),a1
	move.l	a1,cm_ColorTable(a0)
	move.l	a0,-(sp)
	lea	.colours(pc),a0
	moveq	#COLOURS*2,d0
	jsr	CopyMem
	move.l	(sp)+,d0
.done	rts

.colours
	dc.w	$000,$f00,$0f0,$ff0,$00f,$f0f,$0ff,$fff,$620,$e50,$9f1,$eb0,$55f,$92f,$0f8,$ccc
	dc.w	$000,$111,$222,$333,$444,$555,$666,$777,$888,$999,$aaa,$bbb,$ccc,$ddd,$eee,$fff

FreeColorMap:
	moveq	#cm_SIZEOF+COLOURS*2,d0
	bra	FreeGraphics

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
	bra	ScrollVPort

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
	bra	ScrollVPort

NTSC_MONITOR_ID	equ	$11000
PAL_MONITOR_ID	equ	$21000

GetVPModeID:
	move.l	#V_HIRES!V_HAM!V_DUALPF!V_EXTRA_HALFBRITE!V_PFBA!V_LACE,d0
	and.w	vp_Modes(a0),d0
	move.l	#PAL_MONITOR_ID,d1
	btst	#PALn,gb_DisplayFlags+1(a6)
	bne.s	.done
	move.l	#NTSC_MONITOR_ID,d1
.done	or.l	d1,d0
	rts
