; What all objects share: their slots, their movement, collisions, explosions and drawing.

BOMB_FRAMES	equ	16			; a smart bomb takes one enemy a frame
SHIP_REACH	equ	17*PIXEL		; ahead and astern
LASER_REACH	equ	7*PIXEL			; above and below
SPARKS		equ	32			; a power of two
SPARKS_A_BLAST	equ	10
SPARK_FRAMES	equ	26

		rsreset
sp_Frames	rs.w	1
sp_X		rs.w	1
sp_Y		rs.w	1
sp_DX		rs.w	1
sp_DY		rs.w	1
sp_Colour	rs.w	1
sp_SIZEOF	rs.w	0

	section	Code,code

; In: a0 = kind, a1 = its routine, d0/d1 = place. Out: a2 = the object, at rest, or Z set if no slot is free.
NewObject:
	lea	Fliers,a2
	moveq	#FLIERS-1,d2
.find	tst.l	ob_Think(a2)
	beq.s	SetUpObject
	lea	ob_SIZEOF(a2),a2
	dbf	d2,.find
	moveq	#0,d2
	rts

; As NewObject, in the slot at a2.
SetUpObject:
	move.l	a0,ob_Kind(a2)
	movem.w	d0-d1,ob_X(a2)
	clr.l	ob_DX(a2)
	clr.w	ob_Age(a2)
	move.l	a1,ob_Think(a2)
	rts

RemoveEnemies:
	lea	Fliers,a0
	moveq	#FLIERS-1,d0
.slot	clr.l	ob_Think(a0)
	lea	ob_SIZEOF(a0),a0
	dbf	d0,.slot
	clr.w	Enemies
	clr.l	Nearest
	rts

; Moves every object, lets it think, and tests it against the lasers and the ship.
; An object's routine finds it in a3, and may change d0-d4 and a0-a2.
MoveObjects:
	clr.l	Nearest
	moveq	#-1,d6				; the distance to Nearest
	moveq	#0,d5				; set once the bomb has struck in this frame
	lea	Objects,a3
	moveq	#HUMANS+FLIERS-1,d7
.object	move.l	ob_Think(a3),d0
	beq.s	.next
	move.l	d0,a0
	addq.w	#1,ob_Age(a3)
	move.w	ob_DX(a3),d0
	add.w	d0,ob_X(a3)
	move.w	ob_DY(a3),d1
	beq.s	.think
	add.w	ob_Y(a3),d1
	CLAMP	#CEILING,#GROUND,d1
	move.w	d1,ob_Y(a3)
.think	jsr	(a0)
	move.l	ob_Kind(a3),a4
	tst.w	kd_Reach(a4)
	beq.s	.next
	bsr.s	Collide
.next	lea	ob_SIZEOF(a3),a3
	dbf	d7,.object
	subq.w	#1,Bombing
	bpl.s	.done
	clr.w	Bombing
.done	rts

; In: a3 = a deadly object, a4 = its kind, d5 and d6 as in MoveObjects.
Collide:
	move.w	ob_X(a3),d3
	sub.w	ShipX,d3
	move.w	d3,d0
	MAGNITUDE d3
	tst.w	kd_Score(a4)
	beq.s	.ship
	move.w	d3,d1
	move.w	Facing,d2
	eor.w	d2,d0
	bpl.s	.ahead
	add.w	#WIDTH*PIXEL,d1			; the autopilot prefers what lies ahead
.ahead	cmp.w	d6,d1
	bhs.s	.shots
	move.w	d1,d6
	move.l	a3,Nearest
.shots	bsr	ScreenX
	bhs.s	.done
	tst.w	Bombing
	beq.s	.lasers
	bset	#0,d5
	beq	Destroy
.lasers	lea	Lasers,a0
	moveq	#LASERS-1,d2
.laser	tst.w	ls_Step(a0)
	beq.s	.miss
	move.w	ls_Y(a0),d1
	sub.w	ob_Y(a3),d1
	add.w	#LASER_REACH,d1
	cmp.w	#2*LASER_REACH,d1
	bhi.s	.miss
	move.w	d0,d1				; the leading word, and a word on each side of it
	sub.w	ls_X(a0),d1
	add.w	#16,d1
	cmp.w	#3*16,d1
	bhs.s	.miss
	clr.w	ls_Step(a0)
	bra.s	Destroy
.miss	lea	ls_SIZEOF(a0),a0
	dbf	d2,.laser
.ship	cmp.w	#SHIP_REACH,d3
	bhs.s	.done
	move.w	ob_Y(a3),d1
	sub.w	ShipY,d1
	MAGNITUDE d1
	cmp.w	kd_Reach(a4),d1
	blo.s	Crash
