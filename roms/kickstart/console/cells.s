; A console's grid of characters: its size, its cursor, and drawing in it. Here a box counts cells unless a comment says
; otherwise. A unit with a map of its cells draws them again when its window is uncovered or sized.

	STRUCTURE Cell,0
	UBYTE	cell_Character
	UBYTE	cell_Style
	UBYTE	cell_FgPen
	UBYTE	cell_BgPen
	LABEL	cell_SIZEOF

CURSOR_SOLID	equ	1		; con_CursorDrawn: in the active window
CURSOR_DOTTED	equ	2

; Draw in the unit's window from now on. Out: a3 and a4; Z if the window has closed.
UseConsole:
	FOLLOW	cu_Window(a5),a0,Finished
	bsr	TakeWindow
	move.l	wd_WLayer(a3),a0
	bsr	DrawInWindow
	move.b	cu_Mask(a5),int_RastPort+rp_Mask(a6)
	move.l	cu_Font(a5),a0
	bsr	DrawInFont
	bra	Granted

; Out: the box of the window's inside, in pixels of its layer.
ConsoleArea:
	bsr	InsideBox
	TSTFLAG.l GIMMEZEROZERO,wd_Flags(a3)
	beq	Finished
	moveq	#0,d4
	moveq	#0,d5
	rts

; Work out where the grid is and how many cells it has. The fields come in pairs, X first.
MeasureConsole:
	SAVED
	bsr	ConsoleArea
	move.l	a5,a2
	move.l	a4,a1
	bsr.s	.axis
	addq.l	#2,a2
	addq.l	#2,a1
.axis	add.w	d4,d6
	move.w	con_Given+ibox_Left(a2),d0
	bmi.s	.origin
	move.w	d0,d4
.origin	move.w	d4,cu_XROrigin(a2)
	move.w	cu_XRSize(a2),d1
	sub.w	d4,d6
	ext.l	d6
	divs	d1,d6
	move.w	con_Given+ibox_Width(a2),d0
	bmi.s	.most
	move.w	d0,d6
.most	moveq	#0,d0
	move.w	sc_Width(a1),d0
	divu	d1,d0
	tst.l	con_Cells(a5)
	bne.s	.limit
	move.w	d0,con_Columns(a2)
.limit	cmp.w	con_Columns(a2),d6
	ble.s	.least
	move.w	con_Columns(a2),d6
.least	subq.w	#1,d6
	bpl.s	.store
	moveq	#0,d6
.store	move.w	d6,cu_XMax(a2)
	cmp.w	cu_XCP(a2),d6
	bge.s	.extent
	move.w	d6,cu_XCP(a2)
.extent	addq.w	#1,d6
	mulu	d1,d6
	add.w	d4,d6
	subq.w	#1,d6
	move.w	d6,cu_XRExtant(a2)
	bra	TurnBox

; Without memory for its map, the unit is a standard one.
AllocCells:
	SAVED
	movem.w	con_Columns(a5),d6-d7
	move.w	d6,d0
	mulu	d7,d0
	lsl.l	#2,d0
	move.l	#MEMF_PUBLIC!MEMF_CLEAR,d1
	EXEC	AllocVec
	move.l	d0,con_Cells(a5)
	rts

; In: d0 and d1 = a column and a row. Out: a0 = its cell in the map.
FindCell:
	mulu	con_Columns(a5),d1
	ext.l	d0
	add.l	d0,d1
	lsl.l	#2,d1
	move.l	con_Cells(a5),a0
	add.l	d1,a0
	rts

; Out: the box of all cells.
AllCells:
	moveq	#0,d4
	moveq	#0,d5
	movem.w	cu_XMax(a5),d6-d7
	addq.w	#1,d6
	addq.w	#1,d7
	rts

; Turn the box into one of pixels.
CellsToPixels:
	mulu	cu_XRSize(a5),d4
	mulu	cu_YRSize(a5),d5
	mulu	cu_XRSize(a5),d6
	mulu	cu_YRSize(a5),d7
	add.w	cu_XROrigin(a5),d4
	add.w	cu_YROrigin(a5),d5
	rts

