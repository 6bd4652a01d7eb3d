; How each kind of object behaves, and how the waves arrive. MoveObjects calls these routines with the object in a3.

MOST_ENEMIES	equ	10
SQUAD		equ	4
SQUAD_FRAMES	equ	176
HARDEST_WAVE	equ	6
BLAST_FRAMES	equ	4*PHASES
SHOT_FRAMES	equ	100
SHOT_SHIFT	equ	6			; a shot takes 64 frames to where the ship will be
HANGING		equ	12*PIXEL		; from a carrier's centre to its human's
SAFE_FALL	equ	12			; the fastest landing that a human survives

	section	Code,code

PlanWave:
	move.w	Wave,d0
	CLAMP	#1,#HARDEST_WAVE,d0
	move.w	d0,Menace
	addq.w	#4,d0
	mulu	#SQUAD,d0
	move.w	d0,Reserve
	move.w	#SQUAD,SquadTimer
	rts

; Brings in the reserve, a squad at a time, ahead of the ship. Out: Z set when the wave is over.
SendSquads:
	subq.w	#1,SquadTimer
	bpl.s	.count
	move.w	#SQUAD_FRAMES,SquadTimer
	tst.b	Demonstrating
	beq.s	.count
	move.w	#SQUAD_FRAMES/4,SquadTimer
.count	cmp.w	#SQUAD,SquadTimer		; one member a frame
	bhs.s	.done
	tst.w	Reserve
	beq.s	.done
	cmp.w	#MOST_ENEMIES,Enemies
	bhs.s	.done
	bsr	Random
	moveq	#127,d1
	and.w	d0,d1
	add.w	#96,d1
	lsl.w	#FRACTION,d1
	lsr.w	#8,d0
	lsr.w	#1,d0
	add.w	#120,d0
	lsl.w	#FRACTION,d0
	muls	Facing,d0
	moveq	#BLAST_FRAMES,d2		; from where the ship will be when the enemy is solid
	muls	ShipSpeed,d2
	add.w	d2,d0
	add.w	ShipX,d0
	lea	Blast,a0
	lea	Arrive(pc),a1
	bsr	NewObject
	beq.s	.done
	move.w	#BLAST_FRAMES,ob_Age(a2)
	subq.w	#1,Reserve
	addq.w	#1,Enemies
.done	move.w	Reserve,d0
	or.w	Enemies,d0
	rts

; An explosion run backwards, which leaves an enemy.
Arrive:	subq.w	#2,ob_Age(a3)
	bgt.s	.done
	bsr	Random
	move.w	d0,ob_Age(a3)			; so that they do not act in step
	moveq	#3,d1
	and.w	d0,d1
	addq.w	#4,d1
	tst.w	d0
	bpl.s	.speed
	neg.w	d1
.speed	move.w	d1,ob_DX(a3)
	lsr.w	#4,d0
	and.w	#63,d0
	add.w	#130,d0
	lsl.w	#FRACTION,d0
	move.w	d0,ob_Altitude(a3)
	addq.w	#1,Arrivals
	moveq	#3,d0
	and.w	Arrivals,d0
	beq.s	.bomber
	move.l	#Lander,ob_Kind(a3)
	move.l	#LanderRoam,ob_Think(a3)
.done	rts
.bomber	add.w	d1,ob_DX(a3)
	move.l	#Bomber,ob_Kind(a3)
	move.l	#BomberWeave,ob_Think(a3)
	rts

Burn:	cmp.w	#BLAST_FRAMES,ob_Age(a3)
	bhs.s	Vanish
	rts

Fly:	move.w	ob_Y(a3),d0
	cmp.w	#CEILING,d0
	beq.s	Vanish
	cmp.w	#GROUND,d0
	beq.s	Vanish
	cmp.w	#SHOT_FRAMES,ob_Age(a3)
	bhs.s	Vanish
	rts

Vanish:	clr.l	ob_Think(a3)
	move.l	#Blast,ob_Kind(a3)		; harmless for the rest of this frame
	rts

