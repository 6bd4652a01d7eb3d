; Requesters in windows. Each has a layer of its own, in front of its window's. Throughout, a2 is the requester.

NOTICE_REQUESTER equ	0		; for CALL_NOTICE
NOTICE_ALERT	equ	1

InitRequester:
	moveq	#rq_SIZEOF/2-1,d0
.clear	clr.w	(a0)+
	dbf	d0,.clear
	rts

; In: a0 = requester, a1 = window.
Request:
	LOCKED
	move.l	a0,a2
	move.l	a1,a0
	bsr	TakeWindow
	FOLLOW	wd_WLayer(a3),a0,Finished
	TSTFLAG.w POINTREL,rq_Flags(a2)
	beq	ShowRequester
	bsr	LayerBox
	sub.w	rq_Width(a2),d6
	sub.w	rq_Height(a2),d7
	asr.w	#1,d6
	asr.w	#1,d7
; Show the requester with its corner at its offset from d6 and d7. It may change any register.
ShowRelativeRequester:
	add.w	rq_RelLeft(a2),d6
	add.w	rq_RelTop(a2),d7
	movem.w	d6-d7,rq_LeftEdge(a2)
ShowRequester:
	lea	wd_FirstRequest(a3),a0
.shown	FOLLOW	(a0),a0,.place
	cmp.l	a0,a2
	bne.s	.shown
	bra	Refused
.place	move.l	wd_WLayer(a3),a5
	move.l	a5,a0
	bsr	LayerBox
	move.w	d6,d0
	move.w	d7,d1
	movem.w	rq_LeftEdge(a2),d4-d7
	bsr	FitBox
	add.w	lr_MinX(a5),d4
	add.w	lr_MinY(a5),d5
	tst.w	d6
	beq	Refused
	tst.w	d7
	beq	Refused
	moveq	#LAYERSMART,d0
	sub.l	a0,a0
	bsr	NewWindowLayer
	move.l	d0,rq_ReqLayer(a2)
	FOLLOW	d0,a5,Finished
	cmp.l	ib_ActiveWindow(a6),a3
	bne.s	.stack
	bsr	DropGadget
.stack	bsr	FrontLayer
	move.l	a2,-(sp)
	move.l	d0,a2
	move.l	a5,a1
	bsr	PutLayerInFront
	move.l	(sp)+,a2
	move.l	wd_FirstRequest(a3),rq_OlderRequest(a2)
	move.l	a2,wd_FirstRequest(a3)
	move.l	a3,rq_RWindow(a2)
	or.w	#REQACTIVE,rq_Flags(a2)
	or.l	#INREQUEST,wd_Flags(a3)
	addq.w	#1,wd_ReqCount(a3)
	lea	rq_ReqGadget(a2),a0
.gadget	FOLLOW	(a0),a0,.draw
	or.w	#REQGADGET,gg_GadgetType(a0)
	bra.s	.gadget
.draw	bsr	DrawRequester
	bsr	RepairScreen
	move.l	rq_ReqText(a2),a0
	moveq	#NOTICE_REQUESTER,d0
	HOSTCALL CALL_NOTICE
	move.l	#REQSET,d0
	moveq	#IECODE_REQSET,d1
	move.l	a2,a0
	bsr	Notify
	bra	Granted

DrawRequester:
	SAVED
	move.l	rq_ReqLayer(a2),a0
	bsr	LayerBox
	bsr	DrawInWindow
	TSTFLAG.w PREDRAWN,rq_Flags(a2)
	beq.s	.parts
	FOLLOW	rq_ImageBMap(a2),a0,.parts
	lea	int_RastPort(a6),a1
	moveq	#0,d0
	moveq	#0,d1
	moveq	#0,d2
	moveq	#0,d3
	move.w	d6,d4
	move.w	d7,d5
	move.w	#ABC!ABNC,d6
	GRAF	BltBitMapRastPort
	rts

.parts	TSTFLAG.w NOREQBACKFILL,rq_Flags(a2)
	bne.s	.image
	move.b	rq_BackFill(a2),d0
	bsr	FillBox
.image	TSTFLAG.w USEREQIMAGE,rq_Flags(a2)
	beq.s	.border
	move.l	rq_ReqImage(a2),a1
	bsr	AtCorner
	bsr	DrawImage
.border	move.l	rq_ReqBorder(a2),a1
	bsr	AtCorner
	bsr	DrawBorder
	move.l	rq_ReqText(a2),a1
	bsr	AtCorner
	bsr	PrintIText
	move.l	rq_ReqGadget(a2),a0
	moveq	#-1,d0
	bra	DrawGadgets

; In: a0 = requester, a1 = window.
EndRequest:
	LOCKED
	move.l	a0,a2
	move.l	a1,a0
	bsr	TakeWindow
	lea	wd_FirstRequest(a3),a0
.search	FOLLOW	(a0),a0,Finished
	cmp.l	a0,a2
	bne.s	.search
	cmp.l	ib_ActiveWindow(a6),a3
	bne.s	.unlink
	bsr	DropGadget
.unlink	move.l	a2,a0
	lea	wd_FirstRequest(a3),a1
	bsr	Unchain
	and.w	#~REQACTIVE,rq_Flags(a2)
	subq.w	#1,wd_ReqCount(a3)
	bne.s	.delete
	and.l	#~INREQUEST,wd_Flags(a3)
.delete	move.l	rq_ReqLayer(a2),a1
	clr.l	rq_ReqLayer(a2)
	LAYERS	DeleteLayer
	bsr	RepairScreen
	move.l	#REQCLEAR,d0
	moveq	#IECODE_REQCLEAR,d1
	move.l	a2,a0
	bra	Notify

ClearDMRequest:
	sub.l	a1,a1
; In: a0 = window, a1 = the requester for a double click of the right button. It is refused while the last one shows.
SetDMRequest:
	LOCKED
	FOLLOW	wd_DMRequest(a0),a2,.set
	TSTFLAG.w REQACTIVE,rq_Flags(a2)
	bne	Refused
.set	move.l	a1,wd_DMRequest(a0)
	bra	Granted

ShowDMRequest:
	move.l	#REQVERIFY,d0
	moveq	#0,d1
	bsr	Verify
	beq	Finished
	FOLLOW	wd_DMRequest(a3),a2,Finished
	FOLLOW	wd_WLayer(a3),a0,Finished
	TSTFLAG.w POINTREL,rq_Flags(a2)
	beq	ShowRequester
	move.w	sc_MouseX(a4),d6
	move.w	sc_MouseY(a4),d7
	sub.w	lr_MinX(a0),d6
	sub.w	lr_MinY(a0),d7
	bra	ShowRelativeRequester
