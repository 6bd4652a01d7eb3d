; What lies behind the action: the sky and its banners, the stars, the sun and two ranges of mountains.

STARS		equ	28
STAR_ROWS	equ	112
STAR_FIELD	equ	512			; pixels after which the stars repeat
SUN_X		equ	192			; a multiple of 16
SUN_TOP		equ	148
SUN_BYTES	equ	SUN_RADIUS/4
SUN_STRIPES	equ	20			; the first row with gaps
PEAK_SPACING	equ	16
HILLS_WORDS	equ	(MARGIN+WIDTH)/16	; the margin takes what the shift brings in

; A banner takes the place of the top of the sky.
		rsreset
bn_Part		rs.l	1
bn_Rows		rs.w	1
bn_X		rs.w	1
bn_Y		rs.w	1
bn_Scale	rs.w	1
bn_Text		rs.b	0

	section	Code,code

MakeScenery:
	lea	Noise,a0
	move.w	#256-1,d1
.noise	bsr	Random
	move.b	d0,(a0)+
	dbf	d1,.noise
	bsr.s	MakeSun
	CHIP	ch_Near,a0
	move.w	#NEAR_BYTES,d4
	lea	NearHeight(pc),a3
	bsr	MakeRange
	CHIP	ch_Far,a0
	move.w	#FAR_BYTES,d4
	lea	FarHeight(pc),a3
	bra	MakeRange

MakeSun:
	lea	SunCanvas,a2
	CHIP	ch_Sun,a0
	move.l	a0,cv_Bits(a2)
	moveq	#0,d1
	moveq	#1,d2
	moveq	#1,d4
.row	moveq	#SUN_STRIPES,d0			; the gaps widen towards the horizon
	sub.w	d1,d0
	bpl.s	.solid
	neg.w	d0
	moveq	#7,d3
	and.w	d0,d3
	lsr.w	#4,d0
	cmp.w	d0,d3
	bls.s	.next
.solid	move.w	d1,d5				; half the width, squared, is about (y+1/2)*(2r-y)
	moveq	#2*SUN_RADIUS,d0
	sub.w	d1,d0
	mulu	d0,d5
	add.w	#SUN_RADIUS/2,d5
	moveq	#0,d3
	moveq	#-1,d0
.root	addq.w	#1,d3
	addq.w	#2,d0
	sub.w	d0,d5
	cmp.w	d0,d5
	bgt.s	.root
	moveq	#SUN_RADIUS,d0
	sub.w	d3,d0
	add.w	d3,d3
	bsr	FillBox
.next	addq.w	#1,d1
	cmp.w	#SUN_ROWS,d1
	bne.s	.row
	rts

; These two give the row of a range's outline. In: d0 = which peak. Out: d1 = row. Keep the other registers.
NearHeight:
	move.w	#WORLD_WIDTH/PEAK_SPACING-1,d1
	bsr.s	Ruggedness
	mulu	#30,d1
	lsr.w	#8,d1
	add.w	#26,d1
	rts

FarHeight:
	moveq	#FAR_WIDTH/PEAK_SPACING-1,d1
	bsr.s	Ruggedness
	mulu	#40,d1
	lsr.w	#8,d1
	addq.w	#RIDGE_ROWS,d1
	rts

; Hills four peaks apart, with crags on them.
; In: d0 = which peak, d1 = the peaks in the range, less one. Out: d1 = 0 to 255.
Ruggedness:
	PUSH	d0/d2-d4/a0
	lea	Noise,a0
	move.w	d1,d4
	moveq	#0,d1
	moveq	#0,d2
	moveq	#4-1,d3
.hill	move.w	d0,d2
	and.w	d4,d2
	lsr.w	#2,d2
	move.b	(a0,d2.w),d2
	add.w	d2,d1
	addq.w	#1,d0
	dbf	d3,.hill
	and.w	d4,d0
	and.w	#255,d0
	not.b	d0
	move.b	(a0,d0.w),d2
	add.w	d2,d1
	add.w	d2,d1
	sub.w	#5*256/4,d1			; the sum seldom strays far from its middle
	CLAMP	#0,#7*255/2,d1
	add.w	d1,d1
	divu	#7,d1
	POP	d0/d2-d4/a0
	rts

; Draws the outline, then lets each row run down into the next.
; In: a0 = range, d4 = bytes in its rows, a3 = its height routine.
MakeRange:
	move.w	#A_OR_C,d5
	move.w	d4,d7
	sub.w	#MAXBYTESPERROW-PLANE_BYTES,d7
	lsr.w	#1,d7				; a peak to a word
	move.w	d7,d0
	jsr	(a3)
