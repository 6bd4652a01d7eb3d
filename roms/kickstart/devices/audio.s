; audio.device: hands out the four channels and plays samples on them. A channel is never stolen, and an allocation
; that cannot be met fails at once. IO_UNIT is a mask of channels.

	STRUCTURE AudioChannel,0
	STRUCT	chan_Writes,MLH_SIZE	; the first is playing
	STRUCT	chan_Interrupt,IS_SIZE
	APTR	chan_Registers
	UWORD	chan_Mask		; its bit in DMACON
	UWORD	chan_Key		; zero if free
	UWORD	chan_Starts		; of the sample, until it is done; zero for ever
	LABEL	chan_SIZEOF

	STRUCTURE AudioBase,LIB_SIZE
	STRUCT	audio_Channels,ADHARD_CHANNELS*chan_SIZEOF
	STRUCT	audio_Locks,MLH_SIZE
	UWORD	audio_LastKey
	UWORD	audio_Taken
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
	lea	audio_Channels(a6),a2
	lea	CUSTOM+aud0,a3
	moveq	#DMAF_AUD0,d2
	moveq	#INTB_AUD0,d3
.channel
	move.l	a2,a0
	bsr	InitList
	move.l	a3,chan_Registers(a2)
	move.w	d2,chan_Mask(a2)
	lea	chan_Interrupt(a2),a1
	lea	SampleStarted(pc),a0
	bsr	InitServer
	move.l	a2,IS_DATA(a1)
	move.l	d3,d0
	EXEC	SetIntVector
	lea	chan_SIZEOF(a2),a2
	lea	ac_SIZEOF(a3),a3
	add.w	d2,d2
	addq.w	#1,d3
	cmp.w	#INTB_AUD3,d3
	bls.s	.channel
	rts

.table	LIBRARY	AudioName,NT_DEVICE,audio_SIZEOF,DEV_ABORTIO
	VECTOR	LIB_OPEN,AudioOpen
	VECTOR	LIB_CLOSE,AudioClose
	VECTOR	DEV_BEGINIO,AudioBeginIO
	VECTOR	DEV_ABORTIO,AudioAbortIO
	ENDTABLE

AudioOpen:
	clr.w	ioa_AllocKey(a1)
	bsr	AllocateChannels
	tst.b	IO_ERROR(a1)
	beq	CountOpen
	rts

AudioClose:
	moveq	#DMAF_AUDIO,d0
	move.l	d0,IO_UNIT(a1)
	bsr	FreeChannels
	bra	CountClose

AudioAbortIO:
	lea	audio_Locks(a6),a0
	bsr	AbortQueued
	lea	.abort(pc),a0
	bra	EachChannel
.abort	cmp.l	(a2),a1
	beq.s	.playing
	move.l	a2,a0
	bra	AbortQueued
.playing
	move.b	#IOERR_ABORTED,IO_ERROR(a1)
	bra	FinishWrite

AudioBeginIO:
	lea	.commands(pc),a0
	bra	BeginCommand

.commands
	VECTOR	CMD_WRITE,.write
	VECTOR	ADCMD_ALLOCATE,.allocate
	VECTOR	ADCMD_FREE,.free
	VECTOR	ADCMD_PERVOL,.perVol
	VECTOR	ADCMD_FINISH,.finish
	VECTOR	ADCMD_LOCK,.lock
	VECTOR	CMD_FLUSH,.flush
	VECTOR	CMD_RESET,.flush
	VECTOR	ADCMD_SETPREC,EndIO
	VECTOR	CMD_START,EndIO
	VECTOR	CMD_CLEAR,EndIO
	VECTOR	CMD_UPDATE,EndIO
	ENDTABLE

.allocate
	bsr	AllocateChannels
	bra	EndIO

.free	bsr	FreeChannels
	bra	EndIO

.lock	lea	audio_Locks(a6),a0
	bra	QueueRequest

.perVol	lea	SetPeriodAndVolume(pc),a0
	bra.s	.each
.finish	lea	FinishWrite(pc),a0
	bra.s	.each
.flush	lea	FlushWrites(pc),a0
.each	bsr.s	EachChannel
	bne	EndIO
.notOurs
	moveq	#ADIOERR_NOALLOCATION,d0
	bra	FailIO

.write	move.l	IO_UNIT(a1),d0		; only the lowest channel
	neg.l	d0
	and.l	d0,IO_UNIT(a1)
	lea	.queue(pc),a0
	bsr.s	EachChannel
	beq.s	.notOurs
	rts
.queue	move.l	a2,a0
	bsr	QueueRequest
	cmp.l	(a2),a1
	beq	StartWrite
	rts

; Call a0, with a2 = the channel and interrupts off, for each channel that the request names and has the key of.
; Out: Z if there was none. Keeps a1.
EachChannel:
	PUSH	d2-d3/a1-a3
	move.l	a0,a3
	lea	audio_Channels(a6),a2
	moveq	#ADHARD_CHANNELS-1,d2
	moveq	#0,d3
	LOCK
