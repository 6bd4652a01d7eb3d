; A ring that moves to the right over three bands of colour. It has three bugs.

CUSTOM		equ	$dff000
DMACONR		equ	$002
VPOSR		equ	$004
BLTCON0		equ	$040
BLTAFWM		equ	$044
BLTAPT		equ	$050
BLTDPT		equ	$054
BLTSIZE		equ	$058
BLTAMOD		equ	$064
BLTDMOD		equ	$066
COP1LC		equ	$080
DMACON		equ	$096
INTENA		equ	$09a

ROW		equ	40			; bytes in a row of the screen
TOP		equ	112			; the ring's first row

		section	code,code

start:		lea	CUSTOM,a5
		move.w	#$7fff,INTENA(a5)
		bsr	wait_frame
		move.w	#$7fff,DMACON(a5)
		move.l	#screen,d0
		move.w	d0,plane+6
		swap	d0
		move.w	d0,plane+2
		move.l	#copper_list,COP1LC(a5)
		bsr	wait_frame
		move.w	#$83c0,DMACON(a5)	; bitplanes, copper and blitter

main_loop:	bsr	wait_frame
		bsr	clear
		bsr	draw
		addq.w	#1,ring_x
		and.w	#$ff,ring_x
		bra	main_loop

wait_frame:	move.l	VPOSR(a5),d0
		and.l	#$1ff00,d0
		cmp.l	#300<<8,d0
		beq	wait_frame
.not_yet:	move.l	VPOSR(a5),d0
		and.l	#$1ff00,d0
		cmp.l	#300<<8,d0
		bne	.not_yet
		rts

wait_blitter:	btst	#6,DMACONR(a5)
		bne	wait_blitter
		rts

clear:		bsr	wait_blitter
		move.l	#$01000000,BLTCON0(a5)	; D = 0
		move.w	#0,BLTDMOD(a5)
		move.l	#screen+TOP*ROW,BLTDPT(a5)
		move.w	#32<<6+ROW/2,BLTSIZE(a5)
		rts

draw:		move.w	ring_x,d0
		moveq	#15,d1
		and.w	d0,d1
		ror.w	#4,d1			; the shift
		or.w	#$09f0,d1		; D = A
		lsr.w	#4,d0
		add.w	d0,d0
		lea	screen+TOP*ROW,a0
		add.w	d0,a0
		move.w	d1,BLTCON0(a5)
		move.l	#-1,BLTAFWM(a5)
		move.w	#0,BLTAMOD(a5)
		move.w	#ROW-2,BLTDMOD(a5)
		move.l	#ring,BLTAPT(a5)
		move.l	a0,BLTDPT(a5)
		move.w	#16<<6+2,BLTSIZE(a5)
		rts

ring_x:		dc.w	100

		section	chip,data_c

copper_list:	dc.w	$08e,$2c81,$090,$2cc1	; the display window
		dc.w	$092,$0038,$094,$00d0	; the data fetch
		dc.w	$100,$1200,$108,0	; one plane
plane:		dc.w	$0e0,0,$0e2,0
bands:		dc.w	$180,$025,$182,$ff0	; sky, and the ring
		dc.w	$c807,$fffe
		dc.w	$180,$06a		; sea
		dc.w	$a007,$fffe
		dc.w	$180,$ca5		; sand
		dc.w	$ffff,$fffe

ring:		dc.w	$07e0,0,$1ff8,0,$3ffc,0,$781e,0,$700e,0,$e007,0,$e007,0,$e007,0
		dc.w	$e007,0,$e007,0,$e007,0,$700e,0,$781e,0,$3ffc,0,$1ff8,0,$07e0,0

		section	picture,bss_c

screen:		ds.b	256*ROW
