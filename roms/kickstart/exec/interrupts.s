; The seven interrupt levels, their handlers and server chains, and software interrupts.
; A handler gets a0 = the custom chips, a1 = its data, d1 = the enabled requests, a5 = itself and a6 = ExecBase.

AUTOVECTORS	equ	$64
INTERRUPT_REGISTERS reg	d0-d1/a0-a1/a5-a6
INTERRUPT_SAVED	equ	6*4

	STRUCTURE ServerChain,LH_SIZE
	UWORD	chain_Bit		; in INTENA and INTREQ
	LABEL	chain_SIZEOF

InitInterrupts:
	PUSH	d2/a2
	lea	AUTOVECTORS.w,a1
	lea	.levels(pc),a0
	moveq	#7*4,d0
	bsr	CopyMem
	lea	IntVects(a6),a2
	moveq	#0,d2
.vector	moveq	#0,d0
	bset	d2,d0
	move.l	d0,IV_DATA(a2)
	move.l	#IgnoreInterrupt,IV_CODE(a2)
	and.w	#INTF_PORTS!INTF_COPER!INTF_VERTB!INTF_EXTER!INTF_NMI,d0
	beq.s	.next
	moveq	#chain_SIZEOF,d0
	bsr	AllocSystem
	bsr	InitList
	move.w	IV_DATA+2(a2),d0
	and.w	#ALL_BITS,d0
	move.w	d0,chain_Bit(a0)
	move.l	a0,IV_DATA(a2)
	move.l	#RunServers,IV_CODE(a2)
.next	lea	IV_SIZE(a2),a2
	addq.w	#1,d2
	cmp.w	#INTB_NMI,d2
	bls.s	.vector
	move.l	#RunSoftInts,IVSOFTINT+IV_CODE(a6)
	move.w	#INTF_SETCLR!INTF_SOFTINT,CUSTOM+intena
	POP	d2/a2
	rts

.levels	dc.l	Level1,Level2,Level3,Level4,Level5,Level6,Level7

LEVEL	macro
	PUSH	INTERRUPT_REGISTERS
	lea	CUSTOM,a0
	move.l	4.w,a6
	move.w	intenar(a0),d1
	btst	#INTB_INTEN,d1
	beq	LeaveInterrupt
	and.w	intreqr(a0),d1
	endm

SERVE	macro			; the request's name
	btst	#INTB_\1,d1
	beq.s	.not\@
	movem.l	IV\1(a6),a1/a5
	bra	CallHandler
.not\@
	endm

Level1:	LEVEL
	SERVE	TBE
	SERVE	DSKBLK
	SERVE	SOFTINT
	bra	LeaveInterrupt

Level2:	LEVEL
	SERVE	PORTS
	bra	LeaveInterrupt

Level3:	LEVEL
	SERVE	BLIT
	SERVE	VERTB
	SERVE	COPER
	bra	LeaveInterrupt

Level4:	LEVEL
	SERVE	AUD1
	SERVE	AUD3
	SERVE	AUD0
	SERVE	AUD2
	bra	LeaveInterrupt

Level5:	LEVEL
	SERVE	DSKSYNC
	SERVE	RBF
	bra	LeaveInterrupt

Level6:	LEVEL
	SERVE	INTEN
	SERVE	EXTER
	bra.s	LeaveInterrupt

Level7:	PUSH	INTERRUPT_REGISTERS
	move.l	4.w,a6
	movem.l	IVNMI(a6),a1/a5
CallHandler:
	jsr	(a5)
ExitIntr:
	btst	#SRB_SUPERVISOR,INTERRUPT_SAVED(sp)
	bne.s	LeaveInterrupt
	move.l	4.w,a6
	tst.b	TDNestCnt(a6)
	bge.s	LeaveInterrupt
	btst	#SB_SAR-8,SysFlags(a6)
	bne	Preempt
LeaveInterrupt:
	POP	INTERRUPT_REGISTERS
	rte

; The handler of a vector that has none; its data is the request's bit.
IgnoreInterrupt:
	move.w	a1,intreq(a0)
	rts

; Call a chain's servers until one returns with Z clear.
RunServers:
	move.w	chain_Bit(a1),-(sp)
	move.l	a2,-(sp)
	move.l	(a1),a2
.next	tst.l	(a2)
	beq.s	.done
	movem.l	IS_DATA(a2),a1/a5
	move.l	(a2),a2
	lea	CUSTOM,a0
	move.l	4.w,a6
	jsr	(a5)
	beq.s	.next
