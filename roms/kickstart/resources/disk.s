; disk.resource: tells which drives exist, and lends the floppy hardware and its interrupts to one user at a time.
; A drive's ID is read when it is asked for, so that starting up leaves the drives alone.

DRIVES_IDLE	equ	$ff		; CIA-B port B with nothing selected

DiskResident:
	RESIDENT DiskName,NT_RESOURCE,RTF_COLDSTART,70,DiskInit
DiskName:
	DISKNAME

DiskInit:
	move.b	#DRIVES_IDLE,CIAB+ciaprb
	move.b	#$ff,CIAB+ciaddrb
	move.w	#DSKDMAOFF,CUSTOM+dsklen
	move.w	#ADKF_SETCLR!ADKF_MFMPREC!ADKF_FAST,CUSTOM+adkcon
	move.w	#DMAF_SETCLR!DMAF_DISK,CUSTOM+dmacon
	lea	CiaBName(pc),a1
	bsr	OpenResource
	move.l	d0,a2
	lea	.table(pc),a0
	bsr	BuildLibrary
	move.l	a6,DR_SYSLIB(a0)
	move.l	a0,a6
	move.l	a2,DR_CIARESOURCE(a6)
	lea	DR_WAITING(a6),a0
	bsr	InitList
	lea	DR_DISCBLOCK(a6),a1
	lea	.block(pc),a0
	bsr	InitServer
	moveq	#INTB_DSKBLK,d0
	EXEC	SetIntVector
	lea	DR_DISCSYNC(a6),a1
	lea	.sync(pc),a0
	bsr	InitServer
	moveq	#INTB_DSKSYNC,d0
	EXEC	SetIntVector
	lea	DR_INDEX(a6),a1
	lea	.index(pc),a0
	bsr	InitServer
	move.l	a2,a6
	moveq	#CIAICRB_FLG,d0
	bsr	AddICRVector
	moveq	#CIAICRF_FLG,d0
	bra	AbleICR

.block	move.w	#INTF_DSKBLK,intreq(a0)
	moveq	#DRU_DISCBLOCK,d0
	bra.s	.forward
.sync	move.w	#INTF_DSKSYNC,intreq(a0)
	moveq	#DRU_DISCSYNC,d0
	bra.s	.forward
.index	moveq	#DRU_INDEX,d0
.forward
	tst.l	DR_CURRENT(a1)
	beq	Return
	add.l	DR_CURRENT(a1),d0
	move.l	d0,a1
	movem.l	IS_DATA(a1),a1/a5
	move.l	a5,d0
	beq	Return
	jmp	(a5)

.table	LIBRARY	DiskName,NT_RESOURCE,DR_SIZE,_LVOReadUnitID
	FUNCTION AllocUnit
	FUNCTION FreeUnit
	FUNCTION GetUnit
	FUNCTION GiveUnit
	FUNCTION GetUnitID
	FUNCTION ReadUnitID,GetUnitID
	ENDTABLE

AllocUnit:
	bset	d0,DR_FLAGS(a6)
	beq	ReturnTrue
	bra	ReturnZero

FreeUnit:
	bclr	d0,DR_FLAGS(a6)
	rts

; In: a1 = a DiscResourceUnit. Out: d0 = zero if the hardware is busy; the message is replied when it is free.
GetUnit:
	LOCK
	bset	#DRB_ACTIVE,DR_FLAGS(a6)
	bne.s	.busy
	move.l	a1,DR_CURRENT(a6)
	move.l	a1,d0
	bra	UnlockInterrupts
.busy	lea	DR_WAITING(a6),a0
	bsr	AddTail
	moveq	#0,d0
	bra	UnlockInterrupts

GiveUnit:
	LOCK
	clr.l	DR_CURRENT(a6)
	bclr	#DRB_ACTIVE,DR_FLAGS(a6)
	lea	DR_WAITING(a6),a0
	bsr	RemHead
	beq	UnlockInterrupts
	move.l	d0,a1
	EXEC	ReplyMsg
	bra	UnlockInterrupts

; An external drive shifts out its ID on the ready line, one bit a selection, once its motor has been on and off.
GetUnitID:
	tst.w	d0
	beq	ReturnZero		; the internal drive, which has no ID, is DRT_AMIGA
	PUSH	d2-d3
	moveq	#DRIVES_IDLE-$100,d2
	addq.w	#CIAB_DSKSEL0,d0
	bclr	d0,d2
	lea	CIAB+ciaprb,a0
	LOCK
	move.b	(a0),d3
	moveq	#~CIAF_DSKMOTOR&$ff,d0
	move.b	d0,(a0)
	and.b	d2,d0
	move.b	d0,(a0)
	move.b	#DRIVES_IDLE,(a0)
	move.b	d2,(a0)
	moveq	#31,d1
.bit	move.b	#DRIVES_IDLE,(a0)
	move.b	d2,(a0)
	add.l	d0,d0
	btst	#CIAB_DSKRDY,CIAA+ciapra
	beq.s	.next
	addq.l	#1,d0
.next	dbf	d1,.bit
	move.b	#DRIVES_IDLE,(a0)
	move.b	d3,(a0)
	POP	d2-d3
	bra	UnlockInterrupts
