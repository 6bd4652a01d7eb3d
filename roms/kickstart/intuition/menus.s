; Menu strips, and picking from them with the mouse or a key. panels.s draws them.

ITEM_SHIFT	equ	5		; of the parts of a menu number
SUB_SHIFT	equ	11

ClearMenuStrip:
	sub.l	a1,a1
; In: a0 = window, a1 = its first menu.
SetMenuStrip:
	LOCKED
	move.l	a1,wd_MenuStrip(a0)
	bra	Granted

; In: a0 = the first menu, d0.w = a menu number. Out: d0 = its item or subitem, or zero.
ItemAddress:
	SAVED
	bsr	FindItem
	cmp.w	#mi_Flags,d4
	bne	Refused
	move.l	a2,d0
	rts

; Look up the menu number d0 from the first menu a0. Out: a2 = the last part that it names, or zero if that is missing;
; a5 = the first of that one's list; d3 = its place there; d4 = mi_Flags unless it is a menu; d5 = its flag for being
; enabled. Changes d2.
FindItem:
	move.w	d0,d2
	moveq	#0,d4
	moveq	#MENUENABLED,d5
	moveq	#NOMENU,d1
	bsr.s	.find
	beq	Finished
	lsr.w	#ITEM_SHIFT,d2
	move.l	mu_FirstItem(a2),a0
	moveq	#NOITEM,d1
	bsr.s	.deeper
	beq	Finished
	lsr.w	#SUB_SHIFT-ITEM_SHIFT,d2
	move.l	mi_SubItem(a2),a0
	move.l	a0,d0
	beq	Finished
	moveq	#NOSUB,d1
.deeper	move.w	d1,d0
	and.w	d2,d0
	cmp.w	d1,d0
	beq	Finished
	moveq	#mi_Flags,d4
	moveq	#ITEMENABLED,d5
.find	and.w	d2,d1
	move.w	d1,d3
	move.l	a0,a5
	move.l	a0,a2
.next	move.l	a2,d0
	beq	Finished
	subq.w	#1,d1
	bmi	Finished
	move.l	(a2),a2
	bra.s	.next

; In: a0 = window, d0.w = a menu number. A menu's flags are where an item's are.
OffMenu:
	LOCKED
	bsr	OnMenu
	FOLLOW	d0,a0,Finished
	eor.w	d1,mi_Flags(a0)
	rts

; Out: d0 = the menu or item, d1 = the flag that was set.
OnMenu:	LOCKED
	move.l	wd_MenuStrip(a0),a0
	bsr	FindItem
	move.w	d5,d1
	move.l	a2,d0
	beq	Finished
	or.w	d1,mi_Flags(a2)
	rts

; Pick the window's item of number d0.w: change the check marks, and add it to those picked. d1.w = whether to do
; nothing if it has been picked already.
PickItem:
	SAVED
	move.w	d0,d6
	move.w	d1,d7
	lea	int_Picked(a6),a4
.chain	move.w	(a4),d0
	cmp.w	d0,d6
	beq.s	.again
	move.l	wd_MenuStrip(a3),a0
	bsr	ItemAddress
	beq.s	.add
	move.l	d0,a4
	lea	mi_NextSelect(a4),a4
	bra.s	.chain
.again	tst.w	d7
	bne	Finished
	sub.l	a4,a4
.add	move.l	wd_MenuStrip(a3),a0
	move.w	d6,d0
	bsr	FindItem
	move.l	a4,d0
	beq.s	.check
	move.w	d6,(a4)
	move.w	#MENUNULL,mi_NextSelect(a2)

.check	TSTFLAG.w CHECKIT,mi_Flags(a2)
	beq	Finished
	TSTFLAG.w MENUTOGGLE,mi_Flags(a2)
	bne.s	.toggle
	and.w	#~CHECKED,mi_Flags(a2)
.toggle	eor.w	#CHECKED,mi_Flags(a2)
	TSTFLAG.w CHECKED,mi_Flags(a2)
	beq	Finished
	move.l	mi_MutualExclude(a2),d1
