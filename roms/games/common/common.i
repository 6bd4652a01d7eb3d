; Constants, structures and macros for both games. The other files of this folder hold their shared routines.
; Outside calls to the operating system, a6 always points at the custom chips.

	include	"exec/exec_lib.i"
	include	"exec/memory.i"
	include	"dos/dos.i"
	include	"graphics/gfxbase.i"
	include	"graphics/graphics_lib.i"
	include	"hardware/blit.i"
	include	"hardware/cia.i"
	include	"hardware/custom.i"
	include	"hardware/dmabits.i"
	include	"hardware/intbits.i"

EXEC_BASE	equ	4
CUSTOM		equ	$dff000
CIAA		equ	$bfe001

; A standard PAL low-resolution display.
FIRST_LINE	equ	$2c
FIRST_PIXEL	equ	$81
FIRST_FETCH	equ	$38
BPLCON0_COLOR	equ	$200
BPLCON0_PLANE	equ	$1000			; times the number of planes

COOKIE_CUT	equ	ABC|ABNC|NABC|NANBC	; B where the mask A is set, C elsewhere
COPPER_END	equ	$fffffffe

KEY_SPACE	equ	$40
KEY_RETURN	equ	$44
KEY_ESC		equ	$45
KEY_UP		equ	$4c
KEY_DOWN	equ	$4d
KEY_RIGHT	equ	$4e
KEY_LEFT	equ	$4f
KEY_LSHIFT	equ	$60
KEY_LALT	equ	$64
KEY_COUNT	equ	$80
KEYB_DOWN	equ	0			; the bits of a byte of Keys
KEYB_STRUCK	equ	1

GLYPH_ROWS	equ	7
OPAQUE		equ	32			; added to a colour to make an ink; ink 0 is transparent

; A canvas tells the drawing routines how a picture lies in memory.
		rsreset
cv_Bits		rs.l	1
cv_RowStep	rs.w	1
cv_WordStep	rs.w	1			; to the next 16 pixels
cv_Planes	rs.w	0			; each plane's offset, then -1

; A sound effect: a period that slides while the volume fades.
		rsreset
fx_Frames	rs.w	1
fx_Period	rs.w	1
fx_Slide	rs.w	1
fx_Trill	rs.w	1			; added to the period for two frames in four
fx_Volume	rs.w	1			; 8.8 fixed point
fx_Fade		rs.w	1
fx_SIZEOF	rs.w	0
TONE		equ	0
NOISE		equ	fx_SIZEOF

EFFECT	macro		; voice, frames, period, slide, trill, volume
	dc.w	\1,\2,\3,\4,\5,\6*256,\6*256/\2
	endm

SOUND	macro		; effect
	move.l	a0,-(sp)
	lea	\1,a0
	jsr	PlaySound
	move.l	(sp)+,a0
	endm

CAPTION	macro		; x, y, colour, string (in <> if it has a space or a comma): one line for PrintPage
	dc.b	(\1)/8,\2,\3,\4,0
	endm

PUSH	macro
	movem.l	\1,-(sp)
	endm

POP	macro
	movem.l	(sp)+,\1
	endm

CALL	macro		; library base, function
	move.l	a6,-(sp)
	move.l	\1,a6
	jsr	_LVO\2(a6)
	move.l	(sp)+,a6
	endm

WAITBLIT macro
	tst.b	dmaconr(a6)			; the first Agnus is late to report a blit
.busy\@	btst	#DMAB_BLTDONE-8,dmaconr(a6)
	bne.s	.busy\@
	endm

COPMOVE	macro		; register, source: adds a MOVE to the copper list at a0
	move.w	#\1,(a0)+
	move.w	\2,(a0)+
	endm

FULL_SCREEN macro	; planes, modulo: the copper's MOVEs for 320 by 256 pixels
	dc.w	diwstrt,FIRST_LINE<<8|FIRST_PIXEL,diwstop,((FIRST_LINE+256)&$ff)<<8|((FIRST_PIXEL+320)&$ff)
	dc.w	ddfstrt,FIRST_FETCH,ddfstop,FIRST_FETCH+(320-16)/2
	dc.w	bplcon0,\1*BPLCON0_PLANE+BPLCON0_COLOR,bplcon1,0,bpl1mod,\2,bpl2mod,\2
	endm

MAGNITUDE macro		; data register
	tst.w	\1
	bpl.s	.plus\@
	neg.w	\1
.plus\@
	endm

CLAMP	macro		; lowest, highest, data register
	cmp.w	\1,\3
	bge.s	.above\@
	move.w	\1,\3
.above\@
	cmp.w	\2,\3
	ble.s	.below\@
	move.w	\2,\3
.below\@
	endm
