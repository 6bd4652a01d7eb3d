; The icons of things that have none: those saved in ENV:Sys, or else the ROM's own.

DEFAULT_PATH_SIZE equ	24
DEFAULT_ICON_WIDTH equ	32
DEFAULT_ICON_HEIGHT equ	12
DRAWER_TYPES	equ	(1<<WBDISK)!(1<<WBDRAWER)!(1<<WBGARBAGE)

DefaultIconTypes:
	dc.b	"disk",0,"drawer",0,"tool",0,"project",0,"trashcan",0,"device",0,"kick",0
DefaultIconFolder:
	dc.b	"ENV:Sys/def_",0
SavedIconFolder:
	dc.b	"ENVARC:Sys/def_",0
	even

; Write the name of the default icon of type d2, in folder a0, to a1. Out: Z if there is no such type.
NameDefaultIcon:
	move.l	d2,d0
	subq.l	#WBDISK,d0
	cmp.l	#WBKICK-WBDISK,d0
	bls.s	.folder
	move.l	#ERROR_OBJECT_WRONG_TYPE,d1
	bra	IconError
.folder	move.b	(a0)+,(a1)+
	bne.s	.folder
	subq.l	#1,a1
	lea	DefaultIconTypes(pc),a0
	bra.s	.count
.skip	tst.b	(a0)+
	bne.s	.skip
.count	dbf	d0,.skip
.type	move.b	(a0)+,(a1)+
	bne.s	.type
	moveq	#1,d0
	rts

GetDefDiskObject:
	PUSH	d2
	move.l	d0,d2
	lea	-DEFAULT_PATH_SIZE(sp),sp
	lea	DefaultIconFolder(pc),a0
	move.l	sp,a1
	bsr.s	NameDefaultIcon
	beq.s	.done
	move.l	sp,a0
	bsr.s	GetQuietly
	tst.l	d0
	bne.s	.done
	lea	RomIcon(pc),a0
	lea	GetIconFromRom(pc),a1
	bsr	LoadDiskObject
	tst.l	d0
	beq.s	.done
	move.l	d0,a0
	move.b	d2,do_Type(a0)
	moveq	#DRAWER_TYPES,d1
	btst	d2,d1
	bne.s	.done
	clr.l	do_DrawerData(a0)
.done	lea	DEFAULT_PATH_SIZE(sp),sp
	POP	d2
	rts

; GetDiskObject, without a requester for a volume that is not there.
GetQuietly:
	PUSH	d2/a2
	move.l	4.w,a2
	move.l	ThisTask(a2),a2
	move.l	pr_WindowPtr(a2),d2
	move.l	#-1,pr_WindowPtr(a2)
	bsr	GetDiskObject
	move.l	d2,pr_WindowPtr(a2)
	POP	d2/a2
	rts

PutDefDiskObject:
	PUSH	d2/a2
	move.l	a0,a2
	moveq	#0,d2
	move.b	do_Type(a2),d2
	lea	DefaultIconFolder(pc),a0
	bsr.s	.put
	beq.s	.done
	lea	SavedIconFolder(pc),a0
	bsr.s	.put
.done	POP	d2/a2
	rts

.put	lea	-DEFAULT_PATH_SIZE(sp),sp
	move.l	sp,a1
	bsr	NameDefaultIcon
	beq.s	.named
	move.l	sp,a0
	move.l	a2,a1
	bsr	PutDiskObject
.named	lea	DEFAULT_PATH_SIZE(sp),sp
	rts

GetDiskObjectNew:
	PUSH	d2-d4
	move.l	a0,d3
	bsr	GetDiskObject
	tst.l	d0
	bne.s	.done
	move.l	d3,d1
	beq.s	.done
	moveq	#ACCESS_READ,d2
	ICON_DOS Lock
	move.l	d0,d3
	beq.s	.done
	bsr.s	TypeOfLock
	move.l	d3,d1
	ICON_DOS UnLock
	move.l	d4,d0
	bsr	GetDefDiskObject
.done	POP	d2-d4
	rts

; Out: d4 = the type of icon for lock d3. Changes d2.
TypeOfLock:
	moveq	#WBDISK,d4
	move.l	d3,d1
	ICON_DOS ParentDir
	move.l	d0,d1
	beq.s	.done
	ICON_DOS UnLock
	lea	-fib_SIZEOF-2(sp),sp
	move.l	sp,d2
	addq.l	#2,d2
	and.w	#~3,d2
	move.l	d3,d1
	ICON_DOS Examine
	move.l	d2,a0
	moveq	#WBDRAWER,d4
	tst.l	fib_DirEntryType(a0)
	bpl.s	.known
	moveq	#WBTOOL,d4
	btst	#FIBB_EXECUTE,fib_Protection+3(a0)
	beq.s	.known
	moveq	#WBPROJECT,d4
.known	lea	fib_SIZEOF+2(sp),sp
.done	rts

; A plain box, as a .info file would have it. A 1 stands for a pointer.
RomIcon:
	dc.w	WB_DISKMAGIC,WB_DISKVERSION
	dc.l	0			; its Gadget
	dc.w	0,0,DEFAULT_ICON_WIDTH,DEFAULT_ICON_HEIGHT,GADGIMAGE,RELVERIFY!GADGIMMEDIATE,BOOLGADGET
	dc.l	1,0,0,0,0
	dc.w	0
	dc.l	0
	dc.b	WBDRAWER,0
	dc.l	0,0,NO_ICON_POSITION,NO_ICON_POSITION,1,0,4096
	dc.w	50,50,400,100		; the drawer's NewWindow
	dc.b	-1,-1
	dcb.l	7,0
	dc.w	90,40,-1,-1,WBENCHSCREEN
	dc.l	0,0
	dc.w	0,0,DEFAULT_ICON_WIDTH,DEFAULT_ICON_HEIGHT,1	; its Image
	dc.l	1
	dc.b	1,0
	dc.l	0
	dc.l	$ffffffff
	dcb.l	DEFAULT_ICON_HEIGHT-2,$c0000003
	dc.l	$ffffffff
