; Reading fonts' directories, contents files and load files. Names count from the current directory.

; Call a5 with the directory named a0 as the current one, if it exists. The routine keeps the usual registers.
InDirectory:
	move.l	4.w,a1
	move.l	ThisTask(a1),a1
	cmp.b	#NT_PROCESS,LN_TYPE(a1)
	bne.s	.done
	move.l	d2,-(sp)
	move.l	a0,d1
	moveq	#ACCESS_READ,d2
	FONT_DOS Lock
	move.l	(sp)+,d2
	move.l	d0,d1
	beq.s	.done
	bsr.s	InLockedDirectory
	FONT_DOS UnLock
.done	rts

; The same for the lock d1, which it keeps.
InLockedDirectory:
	FONT_DOS CurrentDir
	move.l	d0,-(sp)
	jsr	(a5)
	move.l	(sp)+,d1
	FONT_DOS CurrentDir
	move.l	d0,d1
	rts

; Call a5 with the name of each file of the current directory in a0. The routine may change d2.
ForEachFontFile:
	PUSH	d2/d6-d7
	move.l	#fib_SIZEOF,d0
	jsr	AllocGraphics
	beq.s	.done
	move.l	d0,d6
	move.l	4.w,a0
	move.l	ThisTask(a0),a0
	move.l	pr_CurrentDir(a0),d7
	move.l	d7,d1
	move.l	d6,d2
	FONT_DOS Examine
.next	move.l	d7,d1
	move.l	d6,d2
	FONT_DOS ExNext
	move.l	d6,a0
	tst.l	d0
	beq.s	.free
	tst.l	fib_DirEntryType(a0)
	bpl.s	.next
	addq.l	#fib_FileName,a0
	jsr	(a5)
	bra.s	.next
.free	move.l	#fib_SIZEOF,d0
	jsr	FreeGraphics
.done	POP	d2/d6-d7
	rts

; Call a5 with each entry, in a1, of the contents file named a0, which it gets too. It may change d2 and d3.
ForEachFontEntry:
	PUSH	d2-d3/d6-d7/a0
	lea	-fc_SIZEOF(sp),sp
	move.l	a0,d1
	move.l	#MODE_OLDFILE,d2
	FONT_DOS Open
	move.l	d0,d7
	beq.s	.done
	moveq	#fch_FC,d3
	bsr.s	.read
	bne.s	.close
	move.w	fch_NumEntries(sp),d6
	moveq	#~(TFCH_ID-FCH_ID),d0
	and.w	fch_FileID(sp),d0
	cmp.w	#FCH_ID,d0
	beq.s	.count
	bra.s	.close
.entry	move.l	#fc_SIZEOF,d3
	bsr.s	.read
	bne.s	.close
	clr.b	fc_FileName+MAXFONTPATH-1(sp)
	move.l	fc_SIZEOF+4*4(sp),a0
	move.l	sp,a1
	jsr	(a5)
.count	dbf	d6,.entry
.close	move.l	d7,d1
	FONT_DOS Close
.done	lea	fc_SIZEOF(sp),sp
	POP	d2-d3/d6-d7/a0
	rts

.read	move.l	d7,d1
	move.l	sp,d2
	addq.l	#4,d2
	FONT_DOS Read
	cmp.l	d3,d0
	rts

; In: a0 = the name of a font's load file. Out: a0 = its DiskFontHeader; Z if it is none.
LoadFontFile:
	move.l	a0,d1
	FONT_DOS LoadSeg
	move.l	d0,d1
	beq.s	.done
	lsl.l	#2,d0
	move.l	d0,a0
	addq.l	#SEGMENT_START,a0
	cmp.w	#DFH_ID,dfh_FileID(a0)
	bne.s	UnloadFontSegment
	move.l	d1,dfh_Segment(a0)
.done	rts

; In: d1 = segment. Out: Z.
UnloadFontSegment:
	FONT_DOS UnLoadSeg
	moveq	#0,d0
	rts

; In: a0 = a name. Out: d0 = its length without ".font"; Z if it ends in that, in either case. Keeps a0.
MeasureFontName:
	PUSH	a0/a2
	move.l	a0,a2
.end	tst.b	(a0)+
	bne.s	.end
	subq.l	#FONT_SUFFIX_SIZE+1,a0
	move.l	a0,d0
	sub.l	a2,d0
	bmi.s	.done
	lea	FontSuffix(pc),a1
.letter	moveq	#'a'-'A',d1
	or.b	(a0)+,d1
	cmp.b	(a1)+,d1
	bne.s	.done
	tst.b	(a1)
	bne.s	.letter
.done	POP	a0/a2
	rts

; Copy the string a0 to a1, cut to d0 bytes with its end. Out: a1 = that end.
CopyFontName:
	subq.w	#1,d0
	beq.s	.end
	move.b	(a0)+,(a1)+
	bne.s	CopyFontName
	subq.l	#1,a1
.end	clr.b	(a1)
	rts
