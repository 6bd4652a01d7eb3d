; Reading and writing .info files.
;
; A file is a DiskObject and then each part whose pointer is not zero: the drawer's data, two images with their planes,
; the default tool, the tool types, the tool window, and the drawer's two fields of release 2.0. A string comes after
; its size, and the tool types after the size of their array. One walk over the parts serves both directions:
; a3 = the DiskObject, a2 = its free list or zero when writing, d7 = the file or zero to read the ROM at d6,
; and a5 = the stack to return to when something fails.

ICON_SAVED	reg	d2-d7/a2-a5
LONGEST_ICON_PATH equ	255
ICON_PATH_SIZE	equ	LONGEST_ICON_PATH+7

; Call the function of dos.library at vector d0 with d1 = the name a0 with ".info". Out: d0, and Z to match.
CallWithInfoName:
	lea	-ICON_PATH_SIZE(sp),sp
	move.l	sp,a1
	move.w	#LONGEST_ICON_PATH,d1
.name	move.b	(a0)+,(a1)+
	dbeq	d1,.name
	bne.s	.long
	subq.l	#1,a1
	lea	.ending(pc),a0
.end	move.b	(a0)+,(a1)+
	bne.s	.end
	move.l	sp,d1
	move.l	a6,-(sp)
	move.l	icon_Dos(a6),a6
	jsr	0(a6,d0.w)
	move.l	(sp)+,a6
	bra.s	.done
.long	move.l	#ERROR_INVALID_COMPONENT_NAME,d1
	bsr.s	IconError
.done	lea	ICON_PATH_SIZE(sp),sp
	tst.l	d0
	rts

.ending	dc.b	".info",0
	even

; Set IoErr to d1. Out: d0 = 0, and Z.
IconError:
	ICON_DOS SetIoErr
	moveq	#0,d0
	rts

DeleteDiskObject:
	moveq	#_LVODeleteFile,d0
	bra.s	CallWithInfoName

GetDiskObject:
	lea	GetIcon(pc),a1
	move.l	a0,d0
	beq	NewDiskObject

; A new DiskObject, filled by routine a1, which is called as GetIcon is, with a0 as it is now.
LoadDiskObject:
	PUSH	a2-a4
	move.l	a0,a2
	move.l	a1,a4
	bsr	NewDiskObject
	bne.s	.fill
	moveq	#ERROR_NO_FREE_STORE,d1
	bsr.s	IconError
	bra.s	.done
.fill	move.l	a0,a3
	move.l	a2,a0
	move.l	a3,a1
	lea	do_SIZEOF(a3),a2
	jsr	(a4)
	move.l	a3,a0
	exg	d0,a3
	bne.s	.done
	bsr	FreeDiskObject
	moveq	#0,d0
.done	POP	a2-a4
	rts

; As GetIcon, from the copy of a file at a0.
GetIconFromRom:
	PUSH	ICON_SAVED
	move.l	a1,a3
	move.l	a0,d6
	moveq	#0,d7
	bra.s	MoveIcon

; In: a0 = name, a1 = DiskObject, a2 = free list. Out: d0 = success, and Z to match.
GetIcon:
	PUSH	ICON_SAVED
	move.l	#MODE_OLDFILE,d2
	bra.s	OpenIcon

PutDiskObject:
	PUSH	ICON_SAVED
	sub.l	a2,a2
	move.l	#MODE_NEWFILE,d2
OpenIcon:
	move.l	a1,a3
	moveq	#_LVOOpen,d0
	bsr	CallWithInfoName
	move.l	d0,d7
	beq.s	IconDone
MoveIcon:
	move.l	sp,a5
	bsr.s	MoveIconParts
	moveq	#0,d1

; In: d1 = the error, or zero.
EndIcon:
	move.l	a5,sp
	move.l	d1,d2
	move.l	d7,d1
	beq.s	.closed
	ICON_DOS Close
	tst.l	d2
	bne.s	.closed
	tst.l	d0
	beq.s	IconDone
.closed	moveq	#1,d0
	move.l	d2,d1
	beq.s	IconDone
	bsr	IconError
IconDone:
	POP	ICON_SAVED
	tst.l	d0
	rts

NotAnIcon:
	move.l	#ERROR_OBJECT_WRONG_TYPE,d1
	bra.s	EndIcon

MoveIconParts:
	move.l	a3,a0
	moveq	#do_SIZEOF,d0
	bsr	MoveIconBytes
	move.l	a2,d0
	beq.s	.drawer
	cmp.w	#WB_DISKMAGIC,do_Magic(a3)
	bne.s	NotAnIcon
	clr.l	do_Gadget+gg_NextGadget(a3)	; these meant something to the program that saved it
	clr.l	do_Gadget+gg_GadgetText(a3)
.drawer	lea	do_DrawerData(a3),a4
	moveq	#DrawerData_SIZEOF,d0
	bsr	PlaceIconPart
	beq.s	.images
	moveq	#OldDrawerData_SIZEOF,d0
	bsr	MoveIconBytes
