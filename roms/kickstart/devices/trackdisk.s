; trackdisk.device: one task serves all four drives, with one track cached. Sector labels are ignored, and written as
; zeros. The buffers exist only while the device is open. A drive is polled for a disk change only while someone has
; asked for change interrupts; otherwise each command looks for itself.
; In the task, a2 is the request and a3 its unit; a command returns its error in d0.

TRACKDISK_PRIORITY equ	5
TRACKDISK_STACK	equ	$200
CYLINDERS	equ	80
HEADS		equ	2
TRACK_SIZE	equ	NUMSECS*TD_SECTOR
DISK_SIZE	equ	CYLINDERS*HEADS*TRACK_SIZE
RAW_SIZE	equ	$3680		; a revolution and one sector more
STEP_DELAY	equ	3000		; microseconds
SETTLE_DELAY	equ	15000
CHANGE_POLL	equ	500000
RETRIES		equ	10
DISK_UNKNOWN	equ	0
DISK_IN		equ	1
DISK_OUT	equ	-1

	STRUCTURE DriveUnit,TDU_PUBLICUNITSIZE
	STRUCT	drive_Listeners,MLH_SIZE	; TD_ADDCHANGEINT requests
	APTR	drive_RemoveInt		; TD_REMOVE's interrupt
	WORD	drive_Cylinder		; negative until the heads have been to track 0
	UBYTE	drive_Select		; its bit in CIA-B port B; zero until the unit is opened
	UBYTE	drive_Motor
	BYTE	drive_Disk
	ALIGNWORD
	LABEL	drive_SIZEOF

; DOS reads and writes through the cache, so the host knows where td_Cache to td_Units lie, and the size of a unit.
	STRUCTURE TrackdiskBase,LIB_SIZE
	STRUCT	td_Port,MP_SIZE
	STRUCT	td_EventPort,MP_SIZE	; for what the task waits for within a command
	STRUCT	td_Claim,DRU_SIZE
	STRUCT	td_Timeout,IOTV_SIZE
	STRUCT	td_Poll,IOTV_SIZE
	APTR	td_Resource
	APTR	td_Raw			; RAW_SIZE bytes of chip RAM
	APTR	td_Cache		; TRACK_SIZE bytes
	APTR	td_CachedUnit		; or zero
	UWORD	td_CachedTrack
	UBYTE	td_Dirty
	UBYTE	td_DmaDone
	UBYTE	td_Polling
	UBYTE	td_Rewritten		; DOS has written td_CachedTrack
	STRUCT	td_Units,NUMUNITS*drive_SIZEOF
	LABEL	td_SIZEOF

TrackdiskResident:
	RESIDENT TrackdiskName,NT_DEVICE,RTF_COLDSTART,20,TrackdiskInit
TrackdiskName:
	TD_NAME

TrackdiskInit:
	lea	.table(pc),a0
	bsr	BuildLibrary
	move.l	a0,a6
	lea	DiskName(pc),a1
	EXEC	OpenResource
	move.l	d0,td_Resource(a6)
	lea	td_Port(a6),a0
	lea	TrackdiskTask(pc),a1
	moveq	#TRACKDISK_PRIORITY,d0
	move.l	#TRACKDISK_STACK,d1
	bra	StartDeviceTask

.table	LIBRARY	TrackdiskName,NT_DEVICE,td_SIZEOF,DEV_ABORTIO
	VECTOR	LIB_OPEN,TrackdiskOpen
	VECTOR	LIB_CLOSE,TrackdiskClose
	VECTOR	DEV_BEGINIO,TrackdiskBeginIO
	VECTOR	DEV_ABORTIO,TrackdiskAbortIO
	ENDTABLE

