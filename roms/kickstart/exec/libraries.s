; Making, opening and patching libraries and resources.

; Make one of the ROM's libraries, devices or resources, whatever a6 holds.
; In: a0 = its LibraryTable. Out: d0 = a0 = its base, already in exec's list.
BuildLibrary:
	PUSH	a2-a3/a6
	move.l	4.w,a6
	move.l	a0,a2
	moveq	#0,d0
	move.w	lt_NegSize(a2),d0
	add.w	lt_PosSize(a2),d0
	moveq	#MEMF_PUBLIC,d1
	bsr	AllocRequiredAsItIs
	move.l	a0,a3
	add.w	lt_NegSize(a2),a3
	moveq	#MEM_BLOCKMASK,d1	; clear from the block in which the vectors end
	and.w	lt_NegSize(a2),d1
	move.l	a3,a0
	sub.w	d1,a0
	add.w	lt_PosSize(a2),d1
	bsr	ClearBlocks
	move.l	a2,a0
	move.l	a3,a1
	bsr.s	FillLibrary
	move.l	a3,a1
	bsr	AddByType
	move.l	a3,a0
	move.l	a3,d0
	POP	a2-a3/a6
	rts

; In: a0 = a LibraryTable, a1 = a cleared base.
FillLibrary:
	PUSH	a2
	move.l	lt_Name(a0),LN_NAME(a1)
	move.l	lt_Name(a0),LIB_IDSTRING(a1)
	move.b	lt_Type+1(a0),LN_TYPE(a1)
	move.w	#ROM_VERSION,LIB_VERSION(a1)
	move.w	#ROM_REVISION,LIB_REVISION(a1)
	move.w	lt_PosSize(a0),LIB_POSSIZE(a1)
	moveq	#0,d0
	move.w	lt_NegSize(a0),d0
	move.w	d0,LIB_NEGSIZE(a1)
	divu	#LIB_VECTSIZE,d0
	move.l	a1,a2
	bsr.s	MissAllVectors
	lea	lt_Vectors(a0),a2
	move.w	#OPCODE_JMP,d1
	cmp.b	#NT_RESOURCE,LN_TYPE(a1)
	beq.s	.own
	lea	.standard(pc),a0
	bsr.s	.next
.own	move.l	a2,a0
	POP	a2
	bra.s	.next
.set	move.w	d1,0(a1,d0.w)
	move.l	(a0)+,2(a1,d0.w)
.next	move.w	(a0)+,d0
	bne.s	.set
	rts

.standard
	VECTOR	LIB_OPEN,CountOpen
	VECTOR	LIB_CLOSE,CountClose
	VECTOR	LIB_EXPUNGE,ReturnZero
	VECTOR	LIB_EXTFUNC,ReturnZero
	ENDTABLE

; Make the d0.w vectors below a2 missing calls, four at a time: this is much of the time that starting takes.
MissAllVectors:
	PUSH	d2-d6
	move.l	#(OPCODE_JSR<<16)!(MissingCall>>16),d1
	move.l	#((MissingCall&$ffff)<<16)!OPCODE_JSR,d2
	move.l	#MissingCall,d3
	move.l	d1,d4
	move.l	d2,d5
	move.l	d3,d6
	bra.s	.count
.four	movem.l	d1-d6,-(a2)
.count	subq.w	#4,d0
	bpl.s	.four
	addq.w	#4,d0
	bra.s	.rest
.one	move.l	d3,-(a2)
	move.w	d2,-(a2)
.rest	dbf	d0,.one
	POP	d2-d6
	rts

CountOpen:
	addq.w	#1,LIB_OPENCNT(a6)
	move.l	a6,d0
	rts

CountClose:
	subq.w	#1,LIB_OPENCNT(a6)
	moveq	#0,d0
	rts

; Add the base at a1 to the list for its node type.
AddByType:
	cmp.b	#NT_DEVICE,LN_TYPE(a1)
	beq.s	AddDevice
	cmp.b	#NT_RESOURCE,LN_TYPE(a1)
	beq.s	AddResource
AddLibrary:
	lea	LibList(a6),a0
	bra	EnqueueShared

