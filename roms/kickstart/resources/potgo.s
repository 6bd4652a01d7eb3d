; potgo.resource: shares out the bits of POTGO.

POTGO_START	equ	$0001
POTGO_MOUSE	equ	$0f00		; the first port's pins driven high, so that its buttons can be read

	STRUCTURE PotgoBase,LIB_SIZE
	UWORD	potgo_Value
	UWORD	potgo_Taken
	LABEL	potgo_SIZEOF

PotgoResident:
	RESIDENT PotgoName,NT_RESOURCE,RTF_COLDSTART,100,PotgoInit
PotgoName:
	POTGONAME

PotgoInit:
	lea	.table(pc),a0
	bsr	BuildLibrary
	move.l	a0,a6
	move.w	#POTGO_MOUSE,d0
	move.w	d0,d1
	bra.s	WritePotgo

.table	LIBRARY	PotgoName,NT_RESOURCE,potgo_SIZEOF,_LVOWritePotgo
	FUNCTION AllocPotBits
	FUNCTION FreePotBits
	FUNCTION WritePotgo
	ENDTABLE

AllocPotBits:
	LOCK
	moveq	#0,d1
	move.w	potgo_Taken(a6),d1
	eor.w	#$ffff,d1
	and.l	d1,d0
	or.w	d0,potgo_Taken(a6)
	bra	UnlockInterrupts

FreePotBits:
	not.w	d0
	and.w	d0,potgo_Taken(a6)
	rts

; In: d0 = value, d1 = the bits to change.
WritePotgo:
	LOCK
	and.w	d1,d0
	not.w	d1
	and.w	potgo_Value(a6),d1
	or.w	d1,d0
	move.w	d0,CUSTOM+potgo
	and.w	#~POTGO_START,d0
	move.w	d0,potgo_Value(a6)
	bra	UnlockInterrupts
