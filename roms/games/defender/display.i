; The two screens, the copper list that shows them, and the ways to draw on the hidden one.

COPPER_LINE_BYTES equ	16			; a WAIT and three colours
SHIMMER_STEPS	equ	32

	section	Code,code

MakeScreens:
	CHIP	ch_Screens+MARGIN/8,a0
	move.l	a0,Shown
	add.l	#HEIGHT*ROW_BYTES,a0
	move.l	a0,Hidden
	lea	RowOffsets,a0
	moveq	#0,d0
.row	move.w	d0,(a0)+
	add.w	#ROW_BYTES,d0
	cmp.w	#HEIGHT*ROW_BYTES,d0
	bne.s	.row
	bsr	MakeBanners
	bsr	MakePanel
	lea	UsualFooter,a0
	bsr	SetFooter

; The copper gives every line its own sky, haze and yellow.
MakeCopperList:
	CHIP	ch_Copper,a0
	lea	DisplaySetup,a1
	bsr	CopperCopy
	move.l	a0,PlanePointers
	bsr	PointAtShown
	moveq	#0,d5
.line	cmp.w	#LOGO_TOP,d5
	bne.s	.wait
	move.l	a0,LogoLines
.wait	moveq	#FIRST_LINE,d0
	add.w	d5,d0
	bsr	CopperWait
	moveq	#1,d0				; odd lines are half a band ahead, which blends the bands
	and.w	d5,d0
	lsl.w	#2,d0
	add.w	d5,d0
	lsr.w	#3,d0
	mulu	#3*2,d0
	lea	Bands,a1
	add.w	d0,a1
	COPMOVE	color+2*SKY,(a1)+
	COPMOVE	color+2*YELLOW,(a1)+
	COPMOVE	color+2*HAZE,(a1)+
	addq.w	#1,d5
	cmp.w	#FOOTER_TOP,d5
	bne.s	.line
	move.l	#COPPER_END,(a0)
	rts

; In: a0 = where in the copper list.
PointAtShown:
	move.w	#bplpt,d0
	move.l	Shown,d1
	moveq	#DEPTH,d2
	moveq	#PLANE_BYTES,d3
	bra	CopperPointers

OpenDisplay:
	CHIP	ch_Copper,a0
	move.l	a0,cop1lc(a6)
	bsr	WaitForBlank
	move.w	d0,copjmp1(a6)
	move.w	#DMAF_SETCLR|DMAF_COPPER|DMAF_RASTER,dmacon(a6)
	rts

; The copper has long since read this field's pointers, so the new ones take effect in the next.
SwapScreens:
	WAITBLIT
	move.l	Hidden,d0
	move.l	Shown,Hidden
	move.l	d0,Shown
	move.l	PlanePointers,a0
	bsr.s	PointAtShown
	move.w	Blanks,d0
	add.w	d0,LateFrames
	bra	WaitForBlank

; Rolls colours through the lines of the logo. Runs before the beam gets there.
ShimmerLogo:
	move.l	LogoLines,a0
	lea	Shimmer,a1
	move.w	Ticks,d0
	and.w	#2*(SHIMMER_STEPS-1),d0
	moveq	#LOGO_ROWS-1,d1
.line	lea	COPPER_LINE_BYTES(a0),a0
	move.w	(a1,d0.w),-2(a0)
	addq.w	#2,d0
	and.w	#2*(SHIMMER_STEPS-1),d0
	dbf	d1,.line
	rts

; In: a0 = the visible corner of a screen or a banner. Out: a2 = a canvas for it.
UseScreen:
	lea	ScreenCanvas,a2
	move.l	a0,cv_Bits(a2)
	rts

; Runs a drawing routine on each screen. In: a3 = routine, which finds its canvas in a2 and keeps a3.
OnBothScreens:
	move.l	Shown,a0
	bsr.s	.draw
	move.l	Hidden,a0
.draw	bsr.s	UseScreen
	jmp	(a3)

; In: a0 = page of text.
SetFooter:
	move.l	a0,a4
	lea	.draw(pc),a3
	bra.s	OnBothScreens
.draw	lea	FooterBox,a0
	bsr	FillBoxes
	move.l	a4,a0
	bra	PrintPage

; Makes the blitter ready for DrawShape.
BeginShapes:
	WAITBLIT
	move.l	#$ffff0000,bltafwm(a6)		; the blit is a word wider than the shape, to shift into
	moveq	#-2,d0
	move.w	d0,bltamod(a6)
	move.w	d0,bltbmod(a6)
	rts

