; OpenDiskFont: the size in memory or on disk that matches best. A name with a path is looked for there, and any other
; in FONTS:.

	STRUCTURE FontSearch,0
	STRUCT	search_Attr,ta_SIZEOF	; what is wanted, with the name alone
	APTR	search_Font		; the best so far, opened
	LONG	search_Weight		; of that or of search_Path
	STRUCT	search_Path,MAXFONTPATH	; first the directory, and then the best entry's file
	LABEL	search_SIZEOF

; In: a0 = TextAttr.
OpenDiskFont:
	PUSH	a2-a3/a5
	lea	-search_SIZEOF(sp),sp
	move.l	sp,a2
	move.l	ta_YSize(a0),search_Attr+ta_YSize(a2)
	move.l	ta_Name(a0),a3
	move.l	a3,d1
	FONT_DOS FilePart
	move.l	d0,search_Attr+ta_Name(a2)
	move.l	a2,a0
	FONT_GRAF OpenFont
	move.l	d0,search_Font(a2)
	moveq	#-1,d1
	tst.l	d0
	beq.s	.weighed
	move.l	d0,a1
	lea	tf_YSize-ta_YSize(a1),a1
	bsr	WeighForSearch
	move.l	d0,d1
.weighed
	move.l	d1,search_Weight(a2)
	cmp.w	#MAXFONTMATCHWEIGHT,d1
	beq.s	.done

	move.l	a3,d1
	FONT_DOS PathPart
	sub.l	a3,d0
	bne.s	.path
	lea	FontsDirectory(pc),a3
	moveq	#FontSuffix-FontsDirectory,d0
.path	addq.w	#1,d0
	cmp.w	#MAXFONTPATH,d0
	bhi.s	.done
	move.l	a3,a0
	lea	search_Path(a2),a1
	bsr	CopyFontName
	lea	search_Path(a2),a0
	lea	SearchContents(pc),a5
	bsr	InDirectory
.done	move.l	search_Font(a2),d0
	lea	search_SIZEOF(sp),sp
	POP	a2-a3/a5
	rts

; In: a1 = TextAttr, a2 = FontSearch.
WeighForSearch:
	move.l	a2,a0
	FONT_GRAF WeighTAMatch
	ext.l	d0
	rts

; Load the best entry of the contents file, if it is better than what the FontSearch a2 has.
SearchContents:
	clr.b	search_Path(a2)
	move.l	search_Attr+ta_Name(a2),a0
	lea	.entry(pc),a5
	bsr	ForEachFontEntry
	lea	search_Path(a2),a0
	tst.b	(a0)
	beq.s	.done
	bsr	LoadFontFile
	beq.s	.done
	lea	dfh_TF(a0),a3
	lea	dfh_Name(a0),a1
	move.l	a1,LN_NAME(a0)
	move.l	a1,LN_NAME(a3)
	move.l	search_Attr+ta_Name(a2),a0
	moveq	#MAXFONTNAME,d0
	bsr	CopyFontName
	and.b	#~FPF_ROMFONT,tf_Flags(a3)
	or.b	#FPF_DISKFONT,tf_Flags(a3)
	move.l	a3,a1
	FONT_GRAF AddFont
	addq.w	#1,tf_Accessors(a3)
	move.l	search_Font(a2),a1
	move.l	a3,search_Font(a2)
	FONT_GRAF CloseFont
.done	rts

.entry	move.l	a1,d2
	lea	fc_YSize-ta_YSize(a1),a1
	bsr	WeighForSearch
	cmp.l	search_Weight(a2),d0
	ble.s	.done
	move.l	d0,search_Weight(a2)
	move.l	d2,a0
	lea	search_Path(a2),a1
	move.w	#MAXFONTPATH,d0
	bra	CopyFontName
