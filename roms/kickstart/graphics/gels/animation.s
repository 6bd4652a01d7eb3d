; Animation objects. Each has a list of components, and each of those a ring of images of which one is in the list of
; elements. a2 is an object and a3 a component.

; The assembly includes have always had the names of the two accelerations exchanged.
ao_Acceleration	equ	ao_XAccel	; Y and then X

; In: a0 = object, a1 = the address of the list's head, a2 = rastport.
AddAnimOb:
	move.l	a3,-(sp)
	clr.l	ao_PrevOb(a0)
	move.l	(a1),d0
	move.l	a0,(a1)
	move.l	d0,ao_NextOb(a0)
	beq.s	.components
	move.l	d0,a1
	move.l	a0,ao_PrevOb(a1)
.components
	move.l	a2,a1
	move.l	ao_HeadComp(a0),d0
	bra.s	.test
.next	move.l	d0,a3
	move.w	ac_TimeSet(a3),ac_Timer(a3)
	move.l	ac_AnimBob(a3),a0
	bsr	AddBob
	move.l	ac_NextComp(a3),d0
.test	bne.s	.next
	move.l	(sp)+,a3
	rts

; In: a0 = the address of the list's head, a1 = rastport.
Animate:
	PUSH	a2-a3
	move.l	(a0),d0
	bra.s	.objects
.object	move.l	d0,a2
	addq.l	#1,ao_Clock(a2)
	move.l	ao_AnY(a2),ao_AnOldY(a2)
	movem.w	ao_Acceleration(a2),d0-d1
	add.w	d0,ao_YVel(a2)
	add.w	d1,ao_XVel(a2)
	movem.w	ao_YVel(a2),d0-d1
	bsr.s	MoveAnimOb
	move.l	ao_AnimORoutine(a2),d0
	move.l	a2,a0
	bsr	CallGelRoutine
	move.l	ao_HeadComp(a2),d0
	bra.s	.components
.component
	move.l	d0,a3
	tst.w	ac_Timer(a3)
	beq.s	.routine
	subq.w	#1,ac_Timer(a3)
	bne.s	.routine
	bsr.s	NextImage
.routine
	move.l	ac_AnimCRoutine(a3),d0
	move.l	a3,a0
	bsr	CallGelRoutine
	move.l	ac_AnimBob(a3),a0
	move.l	bob_BobVSprite(a0),a0
	movem.w	ao_AnY(a2),d0-d1
	add.w	ac_YTrans(a3),d0
	add.w	ac_XTrans(a3),d1
	asr.w	#ANFRACSIZE,d0
	asr.w	#ANFRACSIZE,d1
	movem.w	d0-d1,vs_Y(a0)
	move.l	ac_NextComp(a3),d0
.components
	bne.s	.component
	move.l	ao_NextOb(a2),d0
.objects
	bne.s	.object
	POP	a2-a3
	rts

MoveAnimOb:
	add.w	d0,ao_AnY(a2)
	add.w	d1,ao_AnX(a2)
	rts

; Put the next of the ring in the place of a3. Out: a3 = that one. Keeps a1.
NextImage:
	move.l	a3,a0
	move.l	ac_NextSeq(a3),d0
	beq.s	.done
	move.l	d0,a3
	cmp.l	a0,a3
	beq.s	.start
	bsr.s	ReplaceComponent
.start	move.w	ac_TimeSet(a3),ac_Timer(a3)
	moveq	#RINGTRIGGER,d0
	and.w	ac_CompFlags(a3),d0
	beq.s	.done
	movem.w	ao_RingYTrans(a2),d0-d1
	bra.s	MoveAnimOb
.done	rts

; The component a3 and its bob take over the links of the component a0 and its bob, which is taken away.
ReplaceComponent:
	PUSH	a1-a2
	move.l	ac_NextComp(a0),ac_NextComp(a3)
	beq.s	.previous
	move.l	ac_NextComp(a0),a1
	move.l	a3,ac_PrevComp(a1)
.previous
	lea	ao_HeadComp-ac_NextComp(a2),a1
	move.l	ac_PrevComp(a0),ac_PrevComp(a3)
	beq.s	.link
	move.l	ac_PrevComp(a0),a1
