; The ship: its controls, its autopilot, its flight and its lasers.

THRUST		equ	2
TOP_SPEED	equ	8*PIXEL
CLIMB		equ	5*PIXEL/2
REAR_ROOM	equ	80			; pixels between the ship and the edge behind it
SWING		equ	4			; pixels a frame by which it crosses the screen after turning
RELOAD		equ	8			; frames
LASERS		equ	4
BEAM_WORDS	equ	12

; JOYxDAT gives right and left as they are, and down and up exclusive-ored with them.
JOYB_DOWN	equ	0
JOYB_RIGHT	equ	1
JOYB_UP		equ	8
JOYB_LEFT	equ	9

; A laser moves across the screen a word at a time.
		rsreset
ls_Step		rs.w	1			; 16 or -16, or zero in a free slot
ls_X		rs.w	1			; left edge of its leading word, in pixels
ls_Y		rs.w	1			; in the world
ls_Words	rs.w	1			; its length so far
ls_Colour	rs.w	1
ls_SIZEOF	rs.w	0

	section	Code,code

ResetShip:
	move.w	#150*PIXEL,ShipY
	clr.w	ShipSpeed
	move.w	#1,Facing
	move.w	#REAR_ROOM,ShipScreenX
	sf	ShipLost
	bclr	#KEYB_STRUCK,Keys+KEY_LSHIFT
	bclr	#KEYB_STRUCK,Keys+KEY_SPACE
	rts

; Out: Controls, and in Pressed those that were off in the last frame.
ReadControls:
	moveq	#0,d2
	move.w	joy1dat(a6),d0
	move.w	d0,d1
	lsr.w	#1,d1
	eor.w	d0,d1
	btst	#JOYB_UP,d1
	beq.s	.down
	bset	#CONTROL_UP,d2
.down	btst	#JOYB_DOWN,d1
	beq.s	.sideways
	bset	#CONTROL_DOWN,d2
.sideways					; the stick can turn and thrust too
	moveq	#1,d1
	btst	#JOYB_RIGHT,d0
	bne.s	.pushed
	moveq	#-1,d1
	btst	#JOYB_LEFT,d0
	beq.s	.fire
.pushed	bset	#CONTROL_THRUST,d2
	cmp.w	Facing,d1
	beq.s	.fire
	bset	#CONTROL_REVERSE,d2
.fire	btst	#CIAB_GAMEPORT1,CIAA+ciapra
	bne.s	.thrust
	bset	#CONTROL_FIRE,d2
.thrust	btst	#KEYB_DOWN,Keys+KEY_LALT
	beq.s	.reverse
	bset	#CONTROL_THRUST,d2
.reverse
	bclr	#KEYB_STRUCK,Keys+KEY_LSHIFT
	beq.s	.bomb
	bset	#CONTROL_REVERSE,d2
.bomb	bclr	#KEYB_STRUCK,Keys+KEY_SPACE
	beq.s	.done
	bset	#CONTROL_BOMB,d2
.done	move.b	Held,d0
	not.b	d0
	and.b	d2,d0
	move.b	d0,Pressed
	move.b	d2,Held
	move.b	d2,Controls
	rts

; Hunts the nearest enemy, and cruises when there is none. Out: Controls.
Autopilot:
	moveq	#1<<CONTROL_THRUST,d2
	move.l	Nearest,d0
	beq.s	.done
	move.l	d0,a0
	move.w	ob_X(a0),d0
	sub.w	ShipX,d0
	muls	Facing,d0			; how far ahead
	cmp.w	#-WIDTH*PIXEL,d0
	bge.s	.speed
	bset	#CONTROL_REVERSE,d2
.speed	move.w	ShipSpeed,d1
	muls	Facing,d1
	cmp.w	#TOP_SPEED/3,d1
	blt.s	.height
	cmp.w	#WIDTH*PIXEL,d0
	bgt.s	.height
	bclr	#CONTROL_THRUST,d2
.height	move.w	ob_Y(a0),d1
	sub.w	ShipY,d1
	cmp.w	#-CLIMB,d1
	bgt.s	.down
	bset	#CONTROL_UP,d2
.down	cmp.w	#CLIMB,d1
	blt.s	.aim
	bset	#CONTROL_DOWN,d2
.aim	MAGNITUDE d1
	cmp.w	#64*PIXEL,d1
	bhs.s	.done
	cmp.w	#230*PIXEL,d0
	bhs.s	.done
	bset	#CONTROL_FIRE,d2
.done	move.b	d2,Controls
	rts

FlyShip:
	move.b	Controls,d7
	btst	#CONTROL_REVERSE,d7
	beq.s	.climb
	neg.w	Facing
.climb	move.w	ShipY,d0
	btst	#CONTROL_UP,d7
	beq.s	.dive
	sub.w	#CLIMB,d0
.dive	btst	#CONTROL_DOWN,d7
	beq.s	.level
	add.w	#CLIMB,d0
.level	CLAMP	#CEILING,#GROUND,d0
	move.w	d0,ShipY

	move.w	ShipSpeed,d0
	btst	#CONTROL_THRUST,d7
	beq.s	.coast
	SOUND	ThrustSound
	moveq	#THRUST,d1
	muls	Facing,d1
	add.w	d1,d0
	CLAMP	#-TOP_SPEED,#TOP_SPEED,d0
	bra.s	.move
