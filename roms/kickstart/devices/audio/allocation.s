; Who has which channel. A higher precedence steals; if the owner has locked the channel, it is asked to let go first.

FREE_PRECEDENCE	equ	ADALLOC_MINPREC-1

AllocateChannels:
	bsr.s	TryBid
	bne	EndIO
	bclr	#IOB_QUICK,IO_FLAGS(a1)
	lea	audio_Bids(a6),a0
	bra	Enqueue

; Try the allocations that wait. Keeps a1.
RetryBids:
	PUSH	a1-a2
	move.l	audio_Bids(a6),a2
.bid	move.l	a2,a1
	move.l	(a1),d0
	beq.s	.done
	move.l	d0,a2
	bsr.s	TryBid
	beq.s	.bid
	bsr	EndQueued
	bra.s	.bid
.done	POP	a1-a2
	rts

; Out: Z if request a1 has to wait; else it has its channels or its error. Keeps a1.
TryBid:	bsr.s	ChooseChannels
	bpl.s	.chosen
	btst	#ADIOB_NOWAIT,IO_FLAGS(a1)
	beq.s	.done
	clr.l	IO_UNIT(a1)
	move.b	#ADIOERR_ALLOCFAILED,IO_ERROR(a1)
.done	rts
.chosen	move.w	audio_Locked(a6),d1
	and.w	d0,d1
	bne	WarnLockers
	move.l	d0,IO_UNIT(a1)
	tst.w	ioa_AllocKey(a1)
	bne.s	.keyed
.key	addq.w	#1,audio_LastKey(a6)
	beq.s	.key
	move.w	audio_LastKey(a6),ioa_AllocKey(a1)
.keyed	lea	.take(pc),a0
	bsr	EachChannel
	bra	ReturnTrue
.take	move.w	ioa_AllocKey(a1),chan_Key(a2)
	move.b	LN_PRI(a1),chan_Precedence(a2)
	bra	ResetChannel

; Out: d0 = the first of the request's combinations that steals least, or -1 (and N) if it may have none. Keeps a1.
ChooseChannels:
	PUSH	d2-d5/a2
	move.l	ioa_Length(a1),d5
	moveq	#0,d2
	tst.l	d5
	beq.s	.done
	moveq	#-1,d2
	move.b	LN_PRI(a1),d3
	ext.w	d3			; the precedence to stay below
	move.l	ioa_Data(a1),a0
.choice	moveq	#DMAF_AUDIO,d0
	and.b	(a0)+,d0
	move.w	#FREE_PRECEDENCE,d4	; the highest among its owners
	lea	audio_Channels(a6),a2
.channel
	move.w	chan_Mask(a2),d1
	and.w	d0,d1
	beq.s	.next
	tst.w	chan_Key(a2)
	beq.s	.next
	move.b	chan_Precedence(a2),d1
	ext.w	d1
	cmp.w	d4,d1
	ble.s	.next
	move.w	d1,d4
.next	lea	chan_SIZEOF(a2),a2
	cmp.w	#DMAF_AUD3,chan_Mask-chan_SIZEOF(a2)
	bne.s	.channel
	cmp.w	d3,d4
	bge.s	.worse
	move.w	d4,d3
	move.l	d0,d2
.worse	subq.l	#1,d5
	bne.s	.choice
.done	move.l	d2,d0
	POP	d2-d5/a2
	rts

; Reply the locks on channels d1, which stay locked until they are freed. Out: Z. Keeps a1.
WarnLockers:
	lea	.warn(pc),a0
	bra.s	EachLock
.warn	and.w	IO_UNIT+2(a1),d1
	beq	Return
	move.b	#ADIOERR_CHANNELSTOLEN,IO_ERROR(a1)
	bra	EndQueued

; Call a0 with a1 = each pending lock, and d1 as it is now. Out: Z. Keeps a1.
EachLock:
	PUSH	d1/a0-a2
	move.l	audio_Locks(a6),a2
.lock	move.l	a2,a1
	move.l	(a1),d0
	beq.s	.done
	move.l	d0,a2
	movem.l	(sp),d1/a0
	jsr	(a0)
	bra.s	.lock
.done	POP	d1/a0-a2
	rts

LockChannels:
	bsr	KeepOwnChannels
	beq	EndIO
	tst.b	IO_ERROR(a1)
	beq.s	.lock
	clr.l	IO_UNIT(a1)
	bra	EndIO
.lock	or.w	d0,audio_Locked(a6)
	lea	audio_Locks(a6),a0
	bra	QueueRequest

SetPrecedence:
	lea	.set(pc),a0
	bsr	EachOwnChannel
	bsr	RetryBids
	bra	EndIO
.set	move.b	LN_PRI(a1),chan_Precedence(a2)
	rts

; Keeps a1.
FreeChannels:
	lea	.free(pc),a0
	bsr	EachOwnChannel
	move.w	IO_UNIT+2(a1),d1
	not.w	d1
	and.w	d1,audio_Locked(a6)
	lea	.unlock(pc),a0
	bsr.s	EachLock
	bra	RetryBids
.free	clr.w	chan_Key(a2)
	bra	ResetChannel
.unlock	and.w	d1,IO_UNIT+2(a1)
	beq	EndQueued		; once all its channels are free
	rts