.exclude
	lsr.l	#1,d1
	bcc.s	.spared
	cmp.l	a2,a5
	beq.s	.spared
	TSTFLAG.w CHECKIT,mi_Flags(a5)
	beq.s	.spared
	and.w	#~CHECKED,mi_Flags(a5)
.spared	FOLLOW	(a5),a5,Finished
	bra.s	.exclude

; Out: Z unless the latest event is an item's command key, which is then picked.
PickByKey:
	SAVED
	tst.l	wd_FirstRequest(a3)
	bne	Refused
	sub.l	a0,a0
	bsr	TypedCharacter
	beq	Finished
	move.b	d0,d2
	bsr.s	.search
	bne	Finished
	move.b	d2,d0			; only then the other case, since some programs use both
	jsr	ToUpper
	cmp.b	d0,d2
	bne.s	.other
	jsr	ToLower
.other	move.b	d0,d2
.search	moveq	#-1,d4			; d4 to d6 = the numbers of the menu a5, the item a4 and the subitem a2
	lea	wd_MenuStrip(a3),a5
.menu	addq.w	#1,d4
	FOLLOW	(a5),a5,Finished
	TSTFLAG.w MENUENABLED,mu_Flags(a5)
	beq.s	.menu
	moveq	#-1,d5
	lea	mu_FirstItem(a5),a4
.item	addq.w	#1,d5
	FOLLOW	(a4),a4,.menu
	TSTFLAG.w ITEMENABLED,mi_Flags(a4)
	beq.s	.item
	moveq	#-1,d6
	move.l	a4,a2
	tst.l	mi_SubItem(a4)
	bne.s	.parent
	bsr.s	.matches
	bne.s	.item
	bra.s	.found
.parent	lea	mi_SubItem(a4),a2
.sub	addq.w	#1,d6
	FOLLOW	(a2),a2,.item
	bsr.s	.matches
	bne.s	.sub

.found	bsr	MenuNumber
	move.w	d0,d2
	move.l	#MENUVERIFY,d0
	moveq	#MENUHOT,d1
	bsr	Verify
	beq	Granted
	move.l	wd_MenuStrip(a3),a0
	move.w	d2,d0
	bsr	ItemAddress		; the program may have changed its menus meanwhile
	beq	Granted
	move.w	#MENUNULL,int_Picked(a6)
	move.w	d2,d0
	bsr	PickItem
	bsr	ReportPicked
	bra	Granted

.matches
	moveq	#ITEMENABLED!COMMSEQ,d0
	and.w	mi_Flags(a2),d0
	cmp.w	#ITEMENABLED!COMMSEQ,d0
	bne	Finished
	cmp.b	mi_Command(a2),d2
	rts

; Out: d0.w = the menu number of the menu d4, the item d5 and the subitem d6. Any of them may be -1.
MenuNumber:
	move.w	d6,d0
	lsl.w	#SUB_SHIFT-ITEM_SHIFT,d0
	moveq	#NOITEM,d1
	and.w	d5,d1
	or.w	d1,d0
	lsl.w	#ITEM_SHIFT,d0
	moveq	#NOMENU,d1
	and.w	d4,d1
	or.w	d1,d0
	rts

ReportPicked:
	move.l	#MENUPICK,d0
	move.w	int_Picked(a6),d1
	bra	NotifyCode

; The right button has gone down. A second click in time brings up the window's requester for that.
MenuButtonPressed:
	tst.l	wd_FirstRequest(a3)
	bne	Finished
	movem.l	int_MenuClick(a6),d0-d1
	movem.l	ib_Seconds(a6),d2-d3
	movem.l	d2-d3,int_MenuClick(a6)
	tst.l	wd_DMRequest(a3)
	beq.s	.menus
	bsr	DoubleClick
	bne	ShowDMRequest
