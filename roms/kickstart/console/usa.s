; The keymap of a US keyboard, with Alt for the rest of Latin-1. Alt with F, G, H, J and K are the dead accents: acute,
; grave, circumflex, tilde and diaeresis.

CSI		equ	$9b

KEY	macro			; what it types: alone, with the first of its qualifiers, with the second, with both
	dc.b	\4,\3,\2,\1
	endm

STRINGS	macro			; what it types alone, and with Shift
.head\@	dc.b	.shift\@-.alone\@,.alone\@-.head\@,.end\@-.shift\@,.shift\@-.head\@
.alone\@ dc.b	\1
.shift\@ dc.b	\2
.end\@
	endm

CONTROLS macro			; letter; the second half of its descriptor
	dc.b	0,\1&CONTROL_CODES,0,\1&CONTROL_CODES,0,(\1&CONTROL_CODES)+ALT_CODES,0,(\1&CONTROL_CODES)+ALT_CODES
	endm

ACCENT	macro			; letter,the number of the accent that it is with Alt
	dc.b	0,\1,0,\1-"a"+"A",DPF_DEAD,\2,DPF_DEAD,\2
	CONTROLS \1
	endm

ACCENTED macro			; letter,with Alt,with Shift too; its six small forms and its six capitals follow
	dc.b	DPF_MOD,16,DPF_MOD,16+6,0,\2,0,\3
	CONTROLS \1
	endm

UsaKeyMap:
	dc.l	.types,.keys,.capsable,.repeatable
	dc.l	.types+HIGH_KEYS,.keys+4*HIGH_KEYS,.capsable+HIGH_KEYS/8,.repeatable+HIGH_KEYS/8

.van	equ	KC_VANILLA
.sym	equ	KCF_SHIFT!KCF_ALT
.ded	equ	KCF_DEAD!KC_VANILLA
.str	equ	KCF_STRING!KCF_SHIFT
.one	equ	KC_NOQUAL
.nop	equ	KCF_NOP

; Sixteen keys a line.
.types	dc.b	.van,.sym,.sym,.sym,.sym,.sym,.sym,.sym,.sym,.sym,.sym,.sym,.sym,.van,.nop,.one
	dc.b	.van,.van,.ded,.van,.van,.ded,.ded,.ded,.ded,.van,.van,.van,.nop,.one,.one,.one
	dc.b	.ded,.van,.van,.ded,.ded,.ded,.ded,.ded,.van,.sym,.sym,.nop,.nop,.one,.one,.one
	dc.b	.nop,.van,.van,.van,.van,.van,.ded,.van,.sym,.sym,.sym,.nop,.one,.one,.one,.one
	dc.b	KCF_DEAD!KCF_ALT,.one,.str,.one,KCF_CONTROL,KCF_ALT,.one,.nop,.nop,.nop,.one,.nop,.str,.str,.str,.str
	dc.b	.str,.str,.str,.str,.str,.str,.str,.str,.str,.str,.one,.one,.one,.one,.one,KCF_STRING
	dcb.b	24,.nop

