; Virtual sprites. Each takes a hardware sprite for its lines: the copper sets that up two lines before, and stops it
; from taking what follows the image for its next position. A pair of hardware sprites has one set of colours.

SPRITE_LEAD	equ	2		; lines
AFTER_SPRITE_DMA equ	$38		; a horizontal position
SPRITE_UNUSED	equ	-FAR
FIRST_SPRITE_COLOUR equ	17

	STRUCTURE SpriteChannels,ucl_SIZEOF	; the list being written
	STRUCT	channel_Ends,SPRITES*2		; the line after each one's image, until it is stopped
	STRUCT	channel_Colours,SPRITES*2	; a pointer for each pair
	APTR	channel_ViewPort
	APTR	channel_GelsInfo
	LABEL	channel_SIZEOF

; Write vp_SprIns of the viewport a0 for the elements of the rastport a1. Changes any register.
ListVSprites:
	move.l	a0,d0
	beq.s	.done
	move.l	rp_GelsInfo(a1),-(sp)
	move.l	a0,-(sp)
	moveq	#SPRITES/2-1,d0
.colour	clr.l	-(sp)
	dbf	d0,.colour
	moveq	#SPRITES-1,d0
.end	move.w	#SPRITE_UNUSED,-(sp)
	dbf	d0,.end
	lea	-ucl_SIZEOF(sp),sp
	move.l	sp,a3
	move.l	vp_SprIns(a0),ucl_FirstCopList(a3)
	bsr	FindGelHead
	move.l	a3,a0
	bsr	UCopperListInit
	move.l	channel_ViewPort(a3),a0
	move.l	d0,vp_SprIns(a0)
	bra.s	.next
.gel	btst	#VSB_VSPRITE,vs_VSFlags+1(a2)
	beq.s	.next
	bsr.s	ListVSprite
.next	bsr	NextGel
	bne.s	.gel
	move.w	#END_OF_LIST,d6
	bsr	StopSpritesAndWait
	lea	channel_SIZEOF(sp),sp
.done	rts

; In: a2 = VSprite, a3 = SpriteChannels.
ListVSprite:
	move.l	vs_Y(a2),vs_Oldy(a2)
	bclr	#VSB_VSOVERFLOW-8,vs_VSFlags(a2)
	move.l	channel_ViewPort(a3),a4
	move.w	vs_Y(a2),d6		; d6 to d7 = its lines in the viewport, a5 = the image from there
	move.w	vp_DHeight(a4),d0
	btst	#VB_LACE,vp_Modes+1(a4)
	beq.s	.lines
	asr.w	#1,d6
	asr.w	#1,d0
.lines	move.w	d6,d7
	add.w	vs_Height(a2),d7
	cmp.w	d0,d7
	ble.s	.top
	move.w	d0,d7
.top	move.l	vs_ImageData(a2),a5
	move.w	vs_Y(a2),d5
	bpl.s	.shows
	asl.w	#2,d6
	sub.w	d6,a5
	moveq	#0,d6
	moveq	#0,d5
.shows	cmp.w	d6,d7
	ble	.done
	move.w	vs_X(a2),d0
	tst.w	vp_Modes(a4)
	bpl.s	.across
	asr.w	#1,d0
.across	cmp.w	#-VIEW_LEFT/2,d0
	blt	.done
	cmp.w	#MAX_COLUMNS,d0
	bgt	.done

	move.w	d7,d2
	sub.w	d6,d2
	move.w	vs_X(a2),d0
	move.w	d5,d1
	move.l	a4,a0
	bsr	SpriteControl
	move.l	d0,d5
	subq.w	#SPRITE_LEAD,d6
	bsr	StopSpritesAndWait
	bsr.s	FindChannel
	bmi.s	.overflow
	move.w	d7,channel_Ends(a3,d4.w)
	moveq	#~3,d3
	and.w	d4,d3
	move.l	vs_SprColors(a2),d0
	beq.s	.image
	cmp.l	channel_Colours(a3,d3.w),d0
	beq.s	.image
	move.l	d0,channel_Colours(a3,d3.w)
	move.l	d0,a4
	add.w	d3,d3
	add.w	#color+FIRST_SPRITE_COLOUR*2,d3
	move.l	(a4)+,d2
	bsr.s	ListLong
	move.w	(a4),d2
	bsr.s	ListWord
.image	add.w	d4,d4
	move.w	#sprpt,d3
	add.w	d4,d3
	move.l	a5,d2
	bsr.s	ListLong
	add.w	d4,d4
	move.w	#spr,d3
	add.w	d4,d3
	move.l	d5,d2
	bra.s	ListLong
.overflow
	bset	#VSB_VSOVERFLOW-8,vs_VSFlags(a2)
.done	rts

; List moves of d2 to the registers from d3. Out: d3 moved on.
ListLong:
	swap	d2
	bsr.s	ListWord
	swap	d2
ListWord:
	move.w	d3,d0
	move.w	d2,d1
	addq.w	#2,d3
	move.l	a3,a1
	bsr	CMove
	bra	CBump

; Out: d4 = twice the number of a hardware sprite that the element a2 can have now; N if there is none.
FindChannel:
	moveq	#0,d4
.try	move.w	d4,d0
	lsr.w	#1,d0
	move.l	channel_GelsInfo(a3),a0
	btst	d0,gi_sprRsrvd(a0)	; set for those that may be used
	beq.s	.next
	btst	d0,gb_SpriteReserved(a6)
	bne.s	.next
	cmp.w	#SPRITE_UNUSED,channel_Ends(a3,d4.w)
	bne.s	.next
	moveq	#2,d0
	eor.w	d4,d0
	cmp.w	#SPRITE_UNUSED,channel_Ends(a3,d0.w)
	beq.s	.found
	move.l	vs_SprColors(a2),d1
	beq.s	.found
	and.w	#~3,d0
	cmp.l	channel_Colours(a3,d0.w),d1
	beq.s	.found
.next	addq.w	#2,d4
	cmp.w	#SPRITES*2,d4
	bne.s	.try
	moveq	#-1,d4
.found	tst.w	d4
	rts

; Stop, in order, the hardware sprites whose images end by line d6, and wait for that. Changes d2 to d4.
StopSpritesAndWait:
	move.w	d6,d0			; d0 = the first end, d4 = twice its sprite's number
	moveq	#-1,d4
	moveq	#(SPRITES-1)*2,d1
.sprite	move.w	channel_Ends(a3,d1.w),d2
	cmp.w	#SPRITE_UNUSED,d2
	beq.s	.next
	cmp.w	d0,d2
	bgt.s	.next
	move.w	d2,d0
	move.w	d1,d4
.next	subq.w	#2,d1
	bpl.s	.sprite
	moveq	#AFTER_SPRITE_DMA,d1
	move.l	a3,a1
	bsr	CWait
	bsr	CBump
	move.w	d4,d3
	bmi.s	.done
	move.w	#SPRITE_UNUSED,channel_Ends(a3,d4.w)
	lsl.w	#2,d3
	add.w	#spr,d3
	moveq	#0,d2
	bsr	ListLong
	bra.s	StopSpritesAndWait
.done	rts
