; Writing to a console: text, and the control characters. A parser takes a byte in d3, and may change d0 to d7 and a2.

BELL		equ	7
BACKSPACE	equ	8
LINE_FEED	equ	10
VERTICAL_TAB	equ	11
FORM_FEED	equ	12
RETURN		equ	13
SHIFT_OUT	equ	14
SHIFT_IN	equ	15
ESCAPE		equ	27
INDEX		equ	$84
NEXT_LINE	equ	$85
SET_TAB		equ	$88
REVERSE_INDEX	equ	$8d
PRINTABLE	equ	$60		; a character has one of these bits
HIGH_CONTROLS	equ	$40		; from the byte after ESCAPE to the control character that the two stand for
TAB_WIDTH	equ	8

STYLEB_REVERSED	equ	0		; con_Styles
STYLEB_CONCEALED equ	1

TSTMODE	macro			; mode
	btst	#\1&7,cu_Modes+\1/8(a5)
	endm

; The lock is given up after each line, so that the mouse and the keys go on working.
ConsoleWrite:
	move.l	IO_DATA(a2),a0
	move.l	IO_LENGTH(a2),d0
	bpl.s	.counted
	bsr	CountCharacters
.counted
	move.l	d0,IO_ACTUAL(a2)
	move.l	d0,d2
	beq.s	.done
.line	bsr	WriteLine
	sub.l	d0,d2
	bne.s	.line
.done	move.l	a0,IO_DATA(a2)
	clr.l	IO_LENGTH(a2)
	move.l	a2,a1
	jmp	EndIO

; Write some of the d2 bytes at a0. Out: d0 = how many; a0 moved on.
WriteLine:
	LOCKED
	move.l	a0,a2
	move.l	a0,-(sp)
	bsr	UseConsole
	beq.s	.closed
	bsr	HideCursor
	cmp.l	#CONSOLE_RUN,d2
	bls.s	.byte
	move.l	#CONSOLE_RUN,d2
.byte	moveq	#0,d3
	move.b	(a2)+,d3
	PUSH	d2/a2
	move.l	con_Parser(a5),a0
	jsr	(a0)
	POP	d2/a2
	cmp.b	#LINE_FEED,-1(a2)
	beq.s	.end
	subq.w	#1,d2
	bne.s	.byte
.end	bsr	FlushRun
	bsr	RepairScreen
	bsr	RedrawCursor
	move.l	cu_XCP(a5),cu_XCCP(a5)
	moveq	#0,d2
.closed	lea	0(a2,d2.l),a0
	move.l	a0,d0
	sub.l	(sp)+,d0
	rts

ParseText:
	moveq	#PRINTABLE,d0
	and.b	d3,d0
	beq	ParseControl
	or.b	con_Shift(a5),d3
	move.w	con_RunSize(a5),d0
	lea	con_Run(a5),a0
	move.b	d3,0(a0,d0.w)
	addq.w	#1,con_RunSize(a5)
	add.w	cu_XCP(a5),d0
	cmp.w	cu_XMax(a5),d0
	blt	Finished
; Draw the characters that have gathered. After the last column, the cursor goes to the next line at once.
FlushRun:
	SAVED
	move.w	con_RunSize(a5),d6
	beq	Finished
	clr.w	con_RunSize(a5)
	move.b	cu_FgPen(a5),d0
	move.b	cu_BgPen(a5),d1
	btst	#STYLEB_REVERSED,con_Styles(a5)
	beq.s	.conceal
	exg	d0,d1
.conceal
	btst	#STYLEB_CONCEALED,con_Styles(a5)
	beq.s	.style
	move.b	d1,d0
.style	move.b	cu_AlgoStyle(a5),d2
	lsl.l	#8,d2
	move.b	d0,d2
	lsl.l	#8,d2
	move.b	d1,d2
	movem.w	cu_XCP(a5),d4-d5
	bsr	DrawRun
	tst.l	con_Cells(a5)
	beq.s	.advance
	move.w	d4,d0
	move.w	d5,d1
	bsr	FindCell
	lea	con_Run(a5),a1
	move.w	d6,d0
