; The front end: a menu over a landscape of sprites.
;
; Four sprites make a pattern 64 pixels wide. The copper moves them along four times in every line, so that they
; fill it. Every 16 lines it also points them at other data, so each band has its own picture and its own speed.

	opt	l+
	idnt	frontend
	include	"bugs.i"

	xdef	FrontEnd,MakeLayers
	xref	BlankDisplay,BlankHook,Clicks,ConvertArt,CopperCopy,CopperPalette,CopperPointers,CopperWait
	xref	FillBoxes,FirstFrame,Hush,Keys,MouseMoved,Outcome,PlaySound,PointerX,PointerY,PrintLarge
	xref	PrintPage,PutPointer,PutSprite,ReadMouse,ResetInput,SecondFrame,SelectSound,SelectedPoses
	xref	SetInks,ShowList,SpriteControl,UpdateSound,WaitForBlank

WIDTH		equ	320
HEIGHT		equ	256
PLANES		equ	3
LINE_BYTES	equ	WIDTH/8
BAND_ROWS	equ	16
BANDS		equ	HEIGHT/BAND_ROWS
PATTERN		equ	64			; pixels
LAYER_SPRITES	equ	PATTERN/16
FIRST_SPRITE	equ	4			; before them come the pointer and the marker
LAYERS		equ	3
SLICE_SHIFT	equ	6			; a slice is a band's worth of one sprite: 64 bytes
LAYER_BYTES	equ	PATTERN<<SLICE_SHIFT	; a slice for each pixel at which one can start
MOVE_AHEAD	equ	28			; pixels by which a WAIT precedes the sprites that it moves
LAYER_BEHIND	equ	2<<3|2			; BPLCON2: the playfield lies between sprites 3 and 4
IDLE_FRAMES	equ	750			; before the demonstration starts
NOT_CHOSEN	equ	-1

LOGO_X		equ	36
LOGO_Y		equ	24
MENU_X		equ	112
MENU_Y		equ	136
MENU_WIDTH	equ	96
MENU_SPACING	equ	28
MENU_ROWS	equ	24

; The playfield's colours.
INK_BLACK	equ	1
INK_WHITE	equ	2
INK_YELLOW	equ	3
INK_LOGO	equ	4
INK_WOOD	equ	5
INK_GOLD	equ	6

		rsreset
bd_Layer	rs.w	1
bd_Speed	rs.w	1			; sixteenths of a pixel a frame
bd_Behind	rs.w	2			; the colours of its upper and lower half
bd_Body		rs.w	1
bd_Accent	rs.w	1
bd_SIZEOF	rs.w	0

	section	Code,code

; Cuts each layer's art into slices.
MakeLayers:
	lea	LayerInks,a0
	jsr	SetInks
	lea	LayerArt,a0
	lea	Slices,a3
	moveq	#LAYERS-1,d7
.layer	lea	Pattern,a1
	sub.l	a2,a2
	moveq	#LAYER_SPRITES,d0
	moveq	#BAND_ROWS,d1
	moveq	#2,d2
	moveq	#1,d3
	moveq	#PATTERN,d4
	jsr	ConvertArt
	lea	PATTERN*BAND_ROWS(a0),a0
	moveq	#0,d6
.slice	move.w	d6,d0
	lsr.w	#4,d0
	add.w	d0,d0
	move.w	d0,d1
	addq.w	#2,d1
	and.w	#PATTERN/8-1,d1
	moveq	#15,d2
	and.w	d6,d2
	move.l	a1,a2
	moveq	#2*BAND_ROWS-1,d5
.word	move.l	(a2,d0.w),d3
	move.w	(a2,d1.w),d3
	lsl.l	d2,d3
	swap	d3
	move.w	d3,(a3)+
	addq.l	#PATTERN/8,a2
	dbf	d5,.word
	addq.w	#1,d6
	cmp.w	#PATTERN,d6
	bne.s	.slice
	dbf	d7,.layer
	rts

; Borrows the game's bitmaps, one for its picture and one for its copper list. Out: d0 = the choice.
FrontEnd:
	bsr	DrawMenu
	bsr	MakeList
	move.w	#WIDTH,d0
	move.w	#HEIGHT,d1
	jsr	ResetInput
	move.w	#MENU_X+MENU_WIDTH-12,PointerX
	move.w	#MENU_Y+MENU_ROWS/2,PointerY
	clr.w	Marked
	clr.w	Drift
	clr.w	Idle
	move.w	#NOT_CHOSEN,Choice
	bsr	Animate
	move.l	SecondFrame+fr_Bitmap,a0
	jsr	ShowList
	move.l	#MenuFrame,BlankHook
