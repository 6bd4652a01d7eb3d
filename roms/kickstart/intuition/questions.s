; System requesters: a window that holds some lines of text and a row of buttons. As from release 2.0 on, they are laid
; out here, whatever size and pens the program gives. Throughout, a5 is the Question.

QUESTION_LINES	equ	24		; any more are left out
QUESTION_BUTTONS equ	8
QUESTION_TEXT	equ	1500		; bytes
QUESTION_MARGIN	equ	8
BUTTON_MARGIN	equ	3		; above and below its label
QUESTION_PEN	equ	1		; of its background; the rest is in pen 0
NO_ANSWER	equ	-2

	STRUCTURE QuestionButton,gg_SIZEOF
	STRUCT	button_Label,it_SIZEOF
	STRUCT	button_Border,bd_SIZEOF
	STRUCT	button_Corners,5*tpt_SIZEOF
	LABEL	button_SIZEOF

	STRUCTURE Question,rq_SIZEOF
	APTR	question_Screen
	APTR	question_Covered	; the screen that was in front
	ULONG	question_Classes	; those that the program asked for
	UWORD	question_LineCount
	UWORD	question_ButtonCount
	UWORD	question_ButtonsWidth
	UWORD	question_TextSize
	STRUCT	question_Lines,QUESTION_LINES*it_SIZEOF
	STRUCT	question_Buttons,QUESTION_BUTTONS*button_SIZEOF
	STRUCT	question_Text,QUESTION_TEXT
	LABEL	question_SIZEOF

; Start a question for the screen of the window a0, or the default one, which is given in a4. d0 = the classes that the
; program asks for. Out: a5; Z if memory is short.
NewQuestion:
	move.l	d0,-(sp)
	move.l	int_DefaultScreen(a6),a4
	FOLLOW	a0,a0,.allocate
	move.l	wd_WScreen(a0),a4
.allocate
	move.l	#question_SIZEOF,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	move.l	(sp)+,d1
	FOLLOW	d0,a5,Finished
	move.l	d1,question_Classes(a5)
	move.l	a4,question_Screen(a5)
	rts

; Make the IntuiText a1 show the string a0 at d0 and d1. Out: d0 and d1 = its right and bottom edge.
SetQuestionText:
	movem.w	d0-d1,it_LeftEdge(a1)
	move.l	a0,it_IText(a1)
	move.l	sc_Font(a4),it_ITextFont(a1)
	move.l	a1,-(sp)
	move.l	a1,a0
	bsr	IntuiTextLength
	move.l	(sp)+,a1
	add.w	it_LeftEdge(a1),d0
	add.w	it_TopEdge(a1),d1
	rts

; Add the string a0 to the body, at d0 and d1.
AddQuestionLine:
	SAVED
	move.w	question_LineCount(a5),d2
	cmp.w	#QUESTION_LINES,d2
	beq	Finished
	addq.w	#1,question_LineCount(a5)
	mulu	#it_SIZEOF,d2
	lea	question_Lines(a5),a1
	add.w	d2,a1
	lea	it_NextText-it_SIZEOF(a1),a2
	bne.s	.link
	lea	rq_ReqText(a5),a2
.link	move.l	a1,(a2)
	addq.w	#QUESTION_MARGIN,d0
	addq.w	#QUESTION_MARGIN/2,d1
	bsr	SetQuestionText
	cmp.w	rq_Width(a5),d0
	ble.s	.height
	move.w	d0,rq_Width(a5)
.height	cmp.w	rq_Height(a5),d1
	ble	Finished
	move.w	d1,rq_Height(a5)
	rts

; Add a button with the label a0. They are numbered from one, but the last is zero.
AddQuestionButton:
	SAVED
	move.w	question_ButtonCount(a5),d2
	cmp.w	#QUESTION_BUTTONS,d2
	beq	Finished
	addq.w	#1,question_ButtonCount(a5)
	lea	question_Buttons(a5),a2
	lea	rq_ReqGadget(a5),a1
	moveq	#button_SIZEOF/2,d0
	mulu	d2,d0
	beq.s	.link
	add.w	d0,a2
	add.w	d0,a2
	lea	-button_SIZEOF(a2),a1
	move.w	d2,gg_GadgetID(a1)
