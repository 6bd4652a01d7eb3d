; String and integer gadgets. Throughout, a2 is the gadget and a5 its StringInfo.

STRING_PENS	equ	$0100		; text and background
KEY_BACKSPACE	equ	$41
KEY_TAB		equ	$42
KEY_ENTER	equ	$43
KEY_RETURN	equ	$44
KEY_DELETE	equ	$46
KEY_HELP	equ	$5f
TAB		equ	9

; Prepare to draw the text in the gadget's box, which the StringInfo is told about. Out: the box is the text's line;
; d0 = how far from its left the text starts; a5.
LayOutString:
	move.l	gg_SpecialInfo(a2),a5
	lea	int_RastPort(a6),a1
	move.w	#STRING_PENS,d1
	move.l	#(GFLG_STRINGEXTEND<<16)!GACT_STRINGEXTEND,d0
	and.l	gg_Flags(a2),d0
	beq.s	.pens
	FOLLOW	si_Extension(a5),a0,.pens
	move.w	sex_Pens(a0),d1
	cmp.l	int_Gadget(a6),a2
	bne.s	.font
	move.w	sex_ActivePens(a0),d1
.font	FOLLOW	sex_Font(a0),a0,.pens
	PUSH	d1/a1
	bsr	DrawInFont
	POP	d1/a1
.pens	move.b	d1,rp_BgPen(a1)
	lsr.w	#8,d1
	move.b	d1,rp_FgPen(a1)
	move.w	rp_TxHeight(a1),d7
	movem.w	d4-d5,si_CLeft(a5)
	moveq	#0,d1
	move.w	d6,d1
	divu	rp_TxWidth(a1),d1
	move.w	d1,si_DispCount(a5)

	move.l	si_Buffer(a5),a0
	bsr	CountCharacters
	move.w	d0,si_NumChars(a5)
	cmp.w	si_BufferPos(a5),d0
	bhs.s	.scroll
	move.w	d0,si_BufferPos(a5)
.scroll	sub.w	d1,d0			; no more is scrolled away than must be for the end to show
	addq.w	#1,d0
	bpl.s	.limit
	moveq	#0,d0
.limit	cmp.w	si_DispPos(a5),d0
	bhs.s	.cursor
	move.w	d0,si_DispPos(a5)
.cursor	cmp.l	int_Gadget(a6),a2
	bne.s	.indent
	move.w	si_BufferPos(a5),d0
	cmp.w	si_DispPos(a5),d0
	blo.s	.scrolled
	sub.w	d1,d0
	addq.w	#1,d0
	cmp.w	si_DispPos(a5),d0
	ble.s	.indent
.scrolled
	move.w	d0,si_DispPos(a5)

.indent	move.w	#STRINGCENTER!STRINGRIGHT,d0
	and.w	gg_Activation(a2),d0
	beq	Finished
	move.w	si_NumChars(a5),d0
	bsr	MeasureBoxText
	add.w	int_RastPort+rp_TxWidth(a6),d0
	neg.w	d0
	add.w	d6,d0
	bmi	Refused
	TSTFLAG.w STRINGCENTER,gg_Activation(a2)
	beq	Finished
	lsr.w	#1,d0
	rts

; Out: a0 = the first character that shows; d0 = how many there are from there to the position d0.
ShownText:
	move.l	si_Buffer(a5),a0
	add.w	si_DispPos(a5),a0
	sub.w	si_DispPos(a5),d0
	rts

; In: the gadget's box.
DrawString:
	SAVED
	bsr	LayOutString
	move.w	d0,d2
	lea	int_RastPort(a6),a3
	move.b	rp_FgPen(a3),d3
	move.b	rp_BgPen(a3),d0
	bsr	FillBox
	move.b	d3,rp_FgPen(a3)
	add.w	d2,d4
	sub.w	d2,d6
	move.w	si_NumChars(a5),d0
	bsr	ShownText
	bsr	WriteFitting
	cmp.l	int_Gadget(a6),a2
	bne.s	.font
	move.w	si_BufferPos(a5),d0
	bsr	ShownText
	bsr	MeasureBoxText
	add.w	d0,d4
	move.w	rp_TxWidth(a3),d6
	bsr	InvertBox
.font	move.l	screen_DrawInfo+dri_Font(a4),a0
	bra	DrawInFont

RedrawString:
	SAVED
	bsr	PlaceGadget
	bne	DrawString
	rts

