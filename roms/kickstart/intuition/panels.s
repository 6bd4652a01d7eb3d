; Menus on show: the bar, a menu's items and an item's subitems. Each panel is drawn straight on the screen, and keeps
; what it covers. Throughout, a5 is a MenuPanel and a2 one of its entries, a Menu or a MenuItem; the two start alike.

COMMAND_MARK	equ	12		; the width of the sign for the Amiga key

; Out: Z if the panel is the bar. Keeps all registers.
IsBar:	pea	int_Bar(a6)
	cmp.l	(sp)+,a5
	rts

; Out: Z unless the entry and all that lead to it are enabled.
IsUsable:
	moveq	#ITEMENABLED,d0
	bsr	IsBar
	bne.s	.test
	moveq	#MENUENABLED,d0
.test	and.w	mi_Flags(a2),d0
	and.w	panel_Enabled(a5),d0
	rts

; Out: the entry's box on the screen.
EntryBox:
	movem.w	mi_LeftEdge(a2),d4-d7
	add.w	panel_Origin+tpt_x(a5),d4
	add.w	panel_Origin+tpt_y(a5),d5
	bsr	IsBar
	bne	Finished
	moveq	#0,d5
	move.w	panel_Box+ibox_Height(a5),d7
	subq.w	#1,d7
	rts

; The same. Out: Z if it is not all within the panel, as happens to one that is larger than the screen.
VisibleEntryBox:
	bsr	EntryBox
	move.w	panel_Box+ibox_Width(a5),d0
	add.w	panel_Box+ibox_Left(a5),d0
	sub.w	d4,d0
	ble	Refused
	cmp.w	d0,d6
	ble.s	.height
	move.w	d0,d6
.height	move.w	d4,d0
	or.w	d5,d0
	bmi	Refused
	move.w	d5,d0
	add.w	d7,d0
	cmp.w	sc_Height(a4),d0
	bgt	Refused
	bra	Granted

; In: a2 = the first menu.
OpenMenuBar:
	SAVED
	lea	int_Bar(a6),a5
	moveq	#-1,d0
	move.w	d0,panel_Enabled(a5)
	move.w	d0,panel_Number(a5)
	move.w	d0,int_Items+panel_Number(a6)
	move.w	d0,int_SubItems+panel_Number(a6)
	clr.l	panel_Origin(a5)
	move.b	sc_BarHBorder(a4),panel_Origin+tpt_x+1(a5)
	subq.w	#2,panel_Origin+tpt_x(a5)
	bsr	BarBox
	bra	ShowPanel

; Open the panel for the list of items a2, whose places count from the box's corner. It is at least as wide as the box.
OpenPanel:
	SAVED
	movem.w	d4-d5,panel_Origin(a5)
	move.l	a2,-(sp)
	move.w	d4,d0
	add.w	d6,d0
	move.w	d0,-(sp)
	move.w	#$8000,-(sp)
	move.w	#$7fff,d2		; d2 and d3 = the least X and Y; on the stack, the greatest Y and X
	move.w	d2,d3
	tst.w	d6
	beq.s	.item
	move.w	d4,d2
.item	bsr	EntryBox
	bsr.s	.include
	FOLLOW	mi_ItemFill(a2),a0,.next
	TSTFLAG.w ITEMTEXT,mi_Flags(a2)
	bne.s	.text
	add.w	ig_LeftEdge(a0),d4
	add.w	ig_TopEdge(a0),d5
	movem.w	ig_Width(a0),d6-d7
	bra.s	.fill
.text	add.w	it_LeftEdge(a0),d4
	add.w	it_TopEdge(a0),d5
	bsr	MeasureIText
	move.w	d0,d6
	move.w	d1,d7
.fill	bsr.s	.include
.next	FOLLOW	(a2),a2,.measured
	bra.s	.item

.include
	cmp.w	d4,d2
	ble.s	.top
	move.w	d4,d2
.top	cmp.w	d5,d3
	ble.s	.right
	move.w	d5,d3
.right	add.w	d4,d6
	cmp.w	6(sp),d6
	ble.s	.bottom
	move.w	d6,6(sp)
.bottom	add.w	d5,d7
	cmp.w	4(sp),d7
	ble	Finished
	move.w	d7,4(sp)
	rts

.measured
	move.w	(sp)+,d7
	move.w	(sp)+,d6
	move.l	(sp)+,a2
	move.w	d2,d4
	move.w	d3,d5
	sub.w	d4,d6
	sub.w	d5,d7
	moveq	#0,d0
	moveq	#0,d1
	move.b	sc_MenuHBorder(a4),d0
	move.b	sc_MenuVBorder(a4),d1
	neg.w	d0
	neg.w	d1
	bsr	InsetBox
	sub.w	d4,panel_Origin+tpt_x(a5)	; the items move with the box
	sub.w	d5,panel_Origin+tpt_y(a5)
	bsr	FitBoxToScreen
	add.w	d4,panel_Origin+tpt_x(a5)
	add.w	d5,panel_Origin+tpt_y(a5)

