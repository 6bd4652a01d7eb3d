; The built-in font: 8 by 8 pixels, drawn for this ROM and laid out as programs expect of topaz 8. It covers ASCII;
; any other character is a box.

TOPAZ9_WIDTH	equ	10
FONT_HEIGHT	equ	8
FONT_WIDTH	equ	8
FONT_BASELINE	equ	6
FONT_FIRST	equ	32
FONT_LAST	equ	126
FONT_GLYPHS	equ	FONT_LAST-FONT_FIRST+2
FONT_MODULO	equ	192

GLYPH	macro			; rows 0 to 3,rows 4 to 7; stores row FONT_ROW
	iflt	FONT_ROW-4
	dc.b	(\1>>(24-8*FONT_ROW))&$ff
	else
	dc.b	(\2>>(56-8*FONT_ROW))&$ff
	endc
	endm

FontData:
FONT_ROW	set	0
	rept	FONT_HEIGHT
	GLYPH	$00000000,$00000000	; space
	GLYPH	$30303030,$30003000	; !
	GLYPH	$6c6c6c00,$00000000	; "
	GLYPH	$6c6cfe6c,$fe6c6c00	; #
	GLYPH	$307ef07c,$36fc3000	; $
	GLYPH	$e0e60c30,$60ce0e00	; %
	GLYPH	$70ccf060,$d6cc7600	; &
	GLYPH	$30306000,$00000000	; '
	GLYPH	$0c306060,$60300c00	; (
	GLYPH	$60300c0c,$0c306000	; )
	GLYPH	$006c30fe,$306c0000	; *
	GLYPH	$003030fe,$30300000	; +
	GLYPH	$00000000,$00303060	; ,
	GLYPH	$000000fe,$00000000	; -
	GLYPH	$00000000,$00303000	; .
	GLYPH	$06060c30,$60c0c000	; /
	GLYPH	$7cc6ced6,$e6c67c00	; 0
	GLYPH	$30703030,$30307c00	; 1
	GLYPH	$7cc6063c,$60c0fe00	; 2
	GLYPH	$fc06067c,$0606fc00	; 3
	GLYPH	$0c3c6ccc,$fe0c0c00	; 4
	GLYPH	$fec0fc06,$06c67c00	; 5
	GLYPH	$3c60c0fc,$c6c67c00	; 6
	GLYPH	$fe060c30,$30303000	; 7
	GLYPH	$7cc6c67c,$c6c67c00	; 8
	GLYPH	$7cc6c67e,$060c7000	; 9
	GLYPH	$00303000,$00303000	; :
	GLYPH	$00303000,$00303060	; ;
	GLYPH	$000c3060,$300c0000	; <
	GLYPH	$0000fe00,$fe000000	; =
	GLYPH	$0060300c,$30600000	; >
	GLYPH	$7cc6063c,$30003000	; ?
	GLYPH	$7cc6ded6,$dec07c00	; @
	GLYPH	$306cc6c6,$fec6c600	; A
	GLYPH	$fcc6c6fc,$c6c6fc00	; B
	GLYPH	$7cc6c0c0,$c0c67c00	; C
	GLYPH	$f0ccc6c6,$c6ccf000	; D
	GLYPH	$fec0c0f0,$c0c0fe00	; E
	GLYPH	$fec0c0f0,$c0c0c000	; F
	GLYPH	$7cc6c0ce,$c6c67e00	; G
	GLYPH	$c6c6c6fe,$c6c6c600	; H
	GLYPH	$7c303030,$30307c00	; I
	GLYPH	$3e060606,$06c67c00	; J
	GLYPH	$c6ccf0e0,$f0ccc600	; K
	GLYPH	$c0c0c0c0,$c0c0fe00	; L
	GLYPH	$c6eed6d6,$c6c6c600	; M
	GLYPH	$c6e6d6ce,$c6c6c600	; N
	GLYPH	$7cc6c6c6,$c6c67c00	; O
	GLYPH	$fcc6c6fc,$c0c0c000	; P
	GLYPH	$7cc6c6c6,$d6cc7c06	; Q
	GLYPH	$fcc6c6fc,$ccc6c600	; R
	GLYPH	$7ec0c07c,$0606fc00	; S
	GLYPH	$fe303030,$30303000	; T
	GLYPH	$c6c6c6c6,$c6c67c00	; U
	GLYPH	$c6c6c6c6,$6c6c3000	; V
	GLYPH	$c6c6c6d6,$d6eec600	; W
	GLYPH	$c6c66c30,$6cc6c600	; X
	GLYPH	$c6c66c7c,$30303000	; Y
	GLYPH	$fe060c30,$60c0fe00	; Z
	GLYPH	$7c606060,$60607c00	; [
	GLYPH	$c0c06030,$0c060600	; backslash
	GLYPH	$7c0c0c0c,$0c0c7c00	; ]
	GLYPH	$306cc600,$00000000	; ^
	GLYPH	$00000000,$000000fe	; _
	GLYPH	$30300c00,$00000000	; `
	GLYPH	$00007c06,$7ec67e00	; a
	GLYPH	$c0c0fcc6,$c6c6fc00	; b
	GLYPH	$00007ec0,$c0c07e00	; c
	GLYPH	$06067ec6,$c6c67e00	; d
	GLYPH	$00007cc6,$fec07c00	; e
	GLYPH	$3e6060fc,$60606000	; f
	GLYPH	$00007ec6,$c67e067c	; g
	GLYPH	$c0c0fcc6,$c6c6c600	; h
	GLYPH	$30007030,$30307c00	; i
	GLYPH	$0c003c0c,$0c0c0cf0	; j
	GLYPH	$c0c0ccf0,$f0ccc600	; k
	GLYPH	$70303030,$30307c00	; l
	GLYPH	$0000ecd6,$d6d6c600	; m
	GLYPH	$0000fcc6,$c6c6c600	; n
	GLYPH	$00007cc6,$c6c67c00	; o
	GLYPH	$0000fcc6,$c6fcc0c0	; p
	GLYPH	$00007ec6,$c67e0606	; q
	GLYPH	$0000fce6,$c0c0c000	; r
	GLYPH	$00007ec0,$7c06fc00	; s
	GLYPH	$6060fc60,$60603e00	; t
	GLYPH	$0000c6c6,$c6c67e00	; u
	GLYPH	$0000c6c6,$c66c3000	; v
	GLYPH	$0000c6c6,$d6d66c00	; w
	GLYPH	$0000c66c,$306cc600	; x
	GLYPH	$0000c6c6,$c67e067c	; y
	GLYPH	$0000fe0c,$3060fe00	; z
	GLYPH	$0e3030e0,$30300e00	; {
	GLYPH	$30303030,$30303000	; |
	GLYPH	$e030300e,$3030e000	; }
	GLYPH	$60d60c00,$00000000	; ~
	GLYPH	$fec6c6c6,$c6c6fe00	; the box
	dcb.b	FONT_MODULO-FONT_GLYPHS,0
FONT_ROW	set	FONT_ROW+1
	endr
	dcb.b	FONT_MODULO,0

FontLocations:
FONT_COLUMN	set	0
	rept	FONT_GLYPHS
	dc.w	FONT_COLUMN,FONT_WIDTH
FONT_COLUMN	set	FONT_COLUMN+FONT_WIDTH
	endr

TOPAZ	macro			; height,width
	dc.l	0,0
	dc.b	NT_FONT,0
	dc.l	FontName,0
	dc.w	0,\1
	dc.b	FS_NORMAL,FPF_ROMFONT!FPF_DESIGNED
	dc.w	\2,FONT_BASELINE,1,0
	dc.b	FONT_FIRST,FONT_LAST
	dc.l	FontData
	dc.w	FONT_MODULO
	dc.l	FontLocations,0,0
	endm

TopazHeaders:
	TOPAZ	FONT_HEIGHT,FONT_WIDTH
	TOPAZ	FONT_HEIGHT+1,TOPAZ9_WIDTH

FontName:
	dc.b	"topaz.font",0
	even