.done	move.l	(sp)+,a2
	move.w	(sp)+,CUSTOM+intreq
	rts

; These four keep all registers.
Disable:
	DISABLE
	rts

Enable:	ENABLE
	rts

LockInterrupts:
	move.l	a6,-(sp)
	DISABLE	a6
	move.l	(sp)+,a6
	rts

UnlockInterrupts:
	move.l	a6,-(sp)
	ENABLE	a6
	move.l	(sp)+,a6
	rts

; In: d0 = interrupt number. Out: a0 = its vector. Keeps d0.
FindIntVector:
	moveq	#IV_SIZE,d1
	mulu	d0,d1
	lea	IntVects(a6),a0
	add.w	d1,a0
	rts

SetIntVector:
	bsr.s	FindIntVector
	bsr	Disable
	moveq	#0,d1
	bset	d0,d1
	move.l	d1,IV_DATA(a0)
	move.l	#IgnoreInterrupt,IV_CODE(a0)
	move.l	IV_NODE(a0),d0
	move.l	a1,IV_NODE(a0)
	beq	Enable
	move.l	IS_DATA(a1),IV_DATA(a0)
	move.l	IS_CODE(a1),IV_CODE(a0)
	bra	Enable

AddIntServer:
	bsr.s	FindIntVector
	cmp.l	#RunServers,IV_CODE(a0)
	bne	SetIntVector		; a vector without a chain takes one server as its handler
	move.l	IV_DATA(a0),a0
	bsr	Disable
	move.w	chain_Bit(a0),d0
	or.w	#INTF_SETCLR,d0
	move.w	d0,CUSTOM+intena
	bsr	Enqueue
	bra	Enable

RemIntServer:
	bsr	FindIntVector
	cmp.l	IV_NODE(a0),a1
	bne.s	.chain
	sub.l	a1,a1
	bra	SetIntVector
.chain	move.l	IV_DATA(a0),d0
	bsr	Disable
	bsr	Remove
	move.l	d0,a0
	IFNOTEMPTY a0,Enable
	move.w	chain_Bit(a0),CUSTOM+intena
	bra	Enable

; Fill in the Interrupt at a1: a0 = code, d0 = priority, a6 = a library base, which gives the data and the name.
InitServer:
	move.b	#NT_INTERRUPT,LN_TYPE(a1)
	move.b	d0,LN_PRI(a1)
	move.l	LN_NAME(a6),LN_NAME(a1)
	move.l	a6,IS_DATA(a1)
	move.l	a0,IS_CODE(a1)
	rts

; As InitServer, and add it to the vertical blank's chain.
AddVBlankServer:
	bsr.s	InitServer
	moveq	#INTB_VERTB,d0
	EXEC	AddIntServer
	rts

Cause:	bsr	Disable
	cmp.b	#NT_SOFTINT,LN_TYPE(a1)
	beq	Enable
	move.b	#NT_SOFTINT,LN_TYPE(a1)
	moveq	#SIH_PRIMASK-$100,d0	; priorities step by 16, as do the queues' addresses
	and.b	LN_PRI(a1),d0
	ext.w	d0
	moveq	#2*SH_SIZE,d1
	cmp.w	d1,d0
	bgt.s	.limit
	neg.w	d1
	cmp.w	d1,d0
	bge.s	.queue
.limit	move.w	d1,d0
.queue	lea	SoftInts+2*SH_SIZE(a6),a0
	add.w	d0,a0
	bsr	AddTail
	bset	#SB_SINT-8,SysFlags(a6)
	move.w	#INTF_SETCLR!INTF_SOFTINT,CUSTOM+intreq
	bra	Enable

RunSoftInts:
	move.w	#INTF_SOFTINT,intreq(a0)
	bclr	#SB_SINT-8,SysFlags(a6)
	beq.s	.done
.again	move.l	4.w,a6
	lea	SoftInts+SIH_QUEUES*SH_SIZE(a6),a0
	moveq	#SIH_QUEUES-1,d1
	bsr	Disable
.queue	lea	-SH_SIZE(a0),a0
	bsr	RemHead
	dbne	d1,.queue
	beq	Enable
	move.l	d0,a1
	move.b	#NT_INTERRUPT,LN_TYPE(a1)
	bsr	Enable
	movem.l	IS_DATA(a1),a1/a5
	jsr	(a5)
	bra.s	.again
.done	rts