.link	move.l	a2,(a1)
	move.w	#RELVERIFY,gg_Activation(a2)
	move.w	#BOOLGADGET,gg_GadgetType(a2)
	lea	button_Label(a2),a1
	move.l	a1,gg_GadgetText(a2)
	moveq	#QUESTION_MARGIN,d0
	moveq	#BUTTON_MARGIN,d1
	bsr	SetQuestionText
	addq.w	#QUESTION_MARGIN,d0
	addq.w	#BUTTON_MARGIN,d1
	movem.w	d0-d1,gg_Width(a2)
	add.w	d0,question_ButtonsWidth(a5)
	lea	button_Border(a2),a0
	lea	button_Corners(a2),a1
	move.l	a0,gg_GadgetRender(a2)
	move.b	#5,bd_Count(a0)
	move.l	a1,bd_XY(a0)
	subq.w	#1,d0
	subq.w	#1,d1
	move.w	d0,tpt_SIZEOF+tpt_x(a1)
	movem.w	d0-d1,2*tpt_SIZEOF(a1)
	move.w	d1,3*tpt_SIZEOF+tpt_y(a1)
	rts

; Spread the buttons out beneath the text, and size the requester to hold both.
LayOutQuestion:
	SAVED
	move.w	question_ButtonCount(a5),d3
	move.w	d3,d0
	mulu	#QUESTION_MARGIN,d0
	add.w	question_ButtonsWidth(a5),d0
	move.w	rq_Width(a5),d6
	cmp.w	d0,d6
	bge.s	.fit
	move.w	d0,d6
.fit	addq.w	#QUESTION_MARGIN,d6
	move.w	sc_Width(a4),d0
	subq.w	#8,d0			; the window's borders
	cmp.w	d0,d6
	ble.s	.wide
	move.w	d0,d6
.wide	move.w	d6,rq_Width(a5)
	move.w	rq_Height(a5),d7
	addq.w	#QUESTION_MARGIN,d7
	move.w	question_Buttons+gg_Height(a5),d5
	addq.w	#QUESTION_MARGIN/2,d5	; d5 = the top of the buttons, from the bottom
	add.w	d5,d7
	move.w	d7,rq_Height(a5)
	neg.w	d5
	addq.w	#1,d5
	moveq	#QUESTION_MARGIN,d4
	sub.w	question_ButtonsWidth(a5),d6
	sub.w	d4,d6
	sub.w	d4,d6			; d6 = the room between them
	ext.l	d6
	subq.w	#1,d3
	bgt.s	.spread
	asr.w	#1,d6
	add.w	d6,d4
	moveq	#1,d3
.spread	divs	d3,d6
	lea	rq_ReqGadget(a5),a2
.button	FOLLOW	(a2),a2,Finished
	movem.w	d4-d5,gg_LeftEdge(a2)
	move.w	#GRELBOTTOM,gg_Flags(a2)
	add.w	gg_Width(a2),d4
	add.w	d6,d4
	bra.s	.button

; Open the question's window, with the title a0 or the usual one. Out: d0 = the window or zero.
; It may change any register.
AskQuestion:
	lea	.title(pc),a2
	FOLLOW	a0,a2,.layout
.layout	bsr	LayOutQuestion
	move.l	sp,d7
	moveq	#0,d0
	move.l	question_Classes(a5),d1
	or.l	#GADGETUP!RAWKEY,d1
	clr.l	-(sp)
	lea	.tags(pc),a0
	move.w	rq_Width(a5),d0
	bsr	.tag
	move.w	rq_Height(a5),d0
	bsr	.tag
	move.l	d1,d0
	bsr	.tag
	move.l	a2,d0
	bsr.s	.tag
	move.l	a4,d0
	bsr.s	.tag
	move.l	#WINDOWDRAG!WINDOWDEPTH!ACTIVATE!RMBTRAP!SIMPLE_REFRESH!NOCAREREFRESH,d0
	bsr.s	.tag
	moveq	#0,d0
	bsr.s	.tag
	moveq	#QUESTION_PEN,d0
	bsr.s	.tag
	sub.l	a0,a0
	move.l	sp,a1
	bsr	OpenWindowTagList
	move.l	d7,sp
	move.w	#NOISYREQ!SYSREQUEST,rq_Flags(a5)
	move.b	#QUESTION_PEN,rq_BackFill(a5)
	FOLLOW	d0,a3,.unseen
	move.l	a5,window_Question(a3)
	bsr	InsideBox
	movem.w	d4-d7,rq_LeftEdge(a5)
	move.l	ib_FirstScreen(a6),question_Covered(a5)
	move.l	a4,a0
	bsr	ScreenToFront
	bsr	ShowScreens
	move.l	a5,a0
	move.l	a3,a1
	bsr	Request
	beq.s	.closed
	move.l	a3,d0
	rts

