; Turns pictures that are written as text, one character a pixel, into interleaved bitplanes.

	section	Code,code

; Says what characters stand for, until they are given again.
; In: a0 = pairs of a character and its ink, then a zero. Keeps all registers.
SetInks:
	PUSH	d0/a0-a1
	lea	Inks,a1
	moveq	#0,d0
.next	move.b	(a0)+,d0
	beq.s	.done
	move.b	(a0)+,(a1,d0.w)
	bra.s	.next
.done	POP	d0/a0-a1
	rts

; Other steps than 1 and the width mirror or turn the picture.
; In: a0 = first character, a1 = image, a2 = mask or zero, d0 = words across, d1 = rows, d2 = planes (up to 5),
;     d3 = step to the next pixel, d4 = step to the next row. Keeps all registers.
ConvertArt:
	PUSH	d0-d7/a0-a5
	move.w	d0,a5
	add.w	a5,a5				; bytes in a row of one plane
	moveq	#0,d5				; offset into the image and the mask
.row	move.l	a0,a3
	move.w	d0,d6
.word	bsr.s	.split
	lea	SplitPixels,a4
	move.w	d5,-(sp)
	move.w	d2,-(sp)
.plane	move.w	(a4)+,(a1,d5.w)
	move.l	a2,d7
	beq.s	.no_mask
	move.w	SplitPixels+5*2,(a2,d5.w)
.no_mask
	add.w	a5,d5
	subq.w	#1,d2
	bne.s	.plane
	move.w	(sp)+,d2
	move.w	d5,d7
	move.w	(sp)+,d5
	addq.w	#2,d5
	subq.w	#1,d6
	bne.s	.word
	move.w	d7,d5				; from the last word of the next row to its first
	sub.w	a5,d5
	addq.w	#2,d5
	add.w	d4,a0
	subq.w	#1,d1
	bne.s	.row
	POP	d0-d7/a0-a5
	rts

; Spreads the inks of the 16 pixels at a3 over five planes and a mask.
.split	PUSH	d0-d6/a0
	lea	Inks,a0
	move.w	d3,a4
	moveq	#0,d0
	moveq	#16-1,d7
.pixel	move.b	(a3),d0
	add.w	a4,a3
	move.b	(a0,d0.w),d0
	lsr.b	#1,d0
	addx.w	d1,d1
	lsr.b	#1,d0
	addx.w	d2,d2
	lsr.b	#1,d0
	addx.w	d3,d3
	lsr.b	#1,d0
	addx.w	d4,d4
	lsr.b	#1,d0
	addx.w	d5,d5
	lsr.b	#1,d0
	addx.w	d6,d6
	dbf	d7,.pixel
	movem.w	d1-d6,SplitPixels
	POP	d0-d6/a0
	rts

	section	Variables,bss

SplitPixels	ds.w	6
Inks		ds.b	128
