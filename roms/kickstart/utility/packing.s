; Between tag lists and the fields of a structure, by a table as utility/pack.i describes it.
; Both functions take a0 = the structure, a1 = the table, a2 = the tags, and return how many tags they used.

PACK_TAG_MASK	equ	$3ff
PACK_OFFSET_MASK equ	$1fff
PACK_BIT_SHIFT	equ	13
PACKB_WORD	equ	27		; with PACKB_LONG, a bit
PACKB_LONG	equ	28

PackStructureTags:
	PUSH	d2-d4/d6/a3-a5
	moveq	#PSTB_PACK,d6
	lea	.pack(pc),a5
	bra.s	EachPackEntry
.pack	btst	#PACKB_LONG,d2
	bne.s	.wide
	btst	#PACKB_WORD,d2
	bne.s	.word
	move.b	d0,(a0)
	rts
.word	move.w	d0,(a0)
	rts
.wide	btst	#PACKB_WORD,d2
	bne.s	.bit
	move.l	d0,(a0)
	rts
.bit	btst	#PSTB_EXISTS,d2
	bne.s	.truth
	tst.l	d0
.truth	sne	d0
	tst.l	d2			; PSTB_SIGNED turns a bit over
	bpl.s	.store
	not.b	d0
.store	bset	d1,(a0)
	tst.b	d0
	bne.s	.done
	bclr	d1,(a0)
.done	rts

; Call a5 for each entry that has bit d6 clear and whose tag is in the list, with d2 = the entry, a0 = the field,
; d1 = the number of its bit and d0 = the tag's data. Then restore the registers.
EachPackEntry:
	move.l	a0,a3
	move.l	a1,a4
	moveq	#0,d3
.base	move.l	(a4)+,d4
.entry	move.l	(a4)+,d2
	beq.s	.done
	moveq	#-1,d0
	cmp.l	d0,d2
	beq.s	.base
	btst	d6,d2
	bne.s	.entry
	move.l	d2,d0
	swap	d0
	and.l	#PACK_TAG_MASK,d0
	add.l	d4,d0
	move.l	a2,a0
	bsr	FindTagItem
	beq.s	.entry
	addq.l	#1,d3
	move.w	#PACK_OFFSET_MASK,d0
	and.w	d2,d0
	lea	0(a3,d0.w),a0
	move.w	d2,d1
	rol.w	#16-PACK_BIT_SHIFT,d1
	move.l	ti_Data(a1),d0
	jsr	(a5)
	bra.s	.entry
.done	move.l	d3,d0
	POP	d2-d4/d6/a3-a5
	rts

UnpackStructureTags:
	PUSH	d2-d4/d6/a3-a5
	moveq	#PSTB_UNPACK,d6
	lea	.unpack(pc),a5
	bra.s	EachPackEntry
.unpack	move.l	d0,a1
	moveq	#0,d0
	btst	#PACKB_LONG,d2
	bne.s	.wide
	btst	#PACKB_WORD,d2
	bne.s	.word
	move.b	(a0),d0
	tst.l	d2
	bpl.s	.store
	ext.w	d0
	bra.s	.extend
.word	move.w	(a0),d0
	tst.l	d2
	bpl.s	.store
.extend	ext.l	d0
.store	move.l	d0,(a1)
	rts
.wide	btst	#PACKB_WORD,d2
	bne.s	.bit
	move.l	(a0),(a1)
	rts
.bit	btst	d1,(a0)
	sne	d0
	ext.w	d0
	tst.l	d2
	bpl.s	.extend
	not.w	d0
	bra.s	.extend