.unseen	bsr.s	.tell
	bra	FreeQuestion
.closed	bsr.s	.tell
	move.l	a3,a0
	bra	FreeSysRequest
.tell	move.l	rq_ReqText(a5),a0
	moveq	#NOTICE_REQUESTER,d0
	HOSTCALL CALL_NOTICE
	rts

; Push the next of the tags, with the value d0.
.tag	move.l	(sp),a1
	move.l	d0,(sp)
	move.l	(a0)+,-(sp)
	jmp	(a1)

.tags	dc.l	WA_InnerWidth,WA_InnerHeight,WA_IDCMP,WA_Title,WA_PubScreen,WA_Flags,WA_DetailPen,WA_BlockPen
.title	dc.b	"System Request",0
	even

; In: a0 = what the building of a request returned. Its screen goes back if it came to the front for it.
FreeSysRequest:
	LOCKED
	cmp.w	#1,a0
	bls	Refused
	bsr	TakeWindow
	FOLLOW	window_Question(a3),a5,Finished
	cmp.l	question_Covered(a5),a4
	beq.s	.close
	cmp.l	ib_FirstScreen(a6),a4
	bne.s	.close
	move.l	a4,a0
	bsr	ScreenToBack
.close	move.l	a3,a0
	bsr	CloseWindow
FreeQuestion:
	move.l	a5,a1
	move.l	#question_SIZEOF,d0
	EXEC	FreeMem
	bra	Refused

; In: a0 = window or zero, a1 = the body's IntuiTexts, a2 and a3 = those of the buttons for yes (or zero) and no,
; d0 = classes of message.
BuildSysRequest:
	LOCKED
	move.l	a1,d2
	bsr	NewQuestion
	beq	Finished
.line	FOLLOW	d2,a1,.buttons
	move.l	it_NextText(a1),d2
	movem.w	it_LeftEdge(a1),d0-d1
	move.l	it_IText(a1),a0
	bsr	AddQuestionLine
	bra.s	.line
.buttons
	bsr.s	.button
	move.l	a3,a2
	bsr.s	.button
	sub.l	a0,a0
	bra	AskQuestion
.button	move.l	a2,d0
	beq	Finished
	move.l	it_IText(a2),a0
	bra	AddQuestionButton

; In: a0 = window or zero, a1 = EasyStruct, d0 = classes of message, a3 = the arguments of both formats.
BuildEasyRequestArgs:
	LOCKED
	move.l	a1,a2
	move.l	es_Title(a2),d7
	bne.s	.titled
	move.l	a0,d1
	beq.s	.titled
	move.l	wd_Title(a0),d7
.titled	bsr	NewQuestion
	beq	Finished
	move.l	es_TextFormat(a2),a0
	moveq	#10,d2			; a line feed
	moveq	#0,d5
	bsr.s	.format
.line	bsr	.part
	moveq	#0,d0
	move.w	d5,d1
	bsr	AddQuestionLine
	add.w	screen_TextAttr+ta_YSize(a4),d5
	addq.w	#1,d5
	tst.l	d3
	bne.s	.line
	move.l	es_GadgetFormat(a2),a0
	moveq	#"|",d2
	bsr.s	.format
.button	bsr.s	.part
	bsr	AddQuestionButton
	tst.l	d3
	bne.s	.button
	move.l	d7,a0
	bra	AskQuestion

