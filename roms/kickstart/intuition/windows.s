; Windows that only give a program its input and a rastport: on a custom screen, with no frame, gadgets or menus.

WINDOW_PARTS	equ	WINDOWSIZING!WINDOWDRAG!WINDOWDEPTH!WINDOWCLOSE!SUPER_BITMAP

; Out: Z if the NewWindow a3 asks for such a window.
IsBareWindow:
	cmp.w	#CUSTOMSCREEN,nw_Type(a3)
	bne.s	.done
	move.l	nw_Flags(a3),d1
	move.l	#WINDOW_PARTS,d0
	and.l	d1,d0
	or.l	nw_FirstGadget(a3),d0
	bne.s	.done
	and.w	#BORDERLESS!BACKDROP,d1
	seq	d0
	move.l	nw_Screen(a3),a0
	tst.b	sc_BitMap+bm_Depth(a0)	; the Workbench has none
	seq	d1
	or.b	d1,d0
.done	rts

; In: a3 = NewWindow. Out: d0 = the window or zero.
NewBareWindow:
	PUSH	d2-d3/a2-a4
	move.l	nw_Screen(a3),a4
	move.l	#window_SIZEOF,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	beq	.done
	move.l	a0,a2
	move.l	a4,wd_WScreen(a2)
	move.l	nw_Flags(a3),wd_Flags(a2)
	move.l	nw_Title(a3),wd_Title(a2)
	move.w	nw_DetailPen(a3),wd_DetailPen(a2)
	movem.w	nw_LeftEdge(a3),d0-d3
	bsr	.fit
	addq.l	#sc_Height-sc_Width,a4
	bsr	.fit
	subq.l	#sc_Height-sc_Width,a4
	movem.w	d0-d3,wd_LeftEdge(a2)
	movem.w	d2-d3,wd_GZZWidth(a2)
	add.w	d0,d2
	add.w	d1,d3
	subq.w	#1,d2
	subq.w	#1,d3
	movem.w	d0-d3,window_Layer+lr_MinX(a2)
	movem.w	d0-d3,window_ClipRect+cr_MinX(a2)
	lea	window_ClipRect(a2),a0
	move.l	a0,window_Layer+lr_ClipRect(a2)
	lea	window_Layer+lr_Lock(a2),a0
	EXEC	InitSemaphore

	lea	window_RastPort(a2),a1
	GRAF	InitRastPort
	lea	window_RastPort(a2),a1
	lea	window_Layer(a2),a0
	move.l	a0,wd_WLayer(a2)
	move.l	a0,rp_Layer(a1)
	move.l	a1,lr_rp(a0)
	move.l	a1,wd_RPort(a2)
	move.l	sc_RastPort+rp_BitMap(a4),rp_BitMap(a1)
	move.l	sc_RastPort+rp_Font(a4),a0
	move.l	a0,wd_IFont(a2)
	GRAF	SetFont
	move.l	a2,a0
	move.l	nw_IDCMPFlags(a3),d0
	bsr	ModifyIDCMP
	move.l	sc_FirstWindow(a4),wd_NextWindow(a2)
	move.l	a2,sc_FirstWindow(a4)
	move.l	a2,a0
	move.w	#ACTIVATE,d0		; nothing activates a window by a click, so the first takes over from the shell
	and.w	wd_Flags+2(a2),d0
	bne.s	.active
	cmp.l	ib_ActiveScreen(a6),a4
	beq.s	.opened
.active	bsr.s	ActivateWindow
.opened	move.l	a2,d0
.done	POP	d2-d3/a2-a4
	rts

; Cut the size d2 to what the screen has from d0 on, and exchange the axes.
.fit	neg.w	d0
	add.w	sc_Width(a4),d0
	cmp.w	d0,d2
	bls.s	.fits
	move.w	d0,d2
.fits	neg.w	d0
	add.w	sc_Width(a4),d0
	exg	d0,d1
	exg	d2,d3
	rts

ActivateWindow:
	EXEC	Forbid
	move.l	ib_ActiveWindow(a6),a1
	and.l	#~WINDOWACTIVE,wd_Flags(a1)
	or.l	#WINDOWACTIVE,wd_Flags(a0)
	move.l	a0,ib_ActiveWindow(a6)
	move.l	wd_WScreen(a0),ib_ActiveScreen(a6)
	move.l	#ACTIVEWINDOW,d0
	moveq	#0,d1
	bsr	Notify
	bsr	ShowPointer
	EXEC	Permit
	rts

CloseWindow:
	PUSH	a2
	move.l	a0,a2
	lea	int_Window(a6),a1
	cmp.l	a1,a2
	beq.s	.done
	EXEC	Forbid
	moveq	#0,d0
	bsr.s	ModifyIDCMP
	move.l	a2,a0
	move.l	wd_WScreen(a2),a1
	addq.l	#sc_FirstWindow,a1
	bsr	Unchain
	cmp.l	ib_ActiveWindow(a6),a2
	bne.s	.free
	move.l	wd_WScreen(a2),a0
	move.l	sc_FirstWindow(a0),a0
	move.l	a0,d0
	bne.s	.activate
	lea	int_Window(a6),a0
.activate
	bsr	ActivateWindow
.free	EXEC	Permit
	move.l	a2,a1
	move.l	#window_SIZEOF,d0
	EXEC	FreeMem
.done	POP	a2
	rts

; In: a0 = window, d0 = the classes of message wanted.
ModifyIDCMP:
	PUSH	a2
	move.l	a0,a2
	EXEC	Forbid
	move.l	d0,wd_IDCMPFlags(a2)
	beq.s	.close
	bsr	StartEvents
	tst.l	wd_UserPort(a2)
	bne.s	.done
	EXEC	CreateMsgPort
	move.l	d0,wd_UserPort(a2)
	move.l	d0,window_OwnPort(a2)
	bra.s	.done

.close	move.l	wd_UserPort(a2),d0
	beq.s	.done
	cmp.l	window_OwnPort(a2),d0
	bne.s	.done
	move.l	d0,a0
	bsr	FreeMessages
	move.l	wd_UserPort(a2),a0
	clr.l	wd_UserPort(a2)
	clr.l	window_OwnPort(a2)
	EXEC	DeleteMsgPort
.done	bsr	FreeReplies
	EXEC	Permit
	POP	a2
	moveq	#1,d0
	rts

; In: a0 = window, d0.w = whether to report the mouse's moves.
ReportMouse:
	and.l	#~REPORTMOUSE,wd_Flags(a0)
	tst.w	d0
	beq.s	.done
	or.l	#REPORTMOUSE,wd_Flags(a0)
.done	rts

ClearPointer:
	clr.l	wd_Pointer(a0)
	bra	ShowPointer

; In: a0 = window, a1 = sprite data, d0 = height, d1 = width, d2 and d3 = the offsets from the mouse's position.
SetPointer:
	move.b	d0,wd_PtrHeight(a0)
	move.b	d1,wd_PtrWidth(a0)
	move.b	d2,wd_XOffset(a0)
	move.b	d3,wd_YOffset(a0)
	move.l	a1,wd_Pointer(a0)
	bra	ShowPointer
