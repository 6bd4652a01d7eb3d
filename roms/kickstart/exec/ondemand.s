; The modules that are built when they are first opened. This file comes after the last ON_DEMAND.

FirstOnDemand	equ	LAST_ON_DEMAND

; Build the module named a1, if there is one that belongs in exec's list a0. Keeps a0 and a1.
BuildOnDemand:
	PUSH	a0-a2
	move.l	#FirstOnDemand,d0
	bra.s	.test
.next	move.l	d0,a2
	move.b	LH_TYPE(a0),d0
	cmp.b	lt_Type+1(a2),d0
	bne.s	.other
	move.l	lt_Name(a2),d0
	jsr	SameName
	beq.s	.build
.other	move.l	-4(a2),d0
.test	bne.s	.next
	bra.s	.done
.build	move.l	a2,a0
	jsr	BuildLibrary
.done	POP	a0-a2
	rts