; Format a0 into the question's text. Out: d3 = the result; a3 = the arguments that remain.
.format	move.w	question_TextSize(a5),d0
	lea	question_Text(a5),a1
	add.w	d0,a1
	move.l	a1,d3
	move.l	a0,d0
	beq	Finished
	move.l	a2,-(sp)
	move.l	a3,a1
	lea	.store(pc),a2
	move.l	a5,a3
	EXEC	RawDoFmt
	move.l	d0,a3
	move.l	(sp)+,a2
	rts

; The body may take three quarters of the room, so that the buttons always have labels.
.store	PUSH	d1/a0
	move.w	#QUESTION_TEXT-2,d1
	tst.w	question_LineCount(a3)
	bne.s	.room
	move.w	#QUESTION_TEXT*3/4,d1
.room	tst.b	d0
	beq.s	.keep
	cmp.w	question_TextSize(a3),d1
	bls.s	.full
.keep	lea	question_Text(a3),a0
	add.w	question_TextSize(a3),a0
	move.b	d0,(a0)
	addq.w	#1,question_TextSize(a3)
.full	POP	d1/a0
	rts

; Out: a0 = the text at d3, ended at the separator d2; d3 = the rest, or zero after the last part.
.part	move.l	d3,a0
	move.l	d3,a1
	moveq	#0,d3
.scan	move.b	(a1)+,d0
	beq	Finished
	cmp.b	d2,d0
	bne.s	.scan
	clr.b	-1(a1)
	move.l	a1,d3
	rts

; In: a0 = the request's window, a1 = zero or where to store the class that ended it, d0.w = whether to wait.
; Out: d0 = a button's number, -1 for one of the program's classes, or NO_ANSWER. Left Amiga with V and B stands for
; the first button and the last.
SysReqHandler:
	SAVED
	move.w	d0,d2
	move.l	a0,d0
	cmp.w	#1,a0
	bls	Finished
	move.l	a0,a3
	move.l	a1,a4
	move.l	window_Question(a3),a5
	tst.w	d2
	beq.s	.next
	move.l	wd_UserPort(a3),a0
	EXEC	WaitPort
.next	move.l	wd_UserPort(a3),a0
	EXEC	GetMsg
	FOLLOW	d0,a1,.none
	movem.l	im_Class(a1),d2-d3/a2	; d3 = the code and the qualifiers
	EXEC	ReplyMsg
	cmp.l	#GADGETUP,d2
	beq.s	.button
	cmp.l	#RAWKEY,d2
	bne.s	.class
	btst	#IEQUALIFIERB_LCOMMAND,d3
	beq.s	.class
	swap	d3
	lea	question_Buttons(a5),a2
	cmp.w	#KEYCODE_V,d3
	beq.s	.button
	cmp.w	#KEYCODE_B,d3
	beq	Refused
.class	and.l	question_Classes(a5),d2
	beq.s	.next
	move.l	a4,d0
	beq.s	.other
	move.l	d2,(a4)
.other	moveq	#-1,d0
	rts
.button	moveq	#0,d0
	move.w	gg_GadgetID(a2),d0
	rts
.none	moveq	#NO_ANSWER,d0
	rts

; Wait for the answer to the request d0, and free it. In: a2 as a1 for SysReqHandler.
AwaitAnswer:
	SAVED
	move.l	d0,a3
.wait	move.l	a3,a0
	move.l	a2,a1
	moveq	#1,d0
	bsr	SysReqHandler
	moveq	#NO_ANSWER,d2
	cmp.l	d0,d2
	beq.s	.wait
	move.l	d0,d2
	move.l	a3,a0
	bsr	FreeSysRequest
	move.l	d2,d0
	rts

; In: as for BuildEasyRequestArgs, but a2 = the address of the classes, or zero.
EasyRequestArgs:
	move.l	a2,d0
	beq.s	.build
	move.l	(a2),d0
.build	bsr	BuildEasyRequestArgs
	bra	AwaitAnswer

; In: as for BuildSysRequest, but d0 and d1 = the classes that stand for yes and for no.
AutoRequest:
	SAVED
	move.l	d0,d2
	or.l	d1,d0
	bsr	BuildSysRequest
	clr.l	-(sp)
	move.l	sp,a2
	bsr	AwaitAnswer
	and.l	(sp)+,d2
	bne	Granted
	tst.l	d0
	bmi	Refused
	rts
