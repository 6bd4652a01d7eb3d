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
	PUSH	a2-a3
	move.l	(a0),d1
	beq.s	.none
.next	move.l	d1,a0
	move.l	(a0),d1
	beq.s	.none
	move.l	LN_NAME(a0),d0
	beq.s	.next
	move.l	d0,a2
	move.l	a1,a3
.letter	cmpm.b	(a2)+,(a3)+
	bne.s	.next
	tst.b	-1(a2)
	bne.s	.letter
	move.l	a0,d1
.none	move.l	d1,d0
	POP	a2-a3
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
