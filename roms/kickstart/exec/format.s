; RawDoFmt, and the debugging output on the serial port.

FORMAT_BUFFER	equ	12		; the longest number, with its sign
FMTB_LEFT	equ	0
FMTB_ZEROS	equ	1
FMTB_LONG	equ	2

; In: a0 = format, a1 = arguments, a2 = the routine that takes each character in d0, a3 = its data.
; Out: d0 = the arguments' end. A directive is %[-][0][width][.limit][l] and one of b, c, d, s, u or x.
RawDoFmt:
	PUSH	d2-d6/a2-a5
	lea	-FORMAT_BUFFER(sp),sp
	move.l	a0,a4
	move.l	a1,d6
.text	move.b	(a4)+,d0
	beq.s	.end
	cmp.b	#'%',d0
	beq.s	.directive
.literal
	jsr	(a2)
	bra.s	.text
.end	jsr	(a2)
	move.l	d6,d0
	lea	FORMAT_BUFFER(sp),sp
	POP	d2-d6/a2-a5
	rts

.directive
	moveq	#0,d2			; d2 = flags, d3 = width, d4 = limit
	cmp.b	#'-',(a4)
	bne.s	.zeros
	bset	#FMTB_LEFT,d2
	addq.l	#1,a4
.zeros	cmp.b	#'0',(a4)
	bne.s	.width
	bset	#FMTB_ZEROS,d2
.width	bsr	.number
	move.w	d0,d3
	moveq	#-1,d4
	cmp.b	#'.',(a4)
	bne.s	.size
	addq.l	#1,a4
	bsr	.number
	tst.w	d0
	beq.s	.size			; a limit of zero is none
	move.w	d0,d4
.size	cmp.b	#'l',(a4)
	bne.s	.kind
	bset	#FMTB_LONG,d2
	addq.l	#1,a4
.kind	lea	FORMAT_BUFFER(sp),a5	; a5 = the field's text, built backwards; d5 = its length
	moveq	#0,d5
	move.b	(a4)+,d0
	beq.s	.end
	cmp.b	#'s',d0
	beq.s	.string
	cmp.b	#'b',d0
	beq.s	.bstring
	cmp.b	#'c',d0
	beq.s	.character
	cmp.b	#'d',d0
	beq.s	.signed
	cmp.b	#'u',d0
	beq.s	.decimal
	cmp.b	#'x',d0
	beq.s	.hex
	cmp.b	#'X',d0
	bne	.literal
.hex	bsr	.argument
	moveq	#16,d1
	bra.s	.unsigned
.decimal
	bsr	.extended		; Kickstart extends a word's sign even for %u
	moveq	#10,d1
.unsigned
	bsr	.digits
	bra.s	.field

.signed	bsr	.extended
	moveq	#10,d1
	tst.l	d0
	bpl.s	.unsigned
	neg.l	d0
	bsr	.digits
	moveq	#'-',d0
	bra.s	.prefix

.character
	bsr	.argument
.prefix	move.b	d0,-(a5)
	addq.w	#1,d5
	bra.s	.field

.bstring
	bsr	.pointer
	lsl.l	#2,d0
	beq.s	.field
	move.l	d0,a5
	move.b	(a5)+,d5
	bra.s	.limit

.string	bsr	.pointer
	beq.s	.field
	move.l	d0,a5
	move.l	d0,a0
.length	tst.b	(a0)+
	beq.s	.limit
	addq.w	#1,d5
	bra.s	.length
.limit	cmp.w	d4,d5
	bls.s	.field
	move.w	d4,d5

.field	sub.w	d5,d3
	btst	#FMTB_LEFT,d2
	bne.s	.count
	btst	#FMTB_ZEROS,d2
	beq.s	.right
	tst.w	d5
	beq.s	.right
	cmp.b	#'-',(a5)		; zeros go after the sign
	bne.s	.right
	move.b	(a5)+,d0
	jsr	(a2)
	subq.w	#1,d5
.right	bsr.s	.pad
	bra.s	.count
.copy	move.b	(a5)+,d0
	jsr	(a2)
.count	dbf	d5,.copy
	bclr	#FMTB_ZEROS,d2
	bsr.s	.pad
	bra	.text

.fill	moveq	#' ',d0
	btst	#FMTB_ZEROS,d2
	beq.s	.put
	moveq	#'0',d0
.put	jsr	(a2)
.pad	subq.w	#1,d3
	bpl.s	.fill
	rts

.number	moveq	#0,d0
.digit	moveq	#0,d1
	move.b	(a4),d1
	sub.b	#'0',d1
	cmp.b	#9,d1
	bhi.s	.return
	mulu	#10,d0
	add.w	d1,d0
	addq.l	#1,a4
	bra.s	.digit

.extended
	bsr.s	.argument
	btst	#FMTB_LONG,d2
	bne.s	.return
	ext.l	d0
	rts

.pointer
	bset	#FMTB_LONG,d2
.argument
	move.l	d6,a0
	moveq	#0,d0
	move.w	(a0)+,d0
	btst	#FMTB_LONG,d2
	beq.s	.taken
	swap	d0
	move.w	(a0)+,d0
.taken	move.l	a0,d6
	tst.l	d0
.return	rts

; Write d0 in base d1.
.digits	move.l	d1,-(sp)
	bsr	UDivMod32
	move.b	.figures(pc,d1.w),-(a5)
	addq.w	#1,d5
	move.l	(sp)+,d1
	tst.l	d0
	bne.s	.digits
	rts

.figures
	dc.b	"0123456789ABCDEF"

SERPER_9600	equ	372
SERDAT_STOP_BIT	equ	$100
SERDATRB_TBE	equ	13
SERDATRB_RBF	equ	14

RawIOInit:
	move.w	#SERPER_9600,CUSTOM+serper
	rts

RawPutChar:
	and.w	#$ff,d0
	beq.s	.done
.busy	btst	#SERDATRB_TBE-8,CUSTOM+serdatr
	beq.s	.busy
	or.w	#SERDAT_STOP_BIT,d0
	move.w	d0,CUSTOM+serdat
.done	rts

RawMayGetChar:
	moveq	#-1,d0
	move.w	CUSTOM+serdatr,d1
	btst	#SERDATRB_RBF,d1
	beq.s	.done
	move.w	#INTF_RBF,CUSTOM+intreq
	moveq	#0,d0
	move.b	d1,d0
.done	rts