; Now and then, and more often in later waves, an enemy on the screen lets something go.
; In: a0 = its kind. Out: a2 = the new object, or Z set.
Release:
	moveq	#31,d0
	and.w	ob_Age(a3),d0
	bne.s	.no
	bsr	ScreenX
	bhs.s	.no
	bsr	Random
	and.w	#7,d0
	cmp.w	Menace,d0
	bhi.s	.no
	lea	Fly(pc),a1
	movem.w	ob_X(a3),d0-d1
	bra	NewObject
.no	moveq	#0,d0
	rts

Snipe:	lea	Shot,a0
	bsr.s	Release
	beq.s	.done
	movem.w	ShipX,d0-d2
	sub.w	ob_X(a3),d0
	sub.w	ob_Y(a3),d1
	asr.w	#SHOT_SHIFT,d0
	asr.w	#SHOT_SHIFT,d1
	add.w	d2,d0
	movem.w	d0-d1,ob_DX(a2)
.done	rts

; A lander drifts at its altitude, and looks at one human a frame.
LanderRoam:
	move.w	ob_Altitude(a3),d0
	sub.w	ob_Y(a3),d0
	CLAMP	#-4,#4,d0
	move.w	d0,ob_DY(a3)
	moveq	#15,d0
	and.w	ob_Age(a3),d0
	cmp.w	#HUMANS,d0
	bhs.s	Snipe
	mulu	#ob_SIZEOF,d0
	lea	Humans,a0
	add.w	d0,a0
	cmp.l	#HumanWalk,ob_Think(a0)
	bne.s	Snipe
	move.w	ob_X(a0),d0
	sub.w	ob_X(a3),d0
	MAGNITUDE d0
	cmp.w	#48*PIXEL,d0
	bhs.s	Snipe
	move.l	a0,ob_Partner(a3)
	move.l	#LanderDive,ob_Think(a3)
	rts

LanderDive:
	move.l	ob_Partner(a3),a0
	cmp.l	#HumanWalk,ob_Think(a0)
	bne	LanderGiveUp
	move.w	ob_X(a0),d0
	sub.w	ob_X(a3),d0
	move.w	#GROUND-HANGING,d1
	sub.w	ob_Y(a3),d1
	CLAMP	#-6,#6,d0
	CLAMP	#-6,#6,d1
	movem.w	d0-d1,ob_DX(a3)
	MAGNITUDE d0
	subq.w	#6,d0
	beq	Snipe
	tst.w	d1
	bne	Snipe
	move.l	a3,ob_Partner(a0)
	move.l	#HumanLifted,ob_Think(a0)
	move.l	#LanderLift,ob_Think(a3)
	clr.w	ob_DX(a3)
	moveq	#-3,d0
	sub.w	Menace,d0
	move.w	d0,ob_DY(a3)
	SOUND	GrabSound
	rts

LanderGiveUp:
	move.w	#5,ob_DX(a3)
	move.l	#LanderRoam,ob_Think(a3)
	rts

; One that gets its human to the top becomes a mutant.
LanderLift:
	cmp.w	#CEILING,ob_Y(a3)
	bne	Snipe
	move.l	ob_Partner(a3),a0
	clr.l	ob_Think(a0)
	move.l	#Mutant,ob_Kind(a3)
	move.l	#MutantChase,ob_Think(a3)
	SOUND	MutateSound
	rts

MutantChase:
	moveq	#3,d0
	and.w	ob_Age(a3),d0
	bne.s	.done
	move.w	ShipX,d1
	sub.w	ob_X(a3),d1
	CLAMP	#-2*PIXEL,#2*PIXEL,d1
	move.w	ShipY,d2
	sub.w	ob_Y(a3),d2
	CLAMP	#-6,#6,d2
	bsr	Random
	ext.w	d0
	asr.w	#3,d0
	add.w	d0,d2
	movem.w	d1-d2,ob_DX(a3)
	bra	Snipe
.done	rts

; A bomber swings about its altitude like a weight on a spring, and leaves mines.
BomberWeave:
	move.w	ob_DY(a3),d0
	addq.w	#1,d0
	move.w	ob_Y(a3),d1
	cmp.w	ob_Altitude(a3),d1
	blt.s	.swing
	subq.w	#2,d0