.keys	KEY	"`","~","`","~"
	KEY	"1","!",$b9,"!"
	KEY	"2","@",$b2,"@"
	KEY	"3","#",$b3,"#"
	KEY	"4","$",$a2,"$"
	KEY	"5","%",$bc,"%"
	KEY	"6","^",$bd,"^"
	KEY	"7","&",$be,"&"
	KEY	"8","*",$b7,"*"
	KEY	"9","(",$ab,"("
	KEY	"0",")",$bb,")"
	KEY	"-","_","-","_"
	KEY	"=","+","=","+"
	KEY	$5c,"|",$5c,"|"
	dc.l	0,"0"
	KEY	"q","Q",$e5,$c5
	KEY	"w","W",$b0,$b0
	dc.l	.e
	KEY	"r","R",$ae,$ae
	KEY	"t","T",$fe,$de
	dc.l	.y,.u,.i,.o
	KEY	"p","P",$b6,$b6
	KEY	"[","{","[","{"
	KEY	"]","}","]","}"
	dc.l	0,"1","2","3"
	dc.l	.a
	KEY	"s","S",$df,$a7
	KEY	"d","D",$f0,$d0
	dc.l	.f,.g,.h,.j,.k
	KEY	"l","L",$a3,$a3
	KEY	$3b,":",$3b,":"
	KEY	"'",'"',"'",'"'
	dc.l	0,0,"4","5","6"
	dc.l	0
	KEY	"z","Z",$b1,$ac
	KEY	"x","X",$d7,$f7
	KEY	"c","C",$e7,$c7
	KEY	"v","V",$aa,$aa
	KEY	"b","B",$ba,$ba
	dc.l	.n
	KEY	"m","M",$b8,$bf
	KEY	$2c,$3c,$2c,$3c
	KEY	".",$3e,".",$3e
	KEY	"/","?","/","?"
	dc.l	0,".","7","8","9"
	dc.l	.space,$08,.tab,$0d
	KEY	$0d,$0a,0,0
	KEY	$1b,$9b,0,0
	dc.l	$7f,0,0,0,"-",0,.up,.down,.right,.left
	dc.l	.f1,.f2,.f3,.f4,.f5,.f6,.f7,.f8,.f9,.f10,"(",")","/","*","+",.help
	dcb.l	24,0

.capsable
	dc.b	$00,$00,$ff,$03,$ff,$01,$fe,$00,0,0,0,0,0,0,0
.repeatable
	dc.b	$ff,$bf,$ff,$ef,$ff,$ef,$ff,$f7,$47,$f4,$ff,$7f,0,0,0

.e	ACCENTED "e",$a9,$a9
	dc.b	"e",$e9,$e8,$ea,"e",$eb,"E",$c9,$c8,$ca,"E",$cb
.y	ACCENTED "y",$a4,$a5
	dc.b	"y",$fd,"y","y","y",$ff,"Y",$dd,"Y","Y","Y","Y"
.u	ACCENTED "u",$b5,$b5
	dc.b	"u",$fa,$f9,$fb,"u",$fc,"U",$da,$d9,$db,"U",$dc
.i	ACCENTED "i",$a1,$a6
	dc.b	"i",$ed,$ec,$ee,"i",$ef,"I",$cd,$cc,$ce,"I",$cf
.o	ACCENTED "o",$f8,$d8
	dc.b	"o",$f3,$f2,$f4,$f5,$f6,"O",$d3,$d2,$d4,$d5,$d6
.a	ACCENTED "a",$e6,$c6
	dc.b	"a",$e1,$e0,$e2,$e3,$e4,"A",$c1,$c0,$c2,$c3,$c4
.f	ACCENT	"f",1
.g	ACCENT	"g",2
.h	ACCENT	"h",3
.j	ACCENT	"j",4
.k	ACCENT	"k",5
.n	ACCENTED "n",$ad,$af
	dc.b	"n","n","n","n",$f1,"n","N","N","N","N",$d1,"N"
.f1	STRINGS	<CSI,"0~">,<CSI,"10~">
.f2	STRINGS	<CSI,"1~">,<CSI,"11~">
.f3	STRINGS	<CSI,"2~">,<CSI,"12~">
.f4	STRINGS	<CSI,"3~">,<CSI,"13~">
.f5	STRINGS	<CSI,"4~">,<CSI,"14~">
.f6	STRINGS	<CSI,"5~">,<CSI,"15~">
.f7	STRINGS	<CSI,"6~">,<CSI,"16~">
.f8	STRINGS	<CSI,"7~">,<CSI,"17~">
.f9	STRINGS	<CSI,"8~">,<CSI,"18~">
.f10	STRINGS	<CSI,"9~">,<CSI,"19~">
.space	dc.b	DPF_MOD,4,0,$a0," ",$b4,"`^~",$a8
.tab	STRINGS	9,<CSI,"Z">
.up	STRINGS	<CSI,"A">,<CSI,"T">
.down	STRINGS	<CSI,"B">,<CSI,"S">
.right	STRINGS	<CSI,"C">,<CSI," @">
.left	STRINGS	<CSI,"D">,<CSI," A">
.help	dc.b	3,2,CSI,"?~"
	even
