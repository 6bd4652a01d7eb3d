; Lists. None of these needs a6, except the "shared" ones, which guard a system list with Forbid.

; In: a0 = list, a1 = node, a2 = the node to follow, or zero for the head.
Insert:	move.l	a2,d0
	beq.s	AddHead
	tst.l	(a2)
	beq.s	AddTail
	move.l	a2,a0			; a node leads to its successor just as a list leads to its head
AddHead:
	ADDHEAD
	rts

AddTail:
	ADDTAIL
	rts

Remove:	REMOVE
	rts

RemHead:
	REMHEAD
	rts

RemTail:
	REMTAIL
	rts

; Keeps a1.
Enqueue:
	move.b	LN_PRI(a1),d1
	move.l	(a0),d0
.next	move.l	d0,a0
	move.l	(a0),d0
	beq.s	.place
	cmp.b	LN_PRI(a0),d1
	ble.s	.next
.place	move.l	LN_PRED(a0),a0
	bra.s	AddHead

; Keeps a1, and sets Z if nothing is found.
FindName:
	move.l	(a0),d1
	beq.s	.done
.next	move.l	d1,a0
	move.l	(a0),d1
	beq.s	.done
	move.l	LN_NAME(a0),d0
	bsr.s	SameName
	bne.s	.next
	move.l	a0,d1
.done	move.l	d1,d0
	rts

; In: d0 = a string or zero, a1 = a string. Out: Z if they are the same. Keeps all registers.
SameName:
	PUSH	a0-a1
	move.l	d0,a0
	tst.l	d0
	bne.s	.letter
	cmp.l	d0,a1
	bra.s	.done
.letter	cmpm.b	(a0)+,(a1)+
	bne.s	.done
	tst.b	-1(a0)
	bne.s	.letter
.done	POP	a0-a1
	rts

EnqueueShared:
	FORBID
	bsr.s	Enqueue
	bra	Permit

RemoveShared:
	FORBID
	bsr	Remove
	bra	Permit

FindShared:
	FORBID
	bsr.s	FindName
	bra	PermitAndTest

; In: a0 = list. Keeps all registers.
InitList:
	NEWLIST	a0
	rts