; Show the list a2 in the box. Without memory for what it covers, it works unseen.
ShowPanel:
	move.l	a2,panel_First(a5)
	movem.w	d4-d7,panel_Box(a5)
	move.w	d6,d0
	move.w	d7,d1
	ext.l	d0
	ext.l	d1
	moveq	#0,d2
	move.b	sc_BitMap+bm_Depth(a4),d2
	moveq	#0,d3
	sub.l	a0,a0
	GRAF	AllocBitMap
	move.l	d0,panel_Covered(a5)
	beq	Finished
	moveq	#0,d0
	bsr	CopyCovered
DrawPanel:
	SAVED
	movem.w	panel_Box(a5),d4-d7
	lea	panel_First(a5),a2
	bsr	IsBar
	beq.s	.bar
	bsr	FillWithBlockPen
	lea	FillWithDetailPen(pc),a0
	bsr	OutlineBox
.item	FOLLOW	(a2),a2,Finished
	bsr	DrawItem
	bra.s	.item

.bar	bsr	DrawEmptyBar
.menu	FOLLOW	(a2),a2,Finished
	bsr	VisibleEntryBox
	beq.s	.menu
	PUSH	d4-d7
	addq.w	#2,d4
	moveq	#1,d5
	move.w	sc_Width(a4),d6
	sub.w	d4,d6
	move.l	mu_MenuName(a2),a0
	bsr	WriteLabel
	POP	d4-d7
	bsr	IsUsable
	bne.s	.menu
	bsr	GhostBox
	bra.s	.menu

RedrawPanel:
	tst.l	panel_Covered(a5)
	beq	Finished
	bsr	FlipEntry
	bsr	DrawPanel
; Show or take away the highlight of the panel's chosen entry.
FlipEntry:
	SAVED
	tst.l	panel_Covered(a5)
	beq	Finished
	FOLLOW	panel_Chosen(a5),a2,Finished
	bsr	VisibleEntryBox
	beq	Finished
	bsr	IsBar
	beq	InvertBox
	bsr	IsUsable
	beq	Finished
	eor.w	#HIGHITEM,mi_Flags(a2)
	move.w	#HIGHFLAGS,d0
	and.w	mi_Flags(a2),d0
	cmp.w	#HIGHCOMP,d0
	beq	InvertBox
	cmp.w	#HIGHBOX,d0
	beq	InvertAroundBox
	bhi	Finished
	bsr	FillWithBlockPen

DrawItem:
	SAVED
	bsr	VisibleEntryBox
	beq	Finished
	move.l	mi_ItemFill(a2),a1
	move.w	#HIGHITEM!HIGHFLAGS,d0
	and.w	mi_Flags(a2),d0
	cmp.w	#HIGHITEM!HIGHIMAGE,d0
	bne.s	.fill
	FOLLOW	mi_SelectFill(a2),a1,.fill
.fill	bsr	AtCorner
	pea	.check(pc)
	TSTFLAG.w ITEMTEXT,mi_Flags(a2)
	bne	PrintIText
	bra	DrawImage

.check	move.w	#CHECKIT!CHECKED,d0
	and.w	mi_Flags(a2),d0
	cmp.w	#CHECKIT!CHECKED,d0
	bne.s	.command
	bsr	DrawCheckMark
.command
	TSTFLAG.w COMMSEQ,mi_Flags(a2)
	beq.s	.ghost
	bsr	DrawCommand
.ghost	bsr	IsUsable
	beq	GhostBox
	rts

DrawCheckMark:
	SAVED
	FOLLOW	wd_CheckMark(a3),a1,.own
	bsr	AtCorner
	bra	DrawImage
.own	subq.w	#8,d7
	asr.w	#1,d7
	add.w	d7,d5
	addq.w	#1,d4
	moveq	#2,d6
	moveq	#2,d7
	lea	.rows(pc),a2
	move.w	d5,d2
.column	move.b	(a2)+,d5
	bmi	Finished
	ext.w	d5
	add.w	d2,d5
	bsr	FillWithDetailPen
	addq.w	#1,d4
	bra.s	.column
.rows	dc.b	3,4,5,4,3,2,1,0,-1
	even

; The sign of the Amiga key and the item's letter, at its right.
DrawCommand:
	SAVED
	add.w	d6,d4
	move.w	int_RastPort+rp_TxHeight(a6),d0
	sub.w	d0,d7
	ble.s	.place
	lsr.w	#1,d7
	add.w	d7,d5
