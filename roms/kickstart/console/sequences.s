; The control sequences that start with CSI. A sequence's routine gets in d2 its first parameter as a count, which is at
; least one, and in a2 all of them; it may change what a parser may.

NO_PARAMETER	equ	$8000		; a parameter is a word: a number, with these flags
GREATER		equ	$4000		; after ">"
QUERY		equ	$2000		; after "?"
MOST_PARAMETER	equ	$0fff
SGR_CONCEALED	equ	8
SGR_OFF		equ	20		; what turns a style's number into that of its end

StartSequence:
	move.l	#ParseSequence,con_Parser(a5)
	clr.w	con_Count(a5)
	lea	con_Parameters(a5),a0
	moveq	#CONSOLE_PARAMETERS-1,d0
.clear	move.w	#NO_PARAMETER,(a0)+
	dbf	d0,.clear
	rts

ParseSequence:
	moveq	#PRINTABLE,d0
	and.b	d3,d0
	beq	ParseControl
	lea	con_Parameters(a5),a2
	cmp.b	#"@",d3
	bhs.s	.final
	add.w	con_Count(a5),a2
	cmp.b	#";",d3
	beq.s	.separator
	cmp.b	#">",d3
	beq.s	.greater
	cmp.b	#"?",d3
	beq.s	.query
	sub.w	#"0",d3
	cmp.w	#9,d3
	bhi	Finished
	move.w	#MOST_PARAMETER,d1
	move.w	(a2),d0
	and.w	d1,d0
	mulu	#10,d0
	add.w	d3,d0
	cmp.w	d1,d0
	bls.s	.store
	move.w	d1,d0
.store	and.w	#GREATER!QUERY,(a2)
	or.w	d0,(a2)
	rts
.greater
	or.w	#GREATER,(a2)
	rts
.query	or.w	#QUERY,(a2)
	rts
.separator
	cmp.w	#2*(CONSOLE_PARAMETERS-1),con_Count(a5)
	beq	Finished
	addq.w	#2,con_Count(a5)
	rts

.final	move.l	#ParseText,con_Parser(a5)
	move.w	(a2),d2
	bsr	AsCount
	move.w	d3,d0
	lea	.sequences(pc),a0
	jsr	FindCommand
	beq	Finished
	movem.w	cu_XCP(a5),d0-d1
	jmp	(a0)

.sequences
	VECTOR	"m",.rendition
	VECTOR	"H",.position
	VECTOR	"f",.position
	VECTOR	"A",.up
	VECTOR	"B",.down
	VECTOR	"C",CursorForward
	VECTOR	"D",CursorBack
	VECTOR	"E",.nextLine
	VECTOR	"F",.earlierLine
	VECTOR	"I",TabForward
	VECTOR	"Z",TabBack
	VECTOR	"J",.eraseDisplay
	VECTOR	"K",.eraseLine
	VECTOR	"@",.insertCharacters
	VECTOR	"P",.deleteCharacters
	VECTOR	"L",.insertLines
	VECTOR	"M",.deleteLines
	VECTOR	"S",ScrollUp
	VECTOR	"T",.scrollDown
	VECTOR	"W",.tabControl
	VECTOR	"g",.tabClear
	VECTOR	"h",.modes
	VECTOR	"l",.modes
	VECTOR	"{",.events
	VECTOR	"}",.events
	VECTOR	"p",.cursor
	VECTOR	"n",ReportPosition
	VECTOR	"q",ReportBounds
	VECTOR	"x",.leftOffset
	VECTOR	"y",.topOffset
	VECTOR	"u",.lineLength
	VECTOR	"t",.pageLength
	ENDTABLE

; These get the cursor's place in d0 and d1.
.earlierLine
	moveq	#0,d0
.up	sub.w	d2,d1
	bra	MoveCursor
.nextLine
	moveq	#0,d0
.down	add.w	d2,d1
	bra	MoveCursor
.position
	move.w	d2,d1
	move.w	2(a2),d2
	bsr	AsCount
	move.w	d2,d0
	subq.w	#1,d0
	subq.w	#1,d1
	bra	MoveCursor

.eraseDisplay
	bsr.s	.rowsLeft
	addq.w	#1,d5
	subq.w	#1,d7
	bsr	ClearCells
.eraseLine
	bsr.s	.lineLeft
	bra	ClearCells
.insertCharacters
	neg.w	d2
.deleteCharacters
	bsr.s	.lineLeft
	move.w	d2,d0
	moveq	#0,d1
	bra	ScrollCells
.insertLines
	neg.w	d2
.deleteLines
	bsr.s	.rowsLeft
	bra	ScrollBoxUp
.scrollDown
	neg.w	d2
	bra	ScrollUp

