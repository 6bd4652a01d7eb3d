; What a CON: window does with the keys: it echoes a line, lets it be edited, and hands it over at Return. A RAW: window
; hands over each byte. In both, Ctrl-C to Ctrl-F signal the program. Throughout, a5 is the handler's data.

CONTROL_A	equ	1		; to the start of the line
CONTROL_C	equ	3
CONTROL_F	equ	6
CONTROL_K	equ	11		; delete to its end
CONTROL_U	equ	21		; delete to its start
CONTROL_X	equ	24		; delete all of it
CONTROL_Z	equ	26		; to its end
END_OF_FILE	equ	28		; Ctrl-\
DELETE		equ	127
IN_SEQUENCE	equ	1

ByteTyped:
	moveq	#0,d2
	move.b	hand_Typed(a5),d2
	bsr	ReadByte
	cmp.w	#CONTROL_C,d2
	blo.s	.mode
	cmp.w	#CONTROL_F,d2
	bhi.s	.mode
	FOLLOW	hand_BreakTask(a5),a1,.mode
	move.l	#SIGBREAKF_CTRL_C>>CONTROL_C,d0
	lsl.l	d2,d0
	EXEC	Signal
.mode	move.b	d2,d0
	tst.b	hand_Raw(a5)
	bne	AddReady

	movem.w	hand_Length(a5),d3-d4	; d3 = the line's length, d4 = the cursor
	lea	.keys(pc),a0
	move.w	hand_Sequence(a5),d0
	beq.s	.act
	lsl.w	#8,d0
	move.b	d2,d0
	move.w	d0,hand_Sequence(a5)
	cmp.b	#"@",d2
	blo	Finished
	clr.w	hand_Sequence(a5)
	cmp.b	#"|",d2			; the only event that is reported is the close gadget
	beq	.endOfFile
	lea	.sequences(pc),a0
	jsr	FindCommand
	beq	Finished
	jmp	(a0)

.act	move.w	d2,d0
	jsr	FindCommand
	beq.s	.text
	jmp	(a0)
.text	moveq	#PRINTABLE,d0
	and.b	d2,d0
	bne	InsertInLine
	rts

.keys	VECTOR	RETURN,.return
	VECTOR	LINE_FEED,.return
	VECTOR	BACKSPACE,.backspace
	VECTOR	DELETE,.delete
	VECTOR	TAB,.tab
	VECTOR	CSI,.sequence
	VECTOR	CONTROL_A,.start
	VECTOR	CONTROL_Z,.end
	VECTOR	CONTROL_K,.cutEnd
	VECTOR	CONTROL_U,.cutStart
	VECTOR	CONTROL_X,ClearLine
	VECTOR	END_OF_FILE,.endOfFile
	ENDTABLE

.sequences
	VECTOR	(IN_SEQUENCE<<8)!"D",.left
	VECTOR	(IN_SEQUENCE<<8)!"C",.right
	VECTOR	(IN_SEQUENCE<<8)!"A",.older
	VECTOR	(IN_SEQUENCE<<8)!"B",.newer
	VECTOR	<" A">,.start
	VECTOR	<" @">,.end
	ENDTABLE

.sequence
	move.w	#IN_SEQUENCE,hand_Sequence(a5)
	rts
.tab	moveq	#" ",d2
	bra	InsertInLine
.left	subq.w	#1,d4
	bpl	MoveInLine
	rts
.right	addq.w	#1,d4
	cmp.w	d3,d4
	ble	MoveInLine
	rts
.start	moveq	#0,d4
	bra	MoveInLine
.end	move.w	d3,d4
	bra	MoveInLine
.backspace
	subq.w	#1,d4
	bmi	Finished
.delete	moveq	#1,d5
	cmp.w	d3,d4
	blt	CutFromLine
	rts
.cutEnd	move.w	d3,d5
	sub.w	d4,d5
	bra	CutFromLine
.cutStart
	move.w	d4,d5
	moveq	#0,d4
	bra	CutFromLine

.endOfFile
	st	hand_EndOfFile(a5)
	bra	ReleaseLine

.return	bsr.s	.end
	tst.w	d3
	beq.s	.feed
	move.w	hand_Newest(a5),d0
	addq.w	#1,hand_Newest(a5)
	bsr	HistoryLine
	move.l	a0,a1
	clr.b	0(a1,d3.w)
	lea	hand_Line(a5),a0
	move.l	d3,d0
	jsr	CopyMem