AddDevice:
	lea	DeviceList(a6),a0
	bra	EnqueueShared

AddResource:
	lea	ResourceList(a6),a0
	bra	EnqueueShared

OpenResource:
	lea	ResourceList(a6),a0
	bra	FindShared

; Put this just before the LIBRARY line of a module that few programs need. It is built when it is first
; opened, unless the disk has one of that name. The macro links the tables into a chain that FirstOnDemand starts.
LAST_ON_DEMAND	set	0

ON_DEMAND	macro
	dc.l	LAST_ON_DEMAND
LAST_ON_DEMAND	set	*
	endm

; Look for the name a1 in list a0, then on disk, then among the ON_DEMAND modules: d0 = 0 for a library, 1 for a device.
; Out: d0 = its base or zero, and Z to match.
FindOrLoad:
	PUSH	d0/a0
	bsr	FindName
	bne.s	.found
	POP	d0/a0
	jsr	DosLoadResident
	PUSH	d0/a0
	bsr	FindName
	bne.s	.found
	POP	d0/a0
	jsr	BuildOnDemand
	bra	FindName
.found	addq.l	#8,sp
	rts

OldOpenLibrary:
	moveq	#0,d0
OpenLibrary:
	PUSH	d2/a6
	FORBID
	move.l	d0,d2
	lea	LibList(a6),a0
	moveq	#0,d0
	bsr.s	FindOrLoad
	beq.s	.done
	move.l	d0,a6
	cmp.w	LIB_VERSION(a6),d2
	ble.s	.open
	jsr	DosMissVersion
	moveq	#0,d0
	bra.s	.done
.open	move.l	d2,d0
	jsr	LIB_OPEN(a6)
.done	POP	d2/a6
	bra	PermitAndTest

CloseLibrary:
	moveq	#LIB_CLOSE,d1
	move.l	a1,d0
	bne.s	CallForbidden
	rts

RemLibrary:
	moveq	#LIB_EXPUNGE,d1
	move.l	a1,d0
; Call the close or expunge vector d1 of the base d0 under Forbid. A module that has gone returns its segments.
CallForbidden:
	FORBID
	PUSH	d0/a6
	move.l	d0,a6
	jsr	0(a6,d1.w)
	POP	a1/a6
	move.l	d0,-(sp)
	beq.s	.done
	lea	LibList(a6),a0
	bsr	IsListed
	bne.s	.done
	lea	DeviceList(a6),a0
	bsr	IsListed
	bne.s	.done
	move.l	(sp),d1
	jsr	DosHostedUnLoadSeg
.done	move.l	(sp)+,d0
	bra	Permit

; In: a1 = library, a0.w = offset, d0 = routine. Out: d0 = the routine before.
SetFunction:
	bsr	Disable
	lea	0(a1,a0.w),a0
	move.w	#OPCODE_JMP,(a0)+
	move.l	(a0),-(sp)
	move.l	d0,(a0)
	bset	#LIBB_CHANGED,LIB_FLAGS(a1)
	bsr.s	SumLibrary
	move.l	(sp)+,d0
	bra	EnableAndTest

; Of the vectors of library a1, if it uses a checksum. A change that it does not own up to is a dead end. Keeps a1.
SumLibrary:
	btst	#LIBB_SUMUSED,LIB_FLAGS(a1)
	beq	Return
	FORBID
	move.l	a1,a0
	moveq	#0,d0
	move.w	LIB_NEGSIZE(a1),d1
	lsr.w	#1,d1
	bra.s	.count
.add	add.w	-(a0),d0
.count	dbf	d1,.add
	move.w	LIB_SUM(a1),d1
	move.w	d0,LIB_SUM(a1)
	bclr	#LIBB_CHANGED,LIB_FLAGS(a1)
	bne	Permit
	tst.w	d1
	beq	Permit
	cmp.w	d0,d1
	beq	Permit
	move.l	#AN_LibChkSum,d7
	bra	Alert

; In: a0 = base, a1 = table, a2 = what its words are relative to, or zero for longs. Out: d0 = the vectors' size.
MakeFunctions:
	moveq	#0,d0
