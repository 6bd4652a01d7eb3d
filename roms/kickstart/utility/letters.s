; Letter case, in Latin-1.

LETTER_CASE	equ	'a'-'A'
LATIN_SMALL_A	equ	$e0
LATIN_THORN	equ	$fe
LATIN_DIVIDE	equ	$f7

; In: d0.b. Out: Z if it is a small letter of Latin-1. Keeps all registers.
IsSmallLetter:
	cmp.b	#'a',d0
	blo.s	.done
	cmp.b	#'z',d0
	bls.s	.yes
	cmp.b	#LATIN_SMALL_A,d0
	blo.s	.done
	cmp.b	#LATIN_THORN,d0
	bhi.s	.done
	cmp.b	#LATIN_DIVIDE,d0
	bne.s	.yes
	tst.b	d0
	rts
.yes	cmp.b	d0,d0
.done	rts

ToUpper:
	and.l	#$ff,d0
	bsr.s	IsSmallLetter
	bne.s	.done
	sub.b	#LETTER_CASE,d0
.done	rts

ToLower:
	and.l	#$ff,d0
	add.b	#LETTER_CASE,d0
	bsr.s	IsSmallLetter
	beq.s	.done
	sub.b	#LETTER_CASE,d0
.done	rts

Stricmp:
	moveq	#-1,d0
Strnicmp:
	PUSH	d2
	move.l	d0,d2
	beq.s	.done
.letter	move.b	(a1)+,d0
	bsr.s	ToUpper
	move.l	d0,d1
	move.b	(a0)+,d0
	bsr.s	ToUpper
	sub.l	d1,d0
	bne.s	.done
	tst.b	d1
	beq.s	.done
	subq.l	#1,d2
	bne.s	.letter
.done	POP	d2
	rts
