; The creatures: homing, getting round obstacles, fighting, and the beetles' raid on the strawberries.
; A routine that works on one of them finds it in a3.

	opt	l+
	idnt	units
	include	"bugs.i"

	xdef	Beetles,FindNearest,Foes,Food,Ladybirds,MoveUnits,Outcome,PlaceUnits,SetPost
	xref	Berries,Burrows,Home,IsOpen,PlaySound,Ticks

RAIDERS		equ	24
PACK		equ	3
RAID_FRAMES	equ	30			; between two of them
LARDER		equ	99			; bites of strawberry
BEETLE_STAMINA	equ	4
ARRIVED		equ	2			; distances, along the longer axis
BITING		equ	13
NEARBY		equ	16
CLOSING		equ	26
ELBOW_ROOM	equ	12
FEELERS		equ	7			; how far ahead a creature finds an obstacle
MEMORY		equ	10			; looks
IMPATIENCE	equ	2			; pixels a look by which a creature settles for a worse end to a detour
BITE_FRAMES	equ	32			; a power of two
FLASH_FRAMES	equ	3
SPLAT_FRAMES	equ	40

		rsreset
sp_Friends	rs.l	1
sp_Enemies	rs.l	1
sp_Velocities	rs.l	1
sp_Sight	rs.w	1
sp_Rest		rs.l	1			; what it does at its goal

	section	Code,code

PlaceUnits:
	lea	Ladybirds,a3
	move.w	#2*SIDE*un_SIZEOF/2-1,d0
	move.l	a3,a0
.clear	clr.w	(a0)+
	dbf	d0,.clear
	move.w	#LARDER,Food
	move.w	#RAIDERS,Foes
	clr.w	Raiders
	clr.w	RaidTimer
	clr.w	Outcome
	moveq	#SIDE-1,d7
.unit	movem.w	Home+pl_Points,d2-d3
	bsr.s	SetPost
	move.w	un_GoalX(a3),un_X(a3)
	move.w	un_GoalY(a3),un_Y(a3)
	move.w	d7,un_Facing(a3)
	move.w	#FULL_STAMINA,un_Stamina(a3)
	lea	un_SIZEOF(a3),a3
	dbf	d7,.unit
	rts

; Gives a creature its own place in a ring, or the middle if that is blocked.
; In: d2/d3 = the middle, d7 = its number. Changes d0, d1 and a0.
SetPost:
	bsr.s	RingOffset
	add.w	d2,d0
	add.w	d3,d1
	movem.w	d0-d1,un_GoalX(a3)
	jsr	IsOpen
	blo.s	.done
	movem.w	d2-d3,un_GoalX(a3)
.done	rts

; In: d7 = a creature's number. Out: d0/d1 = from the middle of a ring to its place. Changes a0.
RingOffset:
	move.w	d7,d0
	lsl.w	#2,d0
	lea	Ring,a0
	movem.w	(a0,d0.w),d0-d1
	rts

MoveUnits:
	bsr	Raid
	lea	Beetles,a3
	lea	BeetleSpecies,a4
	bsr.s	.side
	lea	Ladybirds,a3
	lea	LadybirdSpecies,a4
	bsr.s	.side
	tst.w	Outcome
	bne.s	.done
	moveq	#LOST,d0
	lea	LostSound,a0
	tst.w	d6
	beq.s	.decided
	tst.w	Food
	beq.s	.decided
	moveq	#WON,d0
	lea	WonSound,a0
	tst.w	Foes
	bne.s	.done
.decided
	move.w	d0,Outcome
	jmp	PlaySound
.done	rts

; Out: d6 = how many of them are alive.
.side	moveq	#0,d6
	moveq	#SIDE-1,d7
.unit	subq.w	#1,un_Flash(a3)
	bpl.s	.think
	clr.w	un_Flash(a3)
.think	tst.w	un_Stamina(a3)
	beq.s	.next
	addq.w	#1,d6
	bsr	Think
.next	lea	un_SIZEOF(a3),a3
	dbf	d7,.unit
	rts

