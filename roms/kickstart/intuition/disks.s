; DISKINSERTED and DISKREMOVED. A task watches the drives, but only while a window asks for one of them.

WATCHER_PRIORITY equ	10
WATCHER_STACK	equ	2000
WATCHER_PERIOD	equ	400000		; microseconds
DISK_CLASSES	equ	DISKINSERTED!DISKREMOVED

	STRUCTURE WatchedDrive,IOSTD_SIZE
	ULONG	watched_Changes
	ULONG	watched_Empty
	LABEL	watched_SIZEOF

	STRUCTURE Watcher,MP_SIZE
	STRUCT	watcher_Timer,IOTV_SIZE
	STRUCT	watcher_Drives,NUMUNITS*watched_SIZEOF
	LABEL	watcher_SIZEOF

; Start or stop the watcher, after a window has changed what it asks for.
WatchDisks:
	bsr	AreDisksWanted
	beq.s	.stop
	tst.l	int_Watcher(a6)
	bne	Finished
	move.l	LN_NAME(a6),a0
	lea	WatcherTask(pc),a1
	moveq	#WATCHER_PRIORITY,d0
	move.l	#WATCHER_STACK,d1
	jsr	CreateTask
	move.l	d0,int_Watcher(a6)
	rts
.stop	FOLLOW	int_Watcher(a6),a1,Finished
	clr.l	int_Watcher(a6)
	move.l	#SIGBREAKF_CTRL_C,d0
	EXEC	Signal
	rts

AreDisksWanted:
	lea	ib_FirstScreen(a6),a1
.screen	FOLLOW	(a1),a1,Finished
	lea	sc_FirstWindow(a1),a0
.window	FOLLOW	(a0),a0,.screen
	move.l	#DISK_CLASSES,d0
	and.l	wd_IDCMPFlags(a0),d0
	beq.s	.window
	rts

WatcherTask:
	jsr	FindOwnDevice
	move.w	#watcher_SIZEOF/2-1,d0
.clear	clr.w	-(sp)
	dbf	d0,.clear
	move.l	sp,a2			; a2 = the Watcher
	move.l	a2,a0
	moveq	#DEVICE_SIGNAL,d0
	jsr	InitPort
	lea	watcher_Timer(a2),a1
	moveq	#UNIT_VBLANK,d0
	jsr	OpenTimer
	lea	.open(pc),a3
.round	bsr.s	.eachDrive
	lea	watcher_Timer(a2),a1
	move.l	#WATCHER_PERIOD,d0
	jsr	SendTimer
.wait	move.l	#SIGBREAKF_CTRL_C!(1<<DEVICE_SIGNAL),d0
	EXEC	Wait
	btst	#SIGBREAKB_CTRL_C,d0
	bne.s	.end
	move.l	a2,a0
	EXEC	GetMsg
	tst.l	d0
	beq.s	.wait
	lea	.look(pc),a3
	bra.s	.round

.end	lea	watcher_Timer(a2),a1
	jsr	CancelTimer
	EXEC	CloseDevice
	lea	.close(pc),a3
	bsr.s	.eachDrive
	jmp	EndTask

; Call a3 with a5 = each WatchedDrive and d2 = its unit.
.eachDrive
	lea	watcher_Drives(a2),a5
	moveq	#0,d2
.drive	jsr	(a3)
	lea	watched_SIZEOF(a5),a5
	addq.w	#1,d2
	cmp.w	#NUMUNITS,d2
	bne.s	.drive
	rts

.open	lea	TrackdiskName,a0
	move.l	a5,a1
	move.l	d2,d0
	jsr	OpenOwnDevice
	tst.l	d0
	beq.s	.ask
	clr.l	IO_DEVICE(a5)
	rts

.close	tst.l	IO_DEVICE(a5)
	beq	Finished
	move.l	a5,a1
	EXEC	CloseDevice
	rts

; Each change that has been counted since the last look is the opposite of the one before.
.look	tst.l	IO_DEVICE(a5)
	beq	Finished
	movem.l	watched_Changes(a5),d3-d4
	bsr.s	.ask
.change	cmp.l	watched_Changes(a5),d3
	beq	Finished
	addq.l	#1,d3
	move.l	#DISKINSERTED,d0
	tst.b	d4
	bne.s	.tell
	move.l	#DISKREMOVED,d0
.tell	cmp.l	#DISKREMOVED,d0
	seq	d4
	bsr	NotifyAll
	bra.s	.change

.ask	moveq	#TD_CHANGESTATE,d0
	bsr.s	.command
	move.l	d0,watched_Empty(a5)
	moveq	#TD_CHANGENUM,d0
	bsr.s	.command
	move.l	d0,watched_Changes(a5)
	rts
.command
	move.w	d0,IO_COMMAND(a5)
	move.l	a5,a1
	EXEC	DoIO
	move.l	IO_ACTUAL(a5),d0
	rts