.link	move.l	a3,ac_NextComp(a1)
	clr.l	ac_NextComp(a0)
	clr.l	ac_PrevComp(a0)

	move.l	ac_AnimBob(a0),a2
	move.l	ac_AnimBob(a3),a0
	or.w	#BF_BOBSAWAY,bob_BobFlags(a2)
	move.l	bob_Before(a2),bob_Before(a0)
	beq.s	.after
	move.l	bob_Before(a2),a1
	move.l	a0,bob_After(a1)
.after	move.l	bob_After(a2),bob_After(a0)
	beq.s	.add
	move.l	bob_After(a2),a1
	move.l	a0,bob_Before(a1)
.add	clr.l	bob_Before(a2)
	clr.l	bob_After(a2)
	move.l	(sp),a1
	bclr	#BB_BOBSAWAY-8,bob_BobFlags(a0)
	bsr	FindGelHead
.find	cmp.l	bob_BobVSprite(a0),a2
	beq.s	.done			; it has not yet gone from its last turn
	bsr	NextGel
	bne.s	.find
	bsr	AddBob
.done	POP	a1-a2
	rts

; Call a1 with every bob of the object a0 in a3 and its VSprite in a2. The routine may change d0, d1, a0 and a1.
ForEachAnimBob:
	PUSH	a2-a5
	move.l	ao_HeadComp(a0),d0
	bra.s	.test
.component
	move.l	d0,a4
	move.l	d0,a5
.image	move.l	ac_AnimBob(a5),a3
	move.l	bob_BobVSprite(a3),a2
	move.l	a1,-(sp)
	jsr	(a1)
	move.l	(sp)+,a1
	move.l	ac_NextSeq(a5),d0
	beq.s	.next
	move.l	d0,a5
	cmp.l	a4,a5
	bne.s	.image
.next	move.l	ac_NextComp(a4),d0
.test	bne.s	.component
	POP	a2-a5
	rts

InitGMasks:
	lea	.masks(pc),a1
	bra.s	ForEachAnimBob
.masks	move.l	a2,a0
	bra	InitMasks

; In: a0 = object, a1 = rastport, d0.w = whether it is double-buffered. Out: d0 = success.
GetGBuffers:
	PUSH	d2-d6
	move.l	#.allocate,d4
	bra.s	WithBuffers
.allocate
	move.l	a0,-(sp)
	moveq	#MEMF_CHIP,d1
	jsr	AllocCleared
	move.l	(sp)+,a0
	move.l	d0,(a0)
	bne.s	.done
	moveq	#0,d5
.done	rts

FreeGBuffers:
	PUSH	d2-d6
	move.l	#FreeBuffer,d4
; Call d4 for each buffer, with the address of its pointer in a0 and its size in d0. It clears d5 if it fails.
WithBuffers:
	move.w	d0,d2
	move.l	rp_BitMap(a1),a1
	moveq	#0,d3
	move.b	bm_Depth(a1),d3
	moveq	#1,d5
	lea	.bob(pc),a1
	bsr	ForEachAnimBob
	move.l	d5,d0
	POP	d2-d6
	rts

.bob	move.w	vs_Width(a2),d6
	mulu	#2,d6
	lea	vs_BorderLine(a2),a0
	bsr.s	.buffer
	mulu	vs_Height(a2),d6
	lea	vs_CollMask(a2),a0
	bsr.s	.buffer
	move.l	vs_CollMask(a2),bob_ImageShadow(a3)
	mulu	d3,d6
	lea	bob_SaveBuffer(a3),a0
	bsr.s	.buffer
	tst.w	d2
	beq.s	.done
	cmp.l	#FreeBuffer,d4
	beq.s	.free
	bsr.s	.packet
.second	move.l	bob_DBuffer(a3),d0
	beq.s	.done
	move.l	d0,a0
	addq.l	#dbp_BufBuffer,a0
	bra.s	.buffer
.free	bsr.s	.second
.packet	lea	bob_DBuffer(a3),a0
	moveq	#dbp_SIZEOF,d0
	bra.s	.call
.buffer	move.l	d6,d0
.call	move.l	d4,a1
	jmp	(a1)
.done	rts

FreeBuffer:
	move.l	(a0),d1
	clr.l	(a0)
	move.l	d1,a0
	bra	FreeGraphics