TrackdiskOpen:
	PUSH	d2/a2-a3
	move.l	a1,a2
	move.l	d0,d2
	cmp.l	#NUMUNITS,d0
	bhs.s	.absent
	mulu	#drive_SIZEOF,d0
	lea	td_Units(a6),a3
	add.l	d0,a3
	tst.b	drive_Select(a3)
	bne.s	.buffers
	move.l	d2,d0
	bsr	GetUnitID
	tst.l	d0
	bne.s	.absent
	addq.w	#CIAB_DSKSEL0,d2
	bset	d2,drive_Select(a3)
	move.w	#-1,drive_Cylinder(a3)
	move.l	#STEP_DELAY,TDU_STEPDELAY(a3)
	move.l	#SETTLE_DELAY,TDU_SETTLEDELAY(a3)
	move.b	#RETRIES,TDU_RETRYCNT(a3)
	lea	drive_Listeners(a3),a0
	bsr	InitList
	lea	MP_MSGLIST(a3),a0
	bsr	InitList
.buffers
	bsr.s	AllocTrackBuffers
	beq.s	.full
	move.l	a3,IO_UNIT(a2)
	addq.w	#1,UNIT_OPENCNT(a3)
	bsr	CountOpen
	bra.s	.done
.full	bsr.s	FreeTrackBuffers
	move.b	#TDERR_NoMem,IO_ERROR(a2)
	bra.s	.done
.absent	move.b	#TDERR_BadUnitNum,IO_ERROR(a2)
.done	POP	d2/a2-a3
	rts

; Out: Z if memory is short.
AllocTrackBuffers:
	tst.w	LIB_OPENCNT(a6)
	bne.s	.done
	move.l	#RAW_SIZE,d0
	moveq	#MEMF_CHIP,d1
	EXEC	AllocMem
	move.l	d0,td_Raw(a6)
	beq.s	.done
	move.l	#TRACK_SIZE,d0
	moveq	#MEMF_PUBLIC,d1
	EXEC	AllocMem
	move.l	d0,td_Cache(a6)
.done	rts

FreeTrackBuffers:
	move.l	td_Raw(a6),a1
	move.l	#RAW_SIZE,d0
	EXEC	FreeMem
	move.l	td_Cache(a6),a1
	move.l	#TRACK_SIZE,d0
	EXEC	FreeMem
	clr.l	td_Cache(a6)
	clr.l	td_CachedUnit(a6)
	moveq	#0,d0
	rts

TrackdiskClose:
	bsr	StartDriveUnit
	tst.b	td_Dirty(a6)
	beq.s	.count
	move.w	#CMD_UPDATE,IO_COMMAND(a1)
	EXEC	DoIO
.count	move.l	IO_UNIT(a1),a0
	subq.w	#1,UNIT_OPENCNT(a0)
	subq.w	#1,LIB_OPENCNT(a6)
	beq.s	FreeTrackBuffers
	bra	ReturnZero

	include	"devices/trackdisk_queue.s"

TrackdiskTask:
	bsr	FindOwnDevice
	lea	td_Port(a6),a2
	lea	td_Poll(a6),a1
	moveq	#UNIT_VBLANK,d0
	bsr	OpenTimer
	bsr	InitDriveEvents
.next	lea	td_Port(a6),a0
	bsr	TakeMessage
	move.l	a1,a2
	lea	td_Poll(a6),a0
	cmp.l	a0,a2
	bne.s	.command
	bsr	ClaimDrives
	bsr.s	PollDrives
	bsr	ReleaseDrives
	bra.s	.next
.command
	bsr	HoldIfStopped
	bne.s	.next
	bsr	ClaimDrives
	move.l	IO_UNIT(a2),a3
	bsr.s	RunDiskCommand
	move.b	d0,IO_ERROR(a2)
	bsr	ReleaseDrives
	move.l	a2,a1
	bsr	EndIO
	bra.s	.next

PollDrives:
	clr.b	td_Polling(a6)
	moveq	#0,d6
	moveq	#NUMUNITS-1,d7
	lea	td_Units(a6),a3
.unit	tst.b	drive_Select(a3)
	beq.s	.next
	tst.l	drive_RemoveInt(a3)
	bne.s	.look
	lea	drive_Listeners(a3),a0
	IFEMPTY	a0,.next
.look	bsr	CheckDisk
	moveq	#1,d6
