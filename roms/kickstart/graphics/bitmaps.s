; Bitmaps and their planes.

MAX_DEPTH	equ	8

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
AllocChip:
	moveq	#MEMF_CHIP,d1
	EXEC	AllocMem
	tst.l	d0
	rts

FreeRaster:
	bsr.s	RasterSize
	bra	FreeGraphics

; In: a0 = bitmap. Out: d0 = the bytes in a plane.
PlaneSize:
	move.w	bm_BytesPerRow(a0),d0
	mulu	bm_Rows(a0),d0
	rts

; In: a0 = bitmap. Out: d0 = the bytes of one plane in a row, which are fewer if they interleave. Keeps the rest.
PlaneRowBytes:
	move.l	d1,-(sp)
	moveq	#0,d0
	move.w	bm_BytesPerRow(a0),d0
	cmp.b	#1,bm_Depth(a0)
	bls.s	.done
	move.l	bm_Planes+4(a0),d1
	sub.l	bm_Planes(a0),d1
	beq.s	.done
	cmp.l	d0,d1
	bhs.s	.done
	move.l	d1,d0
.done	move.l	(sp)+,d1
	rts

; In: d0 = width, d1 = height, d2 = depth, d3 = flags. Out: d0 = the bitmap or zero, and Z to match.
AllocBitMap:
	PUSH	d2/d4-d5/a2-a3
	move.w	d0,d4
	move.w	d1,d5
	cmp.w	#MAX_DEPTH,d2
	bhi.s	.none
	moveq	#bm_SIZEOF,d0
	bsr	AllocGraphics
	beq.s	.done
	move.l	a0,a2
	moveq	#0,d0
	move.w	d4,d1
	exg	d2,d5
	bsr	InitBitMap
	move.w	d0,d4			; d4 = the bytes of one plane in a row, d5 = the depth
	btst	#BMB_INTERLEAVED,d3
	beq.s	.planes
	mulu	d5,d0
	move.w	d0,bm_BytesPerRow(a2)
	move.b	#BMF_INTERLEAVED,bm_Flags(a2)
.planes	lea	bm_Planes(a2),a3
	bra.s	.count
.plane	move.l	a2,a0
	bsr.s	SharesPlane
	beq.s	.allocate
	move.l	-4(a3),a1
	add.w	d4,a1
	move.l	a1,(a3)
	bra.s	.next
.allocate
	bsr	PlaneSize
	bsr	AllocChip
	move.l	d0,(a3)
	beq.s	.failed
	btst	#BMB_CLEAR,d3
	beq.s	.next
	move.l	d0,a1
	move.l	a2,a0
	bsr	PlaneSize
	moveq	#0,d1
	bsr	BltClear
.next	addq.l	#4,a3
	addq.b	#1,bm_Depth(a2)
.count	dbf	d5,.plane
	move.l	a2,d0
.done	POP	d2/d4-d5/a2-a3
	rts
.failed	move.l	a2,a0
	bsr.s	FreeBitMap
.none	moveq	#0,d0
	bra.s	.done

; Out: Z unless the plane after the last of the bitmap a0 lies in the first one's memory.
SharesPlane:
	tst.b	bm_Depth(a0)
	beq.s	.done
	btst	#BMB_INTERLEAVED,bm_Flags(a0)
.done	rts

; In: a0 = a bitmap from AllocBitMap, or zero.
FreeBitMap:
	move.l	a0,d0
	beq.s	.done
.plane	subq.b	#1,bm_Depth(a0)
	bmi.s	.header
	bsr.s	SharesPlane
	bne.s	.plane
	move.l	a0,-(sp)
	bsr	PlaneSize
	moveq	#0,d1
	move.b	bm_Depth(a0),d1
	lsl.w	#2,d1
	move.l	bm_Planes(a0,d1.w),a0
	bsr	FreeGraphics
	move.l	(sp)+,a0
	bra.s	.plane
.header	moveq	#bm_SIZEOF,d0
	bra	FreeGraphics
.done	rts

; In: a0 = bitmap, d1 = attribute.
GetBitMapAttr:
	moveq	#0,d0
	move.w	bm_Rows(a0),d0
	subq.l	#BMA_DEPTH,d1
	bmi.s	.done
	clr.w	d0
	move.b	bm_Depth(a0),d0
	subq.l	#BMA_WIDTH-BMA_DEPTH,d1
	bmi.s	.done
	bsr	PlaneRowBytes
	lsl.l	#3,d0
	subq.l	#BMA_FLAGS-BMA_WIDTH,d1
	bmi.s	.done
	moveq	#BMF_INTERLEAVED,d0
	and.b	bm_Flags(a0),d0
	or.b	#BMF_STANDARD!BMF_DISPLAYABLE,d0
.done	rts

; Make at a3 a bitmap all of whose planes are a0, with d4 bytes in a row. Keeps all registers.
RepeatPlane:
	move.w	d4,bm_BytesPerRow(a3)
	move.b	#MAX_DEPTH,bm_Depth(a3)
	addq.l	#bm_Planes,a3
	rept	MAX_DEPTH
	move.l	a0,(a3)+
	endr
	lea	-bm_SIZEOF(a3),a3
	rts

; In: a0 = bitmap, d0 and d1 = a pixel. Out: d1 = the offset of its word in a plane, d0.w = the pixels before it there.
LocatePixel:
	muls	bm_BytesPerRow(a0),d1
	move.w	d0,-(sp)
	asr.w	#4,d0
	ext.l	d0
	add.l	d0,d1
	add.l	d0,d1
	moveq	#15,d0
	and.w	(sp)+,d0
	rts

; A source of nothing but ones.
SolidBitMap:
	dc.w	0,0,MAX_DEPTH,0
	dcb.l	MAX_DEPTH,-1
