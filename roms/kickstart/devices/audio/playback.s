; Playing a channel's writes. Throughout, a2 is the channel, and d4 gathers the channels whose DMA is to start.
;
; Paula interrupts as it takes a sample's address and length, at the start of each cycle. During a write's last cycle
; the registers are given the next write's, so that one follows the other without a gap.

DRAIN_PERIOD	equ	8
ATTACH_BITS	equ	ADKF_USE0V1!ADKF_USE0P1

; Out: d0 = the channel's bit in INTENA and INTREQ.
AudioInterruptBit:
	move.w	chan_Mask(a2),d0
	lsl.w	#INTB_AUD0,d0
	rts

ClaimAudioInterrupt:
	move.w	chan_Mask(a2),d1
	moveq	#INTB_AUD0-1,d0
.number	addq.w	#1,d0
	lsr.w	#1,d1
	bcc.s	.number
	lea	chan_Interrupt(a2),a1
	EXEC	SetIntVector
	rts

ResetChannel:
	bsr.s	FlushChannel
	bclr	#CHANB_STOPPED,chan_Flags(a2)
	move.l	chan_Registers(a2),a0
	move.w	#0,ac_vol(a0)
	moveq	#ATTACH_BITS,d0
	mulu	chan_Mask(a2),d0
	move.w	d0,CUSTOM+adkcon
	bra.s	ClaimAudioInterrupt

FlushChannel:
	bsr.s	SilenceChannel
	and.b	#~(CHANF_BEGUN!CHANF_PERVOL),chan_Flags(a2)
	move.l	a2,a0
	bsr	AbortAll
	lea	chan_CycleWaits(a2),a0
	bra	AbortAll

StopChannel:
	bset	#CHANB_STOPPED,chan_Flags(a2)
; Paula comes to rest at the end of a word, if its request for an interrupt is pending. A short period hurries that.
SilenceChannel:
	move.w	chan_Mask(a2),CUSTOM+dmacon
	bsr	AudioInterruptBit
	move.w	d0,CUSTOM+intena
	and.b	#~(CHANF_FRESH!CHANF_CHAINED),chan_Flags(a2)
	bclr	#CHANB_PLAYING,chan_Flags(a2)
	beq.s	.done
	move.w	chan_Period(a2),d1
	lsr.w	#2,d1
	addq.w	#DRAIN_PERIOD,d1
	move.w	d1,chan_Drain(a2)
	or.w	#INTF_SETCLR,d0
	move.w	d0,CUSTOM+intreq
	move.l	chan_Registers(a2),a0
	move.w	#DRAIN_PERIOD,ac_per(a0)
.done	rts

ReadChannel:
	clr.l	ioa_Data(a1)
	btst	#CHANB_BEGUN,chan_Flags(a2)
	beq	EndIO
	move.l	(a2),ioa_Data(a1)
	bra	EndIO

WaitForCycle:
	btst	#CHANB_BEGUN,chan_Flags(a2)
	beq	EndIO
	lea	chan_CycleWaits(a2),a0
	bra	QueueRequest

ChangePerVol:
	move.l	ioa_Period(a1),d0
	btst	#CHANB_BEGUN,chan_Flags(a2)
	beq.s	SetPerVol
	btst	#ADIOB_SYNCCYCLE,IO_FLAGS(a1)
	beq.s	SetPerVol
	move.l	d0,chan_NextPerVol(a2)
	bset	#CHANB_PERVOL,chan_Flags(a2)
	rts

; In: d0 = the period and the volume. Keeps a1.
SetPerVol:
	bclr	#CHANB_PERVOL,chan_Flags(a2)
	move.l	chan_Registers(a2),a0
	move.w	d0,ac_vol(a0)
	swap	d0
	move.w	d0,chan_Period(a2)
	btst	#CHANB_PLAYING,chan_Flags(a2)
	beq.s	.done
	move.w	d0,ac_per(a0)
.done	rts

FinishChannel:
	btst	#CHANB_BEGUN,chan_Flags(a2)
	beq	Return
	btst	#ADIOB_SYNCCYCLE,IO_FLAGS(a1)
	beq.s	FinishWrite
	move.w	#1,chan_Cycles(a2)
	bra	ChainWrite

; Reply the first write now, and start the next.
FinishWrite:
	bsr	SilenceChannel
	bsr	EndCycle
	bsr	EndWrite
	bra.s	PlayChannel

