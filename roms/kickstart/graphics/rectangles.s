; Rectangles in registers: d0 to d3 are the left, top, right and bottom, all of which belong to the rectangle.
; These routines change nothing else.

FAR		equ	$3fff		; beyond any bitmap, with room to add an origin

LoadEverywhere:
	move.w	#-FAR,d0
	move.w	d0,d1
	move.w	#FAR,d2
	move.w	d2,d3
	rts

; Keep what lies in the Rectangle at a0. Out: as IsEmpty.
Intersect:
	cmp.w	ra_MinX(a0),d0
	bge.s	.top
	move.w	ra_MinX(a0),d0
.top	cmp.w	ra_MinY(a0),d1
	bge.s	.right
	move.w	ra_MinY(a0),d1
.right	cmp.w	ra_MaxX(a0),d2
	ble.s	.bottom
	move.w	ra_MaxX(a0),d2
.bottom	cmp.w	ra_MaxY(a0),d3
	ble.s	IsEmpty
	move.w	ra_MaxY(a0),d3
; Out: LT if the rectangle has no pixel.
IsEmpty:
	cmp.w	d0,d2
	blt.s	.done
	cmp.w	d1,d3
.done	rts

; The least rectangle, from which Enclose may start.
LoadNowhere:
	bsr.s	LoadEverywhere
	exg	d0,d2
	exg	d1,d3
	rts

; Grow to take in the Rectangle at a0.
Enclose:
	cmp.w	ra_MinX(a0),d0
	ble.s	.top
	move.w	ra_MinX(a0),d0
.top	cmp.w	ra_MinY(a0),d1
	ble.s	.right
	move.w	ra_MinY(a0),d1
.right	cmp.w	ra_MaxX(a0),d2
	bge.s	.bottom
	move.w	ra_MaxX(a0),d2
.bottom	cmp.w	ra_MaxY(a0),d3
	bge.s	.done
	move.w	ra_MaxY(a0),d3
.done	rts

; Move by d4, d5.
Translate:
	add.w	d4,d0
	add.w	d5,d1
	add.w	d4,d2
	add.w	d5,d3
	rts

TranslateBack:
	sub.w	d4,d0
	sub.w	d5,d1
	sub.w	d4,d2
	sub.w	d5,d3
	rts

; In: d2 and d3 = a corner, d4 and d5 = a size, as the blitting calls take them.
SizeToCorners:
	move.w	d2,d0
	move.w	d3,d1
	add.w	d4,d2
	add.w	d5,d3
	subq.w	#1,d2
	subq.w	#1,d3
	rts

; Turn d2 and d3 into the width and the height.
CornersToSize:
	sub.w	d0,d2
	sub.w	d1,d3
	addq.w	#1,d2
	addq.w	#1,d3
	rts

; The whole of the bitmap a0.
BitMapCorners:
	bsr	PlaneRowBytes
	move.w	d0,d2
	moveq	#0,d0
	moveq	#0,d1
	move.w	bm_Rows(a0),d3
	lsl.w	#3,d2
	subq.w	#1,d2
	subq.w	#1,d3
	rts
