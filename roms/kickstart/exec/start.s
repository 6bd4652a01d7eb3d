; From reset to the first task: quieten the chips, find the memory and build ExecBase.
; ColdCapture, CoolCapture and the three Kick fields survive a reset.

VECTORS_END	equ	$400
CHIP_STEP	equ	$40000
CHIP_LIMIT	equ	$200000
SLOW_START	equ	$c00000
SLOW_STEP	equ	$40000
SLOW_LIMIT	equ	$dc0000
CHIP_PRIORITY	equ	-10
SLOW_PRIORITY	equ	-5
SYSTEM_STACK	equ	$1800
BOOT_STACK	equ	$1000
QUANTUM		equ	4		; frames
PAL_ECLOCK	equ	709379
NTSC_ECLOCK	equ	715909
VPOSRB_NTSC	equ	4		; in the high byte
ALL_BITS	equ	$7fff
WORKBENCH_DIW	equ	$058140c1

ColdStart:
	move.w	#SR_NO_INTERRUPTS,sr
	lea	VECTORS_END.w,sp
	move.b	#CIAF_LED!CIAF_OVERLAY,CIAA+ciaddra
	move.b	#0,CIAA+ciapra		; chip RAM appears at address 0
	lea	CUSTOM,a4
	move.w	#ALL_BITS,d0
	move.w	d0,intena(a4)
	move.w	d0,intreq(a4)
	move.w	d0,dmacon(a4)
	move.w	d0,adkcon(a4)
	move.w	#COLORON,bplcon0(a4)
	move.w	#0,bpldat(a4)
	move.l	#WORKBENCH_DIW,diwstrt(a4)	; vAmiga crashes if bitplane DMA comes on before a window has opened
	move.w	#$444,color(a4)

	moveq	#0,d7			; d7 = CoolCapture; d2 to d4 = KickMemPtr, KickTagPtr and KickCheckSum
	moveq	#0,d2
	moveq	#0,d3
	moveq	#0,d4
	move.l	4.w,d0
	btst	#0,d0
	bne.s	.fresh
	move.l	d0,a6
	add.l	ChkBase(a6),d0
	addq.l	#1,d0
	bne.s	.fresh
	bsr	SumExecBase
	cmp.w	ChkSum(a6),d0
	bne.s	.fresh
	move.l	ColdCapture(a6),d0
	beq.s	.keep
	clr.l	ColdCapture(a6)
	lea	.captured(pc),a5
	move.l	d0,a0
	jmp	(a0)
.captured
	move.l	4.w,a6
.keep	move.l	CoolCapture(a6),d7
	movem.l	KickMemPtr(a6),d2-d4

.fresh	bsr	FindChipEnd
	move.l	a0,a3			; a3 = end of chip RAM
	bsr	FindSlowEnd
	move.l	a0,d6			; d6 = end of slow RAM, or zero
	lea	VECTORS_END.w,a2	; a2 to d5 = the RAM that holds the system
	move.l	a3,d5
	tst.l	d6
	beq.s	.placed
	lea	SLOW_START,a2
	move.l	d6,d5
.placed	move.l	d5,sp

	lea	ExecTable(pc),a0
	move.l	a2,a6
	add.w	lt_NegSize(a0),a6
	move.l	a6,a1
	move.w	#exec_SIZEOF/2-1,d0
.clear	clr.w	(a1)+
	dbf	d0,.clear
	move.l	a1,a2
	move.l	a6,a1
	bsr	FillLibrary
	clr.l	0.w
	move.l	a6,4.w
	move.l	d5,SysStkUpper(a6)
	sub.l	#SYSTEM_STACK,d5
	move.l	d5,SysStkLower(a6)
	move.l	a3,MaxLocMem(a6)
	move.l	d6,MaxExtMem(a6)
	move.l	d7,CoolCapture(a6)
	movem.l	d2-d4,KickMemPtr(a6)
	bsr	InitExecBase
	bsr	InitTraps

	tst.l	d6
	beq.s	.chip
	move.l	a2,a0
	move.l	d5,d0
	moveq	#SLOW_PRIORITY,d2
	bsr	AddFastMemory
	lea	VECTORS_END.w,a2
	move.l	a3,d5
.chip	move.l	a2,a0
	move.l	d5,d0
	sub.l	a0,d0
	move.l	#MEMF_PUBLIC!MEMF_CHIP!MEMF_LOCAL!MEMF_24BITDMA,d1
	moveq	#CHIP_PRIORITY,d2
	lea	ChipMemoryName(pc),a1
	bsr	AddMemList
	move.l	a6,a1
	bsr	AddLibrary
	bsr	AdoptKickTags
	jsr	ConfigureBoards
	bsr	InitInterrupts

	lea	ExecName(pc),a0
	lea	BootTask(pc),a1
	moveq	#0,d0
	move.l	#BOOT_STACK,d1
	bsr	CreateTask
	move.w	#DMAF_SETCLR!DMAF_MASTER,CUSTOM+dmacon
	bra	Dispatch

