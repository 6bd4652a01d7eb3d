; A viewport's lists of copper instructions, the user's and the virtual sprites'. Each is one CopList, whose
; buffer grows as needed. a1 is the UCopList.

FIRST_INSTRUCTIONS equ	32
END_OF_LIST	equ	10000		; the line that CEND waits for

; In: a0 = UCopList. Out: d0 = its CopList, emptied.
UCopperListInit:
	move.l	a0,a1
	bsr.s	NextInstruction
	move.l	ucl_FirstCopList(a1),a0
	clr.w	cl_Count(a0)
	move.l	a0,d0
	rts

; Out: a0 = where the next instruction goes. Keeps the rest.
NextInstruction:
	PUSH	d0-d1/a1-a2
	move.l	ucl_FirstCopList(a1),d0
	bne.s	.listed
	moveq	#cl_SIZEOF,d0
	jsr	AllocSystem
	move.l	8(sp),a1
	move.l	d0,ucl_FirstCopList(a1)
	move.l	d0,ucl_CopList(a1)
.listed	move.l	d0,a2
	move.w	cl_Count(a2),d0
	cmp.w	cl_MaxCount(a2),d0
	blo.s	.room
	add.w	d0,d0
	add.w	#FIRST_INSTRUCTIONS,d0
	move.w	d0,-(sp)
	mulu	#ci_SIZEOF,d0
	jsr	AllocSystem
	move.l	a0,-(sp)
	move.l	a0,a1
	bsr.s	InstructionBuffer
	jsr	CopyMem
	bsr.s	InstructionBuffer
	bsr	FreeGraphics
	move.l	(sp)+,cl_CopIns(a2)
	move.w	(sp)+,cl_MaxCount(a2)
.room	moveq	#ci_SIZEOF,d0
	mulu	cl_Count(a2),d0
	move.l	cl_CopIns(a2),a0
	add.l	d0,a0
	move.l	a0,cl_CopPtr(a2)
	POP	d0-d1/a1-a2
	rts

; In: a2 = CopList. Out: a0 = its buffer, d0 = the size.
InstructionBuffer:
	move.l	cl_CopIns(a2),a0
	moveq	#ci_SIZEOF,d0
	mulu	cl_MaxCount(a2),d0
	rts

; In: d0 = register, d1 = value.
CMove:	bsr	NextInstruction
	move.w	#COPPER_MOVE,(a0)+
	bra.s	StoreOperands

; In: d0 = line of the viewport, d1 = horizontal position.
CWait:	bsr	NextInstruction
	move.w	#COPPER_WAIT,(a0)+
StoreOperands:
	movem.w	d0-d1,(a0)
	jmp	ReturnTrue

CBump:	move.l	ucl_FirstCopList(a1),a0
	addq.w	#1,cl_Count(a0)
	rts

; In: a2 = viewport. Out: a0 = its user's instructions, d0.w = their number. Keeps a1.
UserInstructions:
	move.l	vp_UCopIns(a2),d0
	beq.s	.done
	move.l	d0,a0
	move.l	ucl_FirstCopList(a0),d0
	bne.s	ListInstructions
.done	rts

; The same for its sprites', which end in a wait for END_OF_LIST.
SpriteInstructions:
	lea	.none(pc),a0
	move.l	vp_SprIns(a2),d0
	bne.s	ListInstructions
	rts
.none	dc.w	COPPER_WAIT,END_OF_LIST,0

ListInstructions:
	move.l	d0,a0
	move.w	cl_Count(a0),d0
	move.l	cl_CopIns(a0),a0
	rts

; As WaitForLine, after MergeSprites.
WaitAfterSprites:
	bsr.s	MergeSprites
	bra	WaitForLine

; Append at a1 the sprites' instructions from a5 that come before line d0, in a viewport that starts at line d4.
; Out: a1 and a5 moved on. Keeps d0, d1 and a0.
MergeSprites:
	PUSH	d0-d1
.next	movem.w	ci_DestAddr(a5),d0-d1
	tst.w	ci_OpCode(a5)
	bne.s	.wait
	movem.w	d0-d1,(a1)
	addq.l	#4,a1
	bra.s	.merged
.wait	add.w	d4,d0
	cmp.w	2(sp),d0
	bge.s	.done
	bsr	WaitForLine
	or.b	d1,-3(a1)
.merged	addq.l	#ci_SIZEOF,a5
	bra.s	.next
.done	POP	d0-d1
	rts

; Append at a1 the d7 instructions from a0 of viewport a2, which starts at line d4, as far as they come before line d5.
; d6 is as for WaitForLine, and a5 as for MergeSprites. Out: all of these moved on.
MergeUserList:
	tst.w	d7
	beq.s	.done
	movem.w	ci_DestAddr(a0),d0-d1
	tst.w	ci_OpCode(a0)
	bne.s	.wait
	and.w	#NO_OP,d0
	exg	d0,d1
	bsr	CopperMove
	bra.s	.next
.wait	btst	#VB_LACE,vp_Modes+1(a2)
	beq.s	.line
	asr.w	#1,d0
.line	add.w	d4,d0
	cmp.w	d5,d0
	bge.s	.done
	bsr	WaitAfterSprites
	or.b	d1,-3(a1)
.next	addq.l	#ci_SIZEOF,a0
	subq.w	#1,d7
	bra.s	MergeUserList
.done	rts

; In: d0 = a UCopList or zero, which is freed too.
FreeUserList:
	move.l	d0,-(sp)
	beq.s	.head
	move.l	d0,a0
	move.l	ucl_FirstCopList(a0),a0
	bsr.s	FreeCopList
.head	move.l	(sp)+,a0
	moveq	#ucl_SIZEOF,d0
	bra	FreeGraphics

FreeCopList:
	PUSH	a2
	move.l	a0,a2
	move.l	a0,d0
	beq.s	.head
	bsr	InstructionBuffer
	bsr	FreeGraphics
.head	move.l	a2,a0
	POP	a2
	moveq	#cl_SIZEOF,d0
	bra	FreeGraphics
