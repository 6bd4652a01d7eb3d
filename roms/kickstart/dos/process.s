; Processes, and how programs are entered and left.

; d0 = a process that the host has made, or zero. Keeps all registers.
DosStartProcess:
	PUSH	d0/d1/a0-a3
	tst.l	d0
	beq.s	.done
	move.l	d0,a3
	move.l	4.w,a0
	lea	LibList(a0),a0
	lea	DosName(pc),a1
	EXEC	FindName
	move.l	d0,a0
	move.l	dl_GV(a0),pr_GlobVec(a3)
	move.l	a3,a1
	lea	DosProcess(pc),a2
	sub.l	a3,a3
	EXEC	AddTask
.done	POP	d0/d1/a0-a3
	rts

DOS_BREAK_TICKS	equ	100		; how often the shell's Wait looks for Ctrl-C

; Every process runs this. The host says what to do next, with operands from d2 on, and is told the result.
DosProcess:
	moveq	#0,d0
.next	move.l	d0,d7
	move.l	4.w,a6
	jsr	_LVOForbid(a6)		; once the host has ended a process, no other may run until it is gone
	move.l	d7,d1
	moveq	#0,d2
	DOSCALL	NextStep
	move.l	d0,d7
	beq.s	.end
	jsr	_LVOPermit(a6)
	move.l	d2,d1
	move.l	d3,d2
	move.l	d4,d3
	move.l	d5,d4
	lsl.w	#2,d7
	pea	.next(pc)
	jmp	.steps-4(pc,d7.w)

; In the order of the host's Step, whose first is the end.
.steps	bra.w	.return
	bra.w	.enter
	bra.w	DosRunCommand
	bra.w	.wait
	bra.w	.start
	move.l	d1,a1
	move.l	d2,d0
	jmp	_LVOSignal(a6)

.start	move.l	d1,d0
	bra	DosStartProcess

.wait	move.l	d1,d2
.more	move.l	#SIGBREAKF_CTRL_C,d1
	bsr	DosCheckSignal
	bne.s	.return
	moveq	#DOS_BREAK_TICKS,d1
	sub.l	d1,d2
	ble.s	.last
	bsr	DosDelay
	bra.s	.more
.last	add.l	d2,d1
	bra	DosDelay

.enter	move.l	d1,a4
	bsr	DosThisProcess
	move.l	pr_StackSize(a3),d2
	moveq	#0,d0
	sub.l	a0,a0
	lea	-DOS_ENTRY_BYTES(sp),a1
	bra	DosEnterProgram

.end	move.l	d2,a1			; the task that waits for this one
	move.l	a1,d0
	beq.s	.remove
	moveq	#SIGF_SINGLE,d0
	jsr	_LVOSignal(a6)
.remove	sub.l	a1,a1
	jsr	_LVORemTask(a6)
.return	rts

DosThisProcess:
	move.l	4.w,a3
	move.l	ThisTask(a3),a3
	rts

DOS_ENTRY_BYTES	equ	64		; at least what DosEnterProgram puts on its caller's stack

; Call the code at a4 on the stack that ends at a1 and has d2 bytes, for the process a3. d0 and a0 are passed on.
; As under 1.3 the program finds the stack's size above its return address, BCPL's registers in a2, a5 and a6, and
; in a3 the link of its first segment, from which decrunchers find the other hunks.
; Out: d0 = its result. It may change any register.
DosEnterProgram:
	PUSH	d2-d7/a2-a6
	move.l	pr_ReturnAddr(a3),-(sp)
	move.l	sp,-(a1)
	move.l	d2,-(a1)
	move.l	a1,pr_ReturnAddr(a3)
	move.l	a1,sp
	move.l	pr_GlobVec(a3),a2
	move.l	TC_SPLOWER(a3),a1
	lea	DosBcplCall(pc),a5
	move.l	a5,a6
	lea	-4(a4),a3
	jsr	(a4)
	move.l	4(sp),sp
	bsr	DosThisProcess
	move.l	(sp)+,pr_ReturnAddr(a3)
	POP	d2-d7/a2-a6
	rts

DosBcplCall:
	DOSCALL	BcplCall
	moveq	#RETURN_FAIL,d1

DosExit:
	bsr	DosThisProcess
	move.l	pr_ReturnAddr(a3),a0
	lea	-4(a0),sp
	move.l	d1,d0
	rts

; Aztec C's start-up marks the end of its stack, which it takes to lie four bytes lower than it does.
DOS_STACK_MARGIN equ	8

