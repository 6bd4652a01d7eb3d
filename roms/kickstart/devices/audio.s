; audio.device: hands out the four channels and plays samples on them. IO_UNIT is a mask of channels.
; Commands run with interrupts off.

	STRUCTURE AudioChannel,0
	STRUCT	chan_Writes,MLH_SIZE	; the first is playing, unless the channel is stopped
	STRUCT	chan_CycleWaits,MLH_SIZE
	STRUCT	chan_Interrupt,IS_SIZE
	APTR	chan_Registers
	UWORD	chan_Mask		; its bit in DMACON
	UWORD	chan_Key		; zero if free
	UWORD	chan_Cycles		; left of the first write, with the present one; zero for ever
	UWORD	chan_Period
	UWORD	chan_Drain		; turns of a DBF loop, of five clocks each, after which Paula is sure to be at rest
	ULONG	chan_NextPerVol
	BYTE	chan_Precedence
	UBYTE	chan_Flags
	LABEL	chan_SIZEOF

	BITDEF	CHAN,STOPPED,0		; by CMD_STOP
	BITDEF	CHAN,BEGUN,1		; the first write has had its start, and chan_Cycles is its own
	BITDEF	CHAN,PLAYING,2
	BITDEF	CHAN,FRESH,3		; Paula has not yet taken the sample's address
	BITDEF	CHAN,CHAINED,4		; the registers hold the second write's sample
	BITDEF	CHAN,PERVOL,5		; chan_NextPerVol waits for the end of the cycle

	STRUCTURE AudioBase,LIB_SIZE
	STRUCT	audio_Channels,ADHARD_CHANNELS*chan_SIZEOF
	STRUCT	audio_Locks,MLH_SIZE
	STRUCT	audio_Bids,LH_SIZE	; allocations that wait, by precedence
	UWORD	audio_LastKey
	UWORD	audio_Locked
	LABEL	audio_SIZEOF

AudioResident:
	RESIDENT AudioName,NT_DEVICE,RTF_COLDSTART,40,AudioInit
AudioName:
	AUDIONAME

AudioInit:
	lea	.table(pc),a0
	bsr	BuildLibrary
	move.l	a0,a6
	lea	audio_Locks(a6),a0
	bsr	InitList
	lea	audio_Bids(a6),a0
	bsr	InitList
	lea	audio_Channels(a6),a2
	lea	CUSTOM+aud0,a3
	moveq	#DMAF_AUD0,d2
.channel
	move.l	a2,a0
	bsr	InitList
	lea	chan_CycleWaits(a2),a0
	bsr	InitList
	move.l	a3,chan_Registers(a2)
	move.w	d2,chan_Mask(a2)
	lea	chan_Interrupt(a2),a1
	lea	CycleStarted(pc),a0
	bsr	InitServer
	move.l	a2,IS_DATA(a1)
	bsr	ClaimAudioInterrupt
	lea	chan_SIZEOF(a2),a2
	lea	ac_SIZEOF(a3),a3
	add.w	d2,d2
	cmp.w	#DMAF_AUD3,d2
	bls.s	.channel
	rts

.table	LIBRARY	AudioName,NT_DEVICE,audio_SIZEOF,DEV_ABORTIO
	VECTOR	LIB_OPEN,AudioOpen
	VECTOR	LIB_CLOSE,AudioClose
	VECTOR	DEV_BEGINIO,AudioBeginIO
	VECTOR	DEV_ABORTIO,AudioAbortIO
	ENDTABLE

AudioOpen:
	move.l	IO_COMMAND(a1),-(sp)	; and the flags
	move.l	a1,-(sp)
	move.w	#ADCMD_ALLOCATE,IO_COMMAND(a1)
	move.b	#IOF_QUICK!ADIOF_NOWAIT,IO_FLAGS(a1)
	bsr	AudioBeginIO
	move.l	(sp)+,a1
	EXEC	WaitIO			; for a locked channel
	move.b	#NT_REPLYMSG,LN_TYPE(a1)
	move.l	(sp)+,IO_COMMAND(a1)
	move.b	d0,IO_ERROR(a1)
	beq	CountOpen
	rts

AudioClose:
	moveq	#DMAF_AUDIO,d0
	move.l	d0,IO_UNIT(a1)
	LOCK
	bsr	FreeChannels
	UNLOCK
	clr.l	IO_UNIT(a1)
	clr.b	IO_ERROR(a1)
	bra	CountClose

AudioAbortIO:
	PUSH	d2
	LOCK
	moveq	#-1,d2
	lea	audio_Bids(a6),a0
	bsr.s	.queued
	lea	audio_Locks(a6),a0
	bsr.s	.queued
	bne.s	.writes
	move.w	IO_UNIT+2(a1),d0
	not.w	d0
	and.w	d0,audio_Locked(a6)
