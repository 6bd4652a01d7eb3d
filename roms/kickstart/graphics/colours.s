; Colour maps. The calls of 3.0 take 32 bits of each colour, of which the first four count.

COLOURS		equ	32
COLOUR_MAP_SIZE	equ	cm_SIZEOF_V36+COLOURS*2

; Every map has room for all the colour registers, and starts with the usual palette.
GetColorMap:
	move.w	d0,-(sp)
	moveq	#COLOUR_MAP_SIZE,d0
	bsr	AllocGraphics
	move.w	(sp)+,d1
	tst.l	d0
	beq.s	.done
	cmp.w	#COLOURS,d1
	bls.s	.count
	moveq	#COLOURS,d1
.count	move.w	d1,cm_Count(a0)
	move.b	#COLORMAP_TYPE_V36,cm_Type(a0)
	subq.l	#-INVALID_ID,cm_VPModeID(a0)
	lea	cm_SIZEOF_V36(a0),a1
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
	moveq	#COLOUR_MAP_SIZE,d0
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
	move.l	#$fff,d0
	and.w	(a1),d0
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

; As SetRGB4 and SetRGB4CM.
SetRGB32:
	lea	SetRGB4(pc),a1
	bra.s	WithShortColour
SetRGB32CM:
	lea	SetRGB4CM(pc),a1
WithShortColour:
	PUSH	d2-d3
	rol.l	#4,d1
	rol.l	#4,d2
	rol.l	#4,d3
	jsr	(a1)
	POP	d2-d3
	rts

; In: a0 = viewport, a1 = runs of a count, a first index and the colours, up to a count of zero.
LoadRGB32:
	PUSH	d2-d5/a0/a2
	move.l	vp_ColorMap(a0),a0
	move.l	a1,a2
	move.l	a1,d0
	beq.s	.done
.run	move.w	(a2)+,d4
	beq.s	.done
	move.w	(a2)+,d5
.colour	move.w	d5,d0
	movem.l	(a2)+,d1-d3
	bsr.s	SetRGB32CM
	addq.w	#1,d5
	subq.w	#1,d4
	bne.s	.colour
	bra.s	.run
.done	POP	d2-d5/a0/a2
	bra	ScrollVPort

; In: a0 = colour map, d0 = the first index, d1 = how many, a1 = where they go.
GetRGB32:
	PUSH	d2-d4/a2
	move.l	a1,a2
	move.w	d0,d2
	move.w	d1,d3
	bra.s	.count
.colour	move.w	d2,d0
	bsr	GetRGB4
	lsl.w	#4,d0
	moveq	#3-1,d4
.gun	rol.w	#4,d0
	moveq	#$f,d1
	and.w	d0,d1
	mulu	#$1111,d1
	move.w	d1,(a2)+
	move.w	d1,(a2)+
	dbf	d4,.gun
	addq.w	#1,d2
.count	dbf	d3,.colour
	POP	d2-d4/a2
	rts