.sleep	jsr	WaitForBlank
	tst.w	Choice
	bmi.s	.sleep
	clr.l	BlankHook
	jsr	Hush
	jsr	BlankDisplay
	move.w	Choice,d0
	rts

; Runs in the vertical blank, because it changes sprites and a copper list that are on show.
MenuFrame:
	tst.w	Choice
	bpl.s	.done
	jsr	ReadMouse
	bsr.s	ReadMenu
	bsr	Animate
	jmp	UpdateSound
.done	rts

ReadMenu:
	move.w	Marked,d7
	addq.w	#1,Idle
	moveq	#CHOICE_DEMO,d6
	cmp.w	#IDLE_FRAMES,Idle
	beq	.choose
	moveq	#CHOICE_EXIT,d6
	bclr	#KEYB_STRUCK,Keys+KEY_ESC
	bne	.choose
	move.w	d7,d6
	bclr	#KEYB_STRUCK,Keys+KEY_RETURN
	bne	.choose
	bclr	#KEYB_STRUCK,Keys+KEY_UP
	beq.s	.down
	subq.w	#1,d6
.down	bclr	#KEYB_STRUCK,Keys+KEY_DOWN
	beq.s	.mouse
	addq.w	#1,d6
.mouse	move.b	MouseMoved,d0
	or.b	Clicks,d0
	beq.s	.mark
	clr.w	Idle
	movem.w	PointerX,d0-d1
	sub.w	#MENU_X,d0
	cmp.w	#MENU_WIDTH,d0
	bhs.s	.mark
	sub.w	#MENU_Y,d1
	cmp.w	#(CHOICE_EXIT+1)*MENU_SPACING,d1
	bhs.s	.mark
	divu	#MENU_SPACING,d1
	move.w	d1,d6
	btst	#BUTTON_LEFT,Clicks
	bne.s	.choose
.mark	CLAMP	#CHOICE_PLAY,#CHOICE_EXIT,d6
	cmp.w	d6,d7
	beq.s	.done
	move.w	d6,Marked
	clr.w	Idle
	SOUND	SelectSound
.done	rts
.choose	move.w	d6,Choice
	rts

; The pointer, the ladybird that paces beside the marked item, and the bands.
Animate:
	addq.w	#1,Drift
	lea	MenuSprites,a1
	move.w	#FIRST_PIXEL,d0
	moveq	#FIRST_LINE,d1
	jsr	PutPointer
	move.w	Drift,d2
	lea	SelectedPoses+FACINGS/4*PICTURE_BYTES,a0
	btst	#2,d2
	beq.s	.pace
	lea	FACINGS*PICTURE_BYTES(a0),a0
.pace	and.w	#31,d2
	sub.w	#16,d2
	MAGNITUDE d2
	lsr.w	#1,d2
	move.w	#FIRST_PIXEL+MENU_X-TILE-2,d0
	sub.w	d2,d0
	move.w	Marked,d1
	mulu	#MENU_SPACING,d1
	add.w	#FIRST_LINE+MENU_Y+(MENU_ROWS-TILE)/2,d1
	lea	MenuSprites+2*SPRITE_BYTES,a1
	jsr	PutSprite

	lea	Bands,a2
	lea	BandPointers,a3
	moveq	#BANDS-1,d7
.band	move.w	bd_Layer(a2),d3
	mulu	#LAYER_BYTES,d3
	add.l	#Slices,d3
	move.w	Drift,d2
	mulu	bd_Speed(a2),d2
	lsl.w	#SLICE_SHIFT-4,d2
	move.l	(a3)+,a0
	moveq	#LAYER_SPRITES-1,d6
.sprite	and.l	#(PATTERN-1)<<SLICE_SHIFT,d2
	move.l	d3,d0
	add.l	d2,d0
	move.w	d0,6(a0)			; the operands of two MOVEs
	swap	d0
	move.w	d0,2(a0)
	addq.l	#8,a0
	add.w	#16<<SLICE_SHIFT,d2
	dbf	d6,.sprite
	lea	bd_SIZEOF(a2),a2
	dbf	d7,.band
	rts