.done	rts

Crash:	tst.b	ShipLost
	bne.s	.done
	tst.b	Demonstrating
	bne.s	Destroy
	st	ShipLost
	SOUND	WreckSound
	movem.w	ShipX,d0-d1
	moveq	#WHITE,d2
	moveq	#SPARKS-SPARKS_A_BLAST,d3
	bsr.s	ThrowSparks
	bra.s	Destroy
.done	rts

; In: a3 = object, a4 = its kind.
Destroy:
	move.w	kd_Score(a4),d0
	beq.s	Explode
	bsr	AddScore
	subq.w	#1,Enemies

; In: a3 = object.
Explode:
	SOUND	BlastSound
	move.l	a3,a2
	lea	Blast,a0
	lea	Burn,a1
	movem.w	ob_X(a3),d0-d1
	bsr	SetUpObject
	moveq	#YELLOW,d2
	moveq	#SPARKS_A_BLAST,d3

; Takes the oldest sparks, if it must. In: d0/d1 = place, d2 = colour, d3 = how many.
ThrowSparks:
	move.w	d0,a1
.spark	move.w	NextSpark,d0
	addq.w	#1,NextSpark
	and.w	#SPARKS-1,d0
	mulu	#sp_SIZEOF,d0
	lea	Sparks,a0
	add.w	d0,a0
	move.w	#SPARK_FRAMES,(a0)+
	move.w	a1,(a0)+
	move.w	d1,(a0)+
	bsr	Random
	move.w	d0,d4
	ext.w	d0
	asr.w	#2,d0
	move.w	d0,(a0)+
	asr.w	#8,d4
	asr.w	#3,d4
	move.w	d4,(a0)+
	move.w	d2,(a0)
	subq.w	#1,d3
	bne.s	.spark
	rts

; In: a3 = object. Out: d0 = its centre's x on the screen, and "lower" if any of it shows. Changes d1.
ScreenX:
	move.w	ob_X(a3),d0
	sub.w	CameraX,d0
	asr.w	#FRACTION,d0
	move.w	d0,d1
	addq.w	#MARGIN/2,d1
	cmp.w	#WIDTH+MARGIN,d1
	rts

DrawObjects:
	bsr	BeginShapes
	clr.w	Visible
	lea	Objects,a3
	moveq	#HUMANS+FLIERS-1,d7
.object	tst.l	ob_Think(a3)
	beq.s	.next
	bsr.s	ScreenX
	bhs.s	.next
	addq.w	#1,Visible
	move.w	ob_Y(a3),d1
	lsr.w	#FRACTION,d1
	move.w	ob_Age(a3),d2
	move.l	ob_Kind(a3),a0
	move.l	kd_Shape(a0),a0
	bsr	DrawShape
.next	lea	ob_SIZEOF(a3),a3
	dbf	d7,.object
	rts

; Moves them too.
DrawSparks:
	move.l	Hidden,a1
	lea	RowOffsets,a2
	lea	Sparks,a3
	move.w	CameraX,d6
	moveq	#SPARKS-1,d7
.spark	tst.w	sp_Frames(a3)
	beq.s	.next
	movem.w	(a3),d0-d5
	subq.w	#1,d0
	add.w	d3,d1
	add.w	d4,d2
	movem.w	d0-d2,(a3)
	cmp.w	#SPARK_FRAMES/3,d0
	bhs.s	.hot
	moveq	#RED,d5
.hot	move.w	d1,d0
	sub.w	d6,d0
	lsr.w	#FRACTION,d0
	cmp.w	#WIDTH,d0
	bhs.s	.next
	move.w	d2,d1
	sub.w	#SKY_TOP*PIXEL,d2
	cmp.w	#(FOOTER_TOP-SKY_TOP-1)*PIXEL,d2
	bhs.s	.next
	lsr.w	#FRACTION,d1
	move.w	d5,d2
	bsr	DrawDot
.next	lea	sp_SIZEOF(a3),a3
	dbf	d7,.spark
	rts

	section	Variables,bss

Objects
Humans		ds.b	HUMANS*ob_SIZEOF
Fliers		ds.b	FLIERS*ob_SIZEOF
Nearest		ds.l	1			; the enemy that the autopilot wants, or zero
Enemies		ds.w	1			; alive or arriving
Visible		ds.w	1			; objects drawn in the last frame
Bombing		ds.w	1			; frames that the smart bomb has left
NextSpark	ds.w	1
Sparks		ds.b	SPARKS*sp_SIZEOF