.next	lea	drive_SIZEOF(a3),a3
	dbf	d7,.unit
	tst.w	d6
	beq	Return
	bset	#0,td_Polling(a6)
	bne	Return
	lea	td_Poll(a6),a1
	move.l	#CHANGE_POLL,d0
	bra	SendTimer

RunDiskCommand:
	clr.l	IO_ACTUAL(a2)
	move.w	IO_COMMAND(a2),d0
	bclr	#TDB_EXTCOM,d0
	beq.s	.find
	bsr	CheckDisk
	move.l	IOTD_COUNT(a2),d0
	cmp.l	TDU_COUNTER(a3),d0
	blo	DiskIsOut
	move.w	IO_COMMAND(a2),d0
	bclr	#TDB_EXTCOM,d0
.find	lea	.commands(pc),a0
	bsr	FindCommand
	beq.s	.unknown
	jmp	(a0)
.unknown
	moveq	#IOERR_NOCMD,d0
	rts

.commands
	VECTOR	CMD_READ,ReadSectors
	VECTOR	TD_MOTOR,.motor
	VECTOR	CMD_WRITE,WriteSectors
	VECTOR	TD_FORMAT,.format
	VECTOR	CMD_UPDATE,FlushTrack
	VECTOR	CMD_CLEAR,ForgetTrack
	VECTOR	CMD_RESET,ForgetTrack
	VECTOR	TD_SEEK,.seek
	VECTOR	TD_CHANGENUM,.number
	VECTOR	TD_CHANGESTATE,.state
	VECTOR	TD_PROTSTATUS,.protection
	VECTOR	TD_RAWREAD,ReadRaw
	VECTOR	TD_RAWWRITE,WriteRaw
	VECTOR	TD_GETDRIVETYPE,.type
	VECTOR	TD_GETNUMTRACKS,.tracks
	VECTOR	TD_GETGEOMETRY,.geometry
	ENDTABLE

.motor	bsr	FlushTrack
	move.l	d0,d2
	move.b	drive_Motor(a3),IO_ACTUAL+3(a2)
	tst.l	IO_LENGTH(a2)
	bne.s	.on
	clr.b	drive_Motor(a3)
	bsr	SelectDrive
	bra.s	.set
.on	bsr	StartMotor
.set	move.l	d2,d0
	rts

.format	bsr	WriteSectors
	tst.b	d0
	beq	FlushTrack
	rts

.seek	move.l	IO_OFFSET(a2),d0
	cmp.l	#DISK_SIZE,d0
	bhs	BadDiskRange
	divu	#TRACK_SIZE,d0
	bsr	SeekTrack
	bra	ReturnZero

.number	bsr	CheckDisk
	move.l	TDU_COUNTER(a3),d0
	bra.s	.answer

.state	bsr	CheckDisk
	bra.s	.flag

.protection
	bsr	CheckDisk
	bne.s	DiskIsOut
	bsr	CheckWritable
.flag	sne	IO_ACTUAL+3(a2)
	bra	ReturnZero

.type	moveq	#DRIVE3_5,d0
	bra.s	.answer

.tracks	move.l	#CYLINDERS*HEADS,d0
.answer	move.l	d0,IO_ACTUAL(a2)
	bra	ReturnZero

.geometry
	lea	.shape(pc),a0
	move.l	IO_DATA(a2),a1
	moveq	#dg_SIZEOF,d0
	bsr	CopyMem
	bra	ReturnZero

.shape	dc.l	TD_SECTOR,DISK_SIZE/TD_SECTOR,CYLINDERS,HEADS*NUMSECS,HEADS,NUMSECS,MEMF_PUBLIC
	dc.b	0,DGF_REMOVABLE,0,0

DiskIsOut:
	moveq	#TDERR_DiskChanged,d0
	rts

BadDiskRange:
	moveq	#IOERR_BADLENGTH,d0
	rts

; Out: d0 = an error unless a disk is in and, if d7 is set, can be written; Z to match.
CheckAccess:
	bsr	CheckDisk
	bne.s	DiskIsOut
	tst.b	d7
	bne	CheckWritable
	bra	ReturnZero

