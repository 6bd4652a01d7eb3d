; utility.library: arithmetic, tag lists, hooks and letter case. None of it needs a6.

UtilityResident:
	RESIDENT UtilityName,NT_LIBRARY,RTF_COLDSTART,103,UtilityInit
UtilityName:
	dc.b	"utility.library",0
	even

UtilityInit:
	lea	.table(pc),a0
	bra	BuildLibrary

.table	LIBRARY	UtilityName,NT_LIBRARY,LIB_SIZE,_LVOGetUniqueID
	FUNCTION FindTagItem
	FUNCTION GetTagData
	FUNCTION NextTagItem
	FUNCTION CallHookPkt
	FUNCTION SMult32,UMult32
	FUNCTION UMult32
	FUNCTION SDivMod32
	FUNCTION UDivMod32
	FUNCTION Stricmp
	FUNCTION Strnicmp
	FUNCTION ToUpper
	FUNCTION ToLower
	FUNCTION SMult64
	FUNCTION UMult64
	ENDTABLE

; The arithmetic keeps a0 and a1, as compilers expect.

; Out: d0 = the low half of d0 * d1, d1 = the high half.
UMult32:
UMult64:
	PUSH	d2-d4
	move.l	d0,d2
	move.l	d1,d3
	swap	d2
	swap	d3
	move.w	d2,d4
	mulu	d1,d4			; the two cross products
	mulu	d3,d2
	mulu	d0,d3
	mulu	d1,d0
	moveq	#0,d1
	add.l	d4,d3
	addx.w	d1,d1
	swap	d1
	swap	d3
	move.w	d3,d1
	clr.w	d3
	add.l	d3,d0
	addx.l	d2,d1
	POP	d2-d4
	rts

SMult64:
	PUSH	d2
	moveq	#0,d2
	tst.l	d0
	bpl.s	.second
	add.l	d1,d2
.second	tst.l	d1
	bpl.s	.multiply
	add.l	d0,d2
.multiply
	bsr.s	UMult64
	sub.l	d2,d1
	POP	d2
	rts

; Out: d0 = d0 / d1, d1 = the remainder.
UDivMod32:
	PUSH	d2-d3
	cmp.l	#$ffff,d1
	bhi.s	.wide
	move.w	d0,d2
	clr.w	d0
	swap	d0
	divu	d1,d0
	move.l	d0,d3
	move.w	d2,d3
	divu	d1,d3
	swap	d0
	move.w	d3,d0
	swap	d3
	move.w	d3,d1
	bra.s	.done
.wide	move.l	d1,d2			; the quotient fits in a word
	move.l	d0,d1
	clr.w	d1
	swap	d1
	swap	d0
	clr.w	d0
	moveq	#15,d3
.bit	add.l	d0,d0
	addx.l	d1,d1
	cmp.l	d2,d1
	blo.s	.next
	sub.l	d2,d1
	addq.w	#1,d0
.next	dbf	d3,.bit
.done	POP	d2-d3
	rts

SDivMod32:
	tst.l	d0
	bpl.s	.divisor
	neg.l	d0
	bsr.s	.divisor
	neg.l	d1
	neg.l	d0
	rts
.divisor
	tst.l	d1
	bpl.s	UDivMod32
	neg.l	d1
	bsr.s	UDivMod32
	neg.l	d0
	rts

; In: a0 = the address of a pointer into a tag list. Keeps a0 and sets Z at the end.
NextTagItem:
	move.l	(a0),d0
	beq.s	.done
	move.l	d0,a1
	addq.l	#ti_SIZEOF,(a0)
	move.l	(a1)+,d1
	beq.s	.end
	subq.l	#TAG_IGNORE,d1
	beq.s	NextTagItem
	subq.l	#TAG_MORE-TAG_IGNORE,d1
	beq.s	.more
	subq.l	#TAG_SKIP-TAG_MORE,d1
	bne.s	.done
	move.l	(a1),d1
	lsl.l	#3,d1
	add.l	d1,(a0)
	bra.s	NextTagItem
.more	move.l	(a1),(a0)
	bra.s	NextTagItem
.end	moveq	#0,d0
	move.l	d0,(a0)
.done	rts

FindTagItem:
	PUSH	d0/a0
	lea	4(sp),a0
.next	bsr.s	NextTagItem
	beq.s	.done
	move.l	d0,a1
	move.l	(a1),d1
	cmp.l	(sp),d1
	bne.s	.next
.done	addq.l	#8,sp
	tst.l	d0
	rts

GetTagData:
	move.l	d1,-(sp)
	bsr.s	FindTagItem
	beq.s	.done
	move.l	ti_Data(a1),(sp)
.done	move.l	(sp)+,d0
	rts

CallHookPkt:
	move.l	h_Entry(a0),-(sp)
	rts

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