.place	move.w	d0,d7
	sub.w	int_RastPort+rp_TxWidth(a6),d4
	subq.w	#1,d4
	move.b	int_DetailPen(a6),int_RastPort+rp_FgPen(a6)
	move.b	#RP_JAM1,int_RastPort+rp_DrawMode(a6)
	lea	mi_Command(a2),a0
	moveq	#1,d0
	bsr	WriteText
	moveq	#COMMAND_MARK,d6
	sub.w	d6,d4
	subq.w	#2,d4
	bsr	FillWithDetailPen
	addq.w	#2,d4
	move.b	int_BlockPen(a6),int_RastPort+rp_FgPen(a6)
	lea	.amiga(pc),a0
	moveq	#1,d0
	bra	WriteText
.amiga	dc.b	"A"
	even

; Keep what the panel covers, or put it back unless d0 is zero.
CopyCovered:
	SAVED
	move.l	d0,d6
	movem.w	panel_Box(a5),d0-d1/d4-d5
	moveq	#0,d2
	moveq	#0,d3
	lea	sc_BitMap(a4),a0
	move.l	panel_Covered(a5),a1
	tst.l	d6
	beq.s	.copy
	exg	a0,a1
	exg	d0,d2
	exg	d1,d3
.copy	move.w	#ABC!ABNC,d6
	moveq	#-1,d7
	sub.l	a2,a2
	GRAF	BltBitMap
	rts

; Close the panel, if it is open, and those that it leads to.
ClosePanel:
	SAVED
	tst.l	panel_First(a5)
	beq	Finished
	bsr	ChooseNothing
	clr.l	panel_First(a5)
	FOLLOW	panel_Covered(a5),a2,Finished
	bsr	CopyCovered
	clr.l	panel_Covered(a5)
	GRAF	WaitBlit
	move.l	a2,a0
	GRAF	FreeBitMap
	rts

ChooseNothing:
	SAVED
	sub.l	a2,a2
	moveq	#-1,d3
; Highlight the entry, which has the number d3, and open what it leads to. It may change any register.
ChooseEntry:
	cmp.l	panel_Chosen(a5),a2
	beq	Finished
	lea	int_SubItems(a6),a0
	cmp.l	a0,a5
	seq	d2			; d2 = whether the panel is the last
	beq.s	.flip
	lea	panel_SIZEOF(a5),a5
	bsr	ClosePanel
	lea	-panel_SIZEOF(a5),a5
.flip	bsr	FlipEntry
	move.l	a2,panel_Chosen(a5)
	move.w	d3,panel_Number(a5)
	bmi	Finished
	bsr	FlipEntry
	tst.b	d2
	bne	Finished
	bsr	IsUsable
	sne	d0
	ext.w	d0
	move.w	d0,panel_SIZEOF+panel_Enabled(a5)
	bsr	EntryBox
	bsr	IsBar
	beq.s	.menu
	moveq	#0,d6
	move.l	mi_SubItem(a2),d0
	bra.s	.open
.menu	add.w	d7,d5
	add.b	sc_MenuVBorder(a4),d5
	move.l	mu_FirstItem(a2),d0
.open	FOLLOW	d0,a2,Finished
	lea	panel_SIZEOF(a5),a5
	bra	OpenPanel

; Follow the mouse. Outside all panels, the last loses its highlight, unless it is the bar.
TrackMenus:
	SAVED
	lea	int_SubItems(a6),a5
	moveq	#0,d2			; d2 = the last panel that is open
.panel	tst.l	panel_First(a5)
	beq.s	.outer
	tst.l	d2
	bne.s	.test
	move.l	a5,d2
.test	movem.w	panel_Box(a5),d4-d7
	bsr	ScreenMouse
	bsr	InBox
	blo.s	.inside
.outer	bsr	IsBar
	lea	-panel_SIZEOF(a5),a5
	bne.s	.panel
	FOLLOW	d2,a5,Finished
	bsr	IsBar
	bne	ChooseNothing
	rts

.inside	lea	panel_First(a5),a2
	moveq	#-1,d3
.entry	FOLLOW	(a2),a2,.between
	addq.w	#1,d3
	bsr	EntryBox
	bsr	ScreenMouse
	bsr	InBox
	bhs.s	.entry
	cmp.l	d2,a5
	beq	ChooseEntry
	cmp.l	panel_Chosen(a5),a2
	bne	ChooseEntry
.leave	move.l	d2,a5
	bra	ChooseNothing
.between
	bsr	IsBar
	bne	ChooseNothing
	cmp.l	d2,a5			; the line under the bar is on the way to the items
	bne.s	.leave
	bra	ChooseNothing
