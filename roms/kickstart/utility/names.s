; Named objects. Each has a name space, whether or not it was asked for; the root's is in the library's base.

	STRUCTURE NameSpace,MLH_SIZE
	UWORD	space_Flags
	LABEL	space_SIZEOF

	STRUCTURE PrivateNamedObject,no_SIZEOF
	STRUCT	named_Node,LN_SIZE
	STRUCT	named_Space,space_SIZEOF
	APTR	named_Removal		; the message to reply when the last user has gone
	UWORD	named_Users
	UWORD	named_Listed
	LABEL	named_SIZEOF		; then the user's space, and the name

AllocNamedObjectA:
	PUSH	d2-d3/a2-a4
	move.l	a0,d0
	beq	.done
	move.l	a0,a2
	move.l	a1,a3
	move.w	#ANO_UserSpace,a0
	bsr.s	.tag
	move.l	d0,d2
	move.l	a2,a0
.letter	tst.b	(a0)+
	bne.s	.letter
	sub.l	a2,a0
	move.l	a0,d3
	moveq	#named_SIZEOF,d0
	add.l	d2,d0
	add.l	d3,d0
	move.l	#MEMF_PUBLIC!MEMF_CLEAR,d1
	EXEC	AllocVec
	move.l	d0,a4
	tst.l	d0
	beq.s	.done
	lea	named_SIZEOF(a4),a1
	tst.l	d2
	beq.s	.name
	move.l	a1,no_Object(a4)
.name	add.l	d2,a1
	move.l	a1,named_Node+LN_NAME(a4)
	move.l	a2,a0
	move.l	d3,d0
	bsr	CopyMem
	move.w	#ANO_Priority,a0
	bsr.s	.tag
	move.b	d0,named_Node+LN_PRI(a4)
	move.w	#ANO_Flags,a0
	bsr.s	.tag
	lea	named_Space(a4),a0
	move.w	d0,space_Flags(a0)
	bsr	InitList
	addq.w	#1,named_Users(a4)
	move.l	a4,d0
.done	POP	d2-d3/a2-a4
	rts

.tag	move.l	a0,d0
	moveq	#0,d1
	move.l	a3,a0
	bra	GetTagData

NamedObjectName:
	move.l	a0,d0
	beq	Return
	move.l	named_Node+LN_NAME(a0),d0
	rts

; In: a0 = an object, or zero for the root. Out: a0 = its name space.
FindNameSpace:
	move.l	a0,d0
	lea	named_Space(a0),a0
	bne	Return
	lea	utility_Names(a6),a0
	rts

; In: a0 = a name space, a1 = a name or zero for any, a2 = the object to start after, or zero.
; Out: d0 = the object or zero, and Z to match. Keeps a0.
SearchNameSpace:
	PUSH	a0-a3
	move.l	a0,a3
	move.l	a2,d0
	beq.s	.next
	lea	named_Node(a2),a3
.next	move.l	(a3),a3
	move.l	(a3),d0
	beq.s	.done
	movem.l	(sp),a0-a1
	move.l	a1,d0
	beq.s	.found
	move.l	LN_NAME(a3),d0
	btst	#NSB_CASE,space_Flags+1(a0)
	beq.s	.anyCase
	bsr	SameName
	bra.s	.compared
.anyCase
	move.l	d0,a0
	bsr	Stricmp
	tst.l	d0
.compared
	bne.s	.next
.found	move.l	a3,d0
	subq.l	#named_Node,d0
.done	POP	a0-a3
	rts

FindNamedObject:
	bsr.s	FindNameSpace
	LOCK
	bsr.s	SearchNameSpace
	beq	UnlockInterrupts
	move.l	d0,a0
	addq.w	#1,named_Users(a0)
	bra	UnlockInterrupts

AddNamedObject:
	move.l	a1,d0
	beq	Return
	PUSH	a2-a3
	move.l	a1,a3
	bsr.s	FindNameSpace
	LOCK
	btst	#NSB_NODUPS,space_Flags+1(a0)
	beq.s	.add
	move.l	named_Node+LN_NAME(a3),a1
	sub.l	a2,a2
	bsr	SearchNameSpace
	beq.s	.add
	moveq	#0,d0
	bra.s	.done
.add	lea	named_Node(a3),a1
	bsr	Enqueue
	moveq	#1,d0
	move.w	d0,named_Listed(a3)
.done	POP	a2-a3
	bra	UnlockInterrupts

AttemptRemNamedObject:
	LOCK
	moveq	#0,d0
	cmp.w	#1,named_Users(a0)
	bhi	UnlockInterrupts
	tst.w	named_Listed(a0)
	beq	UnlockInterrupts
	sub.l	a1,a1
	bsr.s	RemNamedObject
	moveq	#1,d0
	bra	UnlockInterrupts

RemNamedObject:
	LOCK
	move.l	a0,-(sp)
	move.l	a1,d0
	tst.w	named_Listed(a0)
	bne.s	.remove
	tst.l	d0
	beq.s	.release
	clr.l	LN_NAME(a1)		; someone else has removed it
	EXEC	ReplyMsg
	bra.s	.release
.remove	clr.w	named_Listed(a0)
	move.l	d0,named_Removal(a0)
	lea	named_Node(a0),a1
	bsr	Remove
.release
	move.l	(sp)+,a0
	bsr.s	ReleaseNamedObject
	bra	UnlockInterrupts

ReleaseNamedObject:
	move.l	a0,d0
	beq	Return
	subq.w	#1,named_Users(a0)
	bgt	Return
	clr.w	named_Users(a0)
	move.l	named_Removal(a0),d0
	beq	Return
	clr.l	named_Removal(a0)
	move.l	d0,a1
	move.l	a0,LN_NAME(a1)
	EXEC	ReplyMsg
	rts
