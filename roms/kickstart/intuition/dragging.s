; Dragging with the mouse. A window is moved or sized as an outline, and changes when the button is let go.

StartPulling:
	move.w	sc_MouseY(a4),int_Grip+tpt_y(a6)
	move.l	#.pull,int_State(a6)
	rts

.pull	bsr	HeldGadget
	cmp.w	#SELECTUP,d2
	beq	DropGadget
	move.l	a4,a0
	move.w	sc_MouseY(a4),d1
	sub.w	int_Grip+tpt_y(a6),d1
	bne	MoveScreen
	rts

StartSizing:
	bsr	DropGadget
	moveq	#SIZEVERIFY,d0
	moveq	#0,d1
	bsr	Verify
	beq	Finished
	lea	Size(pc),a0
	bra	StartOutline

StartMoving:
	lea	Drag(pc),a0
; In: a0 = the state.
StartOutline:
	bsr	HoldGadget
	bsr	ScreenMouse
	movem.w	d0-d1,int_Grip(a6)
	movem.w	wd_LeftEdge(a3),d4-d7
	bsr	FreezeScreen
DrawOutline:
	movem.w	d4-d7,int_Outline(a6)
FlipOutline:
	SAVED
	sub.l	a0,a0
	bsr	DrawOnScreen
	movem.w	int_Outline(a6),d4-d7
	bra	InvertOutline

; Keep programs from drawing in the screen's windows, and from calling Intuition, while it draws over them.
FreezeScreen:
	bsr	LockIBase
	lea	sc_LayerInfo(a4),a0
	LAYERS	LockLayers
	rts

ThawScreen:
	lea	sc_LayerInfo(a4),a0
	LAYERS	UnlockLayers
	bra	UnlockIBase

; Out: the window's box; d0 and d1 = how far the mouse has gone.
Dragged:
	movem.w	wd_LeftEdge(a3),d4-d7
	bsr	ScreenMouse
	sub.w	int_Grip+tpt_x(a6),d0
	sub.w	int_Grip+tpt_y(a6),d1
	rts

Size:	bsr	Dragged
	add.w	d0,d6
	add.w	d1,d7
	bsr	LimitSize
	movem.w	sc_Width(a4),d0-d1
	sub.w	d4,d0
	sub.w	d5,d1
	bsr	FitBox
	movem.w	wd_LeftEdge(a3),d4-d5
	bra	FollowMouse

Drag:	bsr	Dragged
	add.w	d0,d4
	add.w	d1,d5
	bsr	FitBoxToScreen
; Move the outline to the box, or end the drag. The right button cancels it.
FollowMouse:
	bsr	FlipOutline
	cmp.w	#MENUDOWN,d2
	beq.s	.end
	cmp.w	#SELECTUP,d2
	bne	DrawOutline
	bsr.s	.end
	move.l	a3,a0
	bra	SetWindowBox
.end	bsr	ThawScreen
	bra	DropGadget
