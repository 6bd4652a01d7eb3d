; Filled polygons, a row at a time by the even-odd rule, with their edges. a1 is the rastport. No TmpRas is needed.

VECTOR_SIZE	equ	4
AREA_MOVE	equ	0		; a vector's flag
AREA_DRAW	equ	1

; In: a0 = AreaInfo, a1 = a buffer of five bytes for each of d0 vectors.
InitArea:
	move.w	d0,ai_MaxCount(a0)
	move.l	a1,ai_VctrTbl(a0)
	mulu	#VECTOR_SIZE,d0
	add.l	d0,a1
	move.l	a1,ai_FlagTbl(a0)
EmptyArea:
	clr.w	ai_Count(a0)
	move.l	ai_VctrTbl(a0),ai_VctrPtr(a0)
	move.l	ai_FlagTbl(a0),ai_FlagPtr(a0)
	moveq	#0,d0
	rts

AreaMove:
	move.w	#AREA_MOVE,-(sp)
	bra.s	AddVector
AreaDraw:
	move.w	#AREA_DRAW,-(sp)
AddVector:
	move.l	rp_AreaInfo(a1),a0
	move.l	ai_VctrPtr(a0),a1
	cmp.l	ai_FlagTbl(a0),a1
	bhs.s	.full
	move.w	d0,(a1)+
	move.w	d1,(a1)+
	move.l	a1,ai_VctrPtr(a0)
	move.l	ai_FlagPtr(a0),a1
	move.w	(sp)+,d0
	move.b	d0,(a1)+
	move.l	a1,ai_FlagPtr(a0)
	addq.w	#1,ai_Count(a0)
	jmp	ReturnZero
.full	addq.l	#2,sp
	moveq	#-1,d0
	rts

AreaEnd:
	PUSH	d2-d7/a2-a5
	move.w	#$7fff,d6		; d6 = the row, d7 = the last
	move.w	#$8000,d7
	lea	.measure(pc),a5
	bsr	ForEachEdge
.row	cmp.w	d7,d6
	bge.s	.edges
	move.l	rp_AreaInfo(a1),a0
	move.w	ai_Count(a0),d0
	add.w	d0,d0
	move.l	sp,d5
	sub.w	d0,sp
	move.l	sp,a3			; a3 to a4 = where edges cross the row, in order
	move.l	sp,a4
	lea	.cross(pc),a5
	bsr	ForEachEdge
.span	cmp.l	a4,a3
	bhs.s	.filled
	movem.w	(a3)+,d0/d2
	move.w	d6,d1
	move.w	d6,d3
	bsr	RectFill
	bra.s	.span
.filled	move.l	d5,sp
	addq.w	#1,d6
	bra.s	.row

.edges	move.b	rp_FgPen(a1),d7
	btst	#RPB_AREAOUTLINE,rp_Flags+1(a1)
	beq.s	.pen
	move.b	rp_AOLPen(a1),rp_FgPen(a1)
	bra.s	.outline
.pen	btst	#RPB_COMPLEMENT,rp_DrawMode(a1)
	bne.s	.done			; the edges would undo the fill
.outline
	lea	.draw(pc),a5
	bsr.s	ForEachEdge
.done	move.b	d7,rp_FgPen(a1)
	move.l	rp_AreaInfo(a1),a0
	POP	d2-d7/a2-a5
	bra	EmptyArea

.measure
	cmp.w	d1,d6
	ble.s	.lowest
	move.w	d1,d6
.lowest	cmp.w	d1,d7
	bge.s	.return
	move.w	d1,d7
.return	rts

.cross	cmp.w	d1,d3
	bge.s	.down
	exg	d0,d2
	exg	d1,d3
.down	cmp.w	d1,d6
	blt.s	.return
	cmp.w	d3,d6
	bge.s	.return
	sub.w	d0,d2
	sub.w	d1,d3
	neg.w	d1
	add.w	d6,d1
	muls	d1,d2
	divs	d3,d2
	add.w	d2,d0
	move.l	a4,a0
	addq.l	#2,a4
.sort	cmp.l	a3,a0
	beq.s	.insert
	cmp.w	-2(a0),d0
	bge.s	.insert
	move.w	-(a0),2(a0)
	bra.s	.sort
.insert	move.w	d0,(a0)
	rts

.draw	bsr	Move
	move.w	d2,d0
	move.w	d3,d1
	bra	Draw

; Call a5 for each edge, from d0, d1 to d2, d3, with the one that closes each polygon. It may change those and a0.
ForEachEdge:
	PUSH	d4-d5/a2
	moveq	#0,d4			; d4 = the vector's number, d5 = its polygon's first point
	move.l	rp_AreaInfo(a1),a0
	move.l	ai_VctrTbl(a0),a2
	move.l	(a2),d5
.edge	move.l	rp_AreaInfo(a1),a0
	addq.w	#1,d4
	cmp.w	ai_Count(a0),d4
	bhi.s	.done
	movem.w	(a2)+,d0-d1
	beq.s	.close
	move.l	ai_FlagTbl(a0),a0
	move.l	(a2),d3
	tst.b	0(a0,d4.w)
	bne.s	.call
.close	move.l	d5,d3
	move.l	(a2),d5
.call	move.l	d3,d2
	swap	d2
	jsr	(a5)
	bra.s	.edge
.done	POP	d4-d5/a2
	rts