; In: a0 = gadget, a1 = window.
ActivateGadget:
	LOCKED
	move.l	a0,a2
	move.l	a1,a0
	bsr	TakeWindow
	cmp.l	ib_ActiveWindow(a6),a3
	bne	Refused
	cmp.l	#AwaitInput,int_State(a6)
	bne	Refused
	bsr	IsEditable
	beq	Finished
	bsr	FindLink
	beq	Refused
	cmp.l	wd_FirstRequest(a3),a1
	bne	Refused
	bsr	EnterString
	bra	Granted

; Out: Z unless it is a string gadget that can be used.
IsEditable:
	bsr	GadgetKind
	subq.w	#STRGADGET,d0
	bne	Refused
	TSTFLAG.w GADGDISABLED,gg_Flags(a2)
	bne	Refused
	bra	Granted

EnterString:
	SAVED
	lea	EditString(pc),a0
	bsr	HoldGadget
	or.w	#SELECTED,gg_Flags(a2)
	move.l	gg_SpecialInfo(a2),a5
	move.w	si_BufferPos(a5),si_UndoPos(a5)
	FOLLOW	si_UndoBuffer(a5),a1,RedrawString
	move.l	si_Buffer(a5),a0
.copy	move.b	(a0)+,(a1)+
	bne.s	.copy
	bra	RedrawString

LeaveString:
	and.w	#~SELECTED,gg_Flags(a2)
	bra	RedrawString

PressString:
	clr.l	int_Gadget(a6)		; the text must not scroll before the click has found its place
	bsr	PointAtCharacter
	bra	EnterString

; Put the cursor where the mouse is.
PointAtCharacter:
	SAVED
	bsr	PlaceGadget
	bsr	LayOutString
	add.w	d0,d4
	bsr	LayerMouse
	sub.w	d4,d0
	move.w	d0,d3
	move.w	si_DispPos(a5),d2
.next	move.w	d2,si_BufferPos(a5)
	cmp.w	si_NumChars(a5),d2
	bhs	RedrawString
	addq.w	#1,d2
	move.w	d2,d0
	bsr	ShownText
	bsr	MeasureBoxText
	cmp.w	d3,d0
	ble.s	.next
	bra	RedrawString

; The state while a string is edited. A click elsewhere ends it, and then counts as usual.
EditString:
	bsr	HeldGadget
	move.l	gg_SpecialInfo(a2),a5
	cmp.w	#MOUSE_MOVED,d2
	beq	ReportGadgetMove
	tst.b	d2
	bmi	Finished
	bsr	IsButton
	bhs.s	.key
	cmp.w	#SELECTDOWN,d2
	bne.s	.leave
	bsr	IsUnderMouse
	bne	PointAtCharacter
.leave	bsr	DropGadget
	bra	AwaitInput

.key	move.l	si_Buffer(a5),a0
	bsr	CountCharacters
	move.w	d0,d5			; d5 = the length, d4 = the cursor, d3 = whether Shift is down
	move.w	si_BufferPos(a5),d4
	cmp.w	d5,d4
	bls.s	.shift
	move.w	d5,d4
.shift	moveq	#SHIFT_KEYS,d3
	and.w	int_Event+ie_Qualifier(a6),d3
	move.w	d2,d0
	lea	.keys(pc),a0
	jsr	FindCommand
	bne.s	.edit
	lea	TypeInString(pc),a0
.edit	jsr	(a0)
	cmp.l	int_Gadget(a6),a2
	bne	Finished
	move.w	d4,si_BufferPos(a5)
	bsr	ReadInteger
	bra	RedrawString

.keys	VECTOR	CURSORLEFT,.left
	VECTOR	CURSORRIGHT,.right
	VECTOR	KEY_BACKSPACE,.backspace
	VECTOR	KEY_DELETE,.delete
	VECTOR	KEY_RETURN,.return
	VECTOR	KEY_ENTER,.return
	VECTOR	KEY_TAB,CycleStrings
	ENDTABLE

.left	tst.w	d4
	beq	Finished
	subq.w	#1,d4
	tst.w	d3
	bne.s	.left
	rts

.right	cmp.w	d5,d4
	beq	Finished
	addq.w	#1,d4
	tst.w	d3
	bne.s	.right
	rts

.backspace
	tst.w	d4
	beq	Finished
	subq.w	#1,d4
	bsr	DeleteCharacter
	tst.w	d3
	bne.s	.backspace
	rts

.delete	cmp.w	d5,d4
	beq	Finished
	bsr	DeleteCharacter
	tst.w	d3
	bne.s	.delete
	rts

