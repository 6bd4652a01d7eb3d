; A dot draws a trail across the screen, which is wiped every 64 frames. The dot stutters. See ../tutorial.md.

CUSTOM		equ	$dff000
VPOSR		equ	$004
COP1LC		equ	$080
DMACON		equ	$096
INTENA		equ	$09a

ROW		equ	40			; bytes in a row of the screen
SCREEN_SIZE	equ	256*ROW

		section	code,code

start:		lea	CUSTOM,a5
		move.w	#$7fff,INTENA(a5)
		move.w	#$7fff,DMACON(a5)
		move.l	#screen,d0
		move.w	d0,plane+6
		swap	d0
		move.w	d0,plane+2
		move.l	#copper_list,COP1LC(a5)
		bsr	wait_frame
		move.w	#$8380,DMACON(a5)	; bitplanes and copper

main_loop:	bsr	wait_frame
		bsr	advance
		bsr	plot
		bra	main_loop

wait_frame:	cmp.b	#250,VPOSR+2(a5)
		beq	wait_frame
.not_yet:	cmp.b	#250,VPOSR+2(a5)
		bne	.not_yet
		rts

advance:	addq.b	#4,dot_y
		bne	.done
		bsr	wipe
.done:		rts

wipe:		lea	screen,a0
		move.w	#SCREEN_SIZE-1,d0
.next:		clr.b	(a0)+
		dbf	d0,.next
		rts

plot:		moveq	#0,d0
		move.b	dot_y,d0
		move.w	d0,d1
		mulu	#ROW,d0
		lsr.w	#3,d1
		add.w	d1,d0
		lea	screen+4,a0
		st	(a0,d0.w)
		rts

dot_y:		dc.b	0

		section	chip,data_c

copper_list:	dc.w	$08e,$2c81,$090,$2cc1	; the display window
		dc.w	$092,$0038,$094,$00d0	; the data fetch
		dc.w	$100,$1200,$102,0,$108,0
plane:		dc.w	$0e0,0,$0e2,0
		dc.w	$180,$025,$182,$ff0
		dc.w	$ffff,$fffe

		section	picture,bss_c

screen:		ds.b	SCREEN_SIZE
