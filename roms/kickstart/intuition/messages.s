; The messages to a window's program. A window keeps all that it has ever needed, in a chain from wd_MessageKey, and
; uses them again: programs read a message after replying to it, and close windows without replying.

VERIFY_FRAMES	equ	150

	STRUCTURE PrivateMessage,im_SIZEOF
	ULONG	message_EarlierKeys	; what a RAWKEY's im_IAddress points to
	LABEL	message_SIZEOF

; In: a0 = window, d0 = the classes of message wanted.
ModifyIDCMP:
	LOCKED
	move.l	a0,a3
	move.l	d0,wd_IDCMPFlags(a3)
	bsr	WatchDisks
	tst.l	wd_IDCMPFlags(a3)
	beq.s	.close
	bsr	StartEvents
	lea	window_Replies(a3),a0
	move.l	a0,wd_WindowPort(a3)
	move.l	wd_UserPort(a3),d0
	bne.s	.listen
	EXEC	CreateMsgPort
	move.l	d0,wd_UserPort(a3)
	move.l	d0,window_OwnPort(a3)
	bne.s	.listen
	clr.l	wd_IDCMPFlags(a3)
	rts

; Kickstart activates a window at the next event, so a program that gives it a port after opening it still hears of that.
.listen	cmp.l	ib_ActiveWindow(a6),a3
	bne	Granted
	tst.b	int_Unheard(a6)
	beq	Granted
	move.l	#ACTIVEWINDOW,d0
	moveq	#0,d1
	move.l	a3,a0
	bsr	Post
	seq	int_Unheard(a6)
	bra	Granted

.close	addq.w	#1,int_Changes(a6)
	clr.l	window_Tick(a3)
	clr.l	wd_WindowPort(a3)
	EXEC	Disable
.message
	FOLLOW	wd_MessageKey(a3),a1,.port
	move.l	im_SpecialLink(a1),wd_MessageKey(a3)
	clr.l	MN_REPLYPORT(a1)	; a late reply goes nowhere
	FOLLOW	wd_UserPort(a3),a0,.free
	lea	MP_MSGLIST(a0),a0
	jsr	RemoveIfListed
.free	moveq	#message_SIZEOF,d0
	EXEC	FreeMem
	bra.s	.message
.port	lea	window_Replies+MP_MSGLIST(a3),a0
	jsr	InitList
	EXEC	Enable
	FOLLOW	wd_UserPort(a3),a0,Granted
	cmp.l	window_OwnPort(a3),a0
	bne	Granted
	clr.l	wd_UserPort(a3)
	clr.l	window_OwnPort(a3)
	EXEC	DeleteMsgPort
	bra	Granted

; In: a0 = window, d0.w = whether to report the mouse's moves.
ReportMouse:
	and.l	#~REPORTMOUSE,wd_Flags(a0)
	tst.w	d0
	beq	Finished
	or.l	#REPORTMOUSE,wd_Flags(a0)
	rts

; In: a0 = window, d0.w = how many reports of moves may wait. Out: d0 = the former number.
SetMouseQueue:
	moveq	#0,d1
	move.w	window_MouseQueue(a0),d1
	move.w	d0,window_MouseQueue(a0)
	move.l	d1,d0
	rts

; Tell every window of the class d0.
NotifyAll:
	LOCKED
	move.l	d0,d2
	lea	ib_FirstScreen(a6),a4
.screen	FOLLOW	(a4),a4,Finished
	lea	sc_FirstWindow(a4),a3
.window	FOLLOW	(a3),a3,.screen
	move.l	d2,d0
	bsr	NotifyPlain
	bra.s	.window

NotifyPlain:
	moveq	#0,d1
NotifyCode:
	move.l	a3,a0
; Tell the window's program, or else its console, of the class d0 with the code d1.w and the address a0.
; Out: d0 = the message or zero, and Z to match.
Notify:	SAVED
	move.l	d0,d2
	move.w	d1,d3
	move.l	a0,a2
	bsr	Post
	bne	Finished
	lea	.classes(pc),a0
.class	move.b	(a0)+,d0
	lsr.l	#1,d2
	bne.s	.class
	move.w	d3,d1
	move.l	a2,a0
	bsr	ConsoleEvent
	bra	Refused

; The class of input event for each class of message.
.classes
	dc.b	0,IECLASS_SIZEWINDOW,IECLASS_REFRESHWINDOW,IECLASS_RAWMOUSE,IECLASS_RAWMOUSE,IECLASS_GADGETDOWN
	dc.b	IECLASS_GADGETUP,IECLASS_REQUESTER,IECLASS_MENULIST,IECLASS_CLOSEWINDOW,IECLASS_RAWKEY,0
	dc.b	IECLASS_REQUESTER,0,IECLASS_NEWPREFS,IECLASS_DISKINSERTED,IECLASS_DISKREMOVED,0,IECLASS_ACTIVEWINDOW
	dc.b	IECLASS_INACTIVEWINDOW,0,0,IECLASS_TIMER,0,IECLASS_MENUHELP,IECLASS_CHANGEWINDOW
	even