; Lets the next beetle out. Each pack comes from the next burrow, and goes for another strawberry.
Raid:	subq.w	#1,RaidTimer
	bpl.s	.done
	move.w	#RAID_FRAMES,RaidTimer
	cmp.w	#RAIDERS,Raiders
	beq.s	.done
	lea	Beetles,a3
	moveq	#SIDE-1,d7
.find	move.w	un_Stamina(a3),d0
	or.w	un_Flash(a3),d0
	beq.s	.free
	lea	un_SIZEOF(a3),a3
	dbf	d7,.find
.done	rts
.free	moveq	#0,d4
	move.w	Raiders,d4
	addq.w	#1,Raiders
	divu	#PACK,d4
	ext.l	d4
	lea	Burrows,a0
	bsr.s	.choose
	move.w	d2,un_X(a3)
	move.w	d3,un_Y(a3)
	mulu	#5,d4
	lsr.l	#2,d4
	lea	Berries,a0
	bsr.s	.choose
	move.w	#BEETLE_STAMINA,un_Stamina(a3)
	clr.l	un_Foe(a3)
	clr.w	un_Contact(a3)
	bra	SetPost

; In: a0 = places, d4 = any number. Out: d2/d3 = one of them.
.choose	move.l	d4,d0
	divu	pl_Count(a0),d0
	swap	d0
	lsl.w	#2,d0
	movem.w	pl_Points(a0,d0.w),d2-d3
	rts

; In: a4 = its species, d7 = its number. Keeps d6 and d7.
Think:	move.w	Ticks,d0
	add.w	d7,d0				; so that they do not all think in the same frame
	move.w	d0,un_Clock(a3)
	move.l	un_Foe(a3),d0
	bne.s	.chase
	tst.b	un_Ordered(a3)
	bne.s	.home
	moveq	#15,d0
	and.w	un_Clock(a3),d0
	bne.s	.home
	move.l	sp_Enemies(a4),a0
	move.w	un_X(a3),d2
	move.w	un_Y(a3),d3
	move.w	sp_Sight(a4),d4
	bsr	FindNearest
	move.l	a1,un_Foe(a3)
.home	movem.w	un_GoalX(a3),d2-d3
	bsr	Measure
	cmp.w	#ARRIVED,d4
	bhi	Walk
	sf	un_Ordered(a3)
	bsr	Halt
	move.l	sp_Rest(a4),a0
	jmp	(a0)

.chase	move.l	d0,a2
	tst.w	un_Stamina(a2)
	bne.s	.close
	clr.l	un_Foe(a3)
	rts
.close	move.w	un_X(a2),d2
	move.w	un_Y(a2),d3
	bsr	Measure
	cmp.w	#CLOSING,d4
	bls.s	.near
	bsr	RingOffset			; from afar, a group keeps its ring
	add.w	un_X(a2),d0
	add.w	un_Y(a2),d1
	move.w	d0,d2
	move.w	d1,d3
	bsr	Measure
	bra	Walk
.near	cmp.w	#BITING,d4
	bhi	Walk
	bsr	Halt
	addq.w	#1,un_Stride(a3)
	move.w	un_Clock(a3),d0
	and.w	#BITE_FRAMES-1,d0
	bne.s	.done
	bsr	Bearing
	move.w	d5,un_Facing(a3)
	move.w	#FLASH_FRAMES,un_Flash(a2)
	SOUND	BiteSound
	subq.w	#1,un_Stamina(a2)
	bne.s	.done
	move.w	#SPLAT_FRAMES,un_Flash(a2)
	sf	un_Selected(a2)
	SOUND	SplatSound
	cmp.l	#Beetles,a2
	blo.s	.done
	subq.w	#1,Foes
.done	rts

Heal:	tst.b	un_Clock+1(a3)
	bne.s	.done
	cmp.w	#FULL_STAMINA,un_Stamina(a3)
	beq.s	.done
	addq.w	#1,un_Stamina(a3)
.done	rts

Gnaw:	addq.w	#1,un_Stride(a3)
	moveq	#63,d0
	and.w	un_Clock(a3),d0
	bne.s	.done
	tst.w	Food
	beq.s	.done
	subq.w	#1,Food
	SOUND	GnawSound
