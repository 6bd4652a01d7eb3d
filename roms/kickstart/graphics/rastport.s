; A rastport's drawing state. a1 is the rastport, unless a routine says otherwise. Nothing is derived from the pens or
; the mode, so a program may also store them itself. It may store rp_minterms too, which count until it sets a pen or the
; mode and are zero otherwise.

RPB_JAM2	equ	0		; bits of rp_DrawMode
RPB_COMPLEMENT	equ	1
RPB_INVERSVID	equ	2
PATTERN_START	equ	15		; rp_linpatcnt: the bit of the line pattern that comes next

InitRastPort:
	moveq	#rp_SIZEOF,d0
	bsr	ClearStructure
	st	rp_Mask(a1)
	st	rp_FgPen(a1)
	st	rp_AOLPen(a1)
	move.b	#RP_JAM2,rp_DrawMode(a1)
	move.w	#-1,rp_LinePtrn(a1)
	move.l	gb_DefaultFont(a6),a0
	bra	SetFont

InitTmpRas:
	move.l	a1,tr_RasPtr(a0)
	move.l	d0,tr_Size(a0)
	move.l	a0,d0
	rts

SetABPenDrMd:
	move.b	d1,rp_BgPen(a1)
	move.b	d2,rp_DrawMode(a1)
SetAPen:
	move.b	d0,rp_FgPen(a1)
	bra.s	ForgetMinterms

SetBPen:
	move.b	d0,rp_BgPen(a1)
	bra.s	ForgetMinterms

SetDrMd:
	move.b	d0,rp_DrawMode(a1)
ForgetMinterms:
	clr.l	rp_minterms(a1)
	clr.l	rp_minterms+4(a1)
	bra.s	RestartLine

Move:	movem.w	d0-d1,rp_cp_x(a1)
RestartLine:
	move.b	#PATTERN_START,rp_linpatcnt(a1)
	bset	#RPB_FRST_DOT,rp_Flags+1(a1)
	rts

; These take the rastport in a0.
GetAPen:
	moveq	#rp_FgPen,d0
	bra.s	RastPortByte
GetBPen:
	moveq	#rp_BgPen,d0
	bra.s	RastPortByte
GetDrMd:
	moveq	#rp_DrawMode,d0
	bra.s	RastPortByte
GetOutlinePen:
	moveq	#rp_AOLPen,d0
RastPortByte:
	move.b	0(a0,d0.w),d0
	rts

SetOutlinePen:
	move.b	d0,d1
	bsr.s	GetOutlinePen
	move.b	d1,rp_AOLPen(a0)
	bset	#RPB_AREAOUTLINE,rp_Flags+1(a0)
	rts

SetMaxPen:
	moveq	#0,d1
.plane	add.b	d1,d1
	addq.b	#1,d1
	cmp.b	d0,d1
	blo.s	.plane
	move.b	d1,d0
SetWriteMask:
	move.b	d0,rp_Mask(a0)
	moveq	#1,d0
	rts

; Call a5 with the rastport set to draw lines in its outline pen.
WithOutlinePen:
	move.l	rp_Mask(a1),-(sp)	; with the pens
	move.l	rp_DrawMode(a1),-(sp)	; with the line pattern's phase
	move.l	rp_minterms(a1),-(sp)
	move.l	rp_minterms+4(a1),-(sp)
	clr.l	rp_minterms(a1)
	clr.l	rp_minterms+4(a1)
	move.b	rp_AOLPen(a1),rp_FgPen(a1)
	and.b	#RP_JAM2,rp_DrawMode(a1)
	jsr	(a5)
	move.l	(sp)+,rp_minterms+4(a1)
	move.l	(sp)+,rp_minterms(a1)
	move.l	(sp)+,rp_DrawMode(a1)
	move.l	(sp)+,rp_Mask(a1)
	rts
