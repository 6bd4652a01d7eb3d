; The list of fonts in memory, and the choice of a font and a style.

SOFT_STYLES	equ	FSF_UNDERLINED!FSF_BOLD!FSF_ITALIC

; The ROM's fonts are copied to the library's base, to be linked into the list.
InitFonts:
	lea	TopazHeaders(pc),a0
	lea	gfx_Fonts(a6),a1
	move.l	a1,gb_DefaultFont(a6)
	moveq	#2*tf_SIZEOF,d0
	jsr	CopyMem
	lea	gfx_Fonts(a6),a1
	bsr.s	AddFont
	lea	gfx_Fonts+tf_SIZEOF(a6),a1
; In: a1 = font.
AddFont:
	move.b	#NT_FONT,LN_TYPE(a1)
	clr.w	tf_Accessors(a1)
	bclr	#FPB_REMOVED,tf_Flags(a1)
	lea	gb_TextFonts(a6),a0
	LOCK
	jsr	AddTail
	jmp	UnlockInterrupts

RemFont:
	bset	#FPB_REMOVED,tf_Flags(a1)
	lea	gb_TextFonts(a6),a0
	LOCK
	jsr	RemoveIfListed
	jmp	UnlockInterrupts

; In: a0 = TextAttr. Out: d0 = the font of that name that matches best, or zero.
OpenFont:
	PUSH	d2-d3/a2-a3
	move.l	a0,a2
	lea	gb_TextFonts(a6),a3
	moveq	#0,d2
	moveq	#-1,d3
	EXEC	Forbid
.next	move.l	a3,a0
	move.l	ta_Name(a2),a1
	jsr	FindName
	beq.s	.chosen
	move.l	d0,a3
	move.l	a2,a0
	lea	tf_YSize-ta_YSize(a3),a1
	bsr.s	WeighTAMatch
	cmp.w	d3,d0
	ble.s	.next
	move.w	d0,d3
	move.l	a3,d2
	bra.s	.next
.chosen	tst.l	d2
	beq.s	.done
	move.l	d2,a0
	addq.w	#1,tf_Accessors(a0)
.done	EXEC	Permit
	move.l	d2,d0
	POP	d2-d3/a2-a3
	rts

CloseFont:
	move.l	a1,d0
	beq.s	.done
	subq.w	#1,tf_Accessors(a1)
.done	rts

; How well the TextAttr a1 serves for the TextAttr a0. A font that is too tall is worse than one that is too short,
; and a style too many, which cannot be taken away, is worse than one that can be added.
WeighTAMatch:
	move.w	ta_YSize(a0),d1
	sub.w	ta_YSize(a1),d1
	bge.s	.height
	muls	#-4,d1
.height	mulu	#32,d1
	move.l	#MAXFONTMATCHWEIGHT,d0
	sub.l	d1,d0
	move.b	ta_Style(a0),d1
	not.b	d1
	and.b	ta_Style(a1),d1
	and.l	#SOFT_STYLES,d1
	lsl.w	#2,d1
	sub.l	d1,d0
	move.b	ta_Style(a1),d1
	not.b	d1
	and.b	ta_Style(a0),d1
	and.w	#SOFT_STYLES,d1
	sub.l	d1,d0
	bpl.s	.done
	moveq	#0,d0
.done	rts

; In: a0 = font, a1 = its tags. Out: d0 = success.
ExtendFont:
	bsr.s	FindExtension
	bne.s	.done
	PUSH	a0-a1
	moveq	#tfe_SIZEOF,d0
	bsr	AllocGraphics
	POP	d1/a1
	beq.s	.done
	move.l	a1,tfe_Tags(a0)
	move.l	d1,a1
	move.l	a1,tfe_BackPtr(a0)
	move.l	tf_Extension(a1),tfe_OrigReplyPort(a0)
	move.l	a0,tf_Extension(a1)
.done	rts

StripFont:
	bsr.s	FindExtension
	beq.s	.done
	move.l	d0,a1
	move.l	tfe_OrigReplyPort(a1),tf_Extension(a0)
	move.l	a1,a0
	moveq	#tfe_SIZEOF,d0
	bra	FreeGraphics
.done	rts

; Out: d0 = the extension of the font a0 or zero, and Z to match. Keeps the rest.
FindExtension:
	move.l	a1,-(sp)
	moveq	#~1,d0
	and.l	tf_Extension(a0),d0
	move.l	d0,a1
	cmp.l	tfe_BackPtr(a1),a0
	beq.s	.done
	moveq	#0,d0
.done	move.l	(sp)+,a1
	tst.l	d0
	rts

; The rest take the rastport in a1.
SetFont:
	move.l	a0,d0			; programs pass on a font that failed to open
	beq.s	.done
	clr.b	rp_AlgoStyle(a1)
	move.l	a0,rp_Font(a1)
	move.w	tf_YSize(a0),rp_TxHeight(a1)
	move.w	tf_XSize(a0),rp_TxWidth(a1)
	move.w	tf_Baseline(a0),rp_TxBaseline(a1)
.done	rts

AskFont:
	move.l	rp_Font(a1),a1
	move.l	LN_NAME(a1),ta_Name(a0)
	move.l	tf_YSize(a1),ta_YSize(a0)	; with the style and flags
	rts

; Out: d0 = the styles that the font does not have of its own.
AskSoftStyle:
	move.l	rp_Font(a1),a0
	moveq	#0,d0
	move.b	tf_Style(a0),d0
	not.l	d0
	rts

; In: d0 = style, d1 = which of its bits count. Out: d0 = the style that text will have.
SetSoftStyle:
	move.w	d0,-(sp)
	bsr.s	AskSoftStyle
	and.b	d0,d1
	move.w	(sp)+,d0
	and.b	d1,d0
	not.b	d1
	and.b	rp_AlgoStyle(a1),d1
	or.b	d0,d1
	move.b	d1,rp_AlgoStyle(a1)
	moveq	#0,d0
	move.b	tf_Style(a0),d0
	or.b	d1,d0
	rts