.done	rts

; In: a0 = a side, d2/d3 = place, d4 = range. Out: a1 = the living creature nearest to it within range, or zero.
; Changes d0, d1, d4, d5 and a0.
FindNearest:
	sub.l	a1,a1
	moveq	#SIDE-1,d5
.unit	tst.w	un_Stamina(a0)
	beq.s	.next
	move.w	un_X(a0),d0
	sub.w	d2,d0
	MAGNITUDE d0
	move.w	un_Y(a0),d1
	sub.w	d3,d1
	MAGNITUDE d1
	add.w	d1,d0
	cmp.w	d4,d0
	bhs.s	.next
	move.w	d0,d4
	move.l	a0,a1
.next	lea	un_SIZEOF(a0),a0
	dbf	d5,.unit
	rts

; In: d2/d3 = place. Out: d2/d3 = the way there, d4 = its length along the longer axis. Changes d0 and d1.
Measure:
	sub.w	un_X(a3),d2
	sub.w	un_Y(a3),d3
	move.w	d2,d0
	MAGNITUDE d0
	move.w	d3,d1
	MAGNITUDE d1
	move.w	d0,d4
	cmp.w	d1,d0
	bhs.s	.done
	move.w	d1,d4
.done	rts

; In: d2/d3 = a way. Out: d5 = the nearest facing. Changes d0 and d1.
Bearing:
	move.w	d2,d0
	MAGNITUDE d0
	move.w	d3,d1
	MAGNITUDE d1
	moveq	#0,d5
	add.w	d0,d0
	cmp.w	d1,d0
	blo.s	.south
	moveq	#1,d5
	lsl.w	#2,d1
	cmp.w	d1,d0
	bls.s	.south
	moveq	#2,d5
.south	tst.w	d3
	ble.s	.west
	neg.w	d5
	addq.w	#FACINGS/2,d5
.west	tst.w	d2
	bpl.s	.done
	neg.w	d5
	and.w	#FACINGS-1,d5
.done	rts

; Takes a step. The creature looks for a better heading every few frames, in which it goes less far than it
; feels, or in every frame once it is near.
; In: what Measure gives.
Walk:	cmp.w	#NEARBY,d4
	blo.s	.steer
	moveq	#3,d0
	and.w	un_Clock(a3),d0
	beq.s	.jostle
	move.w	un_Facing(a3),d5
	tst.w	un_Walking(a3)
	bne	.step
.jostle	bsr	Jostle
.steer	bsr	Bearing
	cmp.w	#FEELERS,d4			; the goal comes before whatever lies behind it
	bls.s	.face
	tst.w	un_Contact(a3)
	bgt.s	.detour
	bsr	Feel
	bhs.s	.meet
	tst.w	un_Contact(a3)
	beq.s	.face
	addq.w	#1,un_Contact(a3)
	bra.s	.face
.meet	move.w	un_Contact(a3),d0
	move.w	d4,un_Contact(a3)
	tst.w	d0
	bmi.s	.search				; probably the same obstacle, so it keeps going the same way round
	move.w	#-1,un_Hand(a3)			; a new obstacle: go left if one turn will do, else right
	subq.w	#1,d5
	bsr	Feel
	blo.s	.face
	addq.w	#1,d5
	neg.w	un_Hand(a3)
	bra.s	.search
.detour	addq.w	#IMPATIENCE,un_Contact(a3)
	cmp.w	un_Contact(a3),d4
	bhs.s	.hug
	bsr	Feel
	bhs.s	.hug
	move.w	#-MEMORY,un_Contact(a3)		; nearer than where it met the obstacle, and the way is open
	bra.s	.face
.hug	move.w	un_Facing(a3),d5		; try a turn towards the obstacle first
	sub.w	un_Hand(a3),d5
	sub.w	un_Hand(a3),d5
.search	moveq	#FACINGS-1,d4
.turn	add.w	un_Hand(a3),d5
	bsr	Feel
	dblo	d4,.turn
	bhs.s	Halt
.face	move.w	d5,un_Facing(a3)
	st	un_Walking(a3)