; Out: d0 = the pen that erases.
ErasingPen:
	moveq	#0,d0
	move.b	con_Background(a5),d0
	bpl	Finished
	move.b	cu_BgPen(a5),d0
	rts

ClearCells:
	moveq	#0,d0
	move.w	d7,d1
; Move what is in the box left by d0 cells and up by d1, and erase what that leaves.
ScrollCells:
	SAVED
	tst.w	d6
	ble	Finished
	tst.w	d7
	ble	Finished
	move.w	d0,d2
	move.w	d1,d3
	bsr	ScrollMap
	move.w	d2,d0
	or.w	d3,d0			; one of them is zero
	bpl.s	.far
	neg.w	d0
.far	move.w	d7,d1
	tst.w	d2
	beq.s	.compare
	move.w	d6,d1
.compare
	bsr	CellsToPixels
	cmp.w	d1,d0
	blo.s	.scroll
	bsr	ErasingPen
	bra	FillBox
.scroll	muls	cu_XRSize(a5),d2
	muls	cu_YRSize(a5),d3
	PUSH	d2-d3
	bsr	ErasingPen
	lea	int_RastPort(a6),a1
	move.b	d0,rp_BgPen(a1)
	bsr	BoxCorners
	move.l	d2,d4
	move.l	d3,d5
	move.l	d0,d2
	move.l	d1,d3
	POP	d0-d1
	GRAF	ScrollRaster
	rts

; The same in the map, by d2 and d3.
ScrollMap:
	tst.l	con_Cells(a5)
	beq	Finished
	SAVED
	bsr	ErasingPen
	move.l	d0,a2			; a2 = an erased cell
	move.w	d3,d0
	muls	con_Columns(a5),d0
	move.l	d0,a3
	add.w	d2,a3
	add.l	a3,a3
	add.l	a3,a3			; a3 = how far a cell's source is from it
	move.w	#cell_SIZEOF,a4		; a4 = the step to the next cell
	move.l	a3,d0
	bpl.s	.forwards
	move.w	#-cell_SIZEOF,a4
	neg.w	d2
	neg.w	d3
	add.w	d6,d4
	add.w	d7,d5
	subq.w	#1,d4
	subq.w	#1,d5
.forwards
	move.w	d4,d0
	move.w	d5,d1
	bsr	FindCell
	move.w	a4,d4
	muls	con_Columns(a5),d4	; d4 = the step to the next row
.row	move.l	a0,a1
	move.w	d6,d0			; d0 and d7 = the columns and rows that are left
	cmp.w	d3,d7
	ble.s	.erase
.copy	cmp.w	d2,d0
	ble.s	.erase
	move.l	0(a1,a3.l),(a1)
	add.w	a4,a1
	subq.w	#1,d0
	bra.s	.copy
.blank	move.l	a2,(a1)
	add.w	a4,a1
.erase	dbf	d0,.blank
	add.l	d4,a0
	subq.w	#1,d7
	bne.s	.row
	rts

; Draw the d6 characters of con_Run from the cell d4, d5 on. In: d2 = their style and pens, as in a cell.
DrawRun:
	SAVED
	lea	int_RastPort(a6),a1
	move.b	d2,rp_BgPen(a1)
	lsr.l	#8,d2
	move.b	d2,rp_FgPen(a1)
	lsr.l	#8,d2
	move.b	d2,rp_AlgoStyle(a1)
	move.b	#RP_JAM2,rp_DrawMode(a1)
	move.w	d6,d0
	bsr	CellsToPixels
	lea	con_Run(a5),a0
	bra	WriteText

; Draw every cell from the map.
DrawCells:
	SAVED
	bsr	ConsoleArea
	bsr	ErasingPen
	bsr	FillBox
	bsr	ErasingPen
	move.l	d0,d7			; d7 = a cell that needs nothing more
	moveq	#0,d5
.row	moveq	#0,d4
	moveq	#0,d0
	move.w	d5,d1
	bsr	FindCell
	move.l	a0,a2
.run	move.l	(a2),d2
	moveq	#0,d6
	lea	con_Run(a5),a1
