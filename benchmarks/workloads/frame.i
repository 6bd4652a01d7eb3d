; What the workloads share: a ROM that copies itself to chip RAM and shows a screen of noise.
;
; A workload sets MODE (BPLCON0) and ROW (bytes in one plane of one line), includes this file, and supplies:
;   Start   called once; a0 points to the end of the copper list, and must still do so on return
;   Frame   called once a frame, after which the CPU sleeps (SLEEP defined) or polls the beam until the next
; a6 always holds the custom base, and `count` the number of frames. The last line is `FINISH`.

	include	hardware/custom.i
	include	hardware/dmabits.i
	include	hardware/intbits.i
	include	hardware/blit.i
	include	hardware/cia.i

ROM	equ	$fc0000
CIAA	equ	$bfe001
CIAB	equ	$bfd000
CODE	equ	$1000
COPPER	equ	$8000
SCREEN	equ	$20000
NOISE	equ	$50000
PLANES	equ	MODE>>12&7
LINE	equ	ROW*PLANES		; the planes are interleaved

FINISH	macro
	dcb.b	CODE+$40000-16-*,0
	dc.w	24,25,26,27,28,29,30,31
	endm

WAITBLIT macro
.busy\@	btst	#DMAB_BLTDONE-8,dmaconr(a6)
	bne.s	.busy\@
	endm

	org	CODE
	dc.w	$1111,$4ef9
	dc.l	Boot-CODE+ROM

Boot	lea	$80000,sp
	move.b	#CIAF_OVERLAY|CIAF_LED,CIAA+ciaddra
	move.b	#CIAF_LED,CIAA+ciapra
	lea	ROM,a0
	lea	CODE,a1
	move.w	#$400-1,d0
.copy	move.l	(a0)+,(a1)+
	dbf	d0,.copy
	jmp	Main

Main	lea	$dff000,a6
	lea	SCREEN,a0
	move.l	#$9e3779b9,d2
	moveq	#1,d1
	move.w	#$10000-1,d0
.noise	add.l	d2,d1
	rol.l	#5,d1
	eor.l	d1,d2
	move.l	d1,(a0)+
	dbf	d0,.noise

	lea	color(a6),a0
	moveq	#32-1,d0
.color	move.w	d1,(a0)+
	add.w	#$357,d1
	dbf	d0,.color
	move.l	#$2c812cc1,diwstrt(a6)
	ifeq	ROW-80
	move.l	#$003c00d4,ddfstrt(a6)
	else
	move.l	#$003800d0,ddfstrt(a6)
	endc
	move.w	#MODE,bplcon0(a6)
	move.l	#$00000024,bplcon1(a6)
	move.w	#LINE-ROW,bpl1mod(a6)
	move.w	#LINE-ROW,bpl2mod(a6)

	lea	COPPER,a0
	move.l	a0,cop1lc(a6)
	move.l	#SCREEN,d1
	move.w	#bplpt,d2
	moveq	#PLANES-1,d0
.plane	bsr	CopperPointer
	add.l	#ROW,d1
	dbf	d0,.plane
	bsr	Start
	move.l	#$fffffffe,(a0)
	move.l	#Blanking,$6c.w
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_RASTER|DMAF_COPPER|DMAF_BLITTER,dmacon(a6)
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_VERTB,intena(a6)
	move.w	#$2000,sr

.frame	ifd	SLEEP
	stop	#$2000
	else
.poll	move.l	vposr(a6),d0
	and.l	#$1ff00,d0
	cmp.l	#300<<8,d0
	bne.s	.poll
.leave	cmp.b	#300-256,vhposr(a6)
	beq.s	.leave
	endc
	bsr	Frame
	bra	.frame

Blanking
	addq.w	#1,count
	move.w	count(pc),$dff000+color+2
	move.w	#INTF_VERTB,$dff000+intreq
	rte

; Add to the list at a0 the moves that load d1 into the pointer register d2, which advances to the next.
CopperPointer
	bsr.w	.half
.half	swap	d1
	move.w	d2,(a0)+
	move.w	d1,(a0)+
	addq.w	#2,d2
	rts

count	dc.w	0
