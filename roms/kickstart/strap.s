; The last resident: boots DF0:, or goes straight to DOS when the host has an executable to run.

BOOT_BLOCK_SIZE	equ	BOOTSECTS*TD_SECTOR
BOOT_BLOCK_ADDRESS equ	$1558		; where Kickstart 1.3 has it when the system is in slow RAM
BOOT_COLOUR	equ	$fff

	STRUCTURE BootFrame,0
	STRUCT	boot_Request,IOTD_SIZE
	STRUCT	boot_Port,MP_SIZE
	APTR	boot_Block
	LABEL	boot_SIZEOF

StrapResident:
	RESIDENT StrapName,NT_UNKNOWN,RTF_COLDSTART,-60,Strap
StrapName:
	dc.b	"strap",0
	even

Strap:	move.l	CoolCapture(a6),d0
	beq.s	.ask
	move.l	d0,a0
	jsr	(a0)
	move.l	4.w,a6
.ask	moveq	#0,d0
	HOSTCALL CALL_DIRECT_START
	lea	DosInit,a2
	tst.l	d0
	bne.s	.start
	bsr.s	BootDisk
.start	lea	IntuitionName,a1
	bsr	OldOpenLibrary
	LINKLIB	_LVOOpenWorkBench,d0
	move.l	a2,a0
	jmp	(a0)

; Out: a2 = the code that the bootblock asked to go on with, if it returns.
BootDisk:
	move.w	#BOOT_COLOUR,CUSTOM+color
	moveq	#boot_SIZEOF/2-1,d0
.clear	clr.w	-(sp)
	dbf	d0,.clear
	lea	BOOT_BLOCK_ADDRESS.w,a1
	move.l	#BOOT_BLOCK_SIZE,d0
	bsr	AllocAbs
	bne.s	.placed
	move.l	#BOOT_BLOCK_SIZE,d0
	bsr	AllocSystemChip
.placed	move.l	d0,boot_Block(sp)
	move.l	d0,a4
	moveq	#-1,d0
	bsr	AllocSignal
	lea	boot_Port(sp),a2
	move.l	a2,a0
	bsr	InitPort
	lea	TrackdiskName(pc),a0
	move.l	sp,a1
	moveq	#0,d0
	bsr	OpenOwnDevice

.read	move.w	#CMD_READ,IO_COMMAND(a1)
	move.l	a4,IO_DATA(a1)
	move.l	#BOOT_BLOCK_SIZE,IO_LENGTH(a1)
	clr.l	IO_OFFSET(a1)
	bsr	DoIO
	bne.s	.unbootable
	move.l	BB_ID(a4),d0
	clr.b	d0
	cmp.l	#BBNAME_DOS,d0
	bne.s	.unbootable
	move.l	a4,a0
	move.w	#BOOT_BLOCK_SIZE/4-1,d1
	moveq	#0,d0
.sum	add.l	(a0)+,d0
	bcc.s	.summed
	addq.l	#1,d0
.summed	dbf	d1,.sum
	not.l	d0
	beq.s	.run

.unbootable
	bsr.s	.motorOff
	HOSTCALL CALL_NO_DISK
	bsr.s	.changes
	move.l	d0,d3
.wait	moveq	#1,d0
	moveq	#0,d1
	moveq	#UNIT_VBLANK,d2
	bsr	Sleep
	move.l	sp,a1
	bsr.s	.changes
	cmp.l	d0,d3
	beq.s	.wait
	bra.s	.read

.changes
	move.w	#TD_CHANGENUM,IO_COMMAND(a1)
	bsr	DoIO
	move.l	IO_ACTUAL(a1),d0
	rts

.motorOff
	move.w	#TD_MOTOR,IO_COMMAND(a1)
	clr.l	IO_LENGTH(a1)
	bra	DoIO

.run	jsr	BB_ENTRY(a4)		; with a1 = the request, a6 = ExecBase
	move.l	4.w,a6
	move.l	a0,a2
	tst.l	d0
	beq.s	.booted
	move.l	#AN_BootError,d7
	bsr	Alert
.booted	move.l	sp,a1
	bsr.s	.motorOff
	bsr	CloseDevice
	move.b	boot_Port+MP_SIGBIT(sp),d0
	bsr	FreeSignal
	move.l	boot_Block(sp),a1
	lea	boot_SIZEOF(sp),sp
	move.l	#BOOT_BLOCK_SIZE,d0
	bra	FreeMem