MakeList:
	move.w	#FIRST_PIXEL,d0
	moveq	#FIRST_LINE,d1
	move.w	#HEIGHT,d2
	jsr	SpriteControl
	move.l	d0,LayerControl
	move.l	SecondFrame+fr_Bitmap,a0
	jsr	CopperPalette
	lea	MenuSetup,a1
	jsr	CopperCopy
	move.w	#bplpt,d0
	move.l	FirstFrame+fr_Bitmap,d1
	moveq	#PLANES,d2
	moveq	#LINE_BYTES,d3
	jsr	CopperPointers
	move.w	#sprpt,d0
	move.l	#MenuSprites,d1
	moveq	#FIRST_SPRITE,d2
	moveq	#SPRITE_BYTES,d3
	jsr	CopperPointers
	bsr	.pointers
	moveq	#FIRST_LINE-1,d0
	jsr	CopperWait
	lea	Bands-bd_SIZEOF,a2
	lea	BandPointers,a3
	moveq	#0,d7				; row

.line	moveq	#BAND_ROWS-1,d6
	and.w	d7,d6
	bne.s	.colours
	lea	bd_SIZEOF(a2),a2		; the line before has had its data by now
	move.l	a0,(a3)+
	bsr	.pointers
.colours
	moveq	#FIRST_LINE,d0
	add.w	d7,d0
	jsr	CopperWait
	move.w	d7,d1
	sub.w	#LOGO_Y,d1
	cmp.w	#8*GLYPH_ROWS,d1
	bhs.s	.layer
	lsr.w	#2,d1
	add.w	d1,d1
	lea	LogoColours,a1
	move.w	#color+2*INK_LOGO,(a0)+
	move.w	(a1,d1.w),(a0)+
.layer	moveq	#BAND_ROWS/2-1,d1
	and.w	d7,d1
	bne.s	.repeat
	lsr.w	#2,d6
	move.w	#color+2*(16+2*FIRST_SPRITE+1),d1
	bsr.s	.pair
	bsr.s	.pair
.repeat	move.w	#FIRST_PIXEL-1,d2
.pattern
	move.w	d2,d1
	sub.w	#MOVE_AHEAD,d1
	lsr.w	#1,d1
	addq.b	#1,d1				; which makes it a WAIT
	move.b	d0,(a0)+
	move.b	d1,(a0)+
	move.w	#$fffe,(a0)+
	move.w	#spr+FIRST_SPRITE*sd_SIZEOF+sd_pos,d3
.move	move.w	d3,(a0)+
	move.w	d2,d1
	lsr.w	#1,d1
	move.b	#FIRST_LINE,(a0)+
	move.b	d1,(a0)+
	add.w	#16,d2
	addq.w	#sd_SIZEOF,d3
	cmp.w	#spr+(FIRST_SPRITE+LAYER_SPRITES)*sd_SIZEOF,d3
	bne.s	.move
	cmp.w	#FIRST_PIXEL-1+WIDTH,d2
	bne.s	.pattern
	addq.w	#1,d7
	cmp.w	#HEIGHT,d7
	bne	.line
	move.l	#COPPER_END,(a0)
	rts

; The three colours of a pair of sprites. In: d1 = the first one's register, d6 = 0 or 2 for the half of the band.
.pair	move.w	d1,(a0)+
	move.w	bd_Behind(a2,d6.w),(a0)+
	addq.w	#2,d1
	move.w	d1,(a0)+
	move.w	bd_Body(a2),(a0)+
	addq.w	#2,d1
	move.w	d1,(a0)+
	move.w	bd_Accent(a2),(a0)+
	addq.w	#2*2,d1
	rts

; Points the layer's sprites at their control words. Animate fills in the bands' own.
.pointers
	move.w	#sprpt+4*FIRST_SPRITE,d0
	move.l	#LayerControl,d1
	moveq	#LAYER_SPRITES,d2
	moveq	#0,d3
	jmp	CopperPointers

DrawMenu:
	lea	MenuCanvas,a2
	move.l	FirstFrame+fr_Bitmap,cv_Bits(a2)
	WAITBLIT
	move.l	#DEST<<16,bltcon0(a6)
	move.w	#0,bltdmod(a6)
	move.l	cv_Bits(a2),bltdpt(a6)
	move.w	#(PLANES*HEIGHT)<<HSIZEBITS|(WIDTH/16),bltsize(a6)
	WAITBLIT
	lea	MenuBoxes,a0
	jsr	FillBoxes
	lea	Headings,a3
	moveq	#0,d4
.heading
	move.l	(a3)+,a0
	movem.w	(a3)+,d0-d3
	jsr	PrintLarge
	tst.l	(a3)
	bne.s	.heading
	lea	Spots,a0
	jsr	FillBoxes
	move.w	Outcome,d0
	lsl.w	#2,d0
	lea	Verdicts,a0
	move.l	(a0,d0.w),a0
	jsr	PrintPage
	lea	HelpPage,a0
	jmp	PrintPage

	section	Data,data

