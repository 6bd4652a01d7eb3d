; The player's side of the game: the camera, selection and orders. In a demonstration the computer gives the orders.

	opt	l+
	idnt	player
	include	"bugs.i"

	xdef	CameraX,CameraY,Command,DrawOrders,FramesToTile,SelectSound,StartPlayer
	xref	AddLine,Beetles,Buttons,Clicks,Demonstrating,FindNearest,Home,IsOpen,Keys,Ladybirds,PlaySound
	xref	PointerX,PointerY,Quitting,ResetInput,SetPost,Switch,Ticks

SCROLL_SPEED	equ	4			; by keys or the window's edge
GLIDE_SPEED	equ	6			; the camera's top speed
SMALLEST_DRAG	equ	4			; less is a click
LARGEST_DRAG	equ	160
PICKING		equ	12			; how near a click must be to a creature
POINTER_SPEED	equ	3			; the computer's

	section	Code,code

StartPlayer:
	move.w	#VIEW_WIDTH+PANEL_WIDTH,d0
	move.w	#VIEW_HEIGHT,d1
	jsr	ResetInput
	move.l	#Pointing,Gesture
	clr.w	FramesToTile
	movem.w	Home+pl_Points,d0-d1
	bsr	LookAt
	move.l	TargetX,CameraX
	tst.b	Demonstrating
	bne	SelectTeam
	rts

; Once a frame.
Command:
	bclr	#KEYB_STRUCK,Keys+KEY_ESC
	sne	Quitting
	tst.b	Demonstrating
	beq.s	.player
	bsr	Autoplay
	bra.s	.camera
.player	bclr	#KEYB_STRUCK,Keys+KEY_SPACE
	beq.s	.mouse
	bsr	SelectTeam
.mouse	move.l	Gesture,a0
	jsr	(a0)
	bsr.s	Scroll

; A new row or column of tiles must be drawn in both frames, and the camera waits for that before it asks for another.
.camera	subq.w	#1,FramesToTile
	bpl.s	.axes
	clr.w	FramesToTile
.axes	lea	CameraX,a0
	bsr.s	.glide
	addq.l	#2,a0
.glide	move.w	(a0),d1
	move.w	TargetX-CameraX(a0),d0
	sub.w	d1,d0
	CLAMP	#-GLIDE_SPEED,#GLIDE_SPEED,d0
	add.w	d1,d0
	eor.w	d0,d1
	and.w	#-TILE,d1
	beq.s	.move
	tst.w	FramesToTile
	bne.s	.wait
	move.w	#2,FramesToTile
.move	move.w	d0,(a0)
.wait	rts

; By the cursor keys, or by pushing the pointer against the edge of the window.
Scroll:	movem.w	TargetX,d0-d1
	lea	Edges,a0
	lea	Keys,a1
	moveq	#4-1,d7
.edge	move.l	(a0)+,a2
	movem.w	(a0)+,d2-d5
	btst	#KEYB_DOWN,(a1,d3.w)
	bne.s	.move
	cmp.w	(a2),d2
	bne.s	.next
	tst.b	Buttons
	bne.s	.next
.move	add.w	d4,d0
	add.w	d5,d1
.next	dbf	d7,.edge
	bra.s	SetTarget

; In: d0/d1 = the place that the camera is to centre on.
LookAt:	sub.w	#VIEW_WIDTH/2,d0
	sub.w	#VIEW_HEIGHT/2,d1
SetTarget:
	CLAMP	#0,#MAP_WIDTH-VIEW_WIDTH-1,d0
	CLAMP	#0,#MAP_HEIGHT-VIEW_HEIGHT-1,d1
	movem.w	d0-d1,TargetX
	rts

; Out: d2/d3 = the place on the map that is in view and nearest to the pointer.
PointerOnMap:
	movem.w	PointerX,d2-d3
	bra.s	OnMap

; The same for any place on the map. In: d2/d3.
InView:	sub.w	CameraX,d2
	sub.w	CameraY,d3
OnMap:	CLAMP	#0,#VIEW_WIDTH-1,d2
	CLAMP	#0,#VIEW_HEIGHT-1,d3
	add.w	CameraX,d2
	add.w	CameraY,d3
	rts

; Gesture points at one of the next three, which handle the mouse.

Pointing:
	btst	#BUTTON_RIGHT,Clicks
	bne	SelectNone
	btst	#BUTTON_LEFT,Clicks
	beq.s	.done
	cmp.w	#VIEW_WIDTH,PointerX
	bhs.s	.panel
	bsr.s	PointerOnMap
	movem.w	d2-d3,AnchorX
	move.l	#Dragging,Gesture
