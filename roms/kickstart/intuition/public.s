; Public screens: those that other programs may find by name and open windows on.

; Put the screen in the list if the ScreenWish a2 names it. It is private until PubScreenStatus says otherwise.
MakePublic:
	FOLLOW	wish_PublicName(a2),a0,Finished
	lea	screen_Name(a4),a1
	bsr	CopyScreenName
	lea	screen_Public(a4),a1
	move.w	#PSNF_PRIVATE,psn_Flags(a1)
	move.b	wish_PublicSignal+1(a2),psn_SigBit(a1)
	beq.s	.add
	move.l	wish_PublicTask(a2),psn_SigTask(a1)
	bne.s	.add
	jsr	CurrentTask
	move.l	a0,psn_SigTask(a1)
.add	lea	screen_Name(a4),a0
; In: a0 = its name.
AddPublic:
	lea	screen_Public(a4),a1
	move.l	a0,LN_NAME(a1)
	move.l	a4,psn_Screen(a1)
	lea	int_PublicScreens(a6),a0
	jmp	AddTail

RemovePublic:
	lea	screen_Public(a4),a1
	lea	int_PublicScreens(a6),a0
	jsr	RemoveIfListed
; The Workbench takes over if this screen was the default.
ForgetAsDefault:
	cmp.l	int_DefaultScreen(a6),a4
	bne	Finished
	lea	int_Workbench(a6),a0
	move.l	a0,int_DefaultScreen(a6)
	rts

; From a0 to a1.
CopyScreenName:
	move.w	#MAXPUBSCREENNAME-1,d0
.next	move.b	(a0)+,(a1)+
	dbeq	d0,.next
	beq	Finished
	clr.b	(a1)
	rts

; In: a0 = a name, or zero for the default. Out: d0 = that screen, private or not; Z if there is none.
FindPublicScreen:
	move.l	a0,d1
	bne.s	.search
	move.l	int_DefaultScreen(a6),d0
	rts
.search	move.l	a0,a1
	lea	int_PublicScreens(a6),a0
	jsr	FindName
	FOLLOW	d0,a0,Finished
	move.l	psn_Screen(a0),d0
	rts

LockPubScreen:
	LOCKED
	bsr	FindPublicScreen
	FOLLOW	d0,a4,Finished
	tst.w	screen_Public+psn_Flags(a4)
	bne	Refused
; Count one more visitor. Out: d0 = the screen, or zero if it is the Workbench and there is no room for its planes.
VisitScreen:
	lea	int_Workbench(a6),a0
	cmp.l	a0,a4
	bne.s	.count
	bsr	ShowWorkbench
	beq	Finished
.count	addq.w	#1,screen_Public+psn_VisitorCount(a4)
	move.l	a4,d0
	rts

; In: a1 = the screen, or else a0 = its name.
UnlockPubScreen:
	LOCKED
	move.l	a1,d0
	bne.s	.found
	move.l	a0,d0
	beq	Finished
	bsr	FindPublicScreen
.found	FOLLOW	d0,a4,Finished
LeaveScreen:
	lea	screen_Public(a4),a0
	tst.w	psn_VisitorCount(a0)
	beq	Finished
	subq.w	#1,psn_VisitorCount(a0)
	bne	Finished
	lea	int_Workbench(a6),a1
	cmp.l	a1,a4
	beq	HideWorkbench
	FOLLOW	psn_SigTask(a0),a1,Finished
	move.b	psn_SigBit(a0),d1
	moveq	#0,d0
	bset	d1,d0
	EXEC	Signal
	rts

LockPubScreenList:
	bsr	LockIBase
	lea	int_PublicScreens(a6),a0
	move.l	a0,d0
	rts

; In: a0 = a screen or zero, a1 = room for a name. Out: d0 = that room, with the name of the next public screen.
NextPubScreen:
	LOCKED
	move.l	a1,a2
	move.l	int_PublicScreens(a6),a5
	FOLLOW	a0,a4,.name
	FOLLOW	screen_Public+LN_SUCC(a4),a0,.name
	tst.l	LN_SUCC(a0)
	beq.s	.name
	move.l	a0,a5
.name	move.l	LN_NAME(a5),a0
	bsr	CopyScreenName
	move.l	a2,d0
	rts

; In: a0 = room for the name, or zero.
GetDefaultPubScreen:
	LOCKED
	move.l	int_DefaultScreen(a6),a4
	FOLLOW	a0,a1,.done
	move.l	screen_Public+LN_NAME(a4),a0
	bsr	CopyScreenName
.done	move.l	a4,d0
	rts

; In: a0 = a name, or zero for the Workbench.
SetDefaultPubScreen:
	LOCKED
	move.l	int_DefaultScreen(a6),a4
	move.l	a0,d0
	beq	ForgetAsDefault
	bsr	FindPublicScreen
	FOLLOW	d0,a4,Finished
	tst.w	screen_Public+psn_Flags(a4)
	bne	Finished
	move.l	a4,int_DefaultScreen(a6)
	rts

SetPubScreenModes:
	moveq	#0,d1
	move.w	int_PublicModes(a6),d1
	move.w	d0,int_PublicModes(a6)
	move.l	d1,d0
	rts

; In: a0 = screen, d0 = PSNF_PRIVATE or zero. Out: d0 = 1 unless it has no name, or has visitors and was to be private.
PubScreenStatus:
	LOCKED
	move.l	a0,a4
	tst.l	screen_Public+LN_NAME(a4)
	beq	Refused
	and.w	#PSNF_PRIVATE,d0
	beq.s	.set
	tst.w	screen_Public+psn_VisitorCount(a4)
	bne	Refused
	bsr	ForgetAsDefault
.set	move.w	d0,screen_Public+psn_Flags(a4)
	bra	Granted
