; Tool types, and the names of copies. Letter case does not count.

LONGEST_FILE_NAME equ	30

; Out: Z if the text at a0 starts with the string a1, and then a0 = what follows. Keeps a1.
SkipPrefix:
	PUSH	a1
.letter	move.b	(a1)+,d0
	beq.s	.done
	jsr	ToUpper
	move.b	d0,d1
	move.b	(a0)+,d0
	jsr	ToUpper
	cmp.b	d0,d1
	beq.s	.letter
.done	POP	a1
	rts

FindToolType:
	PUSH	a2
	move.l	a0,a2
	move.l	a0,d0
	beq.s	.done
.type	move.l	(a2)+,d0
	beq.s	.done
	move.l	d0,a0
	bsr.s	SkipPrefix
	bne.s	.type
	tst.b	(a0)
	beq.s	.found
	cmp.b	#'=',(a0)+
	bne.s	.type
.found	move.l	a0,d0
.done	POP	a2
	rts

MatchToolValue:
	PUSH	a2
	move.l	a0,a2
	move.l	a0,d0
	beq.s	.done
.value	move.l	a2,a0
.end	move.b	(a2)+,d0
	beq.s	.compare
	cmp.b	#'|',d0
	bne.s	.end
.compare
	bsr.s	SkipPrefix
	bne.s	.next
	moveq	#1,d0
	addq.l	#1,a0
	cmp.l	a0,a2
	beq.s	.done
.next	tst.b	-1(a2)
	bne.s	.value
	moveq	#0,d0
.done	POP	a2
	rts

; In: a0 = buffer, a1 = name. name becomes copy_of_name, then copy_2_of_name, and so on.
BumpRevision:
	PUSH	d2/a0/a2-a3
	move.l	a1,-(sp)		; what RawDoFmt prints
	lea	.first(pc),a2
	move.l	a1,a0
	lea	.copy(pc),a1
	bsr	SkipPrefix
	bne.s	.print
	moveq	#1,d2
	move.l	a0,a3
	bsr.s	.digit
	move.l	a3,a0
	bhi.s	.of
	moveq	#0,d2
.number	bsr.s	.digit
	bhi.s	.numbered
	move.l	d2,d1
	lsl.l	#2,d2
	add.l	d1,d2
	add.l	d2,d2
	add.l	d0,d2
	bra.s	.number
.numbered
	cmp.b	#'_',-1(a0)
	bne.s	.print
.of	lea	.ofText(pc),a1
	bsr	SkipPrefix
	bne.s	.print
	move.l	a0,(sp)
	addq.l	#1,d2
	lea	.later(pc),a2
.print	move.l	a2,a0
	move.l	d2,-(sp)
	move.l	sp,a1
	cmp.l	#.later,a2
	beq.s	.format
	addq.l	#4,a1
.format	move.l	12(sp),a3
	pea	LONGEST_FILE_NAME(a3)
	move.l	a3,-(sp)
	move.l	sp,a3
	lea	.put(pc),a2
	EXEC	RawDoFmt
	lea	16(sp),sp
	POP	d2/a0/a2-a3
	move.l	a0,d0
	rts

; Out: d0 = the next digit; HI if it is none.
.digit	moveq	#0,d0
	move.b	(a0)+,d0
	sub.b	#'0',d0
	cmp.b	#9,d0
	rts

; a3 points to the place for the next letter, and then to the last place.
.put	move.l	a0,-(sp)
	move.l	(a3),a0
	clr.b	(a0)
	cmp.l	4(a3),a0
	beq.s	.full
	move.b	d0,(a0)+
	move.l	a0,(a3)
.full	move.l	(sp)+,a0
	rts

.copy	dc.b	"copy_",0
.ofText	dc.b	"of_",0
.first	dc.b	"copy_of_%s",0
.later	dc.b	"copy_%lu_of_%s",0
	even
