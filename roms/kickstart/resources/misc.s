; misc.resource: records who has the serial and parallel ports.

	STRUCTURE MiscBase,LIB_SIZE
	STRUCT	misc_Owners,NUMMRTYPES*4
	LABEL	misc_SIZEOF

MiscResident:
	RESIDENT MiscName,NT_RESOURCE,RTF_COLDSTART,70,MiscInit
MiscName:
	MISCNAME

MiscInit:
	lea	.table(pc),a0
	bra	BuildLibrary

.table	LIBRARY	MiscName,NT_RESOURCE,misc_SIZEOF,_LVOFreeMiscResource
	FUNCTION AllocMiscResource
	FUNCTION FreeMiscResource
	ENDTABLE

; In: d0 = unit, a1 = the caller's name. Out: d0 = zero, or the owner's name.
AllocMiscResource:
	lsl.w	#2,d0
	lea	misc_Owners(a6,d0.w),a0
	LOCK
	move.l	(a0),d0
	bne	UnlockInterrupts
	move.l	a1,(a0)
	bra	UnlockInterrupts

FreeMiscResource:
	lsl.w	#2,d0
	clr.l	misc_Owners(a6,d0.w)
	rts
