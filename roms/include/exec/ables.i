; In-line Disable, Enable, Forbid and Permit. a6 is ExecBase, unless a register is named to load it into.

	ifnd	EXEC_ABLES_I
EXEC_ABLES_I	set	1

	include	"exec/execbase.i"

INT_ABLES	macro		; nothing needs importing
	endm

TASK_ABLES	macro		; nothing needs importing
	endm

DISABLE	macro		; [register]
	move.w	#$4000,$dff09a
	ifc	'\1',''
	addq.b	#1,IDNestCnt(a6)
	endc
	ifnc	'\1',''
	move.l	4.w,\1
	addq.b	#1,IDNestCnt(\1)
	endc
	endm

ENABLE	macro		; [register]
	ifc	'\1',''
	subq.b	#1,IDNestCnt(a6)
	endc
	ifnc	'\1',''
	move.l	4.w,\1
	subq.b	#1,IDNestCnt(\1)
	endc
	bge.s	*+10
	move.w	#$c000,$dff09a
	endm

FORBID	macro		; [register]
	ifc	'\1',''
	addq.b	#1,TDNestCnt(a6)
	endc
	ifnc	'\1',''
	move.l	4.w,\1
	addq.b	#1,TDNestCnt(\1)
	endc
	endm

PERMIT	macro
	move.l	a6,-(sp)
	move.l	4.w,a6
	jsr	-138(a6)
	move.l	(sp)+,a6
	endm

	endc