.next	move.l	a2,d1
	beq.s	.long
	move.w	(a1)+,d1
	cmp.w	#-1,d1
	beq.s	.done
	ext.l	d1
	add.l	a2,d1
	bra.s	.store
.long	move.l	(a1)+,d1
	cmp.l	#-1,d1
	beq.s	.done
.store	move.l	d1,-(a0)
	move.w	#OPCODE_JMP,-(a0)
	addq.l	#LIB_VECTSIZE,d0
	bra.s	.next
.done	rts

; In: a0 = vectors, a1 = InitStruct table, a2 = routine, d0 = size of the base, d1 = segment list.
MakeLibrary:
	PUSH	d2-d5/a2-a5
	move.l	d0,d2
	move.l	d1,d3
	move.l	a1,d4
	move.l	a2,a4
	move.l	a0,a3
	sub.l	a2,a2
	moveq	#3-LIB_VECTSIZE,d5
	cmp.w	#-1,(a0)
	bne.s	.longs
	move.l	a0,a2
	addq.l	#2,a3
	move.l	a3,a0
.words	addq.l	#LIB_VECTSIZE,d5
	cmp.w	#-1,(a0)+
	bne.s	.words
	bra.s	.counted
.longs	addq.l	#LIB_VECTSIZE,d5
	cmp.l	#-1,(a0)+
	bne.s	.longs
.counted
	and.w	#~3,d5
	add.l	d5,d0
	move.l	#MEMF_PUBLIC!MEMF_CLEAR,d1
	jsr	_LVOAllocMem(a6)
	tst.l	d0
	beq.s	.done
	add.l	d5,d0
	move.l	d0,a5
	move.w	d5,LIB_NEGSIZE(a5)
	move.w	d2,LIB_POSSIZE(a5)
	move.l	a5,a0
	move.l	a3,a1
	bsr	MakeFunctions
	tst.l	d4
	beq.s	.init
	move.l	d4,a1
	move.l	a5,a2
	moveq	#0,d0
	bsr.s	InitStruct
.init	move.l	a5,d0
	move.l	a4,d1
	beq.s	.done
	move.l	d3,a0
	jsr	(a4)
.done	POP	d2-d5/a2-a5
	rts

; In: a1 = table, a2 = memory, d0.w = bytes to clear first.
; A command is ddssnnnn: destination (next, next and repeat, 8-bit offset, 24-bit offset), size, count less one.
INITB_OFFSET	equ	7
INITB_VARIANT	equ	6
INITB_BYTES	equ	5
INITB_WORDS	equ	4
INIT_COUNT	equ	$0f

InitStruct:
	PUSH	d2-d4
	move.l	a2,a0
	bra.s	.count
.clear	clr.b	(a0)+
.count	dbf	d0,.clear
	move.l	a2,a0
.command
	bsr.s	.alignTable
	move.b	(a1)+,d2
	beq.s	.done
	moveq	#0,d4			; d4 = repeat one value?
	btst	#INITB_OFFSET,d2
	bne.s	.offset
	btst	#INITB_VARIANT,d2
	sne	d4
	bra.s	.size
.offset	moveq	#0,d0
	move.b	(a1)+,d0
	btst	#INITB_VARIANT,d2
	beq.s	.place
	swap	d0
	move.w	(a1)+,d0
.place	lea	0(a2,d0.l),a0
.size	moveq	#1,d3			; d3 = bytes in a value
	btst	#INITB_BYTES,d2
	bne.s	.values
	bsr.s	.alignTable
	exg	a0,a1
	bsr.s	.alignTable
	exg	a0,a1
	moveq	#2,d3
	btst	#INITB_WORDS,d2
	bne.s	.values
	moveq	#4,d3
.values	and.w	#INIT_COUNT,d2
	bra.s	.value
.again	tst.b	d4
	beq.s	.value
	sub.w	d3,a1
.value	move.w	d3,d0
.byte	move.b	(a1)+,(a0)+
	subq.w	#1,d0
	bne.s	.byte
	dbf	d2,.again
	bra.s	.command
.done	POP	d2-d4
	rts

.alignTable
	move.w	a1,d0
	and.w	#1,d0
	add.w	d0,a1
	rts
