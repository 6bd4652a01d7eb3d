; The panel: the counters, and a scanner that shows the whole world with the screen in its middle.

SCANNER_X	equ	(WIDTH-SCANNER_WIDTH)/2
SCANNER_TOP	equ	5
SCANNER_WORDS	equ	1+SCANNER_WIDTH/16
SCANNER_SHIFT	equ	FRACTION+6		; from the world's x to the scanner's
CROWD		equ	7			; objects on the screen
SCANNER_LEAD	equ	$8000-WIDTH*PIXEL/2	; from the scanner's left edge to the screen's

		rsreset
ct_Value	rs.l	1			; address of the word to show
ct_X		rs.w	1
ct_Y		rs.w	1
ct_Colour	rs.w	1
ct_Digits	rs.w	1
ct_Drawn	rs.w	2			; what each screen has
ct_SIZEOF	rs.w	0

	section	Code,code

MakePanel:
	lea	.draw(pc),a3
	bsr	OnBothScreens
	lea	ScannerCanvas,a2		; the backdrop: the near mountains' outline, twice round
	CHIP	ch_Scanner,a0
	move.l	a0,cv_Bits(a2)
	lea	ScannerBox,a0
	bsr	FillBoxes
	moveq	#HAZE,d2
	moveq	#2,d3
	moveq	#1,d4
	move.w	#8*SCANNER_BYTES-2,d5
.column	move.w	d5,d0
	sub.w	#16,d0
	lsl.w	#2,d0				; four peaks to a pixel
	bsr	NearHeight
	lsr.w	#2,d1
	add.w	#SCANNER_ROWS-18,d1
	move.w	d5,d0
	bsr	FillBox
	subq.w	#2,d5
	bpl.s	.column
	rts

.draw	lea	PanelBoxes,a0
	bsr	FillBoxes
	lea	PanelPage,a0
	bra	PrintPage

; A frame has time for one job: a counter that has changed or, if none has, the scanner. With a banner to copy and
; a crowd to draw it has time for neither. Out: PanelJob, which does not need the blitter.
StartPanel:
	move.l	#.rest,PanelJob
	tst.l	Banner
	beq.s	.counters
	cmp.w	#CROWD,Visible
	bhs.s	.rest
.counters
	moveq	#1,d1				; the screens take turns, as odd and even ticks do
	and.w	Ticks,d1
	add.w	d1,d1
	lea	Counters-ct_SIZEOF,a3
.next	lea	ct_SIZEOF(a3),a3
	move.l	ct_Value(a3),d0
	beq.s	StartScanner
	move.l	d0,a0
	move.w	(a0),d0
	cmp.w	ct_Drawn(a3,d1.w),d0
	beq.s	.next
	move.w	d0,ct_Drawn(a3,d1.w)
	move.w	d0,CounterValue
	move.l	a3,StaleCounter
	move.l	#DrawCounter,PanelJob
.rest	rts

StartScanner:
	move.l	#DrawBlips,PanelJob
	move.w	CameraX,d0
	sub.w	#SCANNER_LEAD,d0
	move.w	d0,ScannerLeft
	moveq	#SCANNER_SHIFT,d5
	lsr.w	d5,d0
	CHIP	ch_Scanner,a0
	bsr	ScrollStrip
	move.l	Hidden,a1
	lea	SCANNER_TOP*ROW_BYTES+SCANNER_X/8-2(a1),a2
	WAITBLIT
	move.w	#SRCB|DEST|ABC|ABNC,bltcon0(a6)	; A only blanks the first word
	move.w	d0,bltcon1(a6)
	move.l	#$0000ffff,bltafwm(a6)
	move.w	#-1,bltadat(a6)
	move.w	#SCANNER_BYTES-2*SCANNER_WORDS,bltbmod(a6)
	move.w	#PLANE_BYTES-2*SCANNER_WORDS,bltdmod(a6)
	move.l	a0,bltbpt(a6)
	move.l	a2,bltdpt(a6)
	move.w	#(DEPTH*SCANNER_ROWS)<<HSIZEBITS|SCANNER_WORDS,bltsize(a6)
	rts

DrawBlips:
	move.w	ScannerLeft,d6
	moveq	#SCANNER_SHIFT,d5
	move.l	Hidden,a1
	lea	RowOffsets,a2
	lea	Objects,a3
	moveq	#HUMANS+FLIERS-1,d7
.object	tst.l	ob_Think(a3)
	beq.s	.next
	move.l	ob_Kind(a3),a0
	move.w	kd_Blip(a0),d2
	cmp.w	#SKY,d2
	beq.s	.next
	movem.w	ob_X(a3),d0-d1
	bsr.s	.blip
.next	lea	ob_SIZEOF(a3),a3
	dbf	d7,.object
	movem.w	ShipX,d0-d1
	moveq	#WHITE,d2
.blip	sub.w	d6,d0
	lsr.w	d5,d0
	add.w	#SCANNER_X,d0
	lsr.w	#FRACTION+3,d1
	add.w	#SCANNER_TOP+1-CEILING/PIXEL/8,d1
	bra	DrawDot

DrawCounter:
	move.l	Hidden,a0
	bsr	UseScreen
	move.l	StaleCounter,a3
	movem.w	ct_X(a3),d0-d2/d4
	move.w	CounterValue,d3
	moveq	#BLACK,d5
	bra	PrintNumber

	section	Data,data

COUNTER	macro		; variable, x, y, colour, digits
	dc.l	\1
	dc.w	\2,\3,\4,\5,-2,-2
	endm

Counters	COUNTER	Score,0,16,WHITE,5
		COUNTER	Lives,48,27,YELLOW,1
		COUNTER	Bombs,312,27,YELLOW,1
		COUNTER	Wave,304,16,YELLOW,2
		COUNTER	HighScore,272,5,WHITE,5
		dc.l	0

PanelPage	CAPTION	0,5,BLUE,"SCORE"
		CAPTION	40,16,WHITE,"0"
		CAPTION	0,27,BLUE,"SHIPS"
		CAPTION	240,5,BLUE,"TOP"
		CAPTION	312,5,WHITE,"0"
		CAPTION	240,16,BLUE,"WAVE"
		CAPTION	240,27,BLUE,"BOMBS"
		dc.b	-1
		even

PanelBoxes	dc.w	0,SKY_TOP-2,BLUE,WIDTH,1
		dc.w	SCANNER_X,SCANNER_TOP-1,BLUE,SCANNER_WIDTH,1
		dc.w	SCANNER_X,SCANNER_TOP+SCANNER_ROWS,BLUE,SCANNER_WIDTH,1
		dc.w	WIDTH/2-3,SCANNER_TOP-2,WHITE,6,2
		dc.w	WIDTH/2-3,SCANNER_TOP+SCANNER_ROWS,WHITE,6,2
		dc.w	-1

ScannerBox	dc.w	0,0,SKY,8*SCANNER_BYTES,SCANNER_ROWS,-1

ScannerCanvas	dc.l	0
		dc.w	DEPTH*SCANNER_BYTES,2,0,SCANNER_BYTES,2*SCANNER_BYTES,-1

	section	Variables,bss

PanelJob	ds.l	1
StaleCounter	ds.l	1
CounterValue	ds.w	1
ScannerLeft	ds.w	1			; in the world
