; Lists of fonts: all that there are, and the sizes of one.

; In: a0 = buffer, d0 = its size, d1 = flags. Out: d0 = how many more bytes it needs.
; Entries grow up from a3 and their names down from a4, with d5 bytes left between them.
AvailFonts:
	PUSH	d2-d5/a2-a5
	move.l	a0,a2
	lea	afh_AF(a2),a3
	lea	0(a2,d0.l),a4
	move.l	d1,d4
	move.l	d0,d5
	subq.l	#afh_AF,d5
	bmi.s	.memory
	clr.w	afh_NumEntries(a2)
.memory	btst	#AFB_MEMORY,d4
	beq.s	.disk
	EXEC	Forbid
	move.l	diskfont_GfxBase(a6),a5
	move.l	gb_TextFonts(a5),a5
.font	tst.l	(a5)
	beq.s	.listed
	moveq	#AFF_MEMORY,d2
	move.l	tf_YSize(a5),d3
	move.l	LN_NAME(a5),a0
	bsr.s	AddAvailable
	move.l	(a5),a5
	bra.s	.font
.listed	EXEC	Permit
.disk	btst	#AFB_DISK,d4
	beq.s	.done
	lea	FontsDirectory(pc),a0
	lea	.directory(pc),a5
	bsr	InDirectory
.done	move.l	d5,d0
	neg.l	d0
	bpl.s	.short
	moveq	#0,d0
.short	POP	d2-d5/a2-a5
	rts

.directory
	lea	.file(pc),a5
	bra	ForEachFontFile
.file	bsr	MeasureFontName
	bne.s	.other
	move.l	a5,-(sp)
	lea	.entry(pc),a5
	bsr	ForEachFontEntry
	move.l	(sp)+,a5
.other	rts
.entry	moveq	#AFF_DISK,d2
	move.l	fc_YSize(a1),d3

; Part of AvailFonts: add an entry of type d2 with the name a0, and the size, style and flags d3.
AddAvailable:
	move.l	a0,a1
.end	tst.b	(a1)+
	bne.s	.end
	move.l	a1,d0
	sub.l	a0,d0
	moveq	#af_SIZEOF,d1
	btst	#AFB_TTATTR,d4
	beq.s	.room
	moveq	#taf_SIZEOF,d1
.room	sub.l	d0,d5
	sub.l	d1,d5
	bmi.s	.done
	addq.w	#1,afh_NumEntries(a2)
	sub.l	d0,a4
	clr.l	-4(a3,d1.w)		; no tags
	move.w	d2,af_Type(a3)
	move.l	a4,af_Attr+ta_Name(a3)
	move.l	d3,af_Attr+ta_YSize(a3)
	add.w	d1,a3
	move.l	a4,a1
	bra	CopyFontName
.done	rts

; In: a0 = a lock on the directory of fonts, a1 = a font's name. Out: d0 = its contents or zero.
; a2 is the contents, which are copied to grow, and a3 the name of the font's directory.
NewFontContents:
	PUSH	d2/a2-a3/a5
	lea	-MAXFONTNAME(sp),sp
	move.l	a0,d2
	move.l	a1,a0
	sub.l	a2,a2
	bsr	MeasureFontName
	bne.s	.done
	addq.l	#1,d0
	cmp.l	#MAXFONTNAME,d0
	bhi.s	.done
	move.l	sp,a3
	move.l	a3,a1
	bsr	CopyFontName
	move.l	d2,d1
	lea	.fonts(pc),a5
	bsr	InLockedDirectory
.done	move.l	a2,d0
	lea	MAXFONTNAME(sp),sp
	POP	d2/a2-a3/a5
	rts

.fonts	move.l	a3,a0
	lea	.sizes(pc),a5
	bra	InDirectory
.sizes	moveq	#fch_FC,d0
	jsr	AllocGraphics
	beq.s	.return
	move.l	a0,a2
	move.w	#FCH_ID,fch_FileID(a2)
	lea	AddToContents(pc),a5
	bra	ForEachFontFile
.return	rts

; Part of NewFontContents: add the file named a0, if it is a font. Without memory, a2 becomes zero.
AddToContents:
	PUSH	d3/a0/a4
	move.l	a2,d0
	beq.s	.done
	bsr	LoadFontFile
	beq.s	.done
	move.l	dfh_TF+tf_YSize(a0),d3
	move.l	dfh_Segment(a0),d1
	bsr	UnloadFontSegment
	move.l	a2,a1
	bsr.s	ContentsSize
	move.l	d0,d2
	add.l	#fc_SIZEOF,d0
	jsr	AllocGraphics
	move.l	a2,a4
	move.l	a0,a2
	beq.s	.free
	move.l	a4,a0
	move.l	a2,a1
	move.l	d2,d0
	jsr	CopyMem
	addq.w	#1,fch_NumEntries(a2)
	lea	0(a2,d2.l),a1
	and.b	#~FPF_ROMFONT,d3
	or.b	#FPF_DISKFONT,d3
	move.l	d3,fc_YSize(a1)
	move.l	a3,a0
	moveq	#MAXFONTNAME,d0
	bsr	CopyFontName
	move.b	#'/',(a1)+
	move.l	4(sp),a0
	move.w	#MAXFONTPATH-MAXFONTNAME,d0
	bsr	CopyFontName
.free	move.l	a4,a1
	bsr.s	DisposeFontContents
.done	POP	d3/a0/a4
	rts

; In: a1 = contents. Out: d0 = their size.
ContentsSize:
	move.w	fch_NumEntries(a1),d0
	mulu	#fc_SIZEOF,d0
	addq.l	#fch_FC,d0
	rts

DisposeFontContents:
	bsr.s	ContentsSize
	EXEC	FreeMem
	rts