.channel
	move.w	chan_Mask(a2),d0
	and.w	IO_UNIT+2(a1),d0
	beq.s	.next
	move.w	chan_Key(a2),d0
	beq.s	.next
	cmp.w	ioa_AllocKey(a1),d0
	bne.s	.next
	move.l	a1,-(sp)
	jsr	(a3)
	move.l	(sp)+,a1
	moveq	#1,d3
.next	lea	chan_SIZEOF(a2),a2
	dbf	d2,.channel
	UNLOCK
	tst.w	d3
	POP	d2-d3/a1-a3
	rts

; Take the first free one of the request's combinations of channels. Keeps a1.
AllocateChannels:
	LOCK
	tst.w	ioa_AllocKey(a1)
	bne.s	.keyed
.key	addq.w	#1,audio_LastKey(a6)
	beq.s	.key
	move.w	audio_LastKey(a6),ioa_AllocKey(a1)
.keyed	clr.l	IO_UNIT(a1)
	move.l	ioa_Data(a1),a0
	move.l	ioa_Length(a1),d1
	beq	UnlockInterrupts
.choice	moveq	#DMAF_AUDIO,d0
	and.b	(a0)+,d0
	and.w	audio_Taken(a6),d0
	beq.s	.take
	subq.l	#1,d1
	bne.s	.choice
	move.b	#ADIOERR_ALLOCFAILED,IO_ERROR(a1)
	bra	UnlockInterrupts
.take	moveq	#DMAF_AUDIO,d0
	and.b	-(a0),d0
	move.l	d0,IO_UNIT(a1)
	or.w	d0,audio_Taken(a6)
	lea	audio_Channels-chan_SIZEOF(a6),a0
.channel
	lea	chan_SIZEOF(a0),a0
	lsr.w	#1,d0
	bcc.s	.next
	move.w	ioa_AllocKey(a1),chan_Key(a0)
.next	tst.w	d0
	bne.s	.channel
	bra	UnlockInterrupts

; Keeps a1.
FreeChannels:
	lea	.free(pc),a0
	bra	EachChannel
.free	bsr.s	FlushWrites
	clr.w	chan_Key(a2)
	move.w	chan_Mask(a2),d1
	not.w	d1
	and.w	d1,audio_Taken(a6)
	move.l	audio_Locks(a6),a1
.lock	move.l	(a1),-(sp)
	beq.s	.done
	move.w	audio_Taken(a6),d0
	and.w	d0,IO_UNIT+2(a1)
	bne.s	.next
	bsr	EndQueued		; a lock is replied once all its channels are free
.next	move.l	(sp)+,a1
	bra.s	.lock
.done	addq.l	#4,sp
	rts

; From here on a2 is the channel.
FlushWrites:
	bsr.s	StopChannel
	move.l	a2,a0
	bra	AbortAll

StopChannel:
	move.w	chan_Mask(a2),d0
	move.w	d0,CUSTOM+dmacon
	lsl.w	#INTB_AUD0,d0
	move.w	d0,CUSTOM+intena
	rts

SetPeriodAndVolume:
	move.l	chan_Registers(a2),a0
	move.l	ioa_Period(a1),ac_per(a0)
	rts

; Paula interrupts as it begins the sample, each time round.
SampleStarted:
	move.w	chan_Mask(a1),d0
	lsl.w	#INTB_AUD0,d0
	move.w	d0,intreq(a0)
	tst.w	chan_Starts(a1)
	beq	Return
	subq.w	#1,chan_Starts(a1)
	bne	Return
	PUSH	a2
	move.l	a1,a2
	bsr.s	FinishWrite
	POP	a2
	rts

; Reply the write that is playing and start the next.
FinishWrite:
	IFEMPTY	a2,Return
	bsr.s	StopChannel
	move.l	(a2),a1
	move.l	(a1),a0
	move.l	(a0),-(sp)
	bsr	EndQueued
	tst.l	(sp)+
	beq	Return

StartWrite:
	move.l	(a2),a1
	move.l	chan_Registers(a2),a0
	move.l	ioa_Data(a1),ac_ptr(a0)
	move.l	ioa_Length(a1),d0
	lsr.l	#1,d0
	move.w	d0,ac_len(a0)
	btst	#ADIOB_PERVOL,IO_FLAGS(a1)
	beq.s	.cycles
	bsr	SetPeriodAndVolume
.cycles	move.w	ioa_Cycles(a1),d0
	beq.s	.start
	addq.w	#1,d0
.start	move.w	d0,chan_Starts(a2)
	lea	CUSTOM,a0
	move.w	chan_Mask(a2),d0
	move.w	d0,d1
	lsl.w	#INTB_AUD0,d1
	move.w	d1,intreq(a0)
	or.w	#INTF_SETCLR,d1
	move.w	d1,intena(a0)
	or.w	#DMAF_SETCLR,d0
	move.w	d0,dmacon(a0)
	btst	#ADIOB_WRITEMESSAGE,IO_FLAGS(a1)
	beq	Return
	lea	ioa_WriteMsg(a1),a1
	EXEC	ReplyMsg
	rts