.writes	moveq	#DMAF_AUDIO,d0
	lea	.channel(pc),a0
	bsr	EachChannel
	move.l	d2,d0
	POP	d2
	bra	UnlockInterrupts

.channel
	cmp.l	(a2),a1
	bne.s	.later
	moveq	#0,d2
	move.b	#IOERR_ABORTED,IO_ERROR(a1)
	bra	FinishWrite
.later	move.l	a2,a0
	bsr.s	.queued
	beq	RechainWrite
	lea	chan_CycleWaits(a2),a0
.queued	bsr	AbortQueued
	and.l	d0,d2
	tst.l	d0
	rts

AudioBeginIO:
	LOCK
	lea	.commands(pc),a0
	bsr	BeginCommand
	bra	UnlockInterrupts

.commands
	VECTOR	CMD_WRITE,.write
	VECTOR	CMD_READ,.read
	VECTOR	CMD_STOP,.stop
	VECTOR	CMD_START,.start
	VECTOR	CMD_FLUSH,.flush
	VECTOR	CMD_RESET,.reset
	VECTOR	CMD_CLEAR,.check
	VECTOR	CMD_UPDATE,.check
	VECTOR	ADCMD_ALLOCATE,AllocateChannels
	VECTOR	ADCMD_FREE,.free
	VECTOR	ADCMD_SETPREC,SetPrecedence
	VECTOR	ADCMD_LOCK,LockChannels
	VECTOR	ADCMD_PERVOL,.perVol
	VECTOR	ADCMD_FINISH,.finish
	VECTOR	ADCMD_WAITCYCLE,.waitCycle
	ENDTABLE

.free	bsr	FreeChannels
	bra	EndIO

.stop	lea	StopChannel(pc),a0
	bra.s	.each
.start	lea	StartChannel(pc),a0
	bra.s	.each
.flush	lea	FlushChannel(pc),a0
	bra.s	.each
.reset	lea	ResetChannel(pc),a0
	bra.s	.each
.check	lea	Return(pc),a0
	bra.s	.each
.perVol	lea	ChangePerVol(pc),a0
	bra.s	.each
.finish	lea	FinishChannel(pc),a0
.each	bsr.s	EachOwnChannel
	bra	EndIO

; These are for the lowest channel alone, and their routines end or queue the request.
.write	lea	QueueWrite(pc),a0
	bra.s	.lowest
.read	lea	ReadChannel(pc),a0
	bra.s	.lowest
.waitCycle
	lea	WaitForCycle(pc),a0
.lowest	move.l	IO_UNIT(a1),d0
	neg.l	d0
	and.l	d0,IO_UNIT(a1)
	bsr.s	KeepOwnChannels
	bne.s	EachChannel
	moveq	#ADIOERR_NOALLOCATION,d0
	bra	FailIO

; Leave in IO_UNIT the channels that the request has the key of; any other is an error.
; Out: d0 = those, and Z to match. Keeps a0 and a1.
KeepOwnChannels:
	PUSH	a0
	lea	audio_Channels(a6),a0
	moveq	#DMAF_AUDIO,d0
	and.l	IO_UNIT(a1),d0
.channel
	move.w	chan_Key(a0),d1
	beq.s	.other
	cmp.w	ioa_AllocKey(a1),d1
	beq.s	.next
.other	move.w	chan_Mask(a0),d1
	and.w	d0,d1
	beq.s	.next
	eor.w	d1,d0
	move.b	#ADIOERR_NOALLOCATION,IO_ERROR(a1)
.next	lea	chan_SIZEOF(a0),a0
	cmp.w	#DMAF_AUD3,chan_Mask-chan_SIZEOF(a0)
	bne.s	.channel
	move.l	d0,IO_UNIT(a1)
	POP	a0
	rts

EachOwnChannel:
	bsr.s	KeepOwnChannels
; Call a0 with a2 = each channel of mask d0, and a1 and d2 as they are. Channels that the routine adds to d4 then start
; together. Keeps a1.
EachChannel:
	PUSH	d3-d4/a1-a3
	move.l	a0,a3
	move.w	d0,d3
	move.w	#DMAF_SETCLR,d4
	lea	audio_Channels(a6),a2
.channel
	lsr.w	#1,d3
	bcc.s	.next
	move.l	8(sp),a1
	jsr	(a3)
.next	lea	chan_SIZEOF(a2),a2
	tst.w	d3
	bne.s	.channel
	move.w	d4,CUSTOM+dmacon
	POP	d3-d4/a1-a3
	rts

	include	"devices/audio/allocation.s"
	include	"devices/audio/playback.s"