.done	rts
.panel	move.w	PointerY,d0
	cmp.w	#QUIT_BUTTON_Y,d0
	bhs.s	.quit
	cmp.w	#TEAM_BUTTON_Y,d0
	bhs	SelectTeam
	sub.w	#RADAR_Y,d0
	cmp.w	#MAP_ROWS,d0
	bhs.s	.done
	move.l	#OnRadar,Gesture
	bra.s	OnRadar
.quit	st	Quitting
	rts

OnRadar:
	btst	#BUTTON_LEFT,Buttons
	bne.s	.look
	move.l	#Pointing,Gesture
	rts
.look	movem.w	PointerX,d0-d1
	sub.w	#VIEW_WIDTH+RADAR_X,d0
	sub.w	#RADAR_Y,d1
	lsl.w	#TILE_SHIFT,d0
	lsl.w	#TILE_SHIFT,d1
	bra	LookAt

Dragging:
	btst	#BUTTON_LEFT,Buttons
	bne.s	.done
	move.l	#Pointing,Gesture
	bsr.s	DragBox
	move.w	d2,d4
	sub.w	d0,d4
	add.w	d3,d4
	sub.w	d1,d4
	subq.w	#SMALLEST_DRAG,d4
	blo	Click
	bra.s	SelectBox
.done	rts

; Out: d0/d1 and d2/d3 = its first and last corner, on the map.
DragBox:
	movem.w	AnchorX,d2-d3
	bsr	InView
	move.w	d2,d0
	move.w	d3,d1
	bsr	PointerOnMap
	sub.w	d0,d2
	sub.w	d1,d3
	CLAMP	#-LARGEST_DRAG,#LARGEST_DRAG,d2
	CLAMP	#-LARGEST_DRAG,#LARGEST_DRAG,d3
	add.w	d0,d2
	add.w	d1,d3
	cmp.w	d0,d2
	bge.s	.rows
	exg	d0,d2
.rows	cmp.w	d1,d3
	bge.s	.done
	exg	d1,d3
.done	rts

SelectTeam:
	moveq	#0,d0
	moveq	#0,d1
	move.w	#MAP_WIDTH,d2
	move.w	#MAP_HEIGHT,d3

; Selects the ladybirds whose centres lie in a box. In: as DragBox gives it.
SelectBox:
	lea	Ladybirds,a3
	moveq	#SIDE-1,d7
.unit	sf	un_Selected(a3)
	tst.w	un_Stamina(a3)
	beq.s	.next
	cmp.w	un_X(a3),d0
	bgt.s	.next
	cmp.w	un_X(a3),d2
	blt.s	.next
	cmp.w	un_Y(a3),d1
	bgt.s	.next
	cmp.w	un_Y(a3),d3
	blt.s	.next
	st	un_Selected(a3)
	SOUND	SelectSound
.next	lea	un_SIZEOF(a3),a3
	dbf	d7,.unit
	rts

SelectNone:
	moveq	#-1,d2
	moveq	#0,d0
	bra.s	SelectBox

; On a beetle, the selection attacks it. On a ladybird, selects it. On open ground, the selection goes there.
Click:	bsr	PointerOnMap
	lea	Beetles,a0
	bsr.s	.pick
	bne.s	Order
	lea	Ladybirds,a0
	bsr.s	.pick
	beq.s	.ground
	bsr.s	SelectNone
	st	un_Selected(a1)
	SOUND	SelectSound
	rts
.ground	move.w	d2,d0
	move.w	d3,d1
	jsr	IsOpen
	blo.s	Order
	SOUND	RefuseSound
	rts
.pick	moveq	#PICKING,d4
	jsr	FindNearest
	move.l	a1,d0
	rts

; One ladybird goes to the very spot, and several stand round it. In: d2/d3 = place, a1 = beetle to attack or zero.
Order:	lea	Ladybirds,a3
	moveq	#0,d6
	moveq	#SIDE-1,d7
.unit	tst.b	un_Selected(a3)
	beq.s	.next
	jsr	SetPost
	move.l	a1,un_Foe(a3)
	move.l	a1,d0
	seq	un_Ordered(a3)
	clr.w	un_Contact(a3)
	move.l	a3,a2
	addq.w	#1,d6
.next	lea	un_SIZEOF(a3),a3
	dbf	d7,.unit
	subq.w	#1,d6
	bmi.s	.done
	bne.s	.sound
	movem.w	d2-d3,un_GoalX(a2)
.sound	SOUND	OrderSound
.done	rts

; Sends the team after one beetle at a time, with the pointer bobbing on it and the camera on them.
Autoplay:
	tst.b	Switch				; a demonstration that the front end began ends on a click too
	bne.s	.lead
	move.b	Clicks,d0
	or.b	d0,Quitting