StartChannel:
	bclr	#CHANB_STOPPED,chan_Flags(a2)
	bra.s	PlayChannel

QueueWrite:
	move.l	a2,a0
	bsr	QueueRequest
; Play the first write from the start of a cycle, if the channel is free to.
PlayChannel:
	btst	#CHANB_PLAYING,chan_Flags(a2)
	bne	ChainWrite
	btst	#CHANB_STOPPED,chan_Flags(a2)
	bne	Return
	IFEMPTY	a2,Return
	move.w	chan_Drain(a2),d0
	clr.w	chan_Drain(a2)
.drain	dbf	d0,.drain
	btst	#CHANB_BEGUN,chan_Flags(a2)
	bne.s	.play
	bsr.s	BeginWrite
.play	or.b	#CHANF_PLAYING!CHANF_FRESH,chan_Flags(a2)
	move.l	(a2),a1
	bsr.s	LoadSample
	move.w	chan_Period(a2),ac_per(a0)
	bsr	AudioInterruptBit
	move.w	d0,CUSTOM+intreq
	or.w	#INTF_SETCLR,d0
	move.w	d0,CUSTOM+intena
	or.w	chan_Mask(a2),d4
	rts

; Of write a1. Out: a0 = the channel's registers.
LoadSample:
	move.l	chan_Registers(a2),a0
	move.l	ioa_Data(a1),ac_ptr(a0)
	move.l	ioa_Length(a1),d0
	lsr.l	#1,d0
	move.w	d0,ac_len(a0)
	rts

BeginWrite:
	bset	#CHANB_BEGUN,chan_Flags(a2)
	move.l	(a2),a1
	move.w	ioa_Cycles(a1),chan_Cycles(a2)
	btst	#ADIOB_PERVOL,IO_FLAGS(a1)
	beq.s	.tell
	move.l	ioa_Period(a1),d0
	bsr	SetPerVol
.tell	btst	#ADIOB_WRITEMESSAGE,IO_FLAGS(a1)
	beq	Return
	lea	ioa_WriteMsg(a1),a1
	EXEC	ReplyMsg
	rts

EndWrite:
	bclr	#CHANB_BEGUN,chan_Flags(a2)
	move.l	(a2),a1
	bra	EndQueued

; Do what was waiting for the end of the cycle.
EndCycle:
	btst	#CHANB_PERVOL,chan_Flags(a2)
	beq.s	.waits
	move.l	chan_NextPerVol(a2),d0
	bsr	SetPerVol
.waits	move.l	chan_CycleWaits(a2),a1
	tst.l	(a1)
	beq	Return
	bsr	EndQueued
	bra.s	.waits

; The write that was to follow may have gone.
RechainWrite:
	bclr	#CHANB_CHAINED,chan_Flags(a2)
	beq	Return
	move.l	(a2),a1
	bsr	LoadSample
; If this is the first write's last cycle, have Paula go on to the second.
ChainWrite:
	moveq	#CHANF_PLAYING!CHANF_FRESH!CHANF_CHAINED,d0
	and.b	chan_Flags(a2),d0
	subq.b	#CHANF_PLAYING,d0
	bne.s	.done
	cmp.w	#1,chan_Cycles(a2)
	bne.s	.done
	move.l	(a2),a1
	move.l	(a1),a1
	tst.l	(a1)
	beq.s	.done
	bsr	LoadSample
	bsr	AudioInterruptBit
	and.w	CUSTOM+intreqr,d0
	bne.s	.done			; too late: the cycle has ended
	bset	#CHANB_CHAINED,chan_Flags(a2)
.done	rts

CycleStarted:
	PUSH	d4/a2
	move.l	a1,a2
	move.w	#DMAF_SETCLR,d4
	bsr	AudioInterruptBit
	move.w	d0,intreq(a0)
	btst	#CHANB_PLAYING,chan_Flags(a2)
	beq.s	.done
	bclr	#CHANB_FRESH,chan_Flags(a2)
	bne.s	.chain
	bsr	EndCycle
	tst.w	chan_Cycles(a2)
	beq.s	.done
	subq.w	#1,chan_Cycles(a2)
	bne.s	.chain
	bclr	#CHANB_CHAINED,chan_Flags(a2)
	bne.s	.follow
	bsr	FinishWrite
	move.w	d4,CUSTOM+dmacon
	bra.s	.done
.follow	bsr	EndWrite
	bsr	BeginWrite
.chain	bsr	ChainWrite
.done	POP	d4/a2
	rts
