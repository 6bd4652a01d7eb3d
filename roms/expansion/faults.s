; Exceptions and alerts, which go to the host as those of the built-in ROM do.

FIRST_FAULT	equ	2		; bus error
ADDRESS_ERROR	equ	3
PRIVILEGE_VIOLATION equ	8
LAST_FAULT	equ	11		; line F
FIRST_TRAP	equ	32
LAST_TRAP	equ	47
FAULT_DETAILS	equ	8		; what a bus or address error stacks on top of SR and PC
STUB_BYTES	equ	8
SRB_SUPERVISOR	equ	5		; in the high byte of SR
FIRST_ROM	equ	$e00000

; DOS gives its processes a trap routine of its own, so the vectors themselves are taken. Supervisor() needs that of the
; privilege violation, which therefore comes here only as a task's trap.
CatchFaults:
	move.l	(PRIVILEGE_VIOLATION*4).w,d1
	lea	Stubs(pc),a0
	lea	(FIRST_FAULT*4).w,a1
	moveq	#LAST_FAULT-FIRST_FAULT,d0
	bsr.s	.take
	move.l	d1,(PRIVILEGE_VIOLATION*4).w
	lea	(FIRST_TRAP*4).w,a1
	moveq	#LAST_TRAP-FIRST_TRAP,d0
	bsr.s	.take
	lea	ProgramStarts(pc),a0
	move.l	a0,(LAST_TRAP*4).w
	lea	Unhandled(pc),a0
	move.l	a0,TaskTrapCode(a6)
	lea	Alert(pc),a0
	move.l	a0,d0
	move.w	#_LVOAlert,a0
	move.l	a6,a1
	jmp	_LVOSetFunction(a6)

.take	move.l	a0,(a1)+
	addq.l	#STUB_BYTES,a0
	dbf	d0,.take
	rts

STUBS	macro			; the first vector's number, the last's
vector	set	\1
	rept	\2-\1+1
	pea	vector.w
	bra.w	TakeFault
vector	set	vector+1
	endr
	endm

Stubs:	STUBS	FIRST_FAULT,LAST_FAULT
	STUBS	FIRST_TRAP,LAST_TRAP-1
LastStub:
	STUBS	LAST_TRAP,LAST_TRAP

; The program's file was served with this trap for its first word. The host notes where the hunks are, and mends it.
ProgramStarts:
	movem.l	d0-d2/a0,-(sp)
	lea	LastStub(pc),a0
	move.l	a0,(LAST_TRAP*4).w
	move.l	d0,d2
	lea	16+2(sp),a0
	move.l	a0,d1
	DOSCALL	EnterProgram
	movem.l	(sp)+,d0-d2/a0
	beq.s	LastStub
	rte

; The vector's number is on the stack. A task that has a trap routine outside the ROMs handles its own exceptions.
TakeFault:
	cmp.w	#ADDRESS_ERROR,2(sp)
	bhi.s	.short
	btst	#SRB_SUPERVISOR,4+FAULT_DETAILS(sp)
	bra.s	.mode
.short	btst	#SRB_SUPERVISOR,4(sp)
.mode	bne.s	Unhandled
	btst	#0,7.w			; a program that took the machine may have overwritten the system
	bne.s	Unhandled
	pea	Unhandled(pc)
	movem.l	d0/a0,-(sp)
	move.l	4.w,a0
	move.l	ChkBase(a0),d0
	not.l	d0
	cmp.l	d0,a0
	bne.s	.go
	move.l	ThisTask(a0),a0
	cmp.l	#FIRST_ROM,TC_TRAPCODE(a0)
	bhs.s	.go
	move.l	TC_TRAPCODE(a0),8(sp)
.go	movem.l	(sp)+,d0/a0
	rts

Unhandled:
	HOSTCALL CALL_EXCEPTION
	bra.s	Unhandled

; Keeps all registers.
Alert:	tst.l	d7			; AT_DeadEnd
	bmi.s	.dead_end
	HOSTCALL CALL_RECOVERABLE_ALERT
	rts
.dead_end
	HOSTCALL CALL_ALERT
	bra.s	.dead_end