.lead	lea	Ladybirds,a4
	moveq	#SIDE-1,d7
.alive	tst.w	un_Stamina(a4)
	bne.s	.found
	lea	un_SIZEOF(a4),a4
	dbf	d7,.alive
	rts
.found	move.w	un_X(a4),d0
	move.w	un_Y(a4),d1
	bsr	LookAt
	move.l	un_Foe(a4),d0
	bne.s	.point
	lea	Beetles,a0
	move.w	un_X(a4),d2
	move.w	un_Y(a4),d3
	move.w	#MAP_WIDTH+MAP_HEIGHT,d4
	jsr	FindNearest
	move.l	a1,d0
	beq.s	.hover
	move.w	un_X(a1),d2
	move.w	un_Y(a1),d3
	bsr	Order
	move.l	a1,d0
.point	move.l	d0,a1
	move.w	un_X(a1),d2
	move.w	un_Y(a1),d3
.hover	sub.w	CameraX,d2
	sub.w	CameraY,d3
	CLAMP	#TILE,#VIEW_WIDTH-TILE,d2
	CLAMP	#TILE,#VIEW_HEIGHT-TILE,d3
	moveq	#15,d0
	and.w	Ticks,d0
	subq.w	#8,d0
	MAGNITUDE d0
	add.w	d0,d3
	lea	PointerX,a0
	bsr.s	.follow
	move.w	d3,d2
.follow	sub.w	(a0),d2
	CLAMP	#-POINTER_SPEED,#POINTER_SPEED,d2
	add.w	d2,(a0)+
	rts

; Draws the drag box or, if any ladybirds are selected, a line from their middle to the pointer.
; In: a5 = frame.
DrawOrders:
	cmp.l	#Dragging,Gesture
	bne.s	.homing
	bsr	DragBox
	movem.w	d0-d3,Box
	lea	BoxSides,a2
	lea	Box,a3
	moveq	#4-1,d7
.side	movem.w	(a2)+,d0-d3
	move.w	(a3,d0.w),d0
	move.w	(a3,d1.w),d1
	move.w	(a3,d2.w),d2
	move.w	(a3,d3.w),d3
	jsr	AddLine
	dbf	d7,.side
.done	rts

.homing	cmp.w	#VIEW_WIDTH,PointerX
	bhs.s	.done
	moveq	#0,d0
	moveq	#0,d1
	moveq	#0,d4
	lea	Ladybirds,a3
	moveq	#SIDE-1,d7
.unit	tst.b	un_Selected(a3)
	beq.s	.next
	add.w	un_X(a3),d0
	add.w	un_Y(a3),d1
	addq.w	#1,d4
.next	lea	un_SIZEOF(a3),a3
	dbf	d7,.unit
	tst.w	d4
	beq.s	.done
	divu	d4,d0
	divu	d4,d1
	move.w	d0,d2
	move.w	d1,d3
	bsr	InView
	move.w	d2,d0
	move.w	d3,d1
	bsr	PointerOnMap
	jmp	AddLine

	section	Data,data

EDGE	macro		; pointer's coordinate, its value there, key, steps across and down
	dc.l	\1
	dc.w	\2,\3,\4*SCROLL_SPEED,\5*SCROLL_SPEED
	endm

Edges	EDGE	PointerX,0,KEY_LEFT,-1,0
	EDGE	PointerX,VIEW_WIDTH+PANEL_WIDTH-1,KEY_RIGHT,1,0
	EDGE	PointerY,0,KEY_UP,0,-1
	EDGE	PointerY,VIEW_HEIGHT-1,KEY_DOWN,0,1

		rsreset
LEFT		rs.w	1
TOP		rs.w	1
RIGHT		rs.w	1
BOTTOM		rs.w	1

BoxSides	dc.w	LEFT,TOP,RIGHT,TOP,RIGHT,TOP,RIGHT,BOTTOM
		dc.w	RIGHT,BOTTOM,LEFT,BOTTOM,LEFT,BOTTOM,LEFT,TOP

SelectSound	EFFECT	TONE,6,420,-20,0,36
OrderSound	EFFECT	TONE,10,500,-10,-120,36
RefuseSound	EFFECT	TONE,12,2200,40,0,44

	section	Variables,bss

Gesture		ds.l	1
CameraX		ds.w	1			; the view's corner on the map
CameraY		ds.w	1
TargetX		ds.w	1			; where the camera is going
TargetY		ds.w	1
AnchorX		ds.w	1			; where the drag began, on the map
AnchorY		ds.w	1
FramesToTile	ds.w	1
Box		ds.w	4
