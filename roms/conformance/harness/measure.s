; The routines behind the macros of measure.i. They change d6 and d7 and what their comments name.

; Wait for line d6. Most of the time goes in a shift, which leaves the bus alone.
WaitLine:
	move.l	d0,-(sp)
	moveq	#63,d0
.poll:	ror.w	d0,d7
	bsr.s	BeamLine
	cmp.w	d6,d7
	bne.s	.poll
	move.l	(sp)+,d0
	rts

; d7 = the beam's line. A reading that straddles a change of bit 8 comes out as line 0 or 256.
BeamLine:
	move.l	vposr(a6),d7
	lsr.l	#8,d7
	and.w	#$1ff,d7
	rts

; Wait for the start of d6 more lines.
WaitLines:
	move.b	vhposr(a6),d7
.same:	cmp.b	vhposr(a6),d7
	beq.s	.same
	subq.w	#1,d6
	bne.s	WaitLines
	rts

; Wait for the start of d6 more fields.
WaitFrames:
	move.l	d0,-(sp)
	moveq	#63,d0
.field:	POKE	intreq,INTF_VERTB
.poll:	ror.w	d0,d7
	btst	#INTB_VERTB,intreqr+1(a6)
	beq.s	.poll
	subq.w	#1,d6
	bne.s	.field
	move.l	(sp)+,d0
	rts

; Return at one fixed slot, SYNC_H, of the line after line d6: find that line, wait until the fixed DMA
; slots are past, read the beam and shift away the difference.
Sync:	bsr.s	WaitLine
.same:	cmp.b	vhposr(a6),d6
	beq.s	.same
	moveq	#48,d6
	ror.w	d6,d7
	moveq	#SYNC_H-12-256,d6
	sub.b	vhposr+1(a6),d6
	ror.w	d6,d7
	rts

; One step of SEARCH's bisection. In: Z = the value was seen, d6 = the word read, d5 = the delay tried,
; d4 = the step. The last trial reads VHPOSR in place of the register. Out: Z = finished.
Narrow:	seq	d7
	tst.w	d4
	beq.s	.done
	tst.b	d7
	bne.s	.seen
	add.w	d4,d5
.seen:	lsr.w	#1,d4
	bne.s	.again
	lea	vhposr(a6),a2
.again:	sub.w	d4,d5
	moveq	#1,d7
	rts
.done:	move.w	d6,(a5)+
	moveq	#0,d7
	rts

; One step of SLOT_MAP. In: d6 = VHPOSR as read, d7+d5 = its low byte if the slot was free, before wrapping,
; d4 = the map so far below a leading 1. Out: C = finished.
NoteSlot:
	add.w	d5,d7
	addq.w	#1,d5
	ext.l	d7
	divu	#LINE_CCK,d7
	swap	d7
	sub.b	d7,d6
	neg.b	d6
	addx.w	d4,d4
	bcc.s	.more
	move.w	d4,(a5)+
	ori	#1,ccr
.more:	rts

; Log the CPU clocks between the readings of VHPOSR in d4 and d5, less the 12 that a reading takes.
LogClocks:
	sub.w	d4,d5
	add.w	d5,d5
	sub.w	#12,d5
	move.w	d5,(a5)+
	rts

; d7 = the CCK since the top of the field, for lines up to 255.
Now:	move.w	vhposr(a6),d6
	move.w	d6,d7
	lsr.w	#8,d7
	and.w	#$ff,d6
	cmp.w	#2,d6
	bcc.s	.stepped
	addq.w	#1,d7			; the line number has not caught up with the position yet
.stepped:
	mulu	#LINE_CCK,d7
	add.w	d6,d7
	rts

; Log the CCK between d1+1 successive requests of the INTREQ bits d0. Changes d1 and d4.
RequestGaps:
	bsr.s	.next
	bra.s	.count
.gap:	bsr.s	.next
	sub.w	d7,d4
	neg.w	d4
	move.w	d4,(a5)+
.count:	move.w	d7,d4
	dbf	d1,.gap
	rts
.next:	move.w	d0,intreq(a6)
	moveq	#-1,d6
.poll:	move.w	intreqr(a6),d7
	and.w	d0,d7
	dbne	d6,.poll
	bra.s	Now

; d7 = CLXDAT after one whole field.
FieldCollisions:
	FRAMES	1
	tst.w	clxdat(a6)
	TO_LINE	250
	move.w	clxdat(a6),d7
	rts

LogMark:
	TO_LINE	300
	POKE	adkcon,MARKER
	TO_LINE	298
	LOG	adkconr,MARKER
	rts

; The sprite's control words follow the call. Changes d4, d5 and a2.
Scan:	move.l	(sp),a2
	addq.l	#4,(sp)
	move.l	(a2),FirstSprite
	POKE	clxcon,ENBP1|MVBP1,dmacon,ON|DMAF_SPRITE
	moveq	#0,d4
	move.w	#$8000,d5
.pixel:	move.w	d5,FirstSprite+4
	bsr.s	FieldCollisions
	and.w	#CLX_ODD_SPR0,d7
	beq.s	.clear
	or.w	d5,d4
.clear:	lsr.w	#1,d5
	bne.s	.pixel
	move.w	d4,(a5)+
	rts

; Run the copper list at d7, after the defaults, in every field from the next one on.
StartCopper:
	move.w	d7,ProbeList+6
	swap	d7
	move.w	d7,ProbeList+2
	bsr.s	ParkCopper
	move.l	#Defaults,cop1lc(a6)
	FRAMES	1
	rts

; Leave the copper enabled, on a list that only waits.
ParkCopper:
	move.l	#EmptyList,cop1lc(a6)
	POKE	copjmp1,0,dmacon,ON|DMAF_COPPER
	rts

; Send interrupts of every level to d7.
SetHandler:
	lea	AUTOVECTORS.w,a2
	moveq	#7-1,d6
.level:	move.l	d7,(a2)+
	dbf	d6,.level
	rts

; Leave the request at d7 for the host, and wait until it is taken.
AskHost:
	move.l	d7,Request
.wait:	IDLE	60
	tst.l	Request
	bne.s	.wait
	rts