.return	bsr	ReadInteger
	bsr	DropGadget
	moveq	#0,d1
	bra	ReleaseGadget

; Take out the character at d4 of d5, and count it.
DeleteCharacter:
	subq.w	#1,d5
	move.l	si_Buffer(a5),a0
	add.w	d4,a0
.next	move.b	1(a0),(a0)+
	bne.s	.next
	rts

; Insert what the key types at d4 of d5, and move d4 on. Right Amiga with X clears the string, and with Q restores it.
TypeInString:
	sub.l	a0,a0
	TSTFLAG.w ALTKEYMAP,gg_Activation(a2)
	beq.s	.map
	move.l	si_AltKeyMap(a5),a0
.map	bsr	TypedCharacter
	move.l	si_Buffer(a5),a0
	TSTFLAG.w IEQUALIFIER_RCOMMAND,int_Event+ie_Qualifier(a6)
	bne.s	.command
	moveq	#$60,d1			; control characters have neither bit
	and.b	d0,d1
	beq	Finished
	TSTFLAG.w LONGINT,gg_Activation(a2)
	beq.s	.insert
	cmp.b	#"0",d0
	blo.s	.sign
	cmp.b	#"9",d0
	bls.s	.insert
.sign	tst.w	d4
	bne	Finished
	cmp.b	#"-",d0
	beq.s	.insert
	cmp.b	#"+",d0
	bne	Finished
.insert	move.w	d5,d1
	addq.w	#1,d1
	cmp.w	si_MaxChars(a5),d1
	bge	Finished
.move	move.b	-1(a0,d1.w),0(a0,d1.w)
	subq.w	#1,d1
	cmp.w	d4,d1
	bgt.s	.move
	move.b	d0,0(a0,d4.w)
	addq.w	#1,d4
	rts

.command
	or.b	#"a"-"A",d0
	cmp.b	#"q",d0
	beq.s	.undo
	cmp.b	#"x",d0
	bne	Finished
	clr.b	(a0)
	rts
.undo	FOLLOW	si_UndoBuffer(a5),a1,Finished
	move.w	si_UndoPos(a5),d4
.copy	move.b	(a1)+,(a0)+
	bne.s	.copy
	rts

; Go on to the next gadget that takes part in the cycle, or to the last before this one if d3 is not zero.
CycleStrings:
	TSTFLAG.w GFLG_TABCYCLE,gg_Flags(a2)
	beq	Finished
	SAVED
	bsr	DropGadget
	moveq	#GADGETUP,d0
	moveq	#TAB,d1
	move.l	a2,a0
	TSTFLAG.w RELVERIFY,gg_Activation(a2)
	beq.s	.list
	bsr	Notify
.list	bsr	FindLink
	beq	Finished
	lea	wd_FirstGadget(a3),a5
	move.l	a1,d0
	beq.s	.search
	lea	rq_ReqGadget(a1),a5
.search	move.l	a2,d4			; d4 = this one, d5 = the choice
	move.l	a2,d5
.next	FOLLOW	(a2),a2,.wrap
	cmp.l	a2,d4
	beq.s	.enter
	bsr	IsEditable
	beq.s	.next
	TSTFLAG.w GFLG_TABCYCLE,gg_Flags(a2)
	beq.s	.next
	move.l	a2,d5
	tst.w	d3
	bne.s	.next
.enter	move.l	d5,a2
	bra	EnterString
.wrap	move.l	a5,a2
	bra.s	.next

; Bring an integer gadget's value up to date.
ReadInteger:
	TSTFLAG.w LONGINT,gg_Activation(a2)
	beq	Finished
	move.l	si_Buffer(a5),a0
	cmp.b	#"0",(a0)
	bhs.s	.digits
	tst.b	(a0)
	beq.s	.digits
	addq.l	#1,a0
.digits	bsr	ReadDecimal
	move.l	si_Buffer(a5),a0
	cmp.b	#"-",(a0)
	bne.s	.store
	neg.l	d0
.store	move.l	d0,si_LongInt(a5)
	rts

; Out: d0 = the value of the digits at a0; a0 = their end.
ReadDecimal:
	moveq	#0,d0
.next	moveq	#-"0",d1
	add.b	(a0),d1
	cmp.b	#9,d1
	bhi	Finished
	addq.l	#1,a0
	and.l	#$f,d1
	add.l	d0,d0
	add.l	d0,d1
	lsl.l	#2,d0
	add.l	d1,d0
	bra.s	.next
