; Tasks and the pre-emptive scheduler.
; A task that is not running keeps PC, SR and d0-a6 on its own stack.

TASK_REGISTERS	equ	15

; Forbid and Permit keep all registers.
Forbid:	FORBID
	rts

Permit:	subq.b	#1,TDNestCnt(a6)
	btst	#SB_SAR-8,SysFlags(a6)
	bne.s	Reschedule
	rts

PermitAndTest:
	bsr.s	Permit
	tst.l	d0
	rts

; Ask for a task switch. A software interrupt brings it about as soon as interrupts allow. Keeps all registers.
Reschedule:
	bset	#SB_SAR-8,SysFlags(a6)
	tst.b	TDNestCnt(a6)
	bge.s	.later
	move.w	#INTF_SETCLR!INTF_SOFTINT,CUSTOM+intreq
.later	rts

; Once a frame, from an interrupt.
CountQuantum:
	subq.w	#1,Elapsed(a6)
	bgt.s	.done
	move.w	Quantum(a6),Elapsed(a6)
	or.w	#SF_SAR!SF_TQE,SysFlags(a6)
.done	rts

; Schedule, Preempt, Switch and Dispatch run in supervisor mode. The first three have the task's frame on the stack.
Schedule:
	PUSH	INTERRUPT_REGISTERS
	move.l	4.w,a6
Preempt:
	move.w	#SR_NO_INTERRUPTS,sr
	bclr	#SB_SAR-8,SysFlags(a6)
	move.l	ThisTask(a6),a1
	btst	#TB_EXCEPT,TC_FLAGS(a1)
	bne.s	.yield
	move.l	TaskReady(a6),a0
	tst.l	(a0)
	beq	LeaveInterrupt
	move.b	LN_PRI(a0),d0
	cmp.b	LN_PRI(a1),d0
	blt	LeaveInterrupt
	bgt.s	.yield
	btst	#SB_TQE-8,SysFlags(a6)
	beq	LeaveInterrupt
.yield	bsr	MakeReady
	POP	INTERRUPT_REGISTERS

Switch:	move.w	#SR_NO_INTERRUPTS,sr
	move.l	a6,-(sp)
	move.l	usp,a6
	move.l	(sp)+,-(a6)
	movem.l	d0-d7/a0-a5,-(a6)
	move.w	(sp)+,-(a6)
	move.l	(sp)+,-(a6)
	move.l	a6,a0
	move.l	4.w,a6
	move.l	ThisTask(a6),a3
	move.l	a0,TC_SPREG(a3)
	move.w	IDNestCnt(a6),TC_IDNESTCNT(a3)	; with the Forbid count
	btst	#TB_SWITCH,TC_FLAGS(a3)
	beq.s	Dispatch
	move.l	TC_SWITCH(a3),a0
	jsr	(a0)

Dispatch:
	move.w	#SR_NO_INTERRUPTS,sr
	move.w	#-1,IDNestCnt(a6)
	move.w	#INTF_SETCLR!INTF_INTEN,CUSTOM+intena
.look	lea	TaskReady(a6),a0
	bsr	RemHead
	bne.s	.run
	addq.l	#1,IdleCount(a6)
	stop	#SR_SUPERVISOR
	move.w	#SR_NO_INTERRUPTS,sr
	bra.s	.look

.run	move.l	d0,a3
	move.l	a3,ThisTask(a6)
	move.b	#TS_RUN,TC_STATE(a3)
	addq.l	#1,DispCount(a6)
	move.w	Quantum(a6),Elapsed(a6)
	and.w	#~(SF_SAR!SF_TQE),SysFlags(a6)
	move.w	TC_IDNESTCNT(a3),IDNestCnt(a6)
	bmi.s	.launch
	move.w	#INTF_INTEN,CUSTOM+intena
.launch	btst	#TB_LAUNCH,TC_FLAGS(a3)
	beq.s	.except
	move.l	TC_LAUNCH(a3),a0
	jsr	(a0)
.except	btst	#TB_EXCEPT,TC_FLAGS(a3)
	bne	RaiseException
ResumeTask:
	move.l	TC_SPREG(a3),a6
	move.l	(a6)+,-(sp)
	move.w	(a6)+,-(sp)
	lea	TASK_REGISTERS*4(a6),a0
	move.l	a0,usp
	movem.l	(a6),d0-d7/a0-a6
	rte

; Queue task a1 to run; interrupts are off. Keeps a1.
MakeReady:
	move.b	#TS_READY,TC_STATE(a1)
	lea	TaskReady(a6),a0
	bra	Enqueue

; As MakeReady, switch to it if it outranks the running task, and end with Enable.
WakeTask:
	bsr.s	MakeReady
	move.l	ThisTask(a6),a0
	move.b	LN_PRI(a1),d0
	cmp.b	LN_PRI(a0),d0
	ble	Enable
	bsr	Reschedule
	bra	Enable

; In: a1 = task, a2 = its first instruction, a3 = where it returns to, or zero.
AddTask:
	clr.b	TC_FLAGS(a1)
	move.w	#-1,TC_IDNESTCNT(a1)
	move.l	TaskSigAlloc(a6),d0
	or.l	d0,TC_SIGALLOC(a1)
	clr.l	TC_SIGWAIT(a1)
	clr.l	TC_SIGRECVD(a1)
	move.w	TaskTrapAlloc(a6),TC_TRAPALLOC(a1)
	tst.l	TC_EXCEPTCODE(a1)
	bne.s	.trap
	move.l	TaskExceptCode(a6),TC_EXCEPTCODE(a1)
