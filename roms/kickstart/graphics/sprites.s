; Simple sprites, whose pointers are loaded by copinit.

SPRCTLB_ATTACH	equ	7

; In: a0 = SimpleSprite, d0.w = the sprite wanted, or -1. Out: d0 = the sprite taken, or -1.
GetSprite:
	LOCK
	moveq	#-1,d1
	move.b	gb_SpriteReserved(a6),d1
	tst.w	d0
	bpl.s	.take
	moveq	#-1,d0
.first	addq.w	#1,d0
	cmp.w	#SPRITES-1,d0
	beq.s	.take
	btst	d0,d1
	bne.s	.first
.take	jsr	TakeBit
	move.b	d1,gb_SpriteReserved(a6)
	move.w	d0,ss_num(a0)
	jmp	UnlockInterrupts

FreeSprite:
	cmp.w	#SPRITES,d0
	blo.s	.free
	rts
.free	bclr	d0,gb_SpriteReserved(a6)
	move.w	d0,d1
	move.l	gb_copinit(a6),d0
	add.l	#sys_NoSprite,d0
; Show the data at d0 with sprite d1.
PointSprite:
	and.w	#SPRITES-1,d1
	lsl.w	#2,d1
	move.l	gb_copinit(a6),a1
	lea	sys_Sprites(a1,d1.w),a1
	add.w	d1,a1
	add.w	#sprpt,d1
	bra	CopperPointer

; In: a0 = viewport or zero, a1 = SimpleSprite, a2 = its new data.
ChangeSprite:
	move.l	a2,ss_posctldata(a1)
	movem.w	ss_x(a1),d0-d1

; In: a0 = viewport or zero, a1 = SimpleSprite, d0 and d1 = its place.
MoveSprite:
	PUSH	d2-d3
	movem.w	d0-d1,ss_x(a1)
	move.w	ss_height(a1),d2
	bsr.s	SpriteControl
	move.l	ss_posctldata(a1),a0
	moveq	#(1<<SPRCTLB_ATTACH)-$100,d1
	and.b	3(a0),d1
	or.b	d1,d0
	move.l	d0,(a0)
	POP	d2-d3
	move.l	a0,d0
	move.w	ss_num(a1),d1
	bra	PointSprite

; Out: d0 = SPRxPOS and SPRxCTL for a sprite of d2 lines at d0, d1 of the viewport a0, which may be zero.
; Changes d2 and d3, and keeps a1.
SpriteControl:
	move.w	d2,-(sp)
	move.l	a0,d2
	beq.s	.view
	add.w	vp_DxOffset(a0),d0
	add.w	vp_DyOffset(a0),d1
	move.w	vp_Modes(a0),d2
	bpl.s	.lace
	asr.w	#1,d0
.lace	and.w	#V_LACE,d2
	beq.s	.view
	asr.w	#1,d1
.view	move.l	#VIEW_TOP<<16!VIEW_LEFT,d2
	move.l	gb_ActiView(a6),d3
	beq.s	.origin
	move.l	d3,a0
	move.l	v_DyOffset(a0),d2
.origin	add.w	d2,d0
	subq.w	#1,d0			; a sprite shows a pixel after its position
	swap	d2
	add.w	d2,d1
	move.w	d1,d2
	add.w	(sp)+,d2
	moveq	#0,d3
	lsl.w	#8,d1			; gather the ninth bits of start and stop, and the low bit of X
	addx.b	d3,d3
	lsl.w	#8,d2
	addx.b	d3,d3
	lsr.w	#1,d0
	addx.b	d3,d3
	move.b	d0,d1
	move.b	d3,d2
	move.w	d1,d0
	swap	d0
	move.w	d2,d0
	rts