ReadSectors:
	moveq	#0,d7			; d7 = writing?
	bra.s	Transfer
WriteSectors:
	moveq	#-1,d7
Transfer:
	move.l	IO_OFFSET(a2),d0
	add.l	IO_LENGTH(a2),d0
	bcs.s	BadDiskRange
	cmp.l	#DISK_SIZE,d0
	bhi.s	BadDiskRange
	bsr.s	CheckAccess
	bne.s	.done
.track	move.l	IO_LENGTH(a2),d0
	sub.l	IO_ACTUAL(a2),d0
	beq.s	.done
	move.l	IO_OFFSET(a2),d4
	add.l	IO_ACTUAL(a2),d4
	divu	#TRACK_SIZE,d4		; d4 = track, d5 = offset in it, d6 = bytes to move
	move.l	d4,d5
	clr.w	d5
	swap	d5
	move.l	#TRACK_SIZE,d6
	sub.l	d5,d6
	cmp.l	d0,d6
	bls.s	.cache
	move.l	d0,d6
.cache	cmp.l	td_CachedUnit(a6),a3
	bne.s	.replace
	cmp.w	td_CachedTrack(a6),d4
	beq.s	.copy
.replace
	bsr.s	FlushTrack
	bne.s	.done
	clr.l	td_CachedUnit(a6)
	move.w	d4,td_CachedTrack(a6)
	cmp.w	#TRACK_SIZE,d6
	seq	d0
	and.b	d7,d0
	bne.s	.cached			; all of it is about to be overwritten
	bsr	ReadTrack
	bne.s	.done
.cached	move.l	a3,td_CachedUnit(a6)
.copy	move.l	td_Cache(a6),a0
	add.l	d5,a0
	move.l	IO_DATA(a2),a1
	add.l	IO_ACTUAL(a2),a1
	or.b	d7,td_Dirty(a6)
	tst.b	d7
	beq.s	.move
	exg	a0,a1
.move	move.l	d6,d0
	bsr	CopyMem
	add.l	d6,IO_ACTUAL(a2)
	bra.s	.track
.done	rts

; Write the cached track if it has changed. Out: d0 = error, and Z to match.
FlushTrack:
	tst.b	td_Dirty(a6)
	beq	ReturnZero
	PUSH	d7/a3
	move.l	td_CachedUnit(a6),a3
	bsr	CheckDisk
	bne.s	.changed
	tst.b	td_Dirty(a6)		; a change of disk has dropped it
	beq.s	.changed
	clr.b	td_Dirty(a6)
	bsr	WriteTrack
	bra.s	.done
.changed
	moveq	#TDERR_DiskChanged,d0
.done	POP	d7/a3
	rts

ForgetTrack:
	cmp.l	td_CachedUnit(a6),a3
	bne	ReturnZero
	clr.l	td_CachedUnit(a6)
	clr.b	td_Dirty(a6)
	bra	ReturnZero

LONGEST_RAW	equ	$7ffe

ReadRaw:
	moveq	#0,d7
	bra.s	TransferRaw
WriteRaw:
	moveq	#-1,d7
TransferRaw:
	bsr	FlushTrack
	bne.s	.done
	bsr.s	ForgetTrack
	cmp.l	#CYLINDERS*HEADS,IO_OFFSET(a2)
	bhs	BadDiskRange
	cmp.l	#LONGEST_RAW,IO_LENGTH(a2)
	bhi	BadDiskRange
	bsr	CheckAccess
	bne.s	.done
	bsr	StartMotor
	move.l	IO_OFFSET(a2),d0
	bsr	SeekTrack
	btst	#IOTDB_INDEXSYNC,IO_FLAGS(a2)
	beq.s	.start
	bsr	WaitForIndex
.start	move.l	IO_DATA(a2),a0
	move.l	IO_LENGTH(a2),d0
	move.l	d0,IO_ACTUAL(a2)
	tst.b	d7
	bne	WriteDma
	moveq	#IOTDF_WORDSYNC,d1
	and.b	IO_FLAGS(a2),d1
	bra	ReadDma
.done	rts
