; Doubly linked lists. The macros take the list in a0 and the node in a1, and change d0, a0 and a1.

	ifnd	EXEC_LISTS_I
EXEC_LISTS_I	set	1

	include	"exec/nodes.i"

	STRUCTURE LH,0
	APTR	LH_HEAD
	APTR	LH_TAIL
	APTR	LH_TAILPRED
	UBYTE	LH_TYPE
	UBYTE	LH_pad
	LABEL	LH_SIZE

	STRUCTURE MLH,0
	APTR	MLH_HEAD
	APTR	MLH_TAIL
	APTR	MLH_TAILPRED
	LABEL	MLH_SIZE

NEWLIST	macro		; list
	move.l	\1,LH_TAILPRED(\1)
	clr.l	LH_TAIL(\1)
	move.l	\1,(\1)
	addq.l	#LH_TAIL,(\1)
	endm

TSTLIST	macro		; [list]; sets Z when it is empty
	ifc	'\1',''
	cmp.l	LH_TAILPRED(a0),a0
	endc
	ifnc	'\1',''
	cmp.l	LH_TAILPRED(\1),\1
	endc
	endm

SUCC	macro		; node,result
	move.l	(\1),\2
	endm

PRED	macro		; node,result
	move.l	LN_PRED(\1),\2
	endm

IFEMPTY	macro		; list,label
	cmp.l	LH_TAILPRED(\1),\1
	beq	\2
	endm

IFNOTEMPTY	macro		; list,label
	cmp.l	LH_TAILPRED(\1),\1
	bne	\2
	endm

TSTNODE	macro		; node,next; sets Z at the end of the list
	move.l	(\1),\2
	tst.l	(\2)
	endm

NEXTNODE	macro		; next,current,label at the end
	move.l	\1,\2
	move.l	(\2),\1
	beq	\3
	endm

ADDHEAD	macro
	move.l	(a0),d0
	move.l	a1,(a0)
	movem.l	d0/a0,(a1)
	move.l	d0,a0
	move.l	a1,LN_PRED(a0)
	endm

ADDTAIL	macro
	addq.l	#LH_TAIL,a0
	move.l	LN_PRED(a0),d0
	move.l	a1,LN_PRED(a0)
	move.l	a0,(a1)
	move.l	d0,LN_PRED(a1)
	move.l	d0,a0
	move.l	a1,(a0)
	endm

REMOVE	macro
	move.l	(a1),a0
	move.l	LN_PRED(a1),a1
	move.l	a0,(a1)
	move.l	a1,LN_PRED(a0)
	endm

REMHEAD	macro		; the node, or zero, is left in d0
	move.l	(a0),a1
	move.l	(a1),d0
	beq.s	*+12
	move.l	d0,(a0)
	exg	d0,a1
	move.l	a0,LN_PRED(a1)
	tst.l	d0
	endm

REMTAIL	macro		; the node, or zero, is left in d0
	move.l	LH_TAILPRED(a0),a1
	move.l	LN_PRED(a1),d0
	beq.s	*+14
	move.l	d0,LH_TAILPRED(a0)
	exg	d0,a1
	move.l	a0,(a1)
	addq.l	#LH_TAIL,(a1)
	tst.l	d0
	endm

REMHEADQ	macro		; address registers: a list that is not empty,the node,scratch
	movea.l	LH_HEAD(\1),\2
	movea.l	LN_SUCC(\2),\3
	move.l	\3,LH_HEAD(\1)
	move.l	\1,LN_PRED(\3)
	endm

	endc