.step	lsl.w	#3,d5
	move.l	sp_Velocities(a4),a0
	movem.l	(a0,d5.w),d0-d1
	add.l	d0,un_X(a3)
	add.l	d1,un_Y(a3)
	addq.w	#1,un_Stride(a3)
	rts

Halt:	clr.w	un_Walking(a3)
	rts

; Edges away from the first friend that is too close. Changes d0, d1, d5, a0 and a1.
Jostle:	move.l	sp_Friends(a4),a1
	moveq	#SIDE-1,d5
.friend	move.w	un_X(a3),d0
	sub.w	un_X(a1),d0
	add.w	#ELBOW_ROOM,d0
	cmp.w	#2*ELBOW_ROOM,d0
	bhi.s	.next
	move.w	un_Y(a3),d1
	sub.w	un_Y(a1),d1
	add.w	#ELBOW_ROOM,d1
	cmp.w	#2*ELBOW_ROOM,d1
	bhi.s	.next
	cmp.l	a1,a3
	beq.s	.next
	tst.w	un_Stamina(a1)
	bne.s	.away
.next	lea	un_SIZEOF(a1),a1
	dbf	d5,.friend
	rts
.away	sub.w	#ELBOW_ROOM,d0
	sub.w	#ELBOW_ROOM,d1
	CLAMP	#-2,#2,d0
	CLAMP	#-2,#2,d1
	add.w	un_X(a3),d0
	add.w	un_Y(a3),d1
	move.w	d0,d5
	move.w	d1,a1
	jsr	IsOpen
	bhs.s	.done
	move.w	d5,un_X(a3)
	move.w	a1,un_Y(a3)
.done	rts

; In: d5 = facing, which is brought into range. Out: "lower" if the way is open. Changes d0, d1 and a0.
Feel:	and.w	#FACINGS-1,d5
	btst	#0,d5
	beq.s	.ahead
	moveq	#-1,d0				; a diagonal must not cut a corner
	bsr.s	.aside
	bhs.s	.done
	moveq	#1,d0
	bsr.s	.aside
	blo.s	.ahead
.done	rts
.ahead	moveq	#0,d0
.aside	add.w	d5,d0
	and.w	#FACINGS-1,d0
	lsl.w	#2,d0
	lea	Feelers,a0
	movem.w	(a0,d0.w),d0-d1
	add.w	un_X(a3),d0
	add.w	un_Y(a3),d1
	jmp	IsOpen

	section	Data,data

COMPASS	macro		; length: an x and a y for each facing
	dc.\0	0,-(\1),(\1)*5/7,-(\1)*5/7,\1,0,(\1)*5/7,(\1)*5/7
	dc.\0	0,\1,-(\1)*5/7,(\1)*5/7,-(\1),0,-(\1)*5/7,-(\1)*5/7
	endm

Feelers			COMPASS.w FEELERS
LadybirdVelocities	COMPASS.l 5<<FRACTION/4
BeetleVelocities	COMPASS.l 5<<FRACTION/8

Ring		dc.w	-9,-15,9,-15,18,0,9,15,-9,15,-18,0

LadybirdSpecies	dc.l	Ladybirds,Beetles,LadybirdVelocities
		dc.w	64
		dc.l	Heal
BeetleSpecies	dc.l	Beetles,Ladybirds,BeetleVelocities
		dc.w	36
		dc.l	Gnaw

BiteSound	EFFECT	NOISE,4,200,40,0,40
GnawSound	EFFECT	NOISE,6,900,-60,300,28
SplatSound	EFFECT	NOISE,16,300,110,0,56
WonSound	EFFECT	TONE,60,850,-9,-140,48
LostSound	EFFECT	TONE,70,600,18,120,48

	section	Variables,bss

Ladybirds	ds.b	SIDE*un_SIZEOF
Beetles		ds.b	SIDE*un_SIZEOF
Food		ds.w	1
Foes		ds.w	1			; beetles alive or yet to come
Raiders		ds.w	1			; beetles that have come
RaidTimer	ds.w	1
Outcome		ds.w	1
