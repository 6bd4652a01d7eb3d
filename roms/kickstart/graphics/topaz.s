; The built-in font: 8 by 8 pixels, drawn for this ROM and laid out as programs expect of topaz 8. It covers Latin-1; a
; control character is a box. Topaz 9 has the same glyphs in cells of 10 by 9.

FONT_HEIGHT	equ	8
FONT_WIDTH	equ	8
TOPAZ9_WIDTH	equ	10
FONT_BASELINE	equ	6
FONT_FIRST	equ	32
FONT_LAST	equ	255
FONT_HALF	equ	96		; glyphs from a space on
FONT_BOX	equ	FONT_HALF-1
FONT_MODULO	equ	2*FONT_HALF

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
	GLYPH	$00000000,$00000000	; no-break space
	GLYPH	$30003030,$30303000	; inverted exclamation mark
	GLYPH	$187ed8d8,$d87e1800	; cent
	GLYPH	$3c6660f8,$6060fe00	; pound
	GLYPH	$00c67c6c,$6c7cc600	; currency
	GLYPH	$c66c30fe,$30fe3000	; yen
	GLYPH	$30303000,$30303000	; broken bar
	GLYPH	$7cc078cc,$780cf800	; section
	GLYPH	$6c000000,$00000000	; diaeresis
	GLYPH	$7c82baa2,$ba827c00	; copyright
	GLYPH	$780c7ccc,$7c00fc00	; feminine ordinal
	GLYPH	$00366cd8,$6c360000	; left guillemet
	GLYPH	$000000fe,$06060000	; not
	GLYPH	$0000007c,$00000000	; soft hyphen
	GLYPH	$7c82bab2,$aa827c00	; registered
	GLYPH	$fe000000,$00000000	; macron
	GLYPH	$386c3800,$00000000	; degree
	GLYPH	$3030fc30,$3000fc00	; plus-minus
	GLYPH	$70183060,$78000000	; superscript two
	GLYPH	$70183018,$70000000	; superscript three
	GLYPH	$0c180000,$00000000	; acute accent
	GLYPH	$0000c6c6,$c6c6fac0	; micro
	GLYPH	$7ef6f676,$36363600	; pilcrow
	GLYPH	$00000030,$30000000	; middle dot
	GLYPH	$00000000,$00001870	; cedilla
	GLYPH	$30703030,$78000000	; superscript one
	GLYPH	$78cccc78,$00fc0000	; masculine ordinal
	GLYPH	$00d86c36,$6cd80000	; right guillemet
	GLYPH	$c2c4c814,$2c5e8400	; one quarter
	GLYPH	$c2c4c81c,$22448e00	; one half
	GLYPH	$e264e814,$2c5e8400	; three quarters
	GLYPH	$30003078,$c0c67c00	; inverted question mark
	GLYPH	$60307cc6,$fec6c600	; A grave
	GLYPH	$0c187cc6,$fec6c600	; A acute
	GLYPH	$386c7cc6,$fec6c600	; A circumflex
	GLYPH	$76dc7cc6,$fec6c600	; A tilde
	GLYPH	$c6386cc6,$fec6c600	; A diaeresis
	GLYPH	$38287cc6,$fec6c600	; A ring
	GLYPH	$3e78d8fe,$d8d8de00	; capital ae
	GLYPH	$7cc6c0c0,$c67c1870	; C cedilla
	GLYPH	$6030fec0,$f0c0fe00	; E grave
	GLYPH	$0c18fec0,$f0c0fe00	; E acute
	GLYPH	$386cfec0,$f0c0fe00	; E circumflex
	GLYPH	$6c00fec0,$f0c0fe00	; E diaeresis
	GLYPH	$60307c30,$30307c00	; I grave
	GLYPH	$0c187c30,$30307c00	; I acute
	GLYPH	$386c7c30,$30307c00	; I circumflex
	GLYPH	$6c007c30,$30307c00	; I diaeresis
	GLYPH	$f86c66f6,$666cf800	; capital eth
	GLYPH	$76dce6f6,$decec600	; N tilde
	GLYPH	$e07cc6c6,$c6c67c00	; O grave
	GLYPH	$0e7cc6c6,$c6c67c00	; O acute
	GLYPH	$107cc6c6,$c6c67c00	; O circumflex
	GLYPH	$767cc6c6,$c6c67c00	; O tilde
	GLYPH	$c67cc6c6,$c6c67c00	; O diaeresis
	GLYPH	$00c66c38,$6cc60000	; multiplication
	GLYPH	$7ecedede,$f6e6fc00	; capital o with stroke
	GLYPH	$6030c6c6,$c6c67c00	; U grave
	GLYPH	$0c18c6c6,$c6c67c00	; U acute
	GLYPH	$386cc6c6,$c6c67c00	; U circumflex
	GLYPH	$c600c6c6,$c6c67c00	; U diaeresis
	GLYPH	$0c18c66c,$38303000	; Y acute
	GLYPH	$c0fcc6c6,$fcc0c000	; capital thorn
	GLYPH	$78ccccdc,$c6c6dcc0	; small sharp s
	GLYPH	$60307c06,$7ec67e00	; a grave
	GLYPH	$0c187c06,$7ec67e00	; a acute
	GLYPH	$386c7c06,$7ec67e00	; a circumflex
	GLYPH	$76dc7c06,$7ec67e00	; a tilde
	GLYPH	$6c007c06,$7ec67e00	; a diaeresis
	GLYPH	$38287c06,$7ec67e00	; a ring
	GLYPH	$0000ec36,$7ed86e00	; small ae
	GLYPH	$00007ec0,$c07e1870	; c cedilla
	GLYPH	$60307cc6,$fec07c00	; e grave
	GLYPH	$0c187cc6,$fec07c00	; e acute
	GLYPH	$386c7cc6,$fec07c00	; e circumflex
	GLYPH	$6c007cc6,$fec07c00	; e diaeresis
	GLYPH	$60307030,$30307c00	; i grave
	GLYPH	$0c187030,$30307c00	; i acute
	GLYPH	$386c7030,$30307c00	; i circumflex
	GLYPH	$6c007030,$30307c00	; i diaeresis
	GLYPH	$6c386c06,$7ec67c00	; small eth
	GLYPH	$76dcfcc6,$c6c6c600	; n tilde
	GLYPH	$60307cc6,$c6c67c00	; o grave
	GLYPH	$0c187cc6,$c6c67c00	; o acute
	GLYPH	$386c7cc6,$c6c67c00	; o circumflex
	GLYPH	$76dc7cc6,$c6c67c00	; o tilde
	GLYPH	$6c007cc6,$c6c67c00	; o diaeresis
	GLYPH	$003000fe,$00300000	; division
	GLYPH	$00027cce,$d6e67c80	; small o with stroke
	GLYPH	$6030c6c6,$c6c67e00	; u grave
	GLYPH	$0c18c6c6,$c6c67e00	; u acute
	GLYPH	$386cc6c6,$c6c67e00	; u circumflex
	GLYPH	$6c00c6c6,$c6c67e00	; u diaeresis
	GLYPH	$0c18c6c6,$c67e067c	; y acute
	GLYPH	$c0c0fcc6,$c6fcc0c0	; small thorn
	GLYPH	$6c00c6c6,$c67e067c	; y diaeresis
FONT_ROW	set	FONT_ROW+1
	endr
	dcb.b	FONT_MODULO,0		; the ninth row

GLYPHS	macro			; the first in the data,how many,step
FONT_COLUMN	set	(\1)*FONT_WIDTH
	rept	\2
	dc.w	FONT_COLUMN,FONT_WIDTH
FONT_COLUMN	set	FONT_COLUMN+\3*FONT_WIDTH
	endr
	endm

FontLocations:
	GLYPHS	0,FONT_HALF,1
	GLYPHS	FONT_BOX,FONT_FIRST,0
	GLYPHS	FONT_HALF,FONT_HALF,1
	GLYPHS	FONT_BOX,1,0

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
