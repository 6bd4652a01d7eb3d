; expansion.library, for programs that look for boards. Its list has the memory boards that the ROM has configured,
; without their makers' numbers.

	STRUCTURE PrivateExpansionBase,LIB_SIZE
	STRUCT	expansion_Boards,LH_SIZE
	LABEL	expansion_SIZEOF

ExpansionResident:
	RESIDENT ExpansionName,NT_LIBRARY,RTF_COLDSTART,30,ExpansionInit
ExpansionName:
	dc.b	"expansion.library",0
	even

ExpansionInit:
	lea	.table(pc),a0
	jsr	BuildLibrary
	lea	expansion_Boards(a0),a3
	NEWLIST	a3
	move.l	MemList(a6),a2
.region	cmp.l	#E_MEMORYBASE,a2
	blo.s	.next
	cmp.l	#E_MEMORYBASE+E_MEMORYSIZE,a2
	bhs.s	.next
	moveq	#ConfigDev_SIZEOF,d0
	jsr	AllocSystem
	move.l	a0,a1
	move.b	#ERT_NEWBOARD!ERTF_MEMLIST,cd_Rom+er_Type(a1)
	move.l	a2,cd_BoardAddr(a1)
	move.l	MH_UPPER(a2),d0
	sub.l	a2,d0
	move.l	d0,cd_BoardSize(a1)
	move.l	a3,a0
	jsr	AddTail
.next	move.l	(a2),a2
	tst.l	(a2)
	bne.s	.region
	rts

.table	LIBRARY	ExpansionName,NT_LIBRARY,expansion_SIZEOF,_LVOAddDosNode
	FUNCTION FindConfigDev
	FUNCTION ObtainConfigBinding,Return
	FUNCTION ReleaseConfigBinding,Return
	ENDTABLE

; In: a0 = the board before or zero, d0 and d1 = the maker and product, or -1 for any.
FindConfigDev:
	and.w	d1,d0
	not.w	d0
	bne.s	.none
	move.l	a0,d0
	bne.s	.next
	lea	expansion_Boards(a6),a0
.next	move.l	(a0),a0
	move.l	a0,d0
	tst.l	(a0)
	bne.s	.done
.none	moveq	#0,d0
.done	rts