BootTask:
	move.l	4.w,a6
	moveq	#RTF_COLDSTART,d0
	moveq	#0,d1
	bra	InitCode		; the last resident boots and does not return

; Out: a0 = the end of chip RAM, which is where it stops answering or repeats.
FindChipEnd:
	sub.l	a0,a0
	clr.l	(a0)
.next	add.l	#CHIP_STEP,a0
	cmp.l	#CHIP_LIMIT,a0
	beq.s	.done
	move.l	(a0),d1
	move.l	#ColdStart,d0
	move.l	d0,(a0)
	tst.l	0.w
	bne.s	.done
	cmp.l	(a0),d0
	bne.s	.done
	move.l	d1,(a0)
	bra.s	.next
.done	rts

; Out: a0 = the end of slow RAM, or zero. Where there is none the custom chips answer, so probe their idle register.
FindSlowEnd:
	lea	SLOW_START,a0
.next	move.w	NO_OP(a0),d1
	move.w	#$5aa5,d0
	move.w	d0,NO_OP(a0)
	move.w	#0,CUSTOM+NO_OP		; so that the pattern does not linger on the bus
	cmp.w	NO_OP(a0),d0
	bne.s	.done
	move.w	d1,NO_OP(a0)
	add.l	#SLOW_STEP,a0
	cmp.l	#SLOW_LIMIT,a0
	bne.s	.next
.done	cmp.l	#SLOW_START,a0
	bne.s	.found
	sub.l	a0,a0
.found	rts

; In: a0 = start, d0 = end, d2 = priority.
AddFastMemory:
	sub.l	a0,d0
	move.l	#MEMF_PUBLIC!MEMF_FAST!MEMF_24BITDMA,d1
	lea	FastMemoryName(pc),a1
	bra	AddMemList

InitExecBase:
	lea	.lists(pc),a1
.list	move.w	(a1)+,d0
	beq.s	.fields
	lea	0(a6,d0.w),a0
	NEWLIST	a0
	move.w	(a1)+,d0
	move.b	d0,LH_TYPE(a0)
	bra.s	.list

.fields	move.l	a6,d0
	not.l	d0
	move.l	d0,ChkBase(a6)
	move.w	#ROM_REVISION,SoftVer(a6)
	move.l	a6,ThisTask(a6)		; something to compare priorities with until the first task runs
	move.w	#QUANTUM,Quantum(a6)
	move.l	#Residents,ResModules(a6)
	move.l	#UnhandledException,TaskTrapCode(a6)
	move.l	#Return,TaskExceptCode(a6)
	move.l	#EndTask,TaskExitCode(a6)
	move.l	#SYS_SIGALLOC,TaskSigAlloc(a6)
	move.w	#SYS_TRAPALLOC,TaskTrapAlloc(a6)
	move.l	#-1,LastAlert(a6)
	moveq	#50,d0
	move.l	#PAL_ECLOCK,d1
	btst	#VPOSRB_NTSC,CUSTOM+vposr
	beq.s	.video
	moveq	#60,d0
	move.l	#NTSC_ECLOCK,d1
.video	move.b	d0,VBlankFrequency(a6)
	move.b	d0,PowerSupplyFrequency(a6)
	move.l	d1,ex_EClockFrequency(a6)
	bsr.s	SumExecBase
	move.w	d0,ChkSum(a6)
	rts

.lists	dc.w	MemList,NT_MEMORY,ResourceList,NT_RESOURCE,DeviceList,NT_DEVICE,IntrList,NT_INTERRUPT
	dc.w	LibList,NT_LIBRARY,PortList,NT_MSGPORT,TaskReady,NT_TASK,TaskWait,NT_TASK,SemaphoreList,NT_SIGNALSEM
	dc.w	SoftInts,NT_SOFTINT,SoftInts+SH_SIZE,NT_SOFTINT,SoftInts+2*SH_SIZE,NT_SOFTINT
	dc.w	SoftInts+3*SH_SIZE,NT_SOFTINT,SoftInts+4*SH_SIZE,NT_SOFTINT,exec_MemHandlers,NT_INTERRUPT,0

; Out: d0.w = what ChkSum should hold.
SumExecBase:
	lea	SoftVer(a6),a0
	moveq	#-1,d0
	moveq	#(ChkSum-SoftVer)/2-1,d1
.sum	sub.w	(a0)+,d0
	dbf	d1,.sum
	rts

ColdReboot:
	lea	.reset(pc),a5
	bra	Supervisor
.reset	reset
	bra	ColdStart

ChipMemoryName:
	dc.b	"Chip Memory",0
FastMemoryName:
	dc.b	"Fast Memory",0
	even
