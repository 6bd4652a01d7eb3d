; The AmigaDOS track format, between trackdisk.device's raw buffer and its cache.
; Each field is stored as its odd bits and then its even bits, with clock bits between.

MFM_DATA	equ	$55555555
MFM_SYNC_DATA	equ	$44014401	; two sync words without their clock bits
FORMAT_AMIGA	equ	$ff
WRITE_GAP	equ	1000		; with it a track is longer than a revolution, and so leaves nothing old behind

; A sector from the end of its sync words.
	STRUCTURE RawSector,0
	STRUCT	raw_Info,2*4		; format, track, sector, sectors until the gap
	STRUCT	raw_Label,2*TD_LABELSIZE
	STRUCT	raw_HeaderSum,2*4
	STRUCT	raw_DataSum,2*4
	STRUCT	raw_Data,2*TD_SECTOR
	LABEL	raw_SIZEOF

RAW_PREAMBLE	equ	8		; two zero bytes and two sync words
ENCODED_SIZE	equ	WRITE_GAP+NUMSECS*(RAW_PREAMBLE+raw_SIZEOF)+4

; Out: d0 = error, and Z to match.
DecodeTrack:
	PUSH	d2-d7/a2-a4
	move.l	td_Raw(a6),a2
	lea	RAW_SIZE-raw_SIZEOF(a2),a3
	move.l	#MFM_DATA,d7
	moveq	#0,d6			; d6 = a bit for each good sector
	moveq	#TDERR_TooFewSecs,d5
.search	cmp.l	a3,a2
	bhs	.done
	cmp.w	#MFM_SYNC,(a2)+
	bne.s	.search
	cmp.w	#MFM_SYNC,(a2)
	beq.s	.search

	move.l	a2,a0
	moveq	#raw_HeaderSum/4-1,d0
	bsr	SumRaw
	bsr.s	.long
	cmp.l	d0,d1
	beq.s	.header
	moveq	#TDERR_BadHdrSum,d5
	bra.s	.search
.header	bsr.s	.long
	move.l	d0,d4			; d4 = the data's sum
	move.l	a2,a0
	bsr.s	.long
	lsr.l	#8,d0
	moveq	#0,d1
	move.b	d0,d1			; d1 = sector
	lsr.w	#8,d0
	cmp.w	td_CachedTrack(a6),d0
	bne.s	.stray
	cmp.w	#NUMSECS,d1
	blo.s	.data
.stray	moveq	#TDERR_BadSecID,d5
	bra.s	.search

.long	move.l	(a0)+,d0
	move.l	(a0)+,d2
	and.l	d7,d0
	and.l	d7,d2
	add.l	d0,d0
	or.l	d2,d0
	rts

.data	lea	raw_Data(a2),a0
	lea	raw_SIZEOF(a2),a2
	btst	d1,d6
	bne	.search
	move.w	d1,d0
	mulu	#TD_SECTOR,d0
	move.l	td_Cache(a6),a1
	add.l	d0,a1
	lea	TD_SECTOR(a0),a4
	moveq	#TD_SECTOR/4-1,d3
.decode	move.l	(a0)+,d0
	move.l	(a4)+,d2
	and.l	d7,d0
	and.l	d7,d2
	eor.l	d0,d4
	eor.l	d2,d4
	add.l	d0,d0
	or.l	d2,d0
	move.l	d0,(a1)+
	dbf	d3,.decode
	tst.l	d4
	beq.s	.good
	moveq	#TDERR_BadSecSum,d5
	bra	.search
.good	bset	d1,d6
	cmp.w	#(1<<NUMSECS)-1,d6
	bne	.search
	moveq	#0,d5
.done	move.l	d5,d0
	POP	d2-d7/a2-a4
	rts

; In: a0 = raw longs, d0 = their number less one, d7 = MFM_DATA. Out: d1 = their sum, a0 past them. Changes d2.
SumRaw:	moveq	#0,d1
.next	move.l	(a0)+,d2
	eor.l	d2,d1
	dbf	d0,.next
	and.l	d7,d1
	rts

; Lay out the data bits, then add the clock bits, then the sync words, which break the clock's rule.
EncodeTrack:
	PUSH	d2-d4/d7/a2-a3
	move.l	#MFM_DATA,d7
	move.l	td_Raw(a6),a2
	move.l	a2,a0
	move.l	#ENCODED_SIZE,d1
	bsr	ClearBlocks
	lea	WRITE_GAP+RAW_PREAMBLE(a2),a2
	move.l	td_Cache(a6),a3
	moveq	#0,d4			; d4 = sector
.sector	move.l	#MFM_SYNC_DATA,-4(a2)
	move.w	#FORMAT_AMIGA<<8,d1
	or.w	td_CachedTrack(a6),d1
	swap	d1
	move.b	d4,d1
	lsl.w	#8,d1
	move.b	#NUMSECS,d1
	sub.b	d4,d1
	move.l	a2,a1
	bsr	.long
	move.l	a2,a0
	moveq	#raw_HeaderSum/4-1,d0
	bsr	SumRaw
	move.l	a0,a1
	bsr	.long
	lea	raw_Data(a2),a1
	moveq	#TD_SECTOR/4-1,d3
.data	move.l	(a3)+,d1
	bsr	.split
	move.l	d1,TD_SECTOR(a1)
	move.l	d0,(a1)+
	dbf	d3,.data
	lea	raw_Data(a2),a0
	move.w	#2*TD_SECTOR/4-1,d0
	bsr	SumRaw
	lea	raw_DataSum(a2),a1
	bsr.s	.long
	lea	RAW_PREAMBLE+raw_SIZEOF(a2),a2
	addq.w	#1,d4
	cmp.w	#NUMSECS,d4
	bne.s	.sector

	move.l	td_Raw(a6),a0
	move.w	#ENCODED_SIZE/4-1,d3
	moveq	#0,d0
.clock	lsr.b	#1,d0			; X = the bit before this long
	move.l	(a0),d0
	move.l	d0,d1
	roxr.l	#1,d1
	move.l	d0,d2
	add.l	d2,d2
	or.l	d2,d1
	or.l	d7,d1
	not.l	d1
	or.l	d1,(a0)+
	dbf	d3,.clock

	move.l	td_Raw(a6),a0
	lea	WRITE_GAP+RAW_PREAMBLE-4(a0),a0
	moveq	#NUMSECS-1,d3
.sync	move.l	#MFM_SYNC<<16!MFM_SYNC,(a0)
	lea	RAW_PREAMBLE+raw_SIZEOF(a0),a0
	dbf	d3,.sync
	POP	d2-d4/d7/a2-a3
	rts

.long	bsr.s	.split
	move.l	d0,(a1)+
	move.l	d1,(a1)+
	rts

; Out: d0 = the odd bits of d1, d1 = the even.
.split	move.l	d1,d0
	lsr.l	#1,d0
	and.l	d7,d0
	and.l	d7,d1
	rts