.peak	move.w	d1,d3
	move.w	d7,d2
	subq.w	#1,d7
	move.w	d7,d0
	jsr	(a3)
	move.w	d1,d6
	lsl.w	#4,d0
	lsl.w	#4,d2
	bsr	DrawLine
	move.w	d6,d1
	tst.w	d7
	bne.s	.peak
	WAITBLIT
	move.l	#(SRCA|SRCC|DEST|A_OR_C)<<16,bltcon0(a6)
	move.w	d7,bltamod(a6)
	move.w	d7,bltcmod(a6)
	move.w	d7,bltdmod(a6)
	move.l	a0,bltapt(a6)
	add.w	d4,a0
	move.l	a0,bltcpt(a6)
	move.l	a0,bltdpt(a6)
	lsr.w	#1,d4				; a row is one long run, as rows of the blitter's full width
	moveq	#RANGE_ROWS-2,d0
.row	WAITBLIT				; all in one blit would hold the processor up for over a frame
	move.w	d4,bltsize(a6)
	dbf	d0,.row
	rts

MakeBanners:
	lea	ReadyBanner,a3
	bsr.s	.banner
	lea	ClearedBanner,a3
	bsr.s	.banner
	lea	GameOverBanner,a3
	bsr.s	.banner
	lea	TitleBanner,a3
	bsr.s	.banner
	lea	TitlePage,a0
	bra	PrintPage

.banner	move.l	ChipBlock,a0
	add.l	bn_Part(a3),a0
	move.w	bn_Rows(a3),d0
	bsr.s	FillWithSky
	WAITBLIT
	bsr	UseScreen
	lea	bn_Text(a3),a0
	movem.w	bn_X(a3),d0-d1/d3
	move.w	d3,d4
	lsr.w	#2,d4
	beq.s	.face
	addq.w	#2,d0				; only the logo is large enough for a slant and a shadow
	addq.w	#2,d1
	moveq	#BLUE,d2
	bsr	PrintLarge
	movem.w	bn_X(a3),d0-d1
.face	moveq	#HAZE,d2
	bra	PrintLarge

; In: a0 = the visible corner, d0 = rows. Changes d0.
FillWithSky:
	WAITBLIT
	move.l	#(DEST|$ff)<<16,bltcon0(a6)

; Starts a blit of whole visible rows, as FillWithSky takes them.
BlitRows:
	move.w	#2*MARGIN/8,bltdmod(a6)
	move.l	a0,bltdpt(a6)
	mulu	#DEPTH<<HSIZEBITS,d0
	add.w	#WIDTH/16,d0
	move.w	d0,bltsize(a6)
	rts

; Leaves the blitter at work.
DrawSky:
	move.l	Hidden,a0
	lea	SKY_TOP*ROW_BYTES(a0),a0
	move.w	#HILLS_TOP-SKY_TOP,d1
	move.l	Banner,d0
	beq.s	.clear
	move.l	d0,a1
	move.l	ChipBlock,d0
	add.l	bn_Part(a1),d0
	WAITBLIT
	move.l	d0,bltapt(a6)
	move.l	#(SRCA|DEST|A_TO_D)<<16,bltcon0(a6)
	move.l	#-1,bltafwm(a6)
	move.w	#2*MARGIN/8,bltamod(a6)
	move.w	bn_Rows(a1),d0
	move.w	d0,d2
	bsr.s	BlitRows
	sub.w	d2,d1
	mulu	#ROW_BYTES,d2
	add.l	d2,a0
.clear	move.w	d1,d0
	bra	FillWithSky

; Where a blit must start in a strip, and how far it must shift, to bring a pixel to the start of its second word.
; The strip's own first word lies to the left of pixel 0.
; In: a0 = strip, d0 = pixel. Out: a0 = first word, d0 = shift, placed as in BLTCON0 and BLTCON1. Changes d1.
ScrollStrip:
	moveq	#15,d1
	add.w	d0,d1
	lsr.w	#4,d1
	add.w	d1,a0
	add.w	d1,a0
	neg.w	d0
	and.w	#15,d0
	ror.w	#4,d0
	rts

