; keymap.library: from key codes to text and back. Throughout, a2 is a KeyMap, and a stroke is a word: a key's code,
; then the low byte of its qualifiers.

HIGH_KEYS	equ	$40		; where the second half of a keymap starts
MAPPED_KEYS	equ	$68
CONTROL_CODES	equ	$1f
ALT_CODES	equ	$80

	STRUCTURE KeymapBase,LIB_SIZE
	APTR	keymap_Default
	LABEL	keymap_SIZEOF

KeymapName:
	dc.b	"keymap.library",0
	even

; Out: a0 = the base.
KeymapInit:
	lea	.table(pc),a0
	jsr	BuildLibrary
	move.l	#UsaKeyMap,keymap_Default(a0)
	rts

.table	LIBRARY	KeymapName,NT_LIBRARY,keymap_SIZEOF,_LVOMapANSI
	FUNCTION SetKeyMapDefault
	FUNCTION AskKeyMapDefault
	FUNCTION MapRawKey
	FUNCTION MapANSI
	ENDTABLE

SetKeyMapDefault:
	move.l	a0,keymap_Default(a6)
	rts

AskKeyMapDefault:
	move.l	keymap_Default(a6),d0
	rts

; Make a2 the default keymap if it is zero. Changes only d0.
ChooseKeyMap:
	move.l	a2,d0
	bne	Finished
	move.l	keymap_Default(a6),a2
	rts

; In: d0.w = a stroke. Out: a3 = the keymap's half for its key, d0 = the key's place there; Z if it has none.
FindKey:
	lsr.w	#8,d0
	cmp.w	#MAPPED_KEYS,d0
	bhs	Refused
	move.l	a2,a3
	cmp.w	#HIGH_KEYS,d0
	blo	Finished
	lea	km_HiKeyMapTypes(a2),a3
	and.w	#HIGH_KEYS-1,d0
	cmp.w	#HIGH_KEYS,d0
	rts

; Out: Z unless the table a0 has the bit d0. Keeps d0.
HasBit:
	move.w	d0,d1
	lsr.w	#3,d1
	btst	d0,0(a0,d1.w)
	rts

; In: d0.w = a stroke. Out: d2 = its key's type, a0 = its long in the keymap, d3 = the qualifiers that are down, as in a
; type, d0 = the same with those left out that the type does not use. Changes a3.
LookUpKey:
	move.b	d0,d2
	bsr	FindKey
	beq.s	.none
	moveq	#KCF_SHIFT,d3
	moveq	#SHIFT_KEYS,d1
	and.b	d2,d1
	bne.s	.alt
	btst	#IEQUALIFIERB_CAPSLOCK,d2
	beq.s	.unshifted
	move.l	km_LoCapsable(a3),a0
	bsr	HasBit
	bne.s	.alt
.unshifted
	moveq	#0,d3
.alt	moveq	#IEQUALIFIER_LALT!IEQUALIFIER_RALT,d1
	and.b	d2,d1
	beq.s	.control
	addq.w	#KCF_ALT,d3
.control
	btst	#IEQUALIFIERB_CONTROL,d2
	beq.s	.type
	addq.w	#KCF_CONTROL,d3
.type	move.l	km_LoKeyMapTypes(a3),a0
	move.b	0(a0,d0.w),d2
	move.l	km_LoKeyMap(a3),a0
	lsl.w	#2,d0
	add.w	d0,a0
	moveq	#0,d0
	moveq	#KCB_CONTROL,d1
.pack	btst	d1,d2
	beq.s	.unused
	add.w	d0,d0
	btst	d1,d3
	beq.s	.unused
	addq.w	#1,d0
.unused	dbf	d1,.pack
	rts
.none	move.b	#KCF_NOP,d2
	rts

; In: d0.w = a stroke. Out: d0 = the byte that says how it changes the next, or zero unless it is a dead key's.
DeadKeyByte:
	SAVED
	bsr	LookUpKey
	and.b	#KCF_NOP!KCF_DEAD,d2
	cmp.b	#KCF_DEAD,d2
	bne	Refused
	move.l	(a0),a0
	add.w	d0,a0
	add.w	d0,a0
	btst	#DPB_DEAD,(a0)+
	beq	Refused
	move.b	(a0),d0
	rts

; In: d0.w = a stroke, d1 = the two before it, the later one first.
; Out: d0 = the length of its text; d1.b = its first character; a0 = all of them, if there are more.
StrokeText:
	SAVED
	move.l	d1,d4
	bsr	LookUpKey
	tst.b	d2
	bmi	Refused
	btst	#KCB_STRING,d2
	bne.s	.string
	btst	#KCB_DEAD,d2
	bne.s	.dead
	cmp.w	#KCF_CONTROL,d0
	bhs.s	.control
	neg.w	d0
	move.b	3(a0,d0.w),d1
.one	bne	Granted
	bra	Refused