; The same without the console.
Post:	SAVED
	move.l	d0,d2
	move.w	d1,d3
	move.l	a0,d4
	and.l	wd_IDCMPFlags(a3),d0
	beq	Finished
	FOLLOW	wd_UserPort(a3),a5,Finished
	lea	window_Replies(a3),a0
	EXEC	GetMsg
	move.l	d0,a2
	tst.l	d0
	bne.s	.fill
	moveq	#message_SIZEOF,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	FOLLOW	d0,a2,Finished
	move.l	wd_MessageKey(a3),im_SpecialLink(a2)
	move.l	a2,wd_MessageKey(a3)
.fill	lea	window_Replies(a3),a0
	move.l	a0,MN_REPLYPORT(a2)
	move.w	#im_SIZEOF-MN_SIZE,MN_LENGTH(a2)
	lea	im_Class(a2),a0
	move.l	d2,(a0)+
	move.w	d3,(a0)+
	move.w	int_Event+ie_Qualifier(a6),(a0)+
	move.l	d4,(a0)+
	move.w	wd_MouseX(a3),(a0)+
	move.w	wd_MouseY(a3),(a0)+
	move.l	ib_Seconds(a6),(a0)+
	move.l	ib_Micros(a6),(a0)+
	move.l	a3,(a0)
	cmp.l	#RAWKEY,d2
	bne.s	.mouse
	lea	message_EarlierKeys(a2),a0
	move.l	a0,im_IAddress(a2)
	move.l	int_Event+ie_EventAddress(a6),(a0)
.mouse	and.w	#MOUSEMOVE!MOUSEBUTTONS,d2
	beq.s	.send
	TSTFLAG.l DELTAMOVE,wd_IDCMPFlags(a3)
	beq.s	.send
	move.l	int_Event+ie_X(a6),im_MouseX(a2)
	clr.l	int_Event+ie_X(a6)	; an event may be both a move and a click
.send	move.l	a5,a0
	move.l	a2,a1
	EXEC	PutMsg
	move.l	a2,d0
	rts

; Out: Z unless a message of class d0 waits at the window's port.
IsPending:
	move.l	d0,d1
	FOLLOW	wd_UserPort(a3),a0,Finished
	EXEC	Forbid
	move.l	MP_MSGLIST(a0),a0
.next	move.l	(a0),d0
	beq.s	.done
	cmp.l	im_IDCMPWindow(a0),a3
	bne.s	.other
	cmp.l	im_Class(a0),d1
	beq.s	.done
.other	move.l	d0,a0
	bra.s	.next
.done	move.l	d0,-(sp)
	EXEC	Permit
	move.l	(sp)+,d0
	rts

; Report a move of the mouse, with the address a0. If the window's queue is full of them, the last takes it in.
NotifyOfMove:
	SAVED
	move.l	a0,a5
	FOLLOW	wd_UserPort(a3),a0,.post
	lea	MP_MSGLIST+LH_TAIL(a0),a0
	move.l	LN_PRED(a0),a2
	move.w	window_MouseQueue(a3),d2
.count	move.l	LN_PRED(a0),a0
	tst.l	LN_PRED(a0)
	beq.s	.post
	cmp.l	im_IDCMPWindow(a0),a3
	bne.s	.post
	cmp.l	#MOUSEMOVE,im_Class(a0)
	bne.s	.post
	subq.w	#1,d2
	bgt.s	.count
	movem.w	wd_MouseY(a3),d0-d1
	TSTFLAG.l DELTAMOVE,wd_IDCMPFlags(a3)
	beq.s	.store
	movem.w	im_MouseX(a2),d1-d2
	add.w	int_Event+ie_X(a6),d1
	move.w	int_Event+ie_Y(a6),d0
	add.w	d2,d0
.store	move.w	d1,im_MouseX(a2)
	move.w	d0,im_MouseY(a2)
	rts
.post	moveq	#MOUSEMOVE,d0
	move.w	#IECODE_NOBUTTON,d1
	move.l	a5,a0
	bra	Notify

; A window gets no tick until it has replied to the last.
NotifyOfTick:
	move.l	#INTUITICKS,d1
	FOLLOW	window_Tick(a3),a0,.send
	cmp.b	#NT_MESSAGE,LN_TYPE(a0)
	bne.s	.send
	cmp.l	im_Class(a0),d1
	beq	Finished
.send	move.l	d1,d0
	bsr	NotifyPlain
	move.l	d0,window_Tick(a3)
	rts

; Ask the window's leave with a message of class d0 and code d1, and wait for the reply without the lock.
; Out: Z if it has cancelled or did not answer in time, or if windows have closed or changed roles meanwhile.
Verify:	SAVED
	move.l	a3,a0
	bsr	Post
	FOLLOW	d0,a2,Granted
	move.w	int_Changes(a6),d3
	move.w	int_Lock+SS_NESTCOUNT(a6),d4
	move.w	d4,d2
.unlock	bsr	UnlockIBase
	subq.w	#1,d2
	bne.s	.unlock
	move.w	#VERIFY_FRAMES,d2
.wait	GRAF	WaitTOF
	cmp.w	int_Changes(a6),d3
	bne.s	.lock
	cmp.b	#NT_MESSAGE,LN_TYPE(a2)
	dbne	d2,.wait
.lock	bsr	LockIBase
	subq.w	#1,d4
	bne.s	.lock
	cmp.w	int_Changes(a6),d3
	bne	Refused
	tst.w	d2
	bmi	Refused
	cmp.w	#MENUCANCEL,im_Code(a2)
	beq	Refused
	bra	Granted
