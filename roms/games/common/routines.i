; All the shared routines: the small ones here, the others by include.

	section	Code,code

; The same numbers in every run. Out: d0.w = the next one.
Random:	move.w	Seed,d0
	mulu	#$9e35,d0
	add.w	#$3619,d0
	move.w	d0,Seed
	ror.w	#8,d0				; the high bits are the good ones
	rts

; Notes a key's movement in Keys. A game clears KEYB_STRUCK when it has acted on the stroke.
; In: d0.b = raw key code, with bit 7 set for a release. Changes d0 and a0.
NoteKey:
	lea	Keys,a0
	ext.w	d0
	bmi.s	.up
	or.b	#1<<KEYB_DOWN|1<<KEYB_STRUCK,(a0,d0.w)
	rts
.up	and.w	#KEY_COUNT-1,d0
	bclr	#KEYB_DOWN,(a0,d0.w)
	rts

; The next three add to a copper list at a0.

; Waits for the start of a line. The copper counts lines in eight bits, so a list that goes past line 255 must
; wait for line 256 on its way. In: d0 = line. Keeps d0.
CopperWait:
	cmp.w	#256,d0
	bne.s	.wait
	move.l	#$ffdffffe,(a0)+		; the end of line 255
.wait	move.b	d0,(a0)+
	move.b	#$01,(a0)+
	move.w	#$fffe,(a0)+
	rts

; Loads consecutive pointer registers with evenly spaced addresses.
; In: d0 = first register, d1 = first address, d2 = how many, d3.l = spacing. Out: d0 and d1 = the next ones.
CopperPointers:
	moveq	#2,d4
.half	swap	d1
	move.w	d0,(a0)+
	move.w	d1,(a0)+
	addq.w	#2,d0
	subq.w	#1,d4
	bne.s	.half
	add.l	d3,d1
	subq.w	#1,d2
	bne.s	CopperPointers
	rts

; Copies instructions. In: a1 = the instructions, then COPPER_END, which is left out.
CopperCopy:
	move.l	(a1)+,(a0)+
	cmp.l	#COPPER_END,(a1)
	bne.s	CopperCopy
	rts

	section	Variables,bss

Seed		ds.w	1
Keys		ds.b	KEY_COUNT

	include	"/common/art.i"
	include	"/common/draw.i"
	include	"/common/font.i"
	include	"/common/sound.i"
