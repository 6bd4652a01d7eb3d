; What probes are written with: register writes, copper lists, exact waits and measurements.
;
; Times are in colour clocks (CCK). H is the bus slot, $00-$E2, in the numbering of DDFSTRT.

; POKE register,value[,register,value]...
POKE	macro
	move.w	#\2,\1(a6)
	ifnc	"\3",""
	POKE	\3,\4,\5,\6,\7,\8
	endc
	endm

; PUT address,word...
PUT	macro
	move.w	#\2,\1
	ifnc	"\3",""
	PUT	\1+2,\3,\4,\5,\6,\7,\8,\9
	endc
	endm

; FILL address,words,value
FILL	macro
	lea	\1,a2
	move.w	#\2-1,d6
.fill\@:
	move.w	#\3,(a2)+
	dbf	d6,.fill\@
	endm

; HANDLER label: the code for interrupts of every level.
HANDLER	macro
	move.l	#\1,d7
	jsr	SetHandler
	endm

; ---- Copper lists

; The list between COPPER and END_COPPER runs in every field from the next one on, after the one that
; restores the default display. The code goes on at the top of the first such field.
COPPER	macro
	move.l	#.copper,d7
	jsr	StartCopper
	bra.w	.copperEnd
.copper:
	endm

END_COPPER macro
	CEND
.copperEnd:
	endm

; CMOVE register,value[,register,value]...
CMOVE	macro
	dc.w	\1,\2
	ifnc	"\3",""
	CMOVE	\3,\4,\5,\6,\7,\8
	endc
	endm

CPOINTER macro
	dc.w	\1,(\2)>>16,\1+2,(\2)&$ffff
	endm

; CWAIT line,position[,mask]
CWAIT	macro
	dc.w	((\1)&$ff)<<8|(\2)|1
	ifc	"\3",""
	dc.w	$fffe
	else
	dc.w	\3
	endc
	endm

CSKIP	macro
	CWAIT	\1,\2,$ffff
	endm

CWAIT_BLITTER macro
	CWAIT	0,0,$0000
	endm

CEND	macro
	CWAIT	$ff,$fe
	endm

; CMARK: a MOVE whose slot WHEN_MARKED can find.
CMARK	macro
	CMOVE	adkcon,ON|MARKER
	endm

; DISPLAY register,value...: a whole copper list that only changes the default display.
DISPLAY	macro
	COPPER
	CMOVE	\1,\2,\3,\4,\5,\6,\7,\8
	END_COPPER
	endm

; SPRITE top,bottom,HSTART[,ATTACH]: the two control words of a DMA sprite.
SPRITE	macro
control	set	((\2)&$ff)<<8|((\1)>>8)<<2|((\2)>>8)<<1|((\3)&1)
	ifnc	"\4",""
control	set	control|\4
	endc
	dc.w	((\1)&$ff)<<8|(\3)>>1,control
	endm

; CSPRITE sprite,HSTART,DATA,DATB[,ATTACH]: arm a sprite without DMA. It shows on every line.
CSPRITE	macro
control	set	(\2)&1
	ifnc	"\5",""
control	set	control|\5
	endc
	CMOVE	\1+sd_pos,(\2)>>1,\1+sd_ctl,control,\1+sd_datab,\4,\1+sd_dataa,\3
	endm

; ---- Waiting

; IDLE cck: let at least 5 CCK pass. The bus is used only twice in every 60, at their start.
IDLE	macro
	ifgt	(\1)-68
	IDLE	60
	IDLE	(\1)-60
	else
	moveq	#(\1)-5,d6
	ror.w	d6,d7
	endc
	endm

TO_LINE	macro
	move.w	#\1,d6
	jsr	WaitLine
	endm

LINES	macro
	move.w	#\1,d6
	jsr	WaitLines
	endm

FRAMES	macro
	moveq	#\1,d6
	jsr	WaitFrames
	endm

; AT line,H: on a quiet bus, the next instruction's second bus cycle is in that slot. That is the access
; to the register in `move.w d0,reg(a6)` and `move.w reg(a6),d0`. H is at least 8, or else negative to
; count back from the line's start. The line before must be free of DMA from H=$38 on.
SYNC_H		equ	$8c		; where Sync leaves the CPU
BEFORE_REFRESH	equ	$d8

AT	macro
	move.w	#(\1+PAL_LINES-2)-(\1+PAL_LINES-2)/PAL_LINES*PAL_LINES,d6
	jsr	Sync
	iflt	\2
	IDLE	LINE_CCK+(\2)-SYNC_H
	else
	IDLE	BEFORE_REFRESH-SYNC_H
	IDLE	LINE_CCK-BEFORE_REFRESH+(\2)
	endc
	endm

