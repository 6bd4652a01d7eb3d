; The disk's report: a line for every probe over the serial port, and the failures and the score on the screen.

LF		equ	10
CR		equ	13

COLUMNS		equ	80
GLYPH_ROWS	equ	5
ROW_BYTES	equ	7*COLUMNS
TEXT_ROWS	equ	28
LISTED		equ	TEXT_ROWS-4	; the failures that fit on the screen

Passed:		dc.w	0
Failed:		dc.w	0
Cursor:		dc.l	0		; where the next character goes
OnScreen:	dc.w	0		; whether text goes there too

; PRINT <text>
PRINT	macro
	bsr.w	PrintInline
	dc.b	"\1",0
	even
	endm

ReportStart:
	FILL	SCREEN,TEXT_ROWS*ROW_BYTES/2,0
	move.l	#SCREEN,Cursor
	st	OnScreen
	bsr.w	NewLine
	PRINT	<amiga-ocs conformance suite>
	bra.w	NewLine

; The name goes out before the probe runs, so that one which hangs can be told.
ReportName:
	sf	OnScreen
	move.l	Command(pc),a0
	lea	pr_Name(a0),a0
	bsr.w	PrintString
	PRINT	<: >
	AWAIT	serdatr,TSRE
	rts

; d0-d2 are as Compare leaves them.
ReportResult:
	tst.w	d0
	bne.s	.failed
	addq.w	#1,Passed
	PRINT	ok
	bra.w	NewLine
.failed:
	addq.w	#1,Failed
	cmp.w	#LISTED,Failed
	bhi.s	.details
	move.l	Command(pc),a0
	lea	pr_Name(a0),a0
.name:	move.b	(a0)+,d3
	beq.s	.named
	bsr.w	Draw
	bra.s	.name
.named:	addq.l	#1,Cursor
	st	OnScreen
.details:
	PRINT	<FAIL word >
	bsr.w	PrintDecimal
	PRINT	< is >
	move.w	d1,d0
	bsr.w	PrintHex
	PRINT	< not >
	move.w	d2,d0
	bsr.w	PrintHex
	bra.w	NewLine

ReportScore:
	st	OnScreen
	move.w	Passed(pc),d0
	bsr.w	PrintDecimal
	PRINT	< of >
	move.w	Passed(pc),d0
	add.w	Failed(pc),d0
	bsr.w	PrintDecimal
	PRINT	< probes passed>
	bsr.w	NewLine
	COPPER
	CPOINTER bplpt,SCREEN
	CMOVE	diwstrt,$2c81,diwstop,($2c+7*TEXT_ROWS)<<8|$c1,ddfstrt,$3c,ddfstop,$d4
	CMOVE	bplcon0,HIRES1
	END_COPPER
	rts

; The routines below keep d1 and d2.

PrintInline:
	move.l	(sp)+,a0
	bsr.s	PrintString
	move.l	a0,d3
	addq.l	#1,d3
	bclr	#0,d3
	move.l	d3,-(sp)
	rts

; Print the string at a0, and leave a0 past it.
PrintString:
	move.b	(a0)+,d3
	beq.s	.done
	bsr.s	Print
	bra.s	PrintString
.done:	rts

PrintDecimal:
	and.l	#$ffff,d0
	divu	#10,d0
	beq.s	.digit
	move.l	d0,-(sp)
	bsr.s	PrintDecimal
	move.l	(sp)+,d0
.digit:	swap	d0
	bra.s	PrintDigit

PrintHex:
	moveq	#4-1,d4
.digit:	rol.w	#4,d0
	bsr.s	PrintDigit
	dbf	d4,.digit
	rts

PrintDigit:
	moveq	#15,d3
	and.w	d0,d3
	move.b	.digits(pc,d3.w),d3
	bra.s	Print
.digits:
	dc.b	"0123456789abcdef"

NewLine:
	tst.b	OnScreen
	beq.s	.send
	move.l	Cursor(pc),d3
	sub.l	#SCREEN,d3
	divu	#ROW_BYTES,d3
	addq.w	#1,d3
	mulu	#ROW_BYTES,d3
	add.l	#SCREEN,d3
	move.l	d3,Cursor
.send:	moveq	#CR,d3
	bsr.s	Send
	moveq	#LF,d3
	bra.s	Send

; Print the character in d3.
Print:	tst.b	OnScreen
	beq.s	Send
	bsr.s	Draw
Send:	AWAIT	serdatr,TBE
	and.w	#$ff,d3
	or.w	#STOP_BIT,d3
	move.w	d3,serdat(a6)
	rts

; Draw the character in d3: a digit, a letter of either case, or else a space.
Draw:	move.l	Cursor(pc),a1
	addq.l	#1,Cursor
	moveq	#$20,d6
	or.b	d3,d6
	sub.w	#"0",d6
	cmp.w	#10,d6
	bcs.s	.glyph
	sub.w	#"a"-"0",d6
	cmp.w	#26,d6
	bcc.s	.done
	add.w	#10,d6
.glyph:	add.w	d6,d6
	move.w	Font(pc,d6.w),d6
	lea	GLYPH_ROWS*COLUMNS(a1),a1
	moveq	#GLYPH_ROWS-1,d5
.row:	moveq	#7,d7
	and.w	d6,d7
	lsr.w	#3,d6
	move.b	.doubled(pc,d7.w),(a1)
	lea	-COLUMNS(a1),a1
	dbf	d5,.row
.done:	rts
.doubled:
	dc.b	$00,$0c,$30,$3c,$c0,$cc,$f0,$fc

; Three pixels by five; each octal digit is a row.
Font:	dc.w	@75557,@26227,@71747,@71317,@55711,@74717,@74757,@71122,@75757,@75717
	dc.w	@25755,@65656,@34443,@65556,@74647,@74644,@34553,@55755,@72227,@11152,@55655,@44447,@57755
	dc.w	@65555,@25552,@65644,@25563,@65655,@34216,@72222,@55557,@55552,@55775,@55255,@55222,@71247
