; The modules that are built when they are first opened. This file comes after the last ON_DEMAND.

FirstOnDemand	equ	LAST_ON_DEMAND

; Build the module named a1, if there is one.
BuildOnDemand:
	PUSH	a2-a3
	move.l	a1,a3
	move.l	#FirstOnDemand,d0
	bra.s	.test
.next	move.l	d0,a2
	move.l	lt_Name(a2),d0
	move.l	a3,a1
	jsr	SameName
	beq.s	.build
	move.l	-4(a2),d0
.test	bne.s	.next
	bra.s	.done
.build	move.l	a2,a0
	jsr	BuildLibrary
.done	POP	a2-a3
	rts
