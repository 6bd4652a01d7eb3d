; The way into the host's half of DOS. The expansion board's ROM has it too.

DOSCALL	macro			; name of a function on the host
	pea	.back\@(pc)
	DOSJUMP	\1
.back\@
	endm

DOSJUMP	macro			; the same as a jump: the function returns to the caller
	bsr	DosGate
	dc.b	"\1",0
	even
	endm

; Call the host. Come here by BSR, followed by the function's name; it returns to the caller's caller.
; The host cannot allocate or wait, so it names a routine in a0 for as long as it needs one called.
; Out: d0 = d1 = the result, and the condition codes to match. Some of the ROM's own functions also set d2 to d5.
DosGate:
	movem.l	a0/a1/a6,-(sp)
	move.l	12(sp),a0
	move.l	4.w,a6
.ask	HOSTCALL CALL_DOS
	cmp.w	#0,a0
	beq.s	.done
	jsr	(a0)
	sub.l	a0,a0
	bra.s	.ask
.done	movem.l	(sp)+,a0/a1/a6
	addq.l	#4,sp
	move.l	d0,d1
	rts