.menus	move.w	#MENUNULL,int_Picked(a6)
	move.l	#MENUVERIFY,d0
	moveq	#MENUHOT,d1
	bsr	Verify
	beq.s	.cancelled
	lea	.warn(pc),a0
	bsr	EachWaitingWindow
	beq	Finished
	move.l	#BrowseMenus,int_State(a6)
	or.l	#MENUSTATE,wd_Flags(a3)
	tst.l	window_Frame(a3)
	beq	Finished
	FOLLOW	wd_MenuStrip(a3),a2,Finished
	bsr	FreezeScreen
	bsr	DrawOverWindows
	bsr	OpenMenuBar
	bra	TrackMenus

.warn	move.l	#MENUVERIFY,d0
	moveq	#MENUWAITING,d1
	bra	Verify

.cancelled
	move.l	#.await,int_State(a6)
	rts
.await	cmp.w	#MENUUP,d2
	bne	Finished
	move.l	#AwaitInput,int_State(a6)
	bra	ReportButton

; Call a0 for each other window on the screen that verifies menus. Out: Z if a call has set Z, which ends it.
EachWaitingWindow:
	SAVED
	move.l	a0,a5
	move.l	a3,d2
	lea	sc_FirstWindow(a4),a3
.next	FOLLOW	(a3),a3,Granted
	cmp.l	d2,a3
	beq.s	.next
	TSTFLAG.l MENUVERIFY,wd_IDCMPFlags(a3)
	beq.s	.next
	jsr	(a5)
	bne.s	.next
	bra	Refused

DrawOverWindows:
	sub.l	a0,a0
	bra	DrawInWindow

; The state while the right button is down. The left one picks an item and leaves the menus open.
BrowseMenus:
	bsr	DrawOverWindows
	cmp.w	#MOUSE_MOVED,d2
	beq.s	.moved
	cmp.w	#SELECTDOWN,d2
	beq.s	.click
	cmp.w	#KEY_HELP,d2
	beq.s	.help
	cmp.w	#MENUUP,d2
	bne	Finished
	moveq	#1,d1
	bsr	PickChosen
	bsr.s	.end
	bra	ReportPicked

.moved	bsr	TrackMenus
	TSTFLAG.w IEQUALIFIER_LEFTBUTTON,int_Event+ie_Qualifier(a6)
	beq	Finished
	moveq	#1,d1
	bra	PickChosen
.click	moveq	#0,d1
	bra	PickChosen

.help	tst.w	window_MenuHelp(a3)
	beq	Finished
	bsr	ChosenNumber
	move.w	d0,d2
	bsr.s	.end
	move.l	#IDCMP_MENUHELP,d0
	move.w	d2,d1
	bra	NotifyCode

.end	move.l	#AwaitInput,int_State(a6)
	and.l	#~MENUSTATE,wd_Flags(a3)
	lea	int_Bar(a6),a5
	tst.l	panel_First(a5)
	beq.s	.others
	bsr	ClosePanel
	bsr	ThawScreen
.others	lea	.resume(pc),a0
	bra	EachWaitingWindow
.resume	moveq	#MOUSEBUTTONS,d0
	move.w	#MENUUP,d1
	bsr	NotifyCode
	bra	Granted

; Out: d0.w = the menu number of what is highlighted.
ChosenNumber:
	SAVED
	move.w	int_Bar+panel_Number(a6),d4
	move.w	int_Items+panel_Number(a6),d5
	move.w	int_SubItems+panel_Number(a6),d6
	bra	MenuNumber

; Pick the item under the pointer, if it can be. In: d1 as for PickItem.
PickChosen:
	SAVED
	move.w	d1,d2
	lea	int_SubItems(a6),a5
	tst.l	panel_First(a5)
	bne.s	.chosen
	lea	int_Items(a6),a5
.chosen	FOLLOW	panel_Chosen(a5),a2,Finished
	bsr	IsUsable
	beq	Finished
	move.w	mi_Flags(a2),d3
	bsr	ChosenNumber
	move.w	d2,d1
	bsr	PickItem
	cmp.w	mi_Flags(a2),d3
	bne	RedrawPanel
	rts