; POKE_AT line,H,register,value
POKE_AT	macro
	move.w	#\4,d0
	AT	\1,\2
	move.w	d0,\3(a6)
	endm

; AWAIT register,mask: poll until one of the bits is set, or some fifteen fields have passed.
AWAIT	macro
	moveq	#-1,d6
.poll\@:
	move.w	\1(a6),d7
	and.w	#\2,d7
	dbne	d6,.poll\@
	endm

; ---- Measuring

; STAMP: log the beam position. It takes 8 CCK.
STAMP	macro
	move.w	vhposr(a6),(a5)+
	endm

; LOG register[,mask]
LOG	macro
	ifc	"\2",""
	move.w	\1(a6),(a5)+
	else
	move.w	\1(a6),(a5)
	and.w	#\2,(a5)+
	endc
	endm

; LOG_BYTE operand[,mask]
LOG_BYTE macro
	move.b	\1,d7
	ifc	"\2",""
	and.w	#$ff,d7
	else
	and.w	#\2,d7
	endc
	move.w	d7,(a5)+
	endm

; LOG_MEMORY address,words
LOG_MEMORY macro
	lea	\1,a2
	rept	\2
	move.w	(a2)+,(a5)+
	endr
	endm

; LOG_AT line,H,register[,mask]
LOG_AT	macro
	AT	\1,\2
	LOG	\3,\4
	endm

; LOG_COLLISIONS mask: those bits of CLXDAT after one whole field.
LOG_COLLISIONS macro
	jsr	FieldCollisions
	and.w	#\1,d7
	move.w	d7,(a5)+
	endm

; CLOCKS <instruction>: log how many CPU clocks it takes on a quiet bus.
CLOCKS	macro
	AT	LINE,$10
	move.w	vhposr(a6),d4
	\1
	move.w	vhposr(a6),d5
	jsr	LogClocks
	endm

; REQUEST_GAPS mask,count: log the CCK between count+1 successive requests in INTREQR, to within POLLING.
; All of them must come before line 256.
POLLING	equ	24

REQUEST_GAPS macro
	move.w	#\1,d0
	moveq	#\2,d1
	jsr	RequestGaps
	endm

; SEARCH register ... UNTIL mask,value: log the first slot in which a read of the register gives that value.
; The code between is an experiment that ends with AT; it is repeated to search the 64 slots after that one.
SEARCH	macro
	lea	\1(a6),a2
	moveq	#32,d4
	moveq	#31,d5
trial	set	*
	endm

UNTIL	macro
	ror.w	d5,d7
	move.w	(a2),d6
	move.w	d6,d7
	and.w	#\1,d7
	cmp.w	#\2,d7
	jsr	Narrow
	bne.w	trial
	endm

; WHEN_MARKED line,H: log the first slot after H in which the CPU sees the copper's CMARK.
; On a quiet bus that is the slot after the write.
WHEN_MARKED macro
	SEARCH	adkconr
	TO_LINE	(\1+PAL_LINES-8)-(\1+PAL_LINES-8)/PAL_LINES*PAL_LINES
	POKE	adkcon,MARKER
	AT	\1,\2
	UNTIL	MARKER,MARKER
	endm

; LOG_MARK: log whether the copper reaches a CMARK in the next field.
LOG_MARK macro
	jsr	LogMark
	endm

; SLOT_MAP line,H[,routine]: log which of the 16 slots from H on are refused to the CPU; H is the top bit.
; One slot is tried in each field, after a call of the routine. The 42 slots before H may be busy.
SLOT_MAP macro
lead	set	(\2)-40
	ifge	lead+4
	iflt	lead-8
lead	set	-4
	endc
	endc
	lea	vhposr(a6),a2
	moveq	#(\2)-lead-1,d5
	moveq	#1,d4
.slot\@:
	ifnc	"\3",""
	bsr.w	\3
	endc
	AT	\1,lead
	ror.w	d5,d7
	move.w	(a2),d6
	move.w	#lead+1+VHPOSR_LEAD+LINE_CCK,d7
	jsr	NoteSlot
	bcc.w	.slot\@
	endm

; SCAN line,X: log which of the 16 lores pixels from X on have plane 1 set; X is the top bit.
; It tries a one-pixel sprite on each in turn and reads the collision, so it needs a COPPER list.
SCAN	macro
	jsr	Scan
	SPRITE	\1,\1+1,\2-1
	endm