.cell	move.l	d2,(a0)+
	move.b	(a1)+,cell_Character-cell_SIZEOF(a0)
	subq.w	#1,d0
	bne.s	.cell
.advance
	add.w	d6,d4
	move.w	d4,cu_XCP(a5)
	cmp.w	cu_XMax(a5),d4
	ble	Finished
	subq.w	#1,cu_XCP(a5)
	TSTMODE	PMB_AWM
	beq	Finished
NextLine:
	clr.w	cu_XCP(a5)
LineDown:
	move.w	cu_YCP(a5),d0
	addq.w	#1,cu_YCP(a5)
	cmp.w	cu_YMax(a5),d0
	blt	Finished
	move.w	d0,cu_YCP(a5)
	moveq	#1,d2
	bra	ScrollIfAllowed

LineUp:	subq.w	#1,cu_YCP(a5)
	bpl	Finished
	clr.w	cu_YCP(a5)
	moveq	#-1,d2
ScrollIfAllowed:
	TSTMODE	PMB_ASM
	beq	Finished
; By d2 rows.
ScrollUp:
	bsr	AllCells
ScrollBoxUp:
	moveq	#0,d0
	move.w	d2,d1
	bra	ScrollCells

ParseControl:
	bsr	FlushRun
	move.l	#ParseText,con_Parser(a5)
	moveq	#1,d2
	move.w	d3,d0
	lea	.controls(pc),a0
	jsr	FindCommand
	beq	Finished
	jmp	(a0)

.controls
	VECTOR	LINE_FEED,.feed
	VECTOR	RETURN,.return
	VECTOR	CSI,StartSequence
	VECTOR	ESCAPE,.escape
	VECTOR	BACKSPACE,CursorBack
	VECTOR	TAB,TabForward
	VECTOR	VERTICAL_TAB,LineUp
	VECTOR	FORM_FEED,ClearConsole
	VECTOR	BELL,.bell
	VECTOR	SHIFT_OUT,.shiftOut
	VECTOR	SHIFT_IN,.shiftIn
	VECTOR	INDEX,LineDown
	VECTOR	NEXT_LINE,NextLine
	VECTOR	REVERSE_INDEX,LineUp
	VECTOR	SET_TAB,SetTab
	ENDTABLE

.feed	TSTMODE	M_LNM
	bne	NextLine
	bra	LineDown
.return	clr.w	cu_XCP(a5)
	rts
.bell	move.l	a4,a0
	bra	DisplayBeep
.shiftOut
	move.b	#$80,con_Shift(a5)
	rts
.shiftIn
	clr.b	con_Shift(a5)
	rts
.escape	move.l	#ParseEscape,con_Parser(a5)
	rts

ParseEscape:
	cmp.b	#" ",d3
	blo	ParseControl
	cmp.b	#"0",d3
	blo	Finished		; an intermediate byte
	move.l	#ParseText,con_Parser(a5)
	cmp.b	#"c",d3
	beq.s	.reset
	add.b	#HIGH_CONTROLS,d3
	moveq	#PRINTABLE,d0
	and.b	d3,d0
	beq	ParseControl
	rts
.reset	bsr	ResetConsole
	bsr	UseConsole
ClearConsole:
	clr.l	cu_XCP(a5)
	bsr	AllCells
	bra	ClearCells

