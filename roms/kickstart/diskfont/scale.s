; NewScaledDiskFont: a font of another height, in one segment that UnLoadSeg frees.
; a3 is the source and a4 the new font.

	STRUCTURE FontScaling,bsa_SIZEOF
	STRUCT	scaling_Source,bm_Planes+4
	STRUCT	scaling_Destination,bm_Planes+4
	LABEL	scaling_SIZEOF

; In: a0 = font, a1 = TextAttr. Out: d0 = the DiskFontHeader or zero.
NewScaledDiskFont:
	PUSH	d2-d7/a2-a5
	lea	-scaling_SIZEOF(sp),sp
	move.l	a0,a3
	move.w	ta_YSize(a1),d7		; d7 = the height, d6 = the number of glyphs
	beq	.none
	move.l	sp,a1
	moveq	#scaling_SIZEOF,d0
	jsr	ClearStructure
	moveq	#0,d6
	move.b	tf_HiChar(a3),d6
	sub.b	tf_LoChar(a3),d6
	addq.w	#2,d6
	moveq	#0,d4			; d4 = bytes in a row of all of them
	moveq	#0,d5
.measure
	bsr	SourceGlyph
	bsr	ScaleToFont
	add.l	d0,d4
	addq.w	#1,d5
	cmp.w	d6,d5
	bne.s	.measure
	cmp.l	#$fff0,d4
	bhi	.none			; a glyph's column would not fit its word
	lsr.w	#4,d4
	addq.w	#1,d4
	add.w	d4,d4

	move.w	d4,d0
	mulu	d7,d0
	move.l	d6,d1
	lsl.l	#3,d1
	add.l	d1,d0
	add.l	#SEGMENT_START+dfh_SIZEOF,d0
	move.l	#MEMF_PUBLIC!MEMF_CLEAR,d1
	EXEC	AllocVec
	tst.l	d0
	beq.s	.done
	move.l	d0,a2
	addq.l	#SEGMENT_START,a2
	lsr.l	#2,d0
	move.l	d0,dfh_Segment(a2)
	bsr.s	ScaleFontHeader
	move.l	sp,a5
	bsr	ScaleGlyphs
	move.l	a2,d0
	bra.s	.done
.none	moveq	#0,d0
.done	lea	scaling_SIZEOF(sp),sp
	POP	d2-d7/a2-a5
	rts

; Fill in the DiskFontHeader a2, after which come the glyphs' places, spaces, kerning and rows.
ScaleFontHeader:
	move.w	#DFH_ID,dfh_FileID(a2)
	lea	dfh_TF(a2),a4
	lea	dfh_Name(a2),a1
	move.l	a1,LN_NAME(a2)
	move.l	a1,LN_NAME(a4)
	move.l	LN_NAME(a3),a0
	moveq	#MAXFONTNAME,d0
	bsr	CopyFontName
	move.l	tf_YSize(a3),tf_YSize(a4)
	move.w	d7,tf_YSize(a4)
	and.b	#~FSF_COLORFONT,tf_Style(a4)
	and.b	#~(FPF_ROMFONT!FPF_DISKFONT!FPF_DESIGNED),tf_Flags(a4)
	move.w	tf_LoChar(a3),tf_LoChar(a4)
	move.w	tf_BoldSmear(a3),tf_BoldSmear(a4)
	move.w	tf_XSize(a3),d0
	bsr.s	ScaleToFont
	move.w	d0,tf_XSize(a4)
	move.w	tf_Baseline(a3),d0
	addq.w	#1,d0
	bsr.s	ScaleToFont
	subq.w	#1,d0
	move.w	d0,tf_Baseline(a4)
	move.w	d4,tf_Modulo(a4)
	move.w	d6,d0
	add.w	d0,d0
	lea	dfh_SIZEOF(a2),a0
	move.l	a0,tf_CharLoc(a4)
	add.w	d0,a0
	add.w	d0,a0
	move.l	a0,tf_CharSpace(a4)
	add.w	d0,a0
	move.l	a0,tf_CharKern(a4)
	add.w	d0,a0
	move.l	a0,tf_CharData(a4)
	rts

; MeasureGlyph for the source's glyph number d5.
SourceGlyph:
	move.b	d5,d0
	add.b	tf_LoChar(a3),d0
	jmp	MeasureGlyph

; Out: d0 = the source's measure d0.w, of either sign, in the new font. Changes d1 and d2.
ScaleToFont:
	tst.w	d0
	bpl.s	.scale
	neg.w	d0
	bsr.s	.scale
	neg.w	d0
	rts
.scale	move.w	d7,d1
	move.w	tf_YSize(a3),d2
	jmp	ScalerDiv

; In: a5 = a clear FontScaling. Changes d2, d3 and d5.
ScaleGlyphs:
	move.l	a3,a0
	lea	scaling_Source(a5),a1
	move.l	a1,bsa_SrcBitMap(a5)
	bsr.s	.bitmap
	move.l	a4,a0
	lea	scaling_Destination(a5),a1
	move.l	a1,bsa_DestBitMap(a5)
	bsr.s	.bitmap
	move.w	tf_YSize(a3),d0
	move.w	d0,bsa_SrcHeight(a5)
	move.w	d0,bsa_XSrcFactor(a5)
	move.w	d0,bsa_YSrcFactor(a5)
	move.w	d7,bsa_XDestFactor(a5)
	move.w	d7,bsa_YDestFactor(a5)
	moveq	#0,d5
.glyph	bsr.s	SourceGlyph
	move.w	d0,bsa_SrcWidth(a5)
	swap	d0
	move.w	d0,bsa_SrcX(a5)
	move.w	d1,d3
	move.w	d2,d0
	sub.w	d1,d0
	move.l	tf_CharSpace(a4),a0
	bsr.s	.store
	move.w	d3,d0
	move.l	tf_CharKern(a4),a0
	bsr.s	.store
	move.l	a5,a0
	FONT_GRAF BitMapScale
	move.w	d5,d0
	lsl.w	#2,d0
	move.l	tf_CharLoc(a4),a0
	add.w	d0,a0
	move.w	bsa_DestX(a5),(a0)+
	move.w	bsa_DestWidth(a5),d0
	move.w	d0,(a0)
	add.w	d0,bsa_DestX(a5)
	addq.w	#1,d5
	cmp.w	d6,d5
	bne.s	.glyph
	rts

.bitmap	move.w	tf_Modulo(a0),bm_BytesPerRow(a1)
	move.b	#1,bm_Depth(a1)
	move.l	tf_CharData(a0),bm_Planes(a1)
	rts
.store	bsr	ScaleToFont
	add.w	d5,a0
	move.w	d0,0(a0,d5.w)
	rts