.trap	tst.l	TC_TRAPCODE(a1)
	bne.s	.stack
	move.l	TaskTrapCode(a6),TC_TRAPCODE(a1)
.stack	move.l	TC_SPREG(a1),a0
	move.l	a3,-(a0)
	bne.s	.frame
	move.l	TaskExitCode(a6),(a0)
.frame	moveq	#TASK_REGISTERS-1,d0
.clear	clr.l	-(a0)
	dbf	d0,.clear
	clr.w	-(a0)
	move.l	a2,-(a0)
	move.l	a0,TC_SPREG(a1)
	bsr	Disable
	bsr.s	WakeTask
	move.l	a1,d0
	rts

	STRUCTURE SystemTask,TC_SIZE
	APTR	task_Base		; the a6 of whoever created it
	LABEL	task_SIZEOF

; Start a task of the ROM's own. In: a0 = name, a1 = code, d0 = priority, d1 = stack size. Out: d0 = the task.
CreateTask:
	PUSH	d2-d3/a2-a4/a6
	move.l	a0,a3
	move.l	a1,a2
	move.l	d0,d2
	moveq	#task_SIZEOF,d3
	add.l	d1,d3
	moveq	#ML_SIZE+ME_SIZE,d0
	bsr	AllocSystem
	move.l	a0,a4
	move.l	d3,d0
	moveq	#MEMF_PUBLIC,d1
	bsr	AllocRequiredAsItIs
	moveq	#task_SIZEOF,d1		; clearing the stack would delay the start
	bsr	ClearBlocks
	move.w	#1,ML_NUMENTRIES(a4)
	movem.l	d0/d3,ML_ME(a4)
	move.l	a4,a1
	move.l	a0,a4
	lea	TC_MEMENTRY(a4),a0
	bsr	InitList
	bsr	AddHead
	move.b	#NT_TASK,LN_TYPE(a4)
	move.b	d2,LN_PRI(a4)
	move.l	a3,LN_NAME(a4)
	move.l	a6,task_Base(a4)
	lea	task_SIZEOF(a4),a0
	move.l	a0,TC_SPLOWER(a4)
	add.l	a4,d3
	move.l	d3,TC_SPUPPER(a4)
	move.l	d3,TC_SPREG(a4)
	move.l	a4,a1
	sub.l	a3,a3
	move.l	4.w,a6
	bsr	AddTask
	POP	d2-d3/a2-a4/a6
	rts

; Out: a0 = the running task, whatever a6 holds. Keeps the rest.
CurrentTask:
	move.l	4.w,a0
	move.l	ThisTask(a0),a0
	rts

EndTask:
	move.l	4.w,a6
	sub.l	a1,a1
RemTask:
	PUSH	a2
	FORBID				; a task that ends itself goes on using the stack that it frees
	move.l	ThisTask(a6),a2
	move.l	a1,d0
	beq.s	.free
	cmp.l	a1,a2
	beq.s	.free
	move.l	a1,a2
	bsr	Disable
	bsr	Remove
	move.b	#TS_REMOVED,TC_STATE(a2)
	bsr	Enable
.free	move.b	#TS_REMOVED,TC_STATE(a2)
	move.l	TC_MEMENTRY(a2),d0
	beq.s	.freed
.entry	move.l	d0,a0
	move.l	(a0),-(sp)
	beq.s	.last
	bsr	FreeEntry
	move.l	(sp)+,d0
	bra.s	.entry
.last	addq.l	#4,sp
.freed	cmp.l	ThisTask(a6),a2
	POP	a2
	bne	Permit
	lea	.leave(pc),a5
	bra	Supervisor
.leave	addq.l	#6,sp
	bra	Dispatch

FindTask:
	move.l	a1,d0
	bne.s	.named
	move.l	ThisTask(a6),d0
	rts
.named	bsr	Disable
	lea	TaskReady(a6),a0
	bsr	FindName
	bne.s	.done
	lea	TaskWait(a6),a0
	bsr	FindName
	bne.s	.done
	move.l	ThisTask(a6),a0
	move.l	LN_NAME(a0),d0
	bsr	SameName
	exg	d0,a0
	beq.s	.done
	moveq	#0,d0
.done	bra.s	EnableAndTest

SetTaskPri:
	bsr	Disable
	move.b	LN_PRI(a1),d1
	move.b	d0,LN_PRI(a1)
	ext.w	d1
	ext.l	d1
	move.l	d1,-(sp)
	cmp.b	#TS_READY,TC_STATE(a1)
	bne.s	.placed
	move.l	a1,d0
	bsr	Remove
	move.l	d0,a1
	bsr	MakeReady
.placed	bsr	Reschedule
	move.l	(sp)+,d0
EnableAndTest:
	bsr	Enable
	tst.l	d0
	rts

StackSwap:
	move.l	ThisTask(a6),a1
	bsr	Disable
	move.l	TC_SPLOWER(a1),d0
	move.l	(a0),TC_SPLOWER(a1)
	move.l	d0,(a0)+
	move.l	TC_SPUPPER(a1),d0
	move.l	(a0),TC_SPUPPER(a1)
	move.l	d0,(a0)+
	move.l	(sp)+,d0
	move.l	(a0),a1
	move.l	sp,(a0)
	move.l	a1,sp
	move.l	d0,-(sp)
	bra	Enable
