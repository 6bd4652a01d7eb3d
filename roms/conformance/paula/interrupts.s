; INTENA, INTREQ, and the way from a request to its handler.

	UNIT	Paula,interrupts

; ALLOW bits: let those interrupts through to the CPU.
ALLOW	macro
	POKE	intreq,ALL,intena,ON|INTF_INTEN|\1
	move.w	#$2000,sr
	endm

; Handlers. Each lets one interrupt through.
LogEntry:
	STAMP
	POKE	intena,ALL
	rte

LogD0:	move.w	d0,(a5)+
	POKE	intena,ALL
	rte

LogLevel:
	move.w	sr,d7
	lsr.w	#8,d7
	LOG_BYTE d7,7
	POKE	intena,ALL
	rte

COUNT_UP macro
n	set	1
	rept	\1
	moveq	#n,d0
n	set	n+1
	endr
	endm

	PROBE	intena_sets_and_clears_bits,MANUAL|WINUAE|VAMIGA|FSUAE
	POKE	intena,ON|$5555
	LOG	intenar
	POKE	intena,$0ff0
	LOG	intenar
	WORDS	$5555,$5005

	PROBE	intreqr_shows_a_write_at_once,WINUAE|VAMIGA|FSUAE
	lea	intreqr(a6),a0
	POKE_AT	LINE,$40,intreq,ON|INTF_SOFTINT
	move.w	(a0),(a5)
	and.w	#INTF_SOFTINT,(a5)+
	WORDS	INTF_SOFTINT

	PROBE	each_request_has_its_level,MANUAL|WINUAE|VAMIGA|FSUAE
	HANDLER	LogLevel
	move.w	#$2000,sr
	moveq	#INTB_TBE,d1
.next:	move.w	#ON|INTF_INTEN,d0
	bset	d1,d0
	move.w	d0,intena(a6)
	bclr	#INTB_INTEN,d0
	move.w	d0,intreq(a6)
	IDLE	20
	POKE	intreq,ALL
	addq.w	#1,d1
	cmp.w	#INTB_INTEN,d1
	bne.s	.next
	NUMBERS	1,1,1,2,3,3,3
	NUMBERS	4,4,4,4,5,5,6

	PROBE	highest_level_goes_first,MANUAL|WINUAE|VAMIGA|FSUAE
	HANDLER	LogLevel
	ALLOW	INTF_SOFTINT|INTF_AUD0|INTF_COPER
	POKE	intreq,ON|INTF_SOFTINT|INTF_AUD0|INTF_COPER
	IDLE	20
	NUMBERS	4

	PROBE	master_enable_holds_requests_back,MANUAL|WINUAE|VAMIGA|FSUAE
	HANDLER	LogD0
	move.w	#$2000,sr
	moveq	#1,d0
	POKE	intena,ON|INTF_SOFTINT,intreq,ON|INTF_SOFTINT
	IDLE	20
	moveq	#2,d0
	POKE	intena,ON|INTF_INTEN
	IDLE	20
	NUMBERS	2

	PROBE	cpu_mask_holds_its_own_level_back,MANUAL|WINUAE|VAMIGA|FSUAE
	HANDLER	LogD0
	ALLOW	INTF_COPER
	move.w	#$2300,sr
	moveq	#1,d0
	POKE	intreq,ON|INTF_COPER
	IDLE	20
	moveq	#2,d0
	move.w	#$2200,sr
	IDLE	20
	NUMBERS	2

	CITE	<vAmigaTS inttim1, and vAmiga issue 407>
	PROBE	two_moveqs_run_before_the_handler,HARDWARE|WINUAE|VAMIGA|FSUAE
	HANDLER	LogD0
	ALLOW	INTF_SOFTINT
	lea	intreq+2(a6),a0
	moveq	#0,d0
	AT	LINE,$40
	move.w	#ON|INTF_SOFTINT,-(a0)
	COUNT_UP 6
	NUMBERS	2

; This MOVE prefetches after its write, so one instruction fewer gets in.
	PROBE	one_moveq_runs_after_a_plain_move,WINUAE|VAMIGA|FSUAE
	HANDLER	LogD0
	ALLOW	INTF_SOFTINT
	moveq	#0,d0
	AT	LINE,$40
	POKE	intreq,ON|INTF_SOFTINT
	COUNT_UP 6
	NUMBERS	1

