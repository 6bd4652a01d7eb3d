; The drive's mechanics and disk DMA, for trackdisk.device's task. a3 is the unit and a6 the device.

DRIVE_SIGNAL	equ	SIGB_DOS+1
SPIN_UP_POLL	equ	5000		; microseconds
SPIN_UP_POLLS	equ	100		; a drive that never says it is ready is taken to be so after these
DMA_TIMEOUT	equ	900000
WRITE_TAIL	equ	2000
FARTHEST_CYLINDER equ	90
INDEX_POLLS	equ	10000		; more than a revolution
DSKLEN_DMAEN	equ	$8000
DSKLEN_WRITE	equ	$4000
MFM_SYNC	equ	$4489

InitDriveEvents:
	lea	td_EventPort(a6),a2
	move.l	a2,a0
	moveq	#DRIVE_SIGNAL,d0
	bsr	InitPort
	move.l	a2,td_Claim+MN_REPLYPORT(a6)
	lea	td_Claim+DRU_DISCBLOCK(a6),a1
	lea	.blockDone(pc),a0
	bsr	InitServer
	lea	td_Timeout(a6),a1
	moveq	#UNIT_VBLANK,d0
	bra	OpenTimer

.blockDone
	st	td_DmaDone(a1)
	move.l	td_EventPort+MP_SIGTASK(a1),a1
	move.l	#1<<DRIVE_SIGNAL,d0
	bra	Signal

ClaimDrives:
	lea	td_Claim(a6),a1
	LINKLIB	_LVOGetUnit,td_Resource(a6)
	tst.l	d0
	bne	Return
	lea	td_EventPort(a6),a0
	bsr	TakeMessage
	bra.s	ClaimDrives

ReleaseDrives:
	move.b	#DRIVES_IDLE,CIAB+ciaprb
	LINKLIB	_LVOGiveUnit,td_Resource(a6)
	rts

; The drive latches the motor line as it is selected.
SelectDrive:
	lea	CIAB+ciaprb,a0
	or.b	#CIAF_DSKSEL0!CIAF_DSKSEL1!CIAF_DSKSEL2!CIAF_DSKSEL3,(a0)
	moveq	#DRIVES_IDLE-$100,d0
	tst.b	drive_Motor(a3)
	beq.s	.select
	bclr	#CIAB_DSKMOTOR,d0
.select	move.b	d0,(a0)
	move.b	drive_Select(a3),d1
	eor.b	d1,d0
	move.b	d0,(a0)
	rts

; Wait d1 microseconds.
DriveDelay:
	PUSH	d2
	moveq	#0,d0
	moveq	#UNIT_MICROHZ,d2
	bsr	Sleep
	POP	d2
	rts

StartMotor:
	PUSH	d2
	move.b	#1,drive_Motor(a3)
	bsr	SelectDrive
	moveq	#SPIN_UP_POLLS-1,d2
.poll	btst	#CIAB_DSKRDY,CIAA+ciapra
	beq.s	.done
	move.l	#SPIN_UP_POLL,d1
	bsr.s	DriveDelay
	dbf	d2,.poll
.done	POP	d2
	rts

; Step the selected drive by d0, which is 1 or -1.
StepHeads:
	lea	CIAB+ciaprb,a0
	add.w	d0,drive_Cylinder(a3)
	tst.w	d0
	bmi.s	.out
	bclr	#CIAB_DSKDIREC,(a0)
	bra.s	.pulse
.out	bset	#CIAB_DSKDIREC,(a0)
.pulse	bclr	#CIAB_DSKSTEP,(a0)
	bset	#CIAB_DSKSTEP,(a0)
	move.l	TDU_STEPDELAY(a3),d1
	bra	DriveDelay

; Select the drive and, if it is not known where its heads are, bring them to cylinder 0.
LocateHeads:
	bsr	SelectDrive
	tst.w	drive_Cylinder(a3)
	bpl.s	.done
	move.w	#FARTHEST_CYLINDER,drive_Cylinder(a3)
.step	btst	#CIAB_DSKTRACK0,CIAA+ciapra
	beq.s	.home
	moveq	#-1,d0
	bsr.s	StepHeads
	tst.w	drive_Cylinder(a3)
	bne.s	.step
.home	clr.w	drive_Cylinder(a3)
.done	rts

; Select the drive and the head for track d0.w.
SeekTrack:
	PUSH	d2
	move.w	d0,d2
	move.w	d0,TDU_CURRTRK(a3)
	bsr.s	LocateHeads
	lsr.w	#1,d2
	bcc.s	.cylinder
	bclr	#CIAB_DSKSIDE,CIAB+ciaprb
.cylinder
	cmp.w	drive_Cylinder(a3),d2
	beq.s	.done
.step	moveq	#1,d0
	cmp.w	drive_Cylinder(a3),d2
	beq.s	.settle
	bgt.s	.move
	moveq	#-1,d0
.move	bsr	StepHeads
	bra.s	.step
.settle	move.l	TDU_SETTLEDELAY(a3),d1
	bsr	DriveDelay
.done	POP	d2
	rts

; Select the drive and notice a change of disk. Out: Z if a disk is in.
; The change line goes low when a disk comes out, and stays low until a step with a disk in.
CheckDisk:
	bsr	SelectDrive
	btst	#CIAB_DSKCHANGE,CIAA+ciapra
	bne.s	.in
	tst.b	drive_Disk(a3)
	ble.s	.step
	moveq	#DISK_OUT,d0
	bsr.s	.become
.step	bsr	LocateHeads
	moveq	#-1,d0
	tst.w	drive_Cylinder(a3)
	bne.s	.nudge
	moveq	#1,d0