.control
	moveq	#CONTROL_CODES,d1
	and.b	3(a0),d1
	btst	#KCB_ALT,d3
	beq	Granted
	or.b	#ALT_CODES,d1
	bra	Granted

.string	bsr.s	.pair
	add.w	d1,a0
	move.b	(a0),d1
	rts

.dead	bsr.s	.pair
	btst	#DPB_DEAD,d0
	bne	Refused
	btst	#DPB_MOD,d0
	beq.s	.plain
	lea	0(a0,d1.w),a4
	move.l	d4,d0
	swap	d0
	bsr	DeadKeyByte
	moveq	#DP_2DINDEXMASK,d2
	and.w	d0,d2
	lsr.w	#DP_2DFACSHIFT,d0
	beq.s	.accent
	mulu	d0,d2			; a key that can follow another dead one
	move.w	d4,d0
	bsr	DeadKeyByte
	and.w	#DP_2DINDEXMASK,d0
	add.w	d0,d2
.accent	move.b	0(a4,d2.w),d1
.plain	tst.b	d1
	bra.s	.one

; Out: a0 = the key's descriptor, d0 and d1 = its two bytes for these qualifiers.
.pair	move.l	(a0),a0
	add.w	d0,d0
	moveq	#0,d1
	move.b	1(a0,d0.w),d1
	move.b	0(a0,d0.w),d0
	rts

; In: a0 = event, a1 = buffer, d1.w = its size, a2 = a keymap or zero. Out: d0 = the bytes stored, or -1 if they do not
; fit.
MapRawKey:
	SAVED
	move.l	a1,a4
	move.w	d1,d4
	move.l	a0,a5
	bsr	ChooseKeyMap
	cmp.b	#IECLASS_RAWKEY,ie_Class(a5)
	bne	Refused
	move.w	ie_Code(a5),d2
	lsl.w	#8,d2
	move.b	ie_Qualifier+1(a5),d2
	TSTFLAG.w IEQUALIFIER_REPEAT,ie_Qualifier(a5)
	beq.s	.text
	move.w	d2,d0
	bsr	FindKey
	beq	Refused
	move.l	km_LoRepeatable(a3),a0
	bsr	HasBit
	beq	Refused
.text	move.w	d2,d0
	move.l	ie_EventAddress(a5),d1
	bsr	StrokeText
	beq	Finished
	cmp.w	d4,d0
	bgt	NoRoom
	move.w	d0,d2
	bra.s	.store
.next	addq.l	#1,a0
	move.b	(a0),d1
.store	move.b	d1,(a4)+
	subq.w	#1,d2
	bne.s	.next
	rts

NoRoom:	moveq	#-1,d0
	rts

; In: a0 = text, d0 = its length, a1 = room for d1 strokes, a2 = a keymap or zero.
; Out: d0 = the strokes that type it; zero if none do, or -1 if they do not fit.
MapANSI:
	SAVED
	move.l	a0,a3
	move.l	a1,a4
	move.l	d0,d6
	move.l	d1,d7
	bsr	ChooseKeyMap
	moveq	#0,d5			; d5 = the strokes so far
.character
	subq.l	#1,d6
	bmi.s	.done
	move.b	(a3)+,d4
	moveq	#-1,d3			; d3 = the dead key before it
	bsr.s	.search
	bne.s	.found
	moveq	#0,d3
.dead	move.w	d3,d0
	bsr	DeadKeyByte
	beq.s	.nextDead
	bsr.s	.search
	bne.s	.accent
.nextDead
	move.w	d3,d0
	bsr	NextStroke
	move.w	d0,d3
	bne.s	.dead
	bra	Refused
.accent	exg	d2,d3
	bsr.s	.store
	move.w	d3,d2
.found	bsr.s	.store
	bra.s	.character
.done	cmp.l	d7,d5
	bgt	NoRoom
	move.l	d5,d0
	rts

; Out: d2 = the stroke that types d4 after the stroke d3; Z if there is none.
.search	moveq	#0,d2
.try	moveq	#-1,d1
	move.w	d3,d1
	swap	d1
	move.w	d2,d0
	bsr	StrokeText
	subq.l	#1,d0
	bne.s	.other
	cmp.b	d1,d4
	beq	Granted
.other	move.w	d2,d0
	bsr	NextStroke
	move.w	d0,d2
	bne.s	.try
	rts

.store	addq.l	#1,d5
	cmp.l	d7,d5
	bgt	Finished
	move.w	d2,d0
	lsr.w	#8,d0
	move.b	d0,(a4)+
	move.b	d2,(a4)+
	rts

; Out: d0.w = the stroke after d0 in an order that has every key, first without qualifiers; zero after the last.
NextStroke:
	add.w	#$100,d0
	cmp.w	#MAPPED_KEYS<<8,d0
	blo	Finished
	moveq	#IEQUALIFIER_LSHIFT!IEQUALIFIER_CONTROL!IEQUALIFIER_LALT,d1
	sub.w	d1,d0			; counts in these bits alone
	and.w	d1,d0
	rts
