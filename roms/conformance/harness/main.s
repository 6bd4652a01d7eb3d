; Running probes: one at a time for a host that checks them, or all in turn with a report.

Serving:	dc.l	0		; set when the program is ready for a host
Command:	dc.l	0		; the probe that is running; the host puts one here and waits for zero
Request:	dc.l	0		; a string from ASK; the host clears it
LogEnd:		dc.l	0
EndBeam:	dc.l	0		; VPOSR and VHPOSR when the probe returned
SavedStack:	dc.l	0

Serve:	clr.l	Command
	st	Serving
.wait:	IDLE	60
	move.l	Command(pc),d0
	beq.s	.wait
	move.l	d0,a0
	bsr.s	RunProbe
	bra.s	Serve

; Run the probe at a0. An exception that it does not handle ends it, with one word too many in its log.
RunProbe:
	move.l	sp,SavedStack
	move.l	pr_Code(a0),-(sp)
	bsr.w	Reset
	lea	LOG_START,a5
	move.l	(sp)+,a0
	jsr	(a0)
Finish:	move.l	vposr(a6),EndBeam
	move.l	a5,LogEnd
	move.w	#$2700,sr
	rts
Crashed:
	move.l	SavedStack(pc),sp
	move.w	#$dead,(a5)+
	bra.s	Finish

RunAll:	bsr.w	Reset
	bsr.s	Inspect
	move.w	d0,Offered
	bsr.w	ReportStart
	move.l	#Probe0,Command
.next:	move.l	Command(pc),a0
	move.w	Offered(pc),d0
	not.w	d0
	and.w	pr_Needs(a0),d0
	bne.s	.skip
	bsr.w	ReportName
	move.l	Command(pc),a0
	bsr.s	RunProbe
	bsr.w	Reset
	move.l	Command(pc),a0
	bsr.s	Compare
	bsr.w	ReportResult
.skip:	move.l	Command(pc),a0
	move.l	pr_Next(a0),a0
	move.l	a0,Command
	tst.l	pr_Next(a0)
	bne.s	.next
	bsr.w	ReportScore
.rest:	stop	#$2700
	bra.s	.rest

Offered:
	dc.w	0

; d0 = the needs that this machine meets.
Inspect:
	moveq	#NTSC,d0
	bsr.s	FieldLines
	cmp.w	#300,d7
	bcs.s	.memory
	moveq	#PAL,d0
.memory:
	lea	SLOW_RAM,a0		; without RAM this is BLTDDAT, which takes no writes
	move.w	#$5aa5,(a0)
	nop
	cmp.w	#$5aa5,(a0)
	bne.s	.done
	addq.w	#SLOW,d0
.done:	rts

; d7 = the number of lines in this field. Changes d6.
FieldLines:
	TO_LINE	258
.later:	move.w	d7,d6
	bsr.w	BeamLine
	cmp.w	d6,d7
	bcc.s	.later
	move.w	d6,d7
	addq.w	#1,d7
	rts

; Compare the log with what the probe at a0 expects. Out: d0 = zero, or the number of the first wrong word,
; with d1 = that word and d2 = the lowest that was expected.
Compare:
	move.l	pr_Expected(a0),a0
	lea	LOG_START,a1
	moveq	#0,d0
.word:	addq.w	#1,d0
	moveq	#0,d2
	move.w	(a1),d1
	tst.w	(a0)+
	beq.s	.end
	move.w	(a0)+,d2
	addq.l	#2,a1
	cmp.w	(a0)+,d1
	bhi.s	.wrong
	cmp.w	d2,d1
	bcs.s	.wrong
	cmp.l	LogEnd(pc),a1
	bls.s	.word
.wrong:	rts
.end:	cmp.l	LogEnd(pc),a1
	bne.s	.wrong
	moveq	#0,d0
	rts
