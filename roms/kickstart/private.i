; Names and macros that only the ROM uses.

ROM_START	equ	$fc0000
ROM_SIZE	equ	$40000
ROM_VERSION	equ	37
ROM_REVISION	equ	1

; Zeros in the ROM, which stand for each plane of the Workbench while it has none. The chips cannot reach them.
BLANK_PLANE	equ	$ff0000

CIAA		equ	$bfe001
CIAB		equ	$bfd000
NO_OP		equ	$1fe		; the custom register that does nothing

SRB_SUPERVISOR	equ	5		; in the high byte of SR
SR_SUPERVISOR	equ	$2000
SR_NO_INTERRUPTS equ	$2700

OPCODE_JMP	equ	$4ef9
OPCODE_JSR	equ	$4eb9
OPCODE_ILLEGAL	equ	$4afc

COPPER_END	equ	$fffffffe
MICROS_PER_SECOND equ	1000000

PUSH	macro			; register list
	movem.l	\1,-(sp)
	endm

POP	macro			; register list; keeps the condition codes
	movem.l	(sp)+,\1
	endm

EXEC	macro			; function; calls exec whatever a6 holds, and keeps a6
	LINKLIB	_LVO\1,4.w
	endm

LOCK	macro			; Disable, whatever a6 holds; keeps all registers
	jsr	LockInterrupts
	endm

UNLOCK	macro			; the matching Enable
	jsr	UnlockInterrupts
	endm

RESIDENT	macro		; name string,node type,flags,priority,entry
.tag\@	dc.w	RTC_MATCHWORD
	dc.l	.tag\@,.tag\@+RT_SIZE
	dc.b	\3,ROM_VERSION,\2,\4
	dc.l	\1,\1,\5
	endm

; The description that BuildLibrary takes: LIBRARY, any number of FUNCTION and VECTOR lines, then ENDTABLE.
	STRUCTURE LibraryTable,0
	APTR	lt_Name
	UWORD	lt_Type
	UWORD	lt_PosSize
	UWORD	lt_NegSize
	LABEL	lt_Vectors

LIBRARY	macro			; name string,node type,size of the base,lowest vector offset
	dc.l	\1
	dc.w	\2,\3,(3-(\4))&$fffc
	endm

VECTOR	macro			; vector offset (or, in a device's table, command),routine
	dc.w	\1
	dc.l	\2
	endm

FUNCTION	macro		; function[,routine if its label is not the function's name]
	ifc	'\2',''
	VECTOR	_LVO\1,\1
	endc
	ifnc	'\2',''
	VECTOR	_LVO\1,\2
	endc
	endm

ENDTABLE	macro
	dc.w	0
	endm
