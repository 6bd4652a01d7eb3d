; Resident modules.

; In: a2 = a place in the table of residents. Out: a2 moved on, d0 = the resident or zero, and Z to match.
NextResident:
	move.l	(a2)+,d0
	bpl.s	.done
	bclr	#31,d0			; a link to another table
	move.l	d0,a2
	bra.s	NextResident
.done	rts

FindResident:
	PUSH	a2
	move.l	ResModules(a6),a2
.next	bsr.s	NextResident
	beq.s	.done
	move.l	d0,a0
	move.l	RT_NAME(a0),d0
	bsr	SameName
	bne.s	.next
	move.l	a0,d0
.done	POP	a2
	rts

; In: d0 = the flags of those to start, d1 = their least version.
InitCode:
	PUSH	d2-d3/a2
	move.b	d0,d2
	move.b	d1,d3
	move.l	ResModules(a6),a2
.next	bsr.s	NextResident
	beq.s	.done
	move.l	d0,a1
	cmp.b	RT_VERSION(a1),d3
	bhi.s	.next
	move.b	RT_FLAGS(a1),d0
	and.b	d2,d0
	beq.s	.next
	moveq	#0,d1
	bsr.s	InitResident
	bra.s	.next
.done	POP	d2-d3/a2
	rts

; In: a1 = resident, d1 = segment list. An entry that is not RTF_AUTOINIT may change any register.
InitResident:
	PUSH	d2-d7/a2-a6
	move.l	RT_INIT(a1),a3
	btst	#RTB_AUTOINIT,RT_FLAGS(a1)
	bne.s	.auto
	moveq	#0,d0
	move.l	d1,a0
	jsr	(a3)
	bra.s	.done
.auto	move.l	a1,a4
	movem.l	(a3),d0/a0-a2
	bsr	MakeLibrary
	move.l	d0,d2
	beq.s	.done
	move.l	d0,a1
	move.b	RT_TYPE(a4),LN_TYPE(a1)
	tst.l	LN_NAME(a1)
	bne.s	.add
	move.l	RT_NAME(a4),LN_NAME(a1)
	move.b	RT_VERSION(a4),LIB_VERSION+1(a1)
.add	bsr	AddByType
	move.l	d2,d0
.done	POP	d2-d7/a2-a6
	rts