; Out: the box of the rows from the cursor's on.
.rowsLeft
	bsr	AllCells
	move.w	cu_YCP(a5),d5
	sub.w	d5,d7
	rts
; Out: the box from the cursor to the end of its line.
.lineLeft
	bsr	AllCells
	movem.w	cu_XCP(a5),d4-d5
	sub.w	d4,d6
	moveq	#1,d7
	rts

.tabControl
	move.w	(a2),d0
	ble	SetTab
	subq.w	#CTC_HCLRTAB,d0
	beq	ClearTab
	subq.w	#CTC_HCLRTABSALL-CTC_HCLRTAB,d0
	beq	ClearAllTabs
	rts
.tabClear
	move.w	(a2),d0
	ble	ClearTab
	subq.w	#TBC_HCLRTABSALL,d0
	beq	ClearAllTabs
	rts

.cursor	tst.w	(a2)
	seq	con_CursorOff(a5)
	rts

.leftOffset
	move.w	(a2),con_Given+ibox_Left(a5)
	bra	MeasureConsole
.topOffset
	move.w	(a2),con_Given+ibox_Top(a5)
	bra	MeasureConsole
.lineLength
	move.w	(a2),con_Given+ibox_Width(a5)
	bra	MeasureConsole
.pageLength
	move.w	(a2),con_Given+ibox_Height(a5)
	bra	MeasureConsole

.rendition
	lea	SetRendition(pc),a0
	bra	EachParameter
.modes	cmp.b	#"h",d3
	seq	d4
	lea	SetMode(pc),a0
	bra	EachParameter
.events	cmp.b	#"{",d3
	seq	d4
	lea	SetRawEvent(pc),a0
; Call a0 with each parameter in d0.
EachParameter:
	move.w	con_Count(a5),d3
	move.l	a0,-(sp)
.next	move.w	(a2)+,d0
	move.l	(sp),a0
	jsr	(a0)
	subq.w	#2,d3
	bpl.s	.next
	addq.l	#4,sp
	rts

; Make the parameter d2 a count.
AsCount:
	and.w	#MOST_PARAMETER,d2
	bne	Finished
	moveq	#1,d2
	rts

; For these two, d4.b = whether to set it or to reset it.
SetMode:
	lea	cu_Modes(a5),a0
	cmp.w	#M_LNM,d0
	beq	PutBit
	move.w	d0,d1
	moveq	#PMB_ASM,d0
	cmp.w	#GREATER+1,d1
	beq	PutBit
	moveq	#PMB_AWM,d0
	cmp.w	#QUERY+7,d1
	beq	PutBit
	rts

SetRawEvent:
	cmp.w	#IECLASS_CHANGEWINDOW,d0
	bhi	Finished
	lea	cu_RawEvents(a5),a0
PutBit:	move.w	d0,d1
	lsr.w	#3,d1
	add.w	d1,a0
; Make the bit d0 at a0 what d4.b says.
PutBitInByte:
	bclr	d0,(a0)
	tst.b	d4
	beq	Finished
	bset	d0,(a0)
	rts

SetRendition:
	and.w	#~NO_PARAMETER,d0
	beq	PlainText
	cmp.w	#GREATER,d0
	bhs.s	.background
	cmp.w	#SGR_CLR0,d0
	bhs.s	.pen
	st	d4
	cmp.w	#SGR_OFF,d0
	blo.s	.style
	sf	d4
	sub.w	#SGR_OFF,d0
	cmp.w	#SGR_NORMAL-SGR_OFF,d0
	bne.s	.style
	moveq	#SGR_BOLD,d0
.style	cmp.w	#SGR_CONCEALED,d0
	bhi	Finished
	lea	cu_AlgoStyle(a5),a0
	cmp.w	#SGR_NEGATIVE,d0
	blo.s	.bit
	lea	con_Styles(a5),a0
.bit	move.b	.bits(pc,d0.w),d0
	bpl	PutBitInByte
	rts
.bits	dc.b	-1,FSB_BOLD,-1,FSB_ITALIC,FSB_UNDERLINED,-1,-1,STYLEB_REVERSED,STYLEB_CONCEALED
	even

.pen	lea	cu_FgPen(a5),a0
	moveq	#1,d1			; d1 = the default
	sub.w	#SGR_CLR0,d0
	cmp.w	#SGR_CLR0BG-SGR_CLR0,d0
	blo.s	.choose
	lea	cu_BgPen(a5),a0
	moveq	#0,d1
	sub.w	#SGR_CLR0BG-SGR_CLR0,d0
.choose	cmp.w	#SGR_DEFAULT-SGR_CLR0,d0
	beq.s	.store
	move.w	d0,d1
	subq.w	#8,d0
	bhs	Finished
.store	move.b	d1,(a0)
	rts

.background
	and.w	#7,d0
	move.b	d0,con_Background(a5)
	rts