.cell	move.l	(a2),d0
	cmp.l	d0,d7
	beq.s	.erased
	eor.l	d2,d0
	lsl.l	#8,d0
	bne.s	.draw
	move.b	(a2),(a1)+
	bne.s	.count
	move.b	#" ",-1(a1)
.count	addq.l	#cell_SIZEOF,a2
	addq.w	#1,d6
	move.w	d4,d0
	add.w	d6,d0
	cmp.w	cu_XMax(a5),d0
	bgt.s	.draw
	cmp.w	#CONSOLE_RUN,d6
	bne.s	.cell
.draw	bsr	DrawRun
	add.w	d6,d4
	bra.s	.next
.erased	tst.w	d6
	bne.s	.draw
	addq.l	#cell_SIZEOF,a2
	addq.w	#1,d4
.next	cmp.w	cu_XMax(a5),d4
	ble.s	.run
	addq.w	#1,d5
	cmp.w	cu_YMax(a5),d5
	ble.s	.row
	rts

; Out: a5 = the window's unit, which is drawn in from now on; Z if there is none.
UseWindowConsole:
	FOLLOW	window_Console(a3),a5,Finished
	bra	UseConsole

HideWindowCursor:
	SAVED
	bsr	UseWindowConsole
	beq	Finished
HideCursor:
	bsr	FlipCursor
	clr.b	con_CursorDrawn(a5)
	rts

; Show the cursor of the window's unit as it should be now.
RedrawCursor:
	SAVED
	bsr	UseWindowConsole
	beq	Finished
	bsr	HideCursor
	move.l	cu_XCP(a5),cu_XCCP(a5)
	tst.b	con_CursorOff(a5)
	bne	Finished
	moveq	#CURSOR_SOLID,d0
	TSTFLAG.l WINDOWACTIVE,wd_Flags(a3)
	bne.s	.draw
	moveq	#CURSOR_DOTTED,d0
.draw	move.b	d0,con_CursorDrawn(a5)
FlipCursor:
	tst.b	con_CursorDrawn(a5)
	beq	Finished
	SAVED
	movem.w	cu_XCCP(a5),d4-d5
	moveq	#1,d6
	moveq	#1,d7
	bsr	CellsToPixels
	cmp.b	#CURSOR_SOLID,con_CursorDrawn(a5)
	beq	InvertBox
	lea	InvertBox(pc),a0
	bra	DotBox

; Draw in the window's damage what its unit knows.
RepairConsole:
	SAVED
	bsr	UseWindowConsole
	beq	Finished
	tst.l	con_Cells(a5)
	beq	FlipCursor
	bsr	DrawCells
	bra	FlipCursor

; The window has a new size. The line with the cursor stays in sight, and what is no longer in the grid goes.
ResizeConsoles:
	SAVED
	lea	window_Console-con_Older(a3),a5
.unit	FOLLOW	con_Older(a5),a5,Finished
	move.w	cu_YCP(a5),d3
	bsr	MeasureConsole
	cmp.l	window_Console(a3),a5
	bne.s	.unit
	bsr	UseConsole
	sub.w	cu_YCP(a5),d3		; d3 = the rows by which the cursor has come up
	tst.l	con_Cells(a5)
	bne.s	.map
	bsr	AllCells
	move.w	d3,d1
	beq.s	.margins
	moveq	#0,d0
	bsr	ScrollCells
.margins
	bsr	ConsoleArea
	add.w	d4,d6
	move.w	cu_XRExtant(a5),d4
	addq.w	#1,d4
	sub.w	d4,d6
	bsr	ClearBox
	bsr	ConsoleArea
	add.w	d5,d7
	move.w	cu_YRExtant(a5),d5
	addq.w	#1,d5
	sub.w	d5,d7
	bsr	ClearBox
	bra.s	.unit

.map	moveq	#0,d2
	moveq	#0,d4
	moveq	#0,d5
	movem.w	con_Columns(a5),d6-d7
	bsr	ScrollMap
	btst	#0,con_Flags(a5)	; CONFLAG_NODRAW_ON_NEWSIZE
	beq.s	.draw
	move.w	d7,d3
	bsr	ScrollMap
.draw	bsr	DrawCells
	bra.s	.unit