; d1 = segment list, d2 = stack size, d3 = arguments, d4 = their length.
DosRunCommand:
	PUSH	d2-d7/a0-a4
	addq.l	#1,d1
	lsl.l	#2,d1
	move.l	d1,a4
	bsr	DosThisProcess
	moveq	#3,d6
	add.l	d2,d6
	and.w	#-4,d6
	move.l	d6,d0
	addq.l	#DOS_STACK_MARGIN,d0
	moveq	#MEMF_PUBLIC,d1
	EXEC	AllocMem
	moveq	#-1,d7
	move.l	d0,d5
	beq	.no_stack
	addq.l	#DOS_STACK_MARGIN,d5

	move.l	d3,d1
	move.l	d4,d2
	DOSCALL	BufferArguments
	move.l	TC_SPLOWER(a3),-(sp)
	move.l	TC_SPUPPER(a3),-(sp)
	move.l	pr_StackSize(a3),-(sp)
	move.l	pr_Arguments(a3),-(sp)
	move.l	d5,a1
	add.l	d6,a1
	move.l	d5,TC_SPLOWER(a3)
	move.l	a1,TC_SPUPPER(a3)
	move.l	d6,pr_StackSize(a3)
	move.l	d3,pr_Arguments(a3)
	move.l	d3,a0
	move.l	d4,d0
	move.l	d6,d2
	bsr	DosEnterProgram
	move.l	d0,d7
	move.l	(sp)+,pr_Arguments(a3)
	move.l	(sp)+,pr_StackSize(a3)
	move.l	(sp)+,TC_SPUPPER(a3)
	move.l	(sp)+,TC_SPLOWER(a3)

	moveq	#0,d2
	DOSCALL	BufferArguments
	move.l	d5,a1
	subq.l	#DOS_STACK_MARGIN,a1
	move.l	d6,d0
	addq.l	#DOS_STACK_MARGIN,d0
	EXEC	FreeMem
	bra.s	.done
.no_stack
	move.l	#ERROR_NO_FREE_STORE,pr_Result2(a3)
.done	move.l	d7,d0
	POP	d2-d7/a0-a4
	bra	DosResult

DosCreateProc:
	DOSCALL	NewProcess
	beq	DosResult
	bsr	DosStartProcess
	add.l	#pr_MsgPort,d0
	bra	DosResult

DosCreateNewProc:
	DOSCALL	NewProcessFromTags
	bra	DosStartProcess

DosExecute:
	pea	.host(pc)
	bsr.s	DosRunShell
	move.l	d1,d0
	bra	DosResult
.host	DOSJUMP	NewExecuteShell

DosSystemTagList:
	pea	.host(pc)
	bsr.s	DosRunShell
	bra	DosResult
.host	DOSJUMP	NewSystemShell

; Have a shell made by the routine whose address was pushed, which this removes, and wait for it to end.
; The routine gets d1 to d3, and in d4 the address of two longs: a flag that the shell has ended, and its result.
; Out: d0 = that result or -1, d1 = whether the shell started.
DosRunShell:
	PUSH	d4/d5/a0/a1
	move.l	20(sp),a0
	pea	-1.w
	clr.l	-(sp)
	move.l	sp,d4
	jsr	(a0)
	moveq	#DOSFALSE,d5
	tst.l	d0
	beq.s	.done
	moveq	#DOSTRUE,d5
	bsr	DosStartProcess
.wait	tst.l	(sp)
	bne.s	.ended
	moveq	#SIGF_SINGLE,d0
	EXEC	Wait
	bra.s	.wait
.ended	moveq	#0,d0			; the shell may have ended before there was any need to wait
	moveq	#SIGF_SINGLE,d1
	EXEC	SetSignal
.done	addq.l	#4,sp
	move.l	(sp)+,d0
	move.l	d5,d1
	POP	d4/d5/a0/a1
	move.l	(sp)+,(sp)
	rts

; For OpenLibrary: tell the host that the library a6 is older than version d2. Changes only d0 and d1.
DosMissVersion:
	PUSH	a3
	bsr	DosThisProcess
	cmp.b	#NT_PROCESS,LN_TYPE(a3)
	POP	a3
	bne.s	.done
	move.l	LN_NAME(a6),d1
	DOSJUMP	MissVersion
.done	rts

; For OpenLibrary and OpenDevice: load the module named a1 from disk and initialise it. d0 = 1 for a device.
; Keeps all registers but d0. Only a process can load.
DosLoadResident:
	PUSH	d1/d2/a0/a1/a3
	bsr	DosThisProcess
	cmp.b	#NT_PROCESS,LN_TYPE(a3)
	bne.s	.done
	move.l	a1,d1
	move.l	d0,d2
	DOSCALL	LoadModule
	beq.s	.done
	lsl.l	#2,d0
	move.l	d0,a1
	add.l	-4(a1),d0		; the size of the segment, with the long that holds it
	sub.l	#RT_SIZE+4,d0
.search	addq.l	#2,a1
	cmp.l	a1,d0
	bcs.s	.untagged
	cmp.w	#RTC_MATCHWORD,(a1)
	bne.s	.search
	cmp.l	RT_MATCHTAG(a1),a1
	bne.s	.search
	move.l	d1,d2
	EXEC	InitResident
	move.l	d2,d1
	tst.l	d0
	bne.s	.done
.unload	bsr	DosHostedUnLoadSeg
.done	POP	d1/d2/a0/a1/a3
	rts

; As under 1.x, a module without a RomTag is entered at its start, and adds itself.
.untagged
	PUSH	d2-d7/a2-a6
	move.l	d1,a0
	addq.l	#1,d1
	lsl.l	#2,d1
	move.l	d1,a1
	moveq	#0,d0
	move.l	4.w,a6
	jsr	(a1)
	POP	d2-d7/a2-a6
	bra.s	.done