; Give the unit its first state, with the font that its window's rastport has now.
ResetConsole:
	move.l	#ParseText,con_Parser(a5)
	move.l	wd_RPort(a3),a0
	move.l	rp_Font(a0),cu_Font(a5)
	move.l	rp_TxHeight(a0),cu_TxHeight(a5)	; with the width
	move.w	rp_TxBaseline(a0),cu_TxBaseline(a5)
	move.w	rp_TxWidth(a0),cu_XRSize(a5)
	move.w	rp_TxHeight(a0),cu_YRSize(a5)
	moveq	#-1,d0
	move.l	d0,con_Given(a5)
	move.l	d0,con_Given+ibox_Width(a5)
	move.b	d0,cu_Mask(a5)
	move.b	d0,con_Background(a5)
	move.b	#RP_JAM2,cu_DrawMode(a5)
	clr.w	con_Shift(a5)		; and con_CursorOff
	move.l	#(1<<M_LNM)!(1<<PMB_ASM)!(1<<PMB_AWM),d0
	swap	d0
	move.b	d0,cu_Modes+2(a5)
	clr.b	cu_RawEvents(a5)
	clr.w	cu_RawEvents+1(a5)
	lea	cu_TabStops(a5),a0
	moveq	#0,d0
.tab	move.w	d0,(a0)+
	addq.w	#TAB_WIDTH,d0
	cmp.w	#TAB_WIDTH*MAXTABS/2,d0
	bne.s	.tab
	move.w	#-1,(a0)
	bsr	MeasureConsole
PlainText:
	clr.b	cu_AlgoStyle(a5)
	clr.b	con_Styles(a5)
	move.b	#1,cu_FgPen(a5)
	clr.b	cu_BgPen(a5)
	rts

; By d2 cells, through the ends of the lines.
CursorBack:
	neg.w	d2
CursorForward:
	move.w	cu_XMax(a5),d1
	addq.w	#1,d1
	move.w	cu_YCP(a5),d0
	mulu	d1,d0
	add.w	cu_XCP(a5),d2
	ext.l	d2
	add.l	d2,d0
	bpl.s	.split
	moveq	#0,d0
.split	divu	d1,d0
	move.w	d0,d1
	swap	d0
	cmp.w	cu_YMax(a5),d1
	ble	MoveCursor
	move.w	cu_XMax(a5),d0
; To the column d0 and the row d1, or as near as the grid allows. Changes d4 to d7.
MoveCursor:
	move.w	d0,d4
	move.w	d1,d5
	moveq	#0,d6
	moveq	#0,d7
	movem.w	cu_XMax(a5),d0-d1
	bsr	FitBox
	movem.w	d4-d5,cu_XCP(a5)
	rts

; The tab stops are in order, from zero, and end with -1. Out: a0 = the first that is not left of the column d0.
FindTab:
	lea	cu_TabStops(a5),a0
.next	cmp.w	(a0)+,d0
	bhi.s	.next
	subq.l	#2,a0
	rts

; By d2 stops.
TabForward:
	move.w	cu_XCP(a5),d0
	addq.w	#1,d0
	bsr	FindTab
	move.w	(a0),d0
	cmp.w	cu_XMax(a5),d0
	bls.s	.move
	move.w	cu_XMax(a5),d0
.move	move.w	d0,cu_XCP(a5)
	subq.w	#1,d2
	bne	TabForward
	rts

TabBack:
	move.w	cu_XCP(a5),d0
	beq	Finished
	bsr	FindTab
	move.w	-(a0),cu_XCP(a5)
	subq.w	#1,d2
	bne	TabBack
	rts

SetTab:	moveq	#-1,d0
	bsr	FindTab
	lea	cu_TabStops+2*(MAXTABS-1)(a5),a1
	cmp.l	a0,a1
	beq	Finished		; full
	move.w	cu_XCP(a5),d0
	bsr	FindTab
	cmp.w	(a0),d0
	beq	Finished
.insert	move.w	(a0),d1
	move.w	d0,(a0)+
	bmi	Finished
	move.w	d1,d0
	bra.s	.insert

ClearTab:
	move.w	cu_XCP(a5),d0
	beq	Finished
	bsr	FindTab
	cmp.w	(a0),d0
	bne	Finished
.next	move.w	2(a0),(a0)+
	bpl.s	.next
	rts

ClearAllTabs:
	move.w	#-1,cu_TabStops+2(a5)
	rts