.nudge	bsr	StepHeads
	moveq	#DISK_OUT,d0
	btst	#CIAB_DSKCHANGE,CIAA+ciapra
	beq.s	.record
.in	moveq	#DISK_IN,d0
.record	bsr.s	.become
	cmp.b	#DISK_IN,drive_Disk(a3)
	rts

.become	move.b	drive_Disk(a3),d1
	move.b	d0,drive_Disk(a3)
	add.b	d0,d1
	bne	Return			; the same as before, or the first look
	addq.l	#1,TDU_COUNTER(a3)
	bsr	ForgetTrack
	PUSH	a2
	EXEC	Forbid
	move.l	drive_Listeners(a3),a2
	move.l	drive_RemoveInt(a3),d0
.tell	beq.s	.next
	move.l	d0,a1
	EXEC	Cause
.next	move.l	a2,a0
	move.l	(a2),d0
	beq.s	.told
	move.l	d0,a2
	move.l	IO_DATA(a0),d0
	bra.s	.tell
.told	EXEC	Permit
	POP	a2
	rts

; Of the selected drive. Out: d0 = error, and Z to match.
CheckWritable:
	btst	#CIAB_DSKPROT,CIAA+ciapra
	bne	ReturnZero
	moveq	#TDERR_WriteProt,d0
	rts

WaitForIndex:
	PUSH	d2/a6
	move.l	td_Resource(a6),a6
	move.l	DR_CIARESOURCE(a6),a6
	move.w	#INDEX_POLLS,d2
	moveq	#CIAICRF_FLG,d0
	bsr	SetICR
.poll	moveq	#CIAICRF_FLG,d0
	bsr	SetICR
	btst	#CIAICRB_FLG,d0
	dbne	d2,.poll
	POP	d2/a6
	rts

; Move d0 bytes between the disk and a0. A read waits for a sync word if d1.b is set. Out: d0 = error, and Z to match.
WriteDma:
	lsr.w	#1,d0
	or.w	#DSKLEN_WRITE,d0
	moveq	#0,d1
	bsr.s	RunDma
	move.l	d0,-(sp)
	move.l	#WRITE_TAIL,d1
	bsr	DriveDelay
	move.l	(sp)+,d0
	rts

ReadDma:
	lsr.w	#1,d0
RunDma:	PUSH	a2
	lea	CUSTOM,a2
	move.w	#DSKDMAOFF,dsklen(a2)
	move.l	a0,dskpt(a2)
	move.w	#ADKF_PRE560NS!ADKF_WORDSYNC!ADKF_MSBSYNC,adkcon(a2)
	move.w	#ADKF_SETCLR!ADKF_MFMPREC!ADKF_FAST,adkcon(a2)
	tst.b	d1
	beq.s	.start
	move.w	#MFM_SYNC,dsksync(a2)
	move.w	#ADKF_SETCLR!ADKF_WORDSYNC,adkcon(a2)
.start	clr.b	td_DmaDone(a6)
	move.w	#INTF_DSKBLK,intreq(a2)
	move.w	#INTF_SETCLR!INTF_DSKBLK,intena(a2)
	move.w	#DMAF_SETCLR!DMAF_MASTER!DMAF_DISK,dmacon(a2)
	or.w	#DSKLEN_DMAEN,d0
	move.w	d0,dsklen(a2)
	move.w	d0,dsklen(a2)
	lea	td_Timeout(a6),a1
	move.l	#DMA_TIMEOUT,d0
	bsr	SendTimer
.wait	move.l	#1<<DRIVE_SIGNAL,d0
	EXEC	Wait
	tst.b	td_DmaDone(a6)
	bne.s	.stop
	cmp.b	#NT_REPLYMSG,td_Timeout+LN_TYPE(a6)
	bne.s	.wait
.stop	move.w	#DSKDMAOFF,dsklen(a2)
	move.w	#INTF_DSKBLK,intena(a2)
	move.w	#ADKF_WORDSYNC,adkcon(a2)
	POP	a2
	lea	td_Timeout(a6),a1
	bsr	CancelTimer
	tst.b	td_DmaDone(a6)
	bne	ReturnZero
	moveq	#TDERR_NoSecHdr,d0
	rts

; Fill the cache from td_CachedTrack. Out: d0 = error, and Z to match.
ReadTrack:
	PUSH	d2
	moveq	#0,d2
	move.b	TDU_RETRYCNT(a3),d2
.try	bsr.s	PositionForTrack
	clr.b	td_Rewritten(a6)
	move.l	td_Raw(a6),a0
	move.l	#RAW_SIZE,d0
	moveq	#1,d1
	bsr	ReadDma
	bne.s	.judge
	bsr	DecodeTrack
.judge	tst.b	td_Rewritten(a6)
	bne.s	.try
	tst.l	d0
	beq.s	.done
	move.w	#-1,drive_Cylinder(a3)	; the program may have moved the heads itself
	dbf	d2,.try
.done	POP	d2
	tst.l	d0
	rts

PositionForTrack:
	bsr	StartMotor
	move.w	td_CachedTrack(a6),d0
	bra	SeekTrack

; Write the cache to td_CachedTrack. Out: d0 = error, and Z to match.
WriteTrack:
	bsr.s	PositionForTrack
	clr.b	td_Rewritten(a6)
	bsr	EncodeTrack
	move.l	td_Raw(a6),a0
	move.l	#ENCODED_SIZE,d0
	bsr	WriteDma
	tst.b	td_Rewritten(a6)
	bne.s	WriteTrack
	tst.l	d0
	rts
