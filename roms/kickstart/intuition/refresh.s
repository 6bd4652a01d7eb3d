; Damage: the parts of layers that were uncovered or added, and that nothing has kept. Intuition draws its own there,
; and leaves the damage for the program if that listens.

RepairScreen:
	SAVED
	move.l	sc_BarLayer(a4),a2
	bsr	BeginRepair
	beq.s	.windows
	bsr	DrawBar
	moveq	#1,d0
	bsr	EndRepair
.windows
	lea	sc_FirstWindow(a4),a3
.next	FOLLOW	(a3),a3,Finished
	bsr	RepairWindow
	bra.s	.next

RepairWindow:
	TSTFLAG.l WINDOWREFRESH,wd_Flags(a3)
	bne	Finished
	move.l	window_Frame(a3),a2
	cmp.l	wd_WLayer(a3),a2
	beq.s	.inside
	bsr	BeginRepair
	beq.s	.inside
	bsr	DrawFrame
	bsr	DrawGadgetsOfLayer
	moveq	#1,d0
	bsr	EndRepair
.inside	move.l	wd_WLayer(a3),a2
	bsr	BeginRepair
	beq	Finished
	cmp.l	window_Frame(a3),a2
	bne.s	.gadgets
	bsr	DrawFrame
.gadgets
	bsr	DrawGadgetsOfLayer
	bsr	RepairConsole
	moveq	#1,d0
	TSTFLAG.l NOCAREREFRESH,wd_Flags(a3)
	bne	EndRepair
	TSTFLAG.l REFRESHWINDOW,wd_IDCMPFlags(a3)
	bne.s	.tell
	moveq	#IECLASS_REFRESHWINDOW,d1
	bsr	ReportsRawEvents
	seq	d0
	beq	EndRepair
.tell	moveq	#0,d0
	bsr	EndRepair
	moveq	#REFRESHWINDOW,d0
	bsr	IsPending
	bne	Finished
	moveq	#REFRESHWINDOW,d0
	bra	NotifyPlain

; Out: Z if a2 is no layer or has no new damage; else drawing in it reaches only the damage.
BeginRepair:
	move.l	a2,d0
	beq	Finished
	TSTFLAG.w LAYERREFRESH,lr_Flags(a2)
	beq	Finished
	move.l	a2,a0
	LAYERS	BeginUpdate
	bra	Granted

; In: a2 = layer, d0.b = whether the damage is mended.
EndRepair:
	and.l	#$ff,d0
	and.w	#~LAYERREFRESH,lr_Flags(a2)
	move.l	a2,a0
	LAYERS	EndUpdate
	rts

; Intuition stays locked until EndRefresh, so that no further damage is lost.
BeginRefresh:
	LOCKED
	move.l	a0,a3
	FOLLOW	wd_WLayer(a3),a0,Finished
	TSTFLAG.l WINDOWREFRESH,wd_Flags(a3)
	bne	Finished
	or.l	#WINDOWREFRESH,wd_Flags(a3)
	bsr	LockIBase
	LAYERS	BeginUpdate
	rts

; In: a0 = window, d0.w = whether all is drawn.
EndRefresh:
	LOCKED
	TSTFLAG.l WINDOWREFRESH,wd_Flags(a0)
	beq	Finished
	and.l	#~WINDOWREFRESH,wd_Flags(a0)
	move.l	wd_WLayer(a0),a2
	tst.w	d0
	sne	d0
	bsr	EndRepair
	bra	UnlockIBase