.swing	CLAMP	#-2*PIXEL,#2*PIXEL,d0
	move.w	d0,ob_DY(a3)
	lea	Mine,a0
	bra	Release

; Spreads a full colony round the world.
PlaceHumans:
	lea	Human,a0
	lea	HumanWalk(pc),a1
	lea	Humans,a2
	move.w	#230*PIXEL,d0
	move.w	#GROUND,d1
	moveq	#HUMANS-1,d2
	moveq	#1,d3
.human	bsr	SetUpObject
	move.w	d3,ob_DX(a2)
	neg.w	d3
	add.w	#$10000/HUMANS,d0
	lea	ob_SIZEOF(a2),a2
	dbf	d2,.human
	rts

; Out: d0 = how many are alive.
CountHumans:
	lea	Humans,a0
	moveq	#0,d0
	moveq	#HUMANS-1,d1
.human	tst.l	ob_Think(a0)
	beq.s	.next
	addq.w	#1,d0
.next	lea	ob_SIZEOF(a0),a0
	dbf	d1,.human
	rts

HumanWalk:
	tst.b	ob_Age+1(a3)
	bne.s	.done
	neg.w	ob_DX(a3)
.done	rts

HumanLifted:
	move.l	ob_Partner(a3),a0
	movem.w	ob_X(a0),d0-d1
	cmp.l	#LanderLift,ob_Think(a0)
	beq.s	Hang
	move.l	#HumanFall,ob_Think(a3)
	clr.l	ob_DX(a3)
	rts

; In: d0/d1 = the carrier's place.
Hang:	add.w	#HANGING,d1
	CLAMP	#CEILING,#GROUND,d1
	movem.w	d0-d1,ob_X(a3)
	rts

HumanFall:
	moveq	#7,d0
	and.w	ob_Age(a3),d0
	bne.s	.ground
	addq.w	#1,ob_DY(a3)
.ground	cmp.w	#GROUND,ob_Y(a3)
	bne.s	.catch
	cmp.w	#SAFE_FALL,ob_DY(a3)
	bls.s	HumanLand
	bra	Explode
.catch	movem.w	ShipX,d0-d1
	sub.w	ob_X(a3),d0
	sub.w	ob_Y(a3),d1
	MAGNITUDE d0
	MAGNITUDE d1
	cmp.w	#SHIP_REACH,d0
	bhs.s	.done
	cmp.w	#HANGING,d1
	bhs.s	.done
	tst.b	ShipLost
	bne.s	.done
	move.l	#HumanCarried,ob_Think(a3)
	clr.w	ob_DY(a3)
	SOUND	RescueSound
	moveq	#RESCUE_BONUS,d0
	bra	AddScore
.done	rts

HumanLand:
	move.w	#1,ob_DX(a3)
	clr.w	ob_DY(a3)
	move.l	#HumanWalk,ob_Think(a3)
	rts

HumanCarried:
	movem.w	ShipX,d0-d1
	bsr	Hang
	cmp.w	#GROUND,d1
	beq.s	HumanLand
	tst.b	ShipLost
	beq.s	.done
	move.l	#HumanFall,ob_Think(a3)
.done	rts

	section	Data,data

KIND	macro		; shape, blip, tens of points, reach in pixels
	dc.l	\1
	dc.w	\2,\3,\4*PIXEL
	endm

Lander	KIND	LanderShape,GREEN,15,9
Mutant	KIND	MutantShape,RED,20,9
Bomber	KIND	BomberShape,YELLOW,25,9
Human	KIND	HumanShape,BLUE,0,0
Shot	KIND	ShotShape,SKY,0,4
Mine	KIND	MineShape,SKY,0,6
Blast	KIND	BlastShape,SKY,0,0

	section	Variables,bss

Reserve		ds.w	1			; enemies of this wave that have yet to arrive
Menace		ds.w	1			; the wave's number, up to HARDEST_WAVE
SquadTimer	ds.w	1
Arrivals	ds.w	1