; One blit draws all three planes through the mask.
; In: a0 = shape, d0/d1 = its centre on the screen, d2 = its age in frames. Changes d0-d3 and a1-a2.
DrawShape:
	and.w	#(PHASES-1)*4,d2		; four frames to a phase, four bytes to a pointer
	move.l	sh_Images(a0,d2.w),a2
	sub.w	sh_HalfWidth(a0),d0
	sub.w	sh_HalfHeight(a0),d1
	add.w	d1,d1
	lea	RowOffsets,a1
	moveq	#0,d3
	move.w	(a1,d1.w),d3
	add.l	Hidden,d3
	move.l	d3,a1
	moveq	#15,d2
	and.w	d0,d2
	sub.w	d2,d0
	asr.w	#3,d0
	add.w	d0,a1
	ror.w	#4,d2
	WAITBLIT
	move.w	d2,bltcon1(a6)
	or.w	#SRCA|SRCB|SRCC|DEST|COOKIE_CUT,d2
	move.w	d2,bltcon0(a6)
	move.l	a2,bltbpt(a6)
	add.w	sh_Bytes(a0),a2
	move.l	a2,bltapt(a6)
	move.l	a1,bltcpt(a6)
	move.l	a1,bltdpt(a6)
	move.w	sh_Modulo(a0),bltcmod(a6)
	move.w	sh_Modulo(a0),bltdmod(a6)
	move.w	sh_BlitSize(a0),bltsize(a6)
	rts

DOT_PLANE	macro		; the plane's offset: clears the dot there unless the next bit of d2 is set
	lsr.w	#1,d2
	bcs.s	.keep\@
	and.b	d0,\1(a0)
	and.b	d0,\1+ROW_BYTES(a0)
.keep\@
	endm

; Two pixels square, on sky.
; In: a1 = Hidden, a2 = RowOffsets, d0/d1 = place, d2 = colour. Changes d0-d3 and a0.
DrawDot:
	add.w	d1,d1
	moveq	#0,d3
	move.w	(a2,d1.w),d3
	moveq	#6,d1
	and.w	d0,d1
	lsr.w	#3,d0
	add.w	d0,d3
	lea	(a1,d3.l),a0
	moveq	#%00111111,d0
	ror.b	d1,d0
dot_offset	set	0
	rept	DEPTH
	DOT_PLANE	dot_offset
dot_offset	set	dot_offset+PLANE_BYTES
	endr
	rts

	section	Data,data

ScreenCanvas	dc.l	0
		dc.w	ROW_BYTES,2,0,PLANE_BYTES,2*PLANE_BYTES,-1

DisplaySetup
	FULL_SCREEN DEPTH,ROW_BYTES-WIDTH/8
	dc.w	bplcon2,0
	dc.w	color+2*BLACK,$000,color+2*RED,$f23,color+2*BLUE,$39f,color+2*GREEN,$2d5,color+2*WHITE,$fff
	dc.l	COPPER_END

; Sky, yellow and haze for each eight lines.
Bands	dc.w	$013,$fe3,$46a,$013,$fe3,$46a,$013,$fe3,$46a,$013,$fe3,$46a
	dc.w	$013,$fe3,$46a,$001,$fe3,$46a,$001,$fe3,$46a,$002,$fe3,$46a
	dc.w	$002,$fe3,$46a,$003,$fe3,$46a,$003,$fe3,$46a,$103,$fe3,$46a
	dc.w	$104,$fe3,$46a,$204,$fe3,$46a,$205,$fe3,$46a,$305,$fe3,$46a
	dc.w	$406,$fe3,$46a,$516,$fe4,$46a,$616,$ff6,$46a,$726,$ff7,$46a
	dc.w	$926,$fe6,$46a,$a36,$fd5,$527,$c45,$fc4,$527,$d54,$fb3,$426
	dc.w	$e74,$fb3,$416,$f83,$fc3,$315,$fa3,$fd3,$314,$fb4,$fe3,$203
	dc.w	$fb4,$fe3,$203,$fb4,$fe3,$102,$fb4,$fe3,$102

Shimmer	dc.w	$fff,$dff,$bff,$9ef,$7df,$5cf,$4af,$38f,$46f,$65f,$84f,$a4f,$c4e,$e4c,$f4a,$f48
	dc.w	$f46,$f54,$f63,$f72,$f82,$f92,$fa2,$fb2,$fc3,$fd4,$fe5,$ff6,$ff8,$ffa,$ffc,$ffe

FooterBox	dc.w	0,FOOTER_TOP,BLACK,WIDTH,HEIGHT-FOOTER_TOP,-1

UsualFooter	CAPTION	0,FOOTER_TOP+4,WHITE,"ALT"
		CAPTION	32,FOOTER_TOP+4,BLUE,"THRUST"
		CAPTION	104,FOOTER_TOP+4,WHITE,"SHIFT"
		CAPTION	152,FOOTER_TOP+4,BLUE,"REVERSE"
		CAPTION	240,FOOTER_TOP+4,WHITE,"SPACE"
		CAPTION	288,FOOTER_TOP+4,BLUE,"BOMB"
		dc.b	-1
FrozenFooter	CAPTION	0,FOOTER_TOP+4,WHITE,<"LEFT MOUSE BUTTON">
		CAPTION	144,FOOTER_TOP+4,RED,"QUIT"
		CAPTION	224,FOOTER_TOP+4,WHITE,"FIRE"
		CAPTION	264,FOOTER_TOP+4,GREEN,<"PLAY ON">
		dc.b	-1
		even

	section	Variables,bss

Shown		ds.l	1			; each points past its left margin
Hidden		ds.l	1
PlanePointers	ds.l	1			; places in the copper list
LogoLines	ds.l	1
LateFrames	ds.w	1			; fields in which the next picture was not ready
RowOffsets	ds.w	HEIGHT