MenuCanvas	dc.l	0
		dc.w	PLANES*LINE_BYTES,2,0,LINE_BYTES,2*LINE_BYTES,-1

MenuSetup
	FULL_SCREEN PLANES,(PLANES-1)*LINE_BYTES
	dc.w	bplcon2,LAYER_BEHIND
	dc.w	color+2*INK_BLACK,$112,color+2*INK_WHITE,$fff,color+2*INK_YELLOW,$fe4
	dc.w	color+2*INK_WOOD,$742,color+2*INK_GOLD,$fa2
	dc.l	COPPER_END

LogoColours	dc.w	$faa,$f77,$f55,$f43,$f32,$f22,$e22,$e12,$d12,$c12,$b12,$a12,$912,$812

PLAQUE	macro		; x, y, width, height
	dc.w	\1-1,\2-1,INK_BLACK,\3+3,\4+3
	BEVEL	\1,\2,\3,\4,INK_GOLD,INK_BLACK,INK_WOOD
	endm

MenuBoxes
	PLAQUE	24,98,272,17
	PLAQUE	MENU_X,MENU_Y,MENU_WIDTH,MENU_ROWS
	PLAQUE	MENU_X,MENU_Y+MENU_SPACING,MENU_WIDTH,MENU_ROWS
	PLAQUE	MENU_X,MENU_Y+2*MENU_SPACING,MENU_WIDTH,MENU_ROWS
	dc.w	0,HEIGHT-13,INK_BLACK,WIDTH,13,-1

HEADING	macro		; string, x, y, colour, magnification
	dc.l	\1
	dc.w	\2,\3,\4,\5
	endm

Headings
	HEADING	LogoText,LOGO_X-2,LOGO_Y-2,INK_BLACK,8
	HEADING	LogoText,LOGO_X+3,LOGO_Y-2,INK_BLACK,8
	HEADING	LogoText,LOGO_X-2,LOGO_Y+3,INK_BLACK,8
	HEADING	LogoText,LOGO_X+3,LOGO_Y+3,INK_BLACK,8
	HEADING	LogoText,LOGO_X,LOGO_Y,INK_LOGO,8
	HEADING	PlayText,MENU_X+17,MENU_Y+5,INK_WHITE,2
	HEADING	DemoText,MENU_X+17,MENU_Y+MENU_SPACING+5,INK_WHITE,2
	HEADING	ExitText,MENU_X+17,MENU_Y+2*MENU_SPACING+5,INK_WHITE,2
	dc.l	0

SPOT	macro		; letter, x, y
	dc.w	LOGO_X+64*\1+\2-4,LOGO_Y+\3-2,INK_BLACK,8,4
	dc.w	LOGO_X+64*\1+\2-3,LOGO_Y+\3-3,INK_BLACK,6,6
	dc.w	LOGO_X+64*\1+\2-2,LOGO_Y+\3-4,INK_BLACK,4,8
	endm

Spots	SPOT	0,8,10
	SPOT	0,9,30
	SPOT	0,48,40
	SPOT	1,7,36
	SPOT	1,9,12
	SPOT	1,48,24
	SPOT	2,8,18
	SPOT	2,7,40
	SPOT	2,47,33
	SPOT	3,8,16
	SPOT	3,48,40
	dc.w	-1

Verdicts	dc.l	.undecided,.won,.lost
.undecided	CAPTION	32,103,INK_YELLOW,<"KEEP THE BEETLES OFF THE BERRIES">
		dc.b	-1
.won		CAPTION	32,103,INK_YELLOW,<"WELL DONE! THE BERRIES ARE SAFE.">
		dc.b	-1
.lost		CAPTION	32,103,INK_YELLOW,<"OH DEAR. THE BEETLES HAVE DINED.">
		dc.b	-1
HelpPage	CAPTION	16,HEIGHT-10,INK_WHITE,<"DRAG A BOX TO SELECT, CLICK TO ORDER">
		dc.b	-1
LogoText	dc.b	"BUGS",0
PlayText	dc.b	"PLAY",0
DemoText	dc.b	"DEMO",0
ExitText	dc.b	"EXIT",0
		even

	include	"landscape.i"

	section	ChipSpace,bss_c

MenuSprites	ds.b	FIRST_SPRITE*SPRITE_BYTES
LayerControl	ds.l	1
Slices		ds.b	LAYERS*LAYER_BYTES

	section	Variables,bss

BandPointers	ds.l	BANDS			; places in the copper list
Pattern		ds.b	2*BAND_ROWS*PATTERN/8
Marked		ds.w	1
Choice		ds.w	1
Drift		ds.w	1			; frames shown
Idle		ds.w	1			; frames since the player did anything