; The request, one NOP, 44 clocks of entry, then the handler's read: the same on every line, whatever E does.
	PROBE	entry_takes_44_clocks_at_any_e_phase,WINUAE|VAMIGA|FSUAE
	HANDLER	LogEntry
n	set	0
	rept	5
	ALLOW	INTF_SOFTINT
	POKE_AT	100+6*n,$40,intreq,ON|INTF_SOFTINT
	nop
	nop
	nop
n	set	n+1
	endr
n	set	0
	rept	5
	SLOT	100+6*n,$40+2+2+22+4
n	set	n+1
	endr

; COPPER_REQUEST: the copper requests its interrupt in slot $62.
COPPER_REQUEST macro
	HANDLER	LogEntry
	COPPER
	CWAIT	LINE,$60
	CMOVE	intreq,ON|INTF_COPER
	END_COPPER
	ALLOW	INTF_COPER
	endm

	PROBE	copper_interrupt_wakes_a_stopped_cpu,WINUAE|VAMIGA
	COPPER_REQUEST
	AT	LINE,$40
	stop	#$2000
	SLOT	LINE,$80

	PROBE	copper_interrupt_among_nops,WINUAE|VAMIGA
	COPPER_REQUEST
	AT	LINE,$51
	rept	20
	nop
	endr
	SLOT	LINE,$81

; STOP samples the pins every second CCK, so the slot in which it began matters.
	CITE	<amiga-hardware-probes, docs/copperline-fixes-2026-10-13.md>
	PROBE	stop_wakes_by_the_parity_of_its_start,HARDWARE|WINUAE
	COPPER_REQUEST
	AT	LINE,$30
	stop	#$2000
	move.w	#$2700,sr
	TO_LINE	LINE-8
	ALLOW	INTF_COPER
	AT	LINE,$31
	stop	#$2000
	SLOT	LINE,$80
	SLOT	LINE,$81

; MULU samples the lines as it begins, so a request during it waits for the instruction after it.
	PROBE	request_during_mulu_waits_one_more,WINUAE|VAMIGA|FSUAE
	COPPER_REQUEST
	HANDLER	LogD0
	moveq	#-1,d1
	moveq	#0,d0
	AT	LINE,$58
	mulu	d1,d1
	COUNT_UP 4
	NUMBERS	1

	PROBE	request_during_divu_is_taken_after_it,WINUAE|FSUAE
	COPPER_REQUEST
	HANDLER	LogD0
	moveq	#1,d1
	moveq	#0,d0
	AT	LINE,$58
	divu	d1,d1
	COUNT_UP 4
	NUMBERS	0

	PROBE	vertb_is_requested_at_the_top_of_line_0,WINUAE|VAMIGA|FSUAE
	SEARCH	intreqr
	TO_LINE	300
	POKE	intreq,INTF_VERTB
	AT	0,-24
	UNTIL	INTF_VERTB,INTF_VERTB
	SLOT	0,0

	PROBE	cia_request_stays_until_icr_is_read,WINUAE|VAMIGA|FSUAE
	move.b	#CIAICRF_SETCLR|CIAICRF_TA,ciaicr(a3)
	move.b	#CIACRAF_RUNMODE,ciacra(a3)
	move.b	#5,ciatalo(a3)
	move.b	#0,ciatahi(a3)
	LINES	2
	POKE	intreq,INTF_PORTS
	IDLE	20
	LOG	intreqr,INTF_PORTS
	tst.b	ciaicr(a3)
	IDLE	20
	POKE	intreq,INTF_PORTS
	IDLE	20
	LOG	intreqr,INTF_PORTS
	WORDS	INTF_PORTS,0

	PROBE	cia_b_requests_exter,MANUAL|WINUAE|VAMIGA|FSUAE
	move.b	#CIAICRF_SETCLR|CIAICRF_TB,ciaicr(a4)
	move.b	#CIACRBF_RUNMODE,ciacrb(a4)
	move.b	#5,ciatblo(a4)
	move.b	#0,ciatbhi(a4)
	LINES	2
	LOG	intreqr,INTF_PORTS|INTF_EXTER
	WORDS	INTF_EXTER