.coast	btst	#0,Ticks+1			; drag is a quarter as strong as thrust
	bne.s	.move
	move.w	d0,d1
	CLAMP	#-1,#1,d1
	sub.w	d1,d0
.move	move.w	d0,ShipSpeed
	add.w	d0,ShipX

	moveq	#REAR_ROOM-WIDTH/2,d0
	muls	Facing,d0
	add.w	#WIDTH/2,d0
	sub.w	ShipScreenX,d0
	CLAMP	#-SWING,#SWING,d0
	add.w	ShipScreenX,d0
	move.w	d0,ShipScreenX
	lsl.w	#FRACTION,d0
	neg.w	d0
	add.w	ShipX,d0
	move.w	d0,CameraX

	btst	#CONTROL_BOMB,d7
	beq.s	.gun
	tst.w	Bombs
	beq.s	.gun
	subq.w	#1,Bombs
	move.w	#BOMB_FRAMES,Bombing
	SOUND	WreckSound
.gun	subq.w	#1,Reloading
	bgt.s	.done
	clr.w	Reloading
	btst	#CONTROL_FIRE,d7
	bne.s	FireLaser
.done	rts

FireLaser:
	lea	Lasers,a0
	moveq	#LASERS-1,d0
.find	tst.w	ls_Step(a0)
	beq.s	.free
	lea	ls_SIZEOF(a0),a0
	dbf	d0,.find
	rts
.free	lea	BeamColours,a1
	move.b	(a1,d0.w),ls_Colour+1(a0)
	move.w	Facing,d0
	lsl.w	#4,d0
	move.w	d0,ls_Step(a0)
	moveq	#-16,d0
	and.w	ShipScreenX,d0
	move.w	d0,ls_X(a0)
	move.w	ShipY,ls_Y(a0)
	addq.w	#PIXEL,ls_Y(a0)
	clr.w	ls_Words(a0)
	move.w	#RELOAD,Reloading
	SOUND	LaserSound
	rts

MoveLasers:
	lea	Lasers,a0
	moveq	#LASERS-1,d7
.laser	move.w	ls_Step(a0),d0
	beq.s	.next
	add.w	d0,ls_X(a0)
	addq.w	#1,ls_Words(a0)
	cmp.w	#WIDTH/16+BEAM_WORDS/2,ls_Words(a0)
	blo.s	.next
	clr.w	ls_Step(a0)
.next	lea	ls_SIZEOF(a0),a0
	dbf	d7,.laser
	rts

PAINT_PLANE	macro		; the plane's number: gives the bits of d1 there the colour in d5
	or.w	d1,\1*PLANE_BYTES(a0)
	btst	#\1,d5
	bne.s	.keep\@
	eor.w	d1,\1*PLANE_BYTES(a0)
.keep\@
	endm

; A beam is solid at its head and breaks up towards its tail.
DrawLasers:
	lea	Lasers,a3
	moveq	#LASERS-1,d7
.laser	move.w	ls_Step(a3),d4
	beq.s	.next
	asr.w	#3,d4
	move.w	ls_X(a3),d0
	asr.w	#3,d0
	move.w	ls_Y(a3),d1
	lsr.w	#FRACTION,d1
	mulu	#ROW_BYTES,d1
	add.l	Hidden,d1
	move.l	d1,a1
	move.w	ls_Words(a3),d6
	CLAMP	#1,#BEAM_WORDS,d6
	move.w	ls_Colour(a3),d5
	lea	Beam,a2
.word	move.w	(a2)+,d1
	cmp.w	#WIDTH/8,d0
	bhs.s	.unseen
	lea	(a1,d0.w),a0
paint_plane	set	0
	rept	DEPTH
	PAINT_PLANE	paint_plane
paint_plane	set	paint_plane+1
	endr
.unseen	sub.w	d4,d0
	subq.w	#1,d6
	bne.s	.word
.next	lea	ls_SIZEOF(a3),a3
	dbf	d7,.laser
	rts

; Follows DrawObjects, which has made the blitter ready.
DrawShip:
	tst.b	ShipLost
	bne.s	.done
	lea	ShipShapes,a0
	tst.w	Facing
	bpl.s	.hull
	lea	2*sh_SIZEOF(a0),a0
.hull	moveq	#0,d0
	bsr.s	.part
	btst	#CONTROL_THRUST,Controls
	beq.s	.done
	lea	sh_SIZEOF(a0),a0
	moveq	#-24,d0
	muls	Facing,d0
.part	add.w	ShipScreenX,d0
	move.w	ShipY,d1
	lsr.w	#FRACTION,d1
	move.w	Ticks,d2
	add.w	d2,d2
	bra	DrawShape
.done	rts

	section	Data,data

Beam		dc.w	$ffff,$ffff,$ffff,$ffff,$ffff,$ff7f,$f7ef,$de7b,$739c,$6318,$2108,$0820
BeamColours	dc.b	GREEN,BLUE,YELLOW,WHITE

	section	Variables,bss

ShipX		ds.w	1
ShipY		ds.w	1
ShipSpeed	ds.w	1
Facing		ds.w	1			; 1 is right, -1 left
ShipScreenX	ds.w	1			; in pixels
CameraX		ds.w	1			; the left edge of the screen, in the world
Reloading	ds.w	1
Lasers		ds.b	LASERS*ls_SIZEOF
Controls	ds.b	1			; the player's or the autopilot's
Held		ds.b	1			; the player's
Pressed		ds.b	1
ShipLost	ds.b	1