; One blit a plane: near mountains are black with a green ridge, far ones haze, and the rest is sky.
DrawScenery:
	CHIP	ch_Far+RIDGE_ROWS*FAR_BYTES,a0
	move.w	CameraX,d0
	lsr.w	#FRACTION+2,d0
	bsr.s	ScrollStrip
	move.l	a0,a3
	move.w	d0,d3
	CHIP	ch_Near+RIDGE_ROWS*NEAR_BYTES,a0
	move.w	CameraX,d0
	lsr.w	#FRACTION,d0
	bsr.s	ScrollStrip
	move.l	Hidden,a1
	lea	HILLS_TOP*ROW_BYTES-MARGIN/8(a1),a1
	WAITBLIT
	move.l	#-1,bltafwm(a6)
	move.w	#NEAR_BYTES-2*HILLS_WORDS,bltamod(a6)
	move.w	#FAR_BYTES-2*HILLS_WORDS,bltbmod(a6)
	move.w	#ROW_BYTES-2*HILLS_WORDS,bltdmod(a6)
	move.w	d3,bltcon1(a6)
	move.l	a3,bltbpt(a6)
	move.w	#SRCA|SRCB|DEST|NANBC|NANBNC,d1
	bsr.s	.plane
	move.w	#SRCA|DEST|(~A_TO_D&$ff),d1
	bsr.s	.plane
	lea	-RIDGE_ROWS*NEAR_BYTES(a0),a0
	bsr.s	.plane
	bsr.s	DrawSun
	bra	DrawStars

.plane	or.w	d0,d1
	WAITBLIT
	move.w	d1,bltcon0(a6)
	move.l	a0,bltapt(a6)
	move.l	a1,bltdpt(a6)
	move.w	#HILLS_ROWS<<HSIZEBITS|HILLS_WORDS,bltsize(a6)
	lea	PLANE_BYTES(a1),a1
	rts

; Clears the last plane where the sun (A) meets sky (B), which turns it yellow behind the mountains.
DrawSun:
	CHIP	ch_Sun,a0
	move.l	Hidden,a1
	lea	SUN_TOP*ROW_BYTES+SUN_X/8(a1),a1
	moveq	#ROW_BYTES-SUN_BYTES,d0
	WAITBLIT
	move.l	#(SRCA|SRCB|SRCC|DEST|ANBC|NABC|NANBC)<<16,bltcon0(a6)
	move.w	#0,bltamod(a6)
	move.w	d0,bltbmod(a6)
	move.w	d0,bltcmod(a6)
	move.w	d0,bltdmod(a6)
	move.l	a0,bltapt(a6)
	move.l	a1,bltbpt(a6)
	lea	2*PLANE_BYTES(a1),a1
	move.l	a1,bltcpt(a6)
	move.l	a1,bltdpt(a6)
	move.w	#SUN_ROWS<<HSIZEBITS|(SUN_BYTES/2),bltsize(a6)
	rts

; A star to every few rows, in two layers that drift at an eighth and a sixteenth of the ground's speed.
DrawStars:
	move.l	Hidden,a1
	lea	SKY_TOP*ROW_BYTES(a1),a1
	lea	Noise,a0
	move.w	CameraX,d2
	lsr.w	#FRACTION+3,d2
	move.w	d2,d3
	lsr.w	#1,d3
	move.w	Ticks,d4
	moveq	#STARS-1,d7
.star	exg	d2,d3
	move.w	(a0)+,d0
	moveq	#63,d1
	addq.w	#7,d4
	and.w	d4,d1
	subq.w	#6,d1				; each goes out for a moment in its turn
	bmi.s	.next
	sub.w	d2,d0
	and.w	#STAR_FIELD-1,d0
	cmp.w	#WIDTH,d0
	bhs.s	.next
	move.w	d0,d1
	lsr.w	#3,d0
	not.w	d1
	btst	d1,(a1,d0.w)			; not over the logo
	beq.s	.next
	bclr	d1,PLANE_BYTES(a1,d0.w)
.next	lea	(STAR_ROWS/STARS)*ROW_BYTES(a1),a1
	dbf	d7,.star
	rts

	section	Data,data

SunCanvas	dc.l	0
		dc.w	SUN_BYTES,2,0,-1

MESSAGE	macro		; number, text
	dc.l	ch_Messages+\1*MESSAGE_ROWS*ROW_BYTES
	dc.w	MESSAGE_ROWS,WIDTH/2-8*(.end\@-.text\@),MESSAGE_ROWS-2*GLYPH_ROWS,2
.text\@	dc.b	\2
.end\@	dc.b	0
	even
	endm

ReadyBanner	MESSAGE	0,<"GET READY">
ClearedBanner	MESSAGE	1,<"WAVE CLEARED">
GameOverBanner	MESSAGE	2,<"GAME OVER">

TitleBanner	dc.l	ch_Title
		dc.w	TITLE_ROWS,36,LOGO_TOP-SKY_TOP,4
		dc.b	"DEFENDER",0
TitlePage	CAPTION	56,52,WHITE,<"GUARD THE COLONY TILL DAWN">
		CAPTION	88,68,YELLOW,<"PRESS FIRE TO PLAY">
		dc.b	-1
		even

	section	Variables,bss

Banner		ds.l	1			; or zero
Noise		ds.b	256