.feed	move.w	hand_Newest(a5),hand_Recalled(a5)
	bsr	ReleaseLine
	moveq	#LINE_FEED,d0
	bsr	AddReady
	moveq	#LINE_FEED,d0
	moveq	#1,d1
	bra	EchoRepeated

.older	move.w	hand_Recalled(a5),d6
	beq	Finished
	subq.w	#1,d6
	move.w	hand_Newest(a5),d0
	sub.w	d6,d0
	cmp.w	#CON_HISTORY,d0
	bls.s	.recall
	rts
.newer	move.w	hand_Recalled(a5),d6
	cmp.w	hand_Newest(a5),d6
	beq	Finished
	addq.w	#1,d6
.recall	move.w	d6,hand_Recalled(a5)
	bsr	ClearLine
	cmp.w	hand_Newest(a5),d6
	beq	Finished
	move.w	d6,d0
	bsr	HistoryLine
	lea	hand_Line(a5),a1
	moveq	#-1,d4
.copy	addq.w	#1,d4
	move.b	(a0)+,(a1)+
	bne.s	.copy
	move.w	d4,hand_Length(a5)
	bra	MoveInLine

; Out: a0 = the place of the line numbered d0.
HistoryLine:
	and.w	#CON_HISTORY-1,d0
	mulu	#CON_LINE,d0
	lea	hand_History(a5),a0
	add.w	d0,a0
	rts

; Add the byte d0 to what can be read, if there is room.
AddReady:
	move.w	hand_ReadySize(a5),d1
	cmp.w	#CON_READY,d1
	beq	Finished
	lea	hand_Ready(a5),a0
	move.b	d0,0(a0,d1.w)
	addq.w	#1,hand_ReadySize(a5)
	rts

; Let the line be read, and start another.
ReleaseLine:
	lea	hand_Line(a5),a1
.next	subq.w	#1,hand_Length(a5)
	bmi.s	.done
	move.b	(a1)+,d0
	bsr	AddReady
	bra.s	.next
.done	clr.l	hand_Length(a5)		; and hand_Cursor
	rts

; Write the byte d0, d1 times.
EchoRepeated:
	SAVED
	move.l	sp,a2
	move.w	d1,d2
	ext.l	d1
	moveq	#1,d3
	and.w	d1,d3
	add.w	d1,d3
	sub.w	d3,sp
	move.l	sp,a0
	bra.s	.count
.fill	move.b	d0,(a0)+
.count	dbf	d2,.fill
	move.l	sp,a0
	move.l	d1,d0
	bsr	Echo
	move.l	a2,sp
	rts

; Put the cursor at d4: backwards with backspaces, and forwards by writing the line again.
MoveInLine:
	move.w	hand_Cursor(a5),d1
	move.w	d4,hand_Cursor(a5)
	lea	hand_Line(a5),a0
	add.w	d1,a0
	moveq	#BACKSPACE,d0
	sub.w	d4,d1
	bge	EchoRepeated
	moveq	#0,d0
	sub.w	d1,d0
	bra	Echo

; Insert the character d2 at the cursor d4 in the line of length d3.
InsertInLine:
	cmp.w	#CON_LINE-1,d3
	beq	Finished
	lea	hand_Line(a5),a0
	move.w	d4,d0
.shift	move.b	0(a0,d0.w),d1
	move.b	d2,0(a0,d0.w)
	move.b	d1,d2
	addq.w	#1,d0
	cmp.w	d3,d0
	ble.s	.shift
	addq.w	#1,hand_Length(a5)
	addq.w	#1,d4
	moveq	#0,d5
; Write the line from the cursor on, with d5 spaces after it, and put the cursor at d4.
EchoRest:
	move.w	d4,-(sp)
	move.w	hand_Length(a5),d4
	bsr	MoveInLine
	moveq	#" ",d0
	move.w	d5,d1
	bsr	EchoRepeated
	add.w	d5,hand_Cursor(a5)
	move.w	(sp)+,d4
	bra	MoveInLine

ClearLine:
	moveq	#0,d4
	move.w	d3,d5
; Take d5 characters out of the line of length d3, from d4 on.
CutFromLine:
	bsr	MoveInLine
	sub.w	d5,d3
	move.w	d3,hand_Length(a5)
	lea	hand_Line(a5),a0
	add.w	d4,a0
	sub.w	d4,d3
	bra.s	.count
.shift	move.b	0(a0,d5.w),(a0)+
.count	dbf	d3,.shift
	bra	EchoRest