.images	lea	do_Gadget+gg_GadgetRender(a3),a4
	bsr.s	MoveIconImage
	lea	do_Gadget+gg_SelectRender(a3),a4
	bsr.s	MoveIconImage
	lea	do_DefaultTool(a3),a4
	bsr	MoveIconStringIfAny
	bsr	MoveToolTypes
	lea	do_ToolWindow(a3),a4
	bsr	MoveIconStringIfAny
	move.l	do_DrawerData(a3),d2
	beq.s	.done
	cmp.b	#WB_DISKREVISION,do_Gadget+gg_UserData+3(a3)
	bne.s	.done
	add.l	#dd_Flags,d2
	moveq	#DrawerData_SIZEOF-dd_Flags,d3
	move.l	a2,d0
	bne	TryIconBytes		; many a file lacks them
	bra	MoveAllIconBytes
.done	rts

; In each of these, a4 = the address of the pointer to the part.
MoveIconImage:
	moveq	#ig_SIZEOF,d0
	bsr.s	PlaceIconPart
	beq.s	.done
	moveq	#ig_SIZEOF,d0
	bsr	MoveIconBytes
	move.l	(a4),a4
	move.l	a2,d0
	beq.s	.size
	clr.l	ig_NextImage(a4)
	clr.l	ig_ImageData(a4)
.size	moveq	#15,d0
	add.w	ig_Width(a4),d0
	lsr.w	#4,d0
	add.w	d0,d0
	mulu	ig_Height(a4),d0
	moveq	#0,d1
	move.w	ig_Depth(a4),d1
	cmp.w	#8,d1
	bhi	NotAnIcon
	jsr	UMult32
	move.l	d0,d4
	beq.s	.done
	lea	ig_ImageData(a4),a4
	moveq	#MEMF_CHIP,d1
	bsr.s	AllocIconPart
	move.l	d4,d0
	bra	MoveIconBytes
.done	rts

; Out: a0 = the part, which when reading is d0 new bytes; Z if there is none.
PlaceIconPart:
	tst.l	(a4)
	bne.s	PublicIconPart
	rts
PublicIconPart:
	moveq	#MEMF_PUBLIC,d1
AllocIconPart:
	cmp.w	#0,a2
	beq.s	.done
	bsr	AllocListed
	moveq	#ERROR_NO_FREE_STORE,d1
	move.l	d0,(a4)
	beq	EndIcon
.done	move.l	(a4),a0
	move.l	a0,d0
	rts

MoveToolTypes:
	lea	do_ToolTypes(a3),a4
	move.l	(a4),d0
	beq.s	.done
	move.l	a2,d1
	bne.s	.size
	move.l	d0,a0
.count	tst.l	(a0)+
	bne.s	.count
	sub.l	a0,d0
	neg.l	d0
.size	bsr.s	MoveIconSize
	move.l	d4,d5
	lsr.l	#2,d5
	addq.l	#4,d0			; an empty array may have been saved without its end
	bsr.s	PublicIconPart
	move.l	a0,a4
	bra.s	.test
.type	bsr.s	MoveIconString
	addq.l	#4,a4
.test	subq.l	#1,d5
	bgt.s	.type
.done	rts

MoveIconStringIfAny:
	tst.l	(a4)
	bne.s	MoveIconString
	rts
MoveIconString:
	move.l	a2,d0
	bne.s	.size
	move.l	(a4),a0
.letter	tst.b	(a0)+
	bne.s	.letter
	move.l	a0,d0
	sub.l	(a4),d0
.size	bsr.s	MoveIconSize
	addq.l	#1,d0			; so that it ends, whatever the file has
	bsr.s	PublicIconPart
	move.l	d4,d0
	bra.s	MoveIconBytes

; Write the size d0, or read one. Out: d0 = d4 = the size.
MoveIconSize:
	move.l	d0,-(sp)
	move.l	sp,a0
	moveq	#4,d0
	bsr.s	MoveIconBytes
	move.l	(sp)+,d4
	bmi	NotAnIcon
	move.l	d4,d0
	rts

; Read or write d0 bytes at a0.
MoveIconBytes:
	move.l	a0,d2
	move.l	d0,d3
MoveAllIconBytes:
	bsr.s	TryIconBytes
	cmp.l	d3,d0
	beq.s	.done
	move.l	a2,d1
	beq.s	.failed
	tst.l	d0
	bpl	NotAnIcon
.failed	ICON_DOS IoErr
	move.l	d0,d1
	bne	EndIcon
	bra	NotAnIcon
.done	rts

; In: d2 = address, d3 = size. Out: d0 = the bytes moved, or -1.
TryIconBytes:
	move.l	d7,d1
	beq.s	.rom
	move.l	a2,d0
	beq.s	.write
	ICON_DOS Read
	rts
.write	ICON_DOS Write
	rts
.rom	move.l	d6,a0
	add.l	d3,d6
	move.l	d2,a1
	move.l	d3,d0
	jsr	CopyMem
	move.l	d3,d0
	rts
