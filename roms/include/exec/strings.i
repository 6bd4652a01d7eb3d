; Control characters and string macros.

	ifnd	EXEC_STRINGS_I
EXEC_STRINGS_I	set	1

EOS			equ	0
BELL			equ	7
LF			equ	10
CR			equ	13
BS			equ	8
DEL			equ	$7f
NL			equ	LF

STRING	macro		; text
	dc.b	\1,0
	cnop	0,2
	endm

STRINGL	macro		; text, after a new line
	dc.b	13,10,\1,0
	cnop	0,2
	endm

STRINGR	macro		; text, before a new line
	dc.b	\1,13,10,0
	cnop	0,2
	endm

STRINGLR	macro		; text, between new lines
	dc.b	13,10,\1,13,10,0
	cnop	0,2
	endm

	endc
