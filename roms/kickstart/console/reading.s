; What a console's program reads: the text of keys, reports of the events that it asked for, and answers.

ConsoleRead:
	LOCKED
	lea	MP_MSGLIST(a5),a0
	jsr	QueueRequest
; Give the readers what waits, for as long as there are both.
ServeReaders:
	SAVED
.next	move.w	con_InputSize(a5),d2
	beq	Finished
	lea	MP_MSGLIST(a5),a0
	LOCK
	jsr	RemHead
	UNLOCK
	FOLLOW	d0,a2,Finished
	move.l	IO_DATA(a2),a1
	move.l	IO_LENGTH(a2),d0
	lea	con_InputSize(a5),a0
	lea	con_Input(a5),a3
	bsr	TakeBytes
	move.l	d0,IO_ACTUAL(a2)
	move.l	a2,a1
	jsr	EndIO
	bra.s	.next

; Move up to d0 bytes from the start of the buffer a3, whose size is the word at a0, to a1. Out: d0 = how many.
TakeBytes:
	SAVED
	moveq	#0,d2
	move.w	(a0),d2
	cmp.l	d2,d0
	bls.s	.take
	move.l	d2,d0
.take	sub.w	d0,d2
	move.w	d2,(a0)
	move.l	a3,a0
	move.w	d0,d1
	bra.s	.count
.copy	move.b	(a0)+,(a1)+
.count	dbf	d1,.copy
	bra.s	.left
.shift	move.b	(a0)+,(a3)+
.left	dbf	d2,.shift
	rts

; Add the byte d0 to the input of the unit a3, if there is room. Keeps all registers.
AddInput:
	cmp.w	#CONSOLE_INPUT,con_InputSize(a3)
	beq	Finished
	move.l	a0,-(sp)
	lea	con_Input(a3),a0
	add.w	con_InputSize(a3),a0
	move.b	d0,(a0)
	addq.w	#1,con_InputSize(a3)
	move.l	(sp)+,a0
	rts

; Add the format a0 to the input, with the arguments a1.
AddReport:
	SAVED
	lea	.add(pc),a2
	move.l	a5,a3
	EXEC	RawDoFmt
	bra	ServeReaders
.add	tst.b	d0
	bne	AddInput
	rts

ReportPosition:
	cmp.w	#DSR_CPR,d2
	bne	Finished
	lea	.format(pc),a0
	bra	ReportCell
.format	dc.b	CSI,"%d;%dR",0

ReportBounds:
	movem.w	cu_XMax(a5),d0-d1
	lea	BoundsFormat(pc),a0
; Report the row d1 and the column d0, counted from one, in the format a0.
ReportCell:
	addq.w	#1,d0
	addq.w	#1,d1
	move.w	d0,-(sp)
	move.w	d1,-(sp)
	move.l	sp,a1
	bsr	AddReport
	addq.l	#4,sp
	rts

BoundsFormat:
	dc.b	CSI,"1;1;%d;%d r",0
	even

; Out: Z unless the window has a unit that reports the class of event d1.
ReportsRawEvents:
	FOLLOW	window_Console(a3),a0,Finished
	move.w	d1,d0
	lea	cu_RawEvents(a0),a0
	bra	HasBit

; Give the window's unit an event of the class d0.b, with the code d1 and the address a0. The rest is as in int_Event.
ConsoleEvent:
	SAVED
	moveq	#0,d2
	move.b	d0,d2
	beq	Finished
	move.w	d1,d3
	move.l	a0,d4
	FOLLOW	window_Console(a3),a5,Finished
	move.w	d2,d1
	bsr	ReportsRawEvents
	bne.s	.report
	subq.w	#IECLASS_RAWKEY,d2
	bne	Finished
	lea	-LONGEST_KEY(sp),sp
	lea	int_Event(a6),a0
	move.l	sp,a1
	moveq	#LONGEST_KEY,d1
	lea	cu_KeyMapStruct(a5),a2
	LINKLIB	_LVOMapRawKey,int_KeymapBase(a6)
	move.l	d0,d2
	move.l	sp,a2
	move.l	a5,a3
.byte	subq.l	#1,d2
	bmi.s	.typed
	move.b	(a2)+,d0
	bsr	AddInput
	bra.s	.byte
.typed	lea	LONGEST_KEY(sp),sp
	bra	ServeReaders

.report	cmp.w	#IECLASS_RAWMOUSE,d2
	bhi.s	.format
	move.l	int_Event+ie_EventAddress(a6),d4
.format	move.l	sp,a2
	move.l	ib_Micros(a6),-(sp)
	move.l	ib_Seconds(a6),-(sp)
	move.l	d4,-(sp)
	move.w	int_Event+ie_Qualifier(a6),-(sp)
	movem.w	d2-d3,-(sp)
	move.l	sp,a1
	lea	.text(pc),a0
	bsr	AddReport
	move.l	a2,sp
	rts
.text	dc.b	CSI,"%u;0;%u;%u;%u;%u;%lu;%lu|",0
	even

; Give the events a0 to the active window's unit. a1 = the device. Out: d0 = the events.
CDInputHandler:
	PUSH	a0/a6
	move.l	console_IntuitionBase(a6),a6
	bsr.s	.pass
	POP	d0/a6
	rts
.pass	LOCKED
	move.l	a0,d2
	move.l	ib_ActiveWindow(a6),a3
.event	FOLLOW	d2,a2,Finished
	move.l	ie_NextEvent(a2),d2
	move.l	a2,a0
	bsr	NoteEvent
	move.b	ie_Class(a2),d0
	cmp.b	#IECLASS_CHANGEWINDOW,d0
	bhi.s	.event
	move.w	ie_Code(a2),d1
	move.l	ie_EventAddress(a2),a0
	bsr	ConsoleEvent
	bra.s	.event
