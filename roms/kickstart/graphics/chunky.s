; Rectangles of pixels to and from arrays of a byte for each, with the processor. The temporary rastport is not needed.
; In: a0 = rastport, d0 and d1 = the corner, a2 = the array. Out: d0 = the number of pixels.

; In: d2 = width.
ReadPixelLine8:
	lea	ReadPlaneRow(pc),a1
	bra.s	ChunkyLine
WritePixelLine8:
	lea	WritePlaneRow(pc),a1
ChunkyLine:
	PUSH	d2-d7/a3-a5
	add.w	d0,d2
	subq.w	#1,d2
	move.w	d1,d3
	bra.s	ChunkyRows

; In: d2 and d3 = the other corner, d4 = bytes in a row of the array.
WriteChunkyPixels:
	PUSH	d2-d7/a3-a5
	lea	WritePlaneRow(pc),a1
	bra.s	ChunkyRows

; The same with rows that are a multiple of 16 bytes.
ReadPixelArray8:
	lea	ReadPlaneRow(pc),a1
	bra.s	ChunkyArray
WritePixelArray8:
	lea	WritePlaneRow(pc),a1
ChunkyArray:
	PUSH	d2-d7/a3-a5
	move.w	d2,d4
	sub.w	d0,d4
	or.w	#15,d4
	addq.w	#1,d4
ChunkyRows:
	move.l	a1,a4
	move.l	a0,a1
	move.w	d4,d6
	move.l	a2,a3			; a3 = where the array would have the rastport's origin
	sub.w	d0,a3
	muls	d1,d4
	sub.l	d4,a3
	bsr	WaitBlit
	lea	.piece(pc),a5
	bsr	ForEachPiece
	bsr	CornersToSize
	move.w	d2,d0
	mulu	d3,d0
	POP	d2-d7/a3-a5
	rts

.piece	add.w	d0,a3
	move.w	d1,d7
	muls	d6,d7
	add.l	d7,a3
	sub.w	d0,d2
	sub.w	d1,d3
	bsr	FindPixel
	moveq	#7,d4
	and.w	d4,d0
	moveq	#0,d4
	bset	d0,d4
.row	moveq	#0,d5
	bra.s	.count
.plane	move.w	d5,d0
	lsl.w	#2,d0
	move.l	bm_Planes(a0,d0.w),a2
	add.l	d1,a2
	move.l	a3,a5
	move.b	d4,d0
	move.w	d2,d7
	jsr	(a4)
	addq.w	#1,d5
.count	cmp.b	bm_Depth(a0),d5
	blo.s	.plane
	add.w	d6,a3
	moveq	#0,d0
	move.w	bm_BytesPerRow(a0),d0
	add.l	d0,d1
	dbf	d3,.row
	rts

; In: d5 = the plane's number, a2 = its byte, d0 = the pixel in that, a5 = the array, d7 = pixels less one.
WritePlaneRow:
	btst	d5,rp_Mask(a1)
	beq.s	.done
.pixel	or.b	d0,(a2)
	btst	d5,(a5)+
	bne.s	.next
	eor.b	d0,(a2)
.next	ror.b	#1,d0
	bcc.s	.count
	addq.l	#1,a2
.count	dbf	d7,.pixel
.done	rts

ReadPlaneRow:
	move.w	d1,-(sp)
.pixel	tst.w	d5
	bne.s	.read
	clr.b	(a5)
.read	move.b	(a2),d1
	and.b	d0,d1
	beq.s	.next
	bset	d5,(a5)
.next	addq.l	#1,a5
	ror.b	#1,d0
	bcc.s	.count
	addq.l	#1,a2
.count	dbf	d7,.pixel
	move.w	(sp)+,d1
	rts
