; The two ways in. Both copy the program to chip RAM and leave no operating system running.

; The bootblock. Whoever writes the disk fills in the checksum.
; Kickstart enters with a1 = an open trackdisk request and a6 = ExecBase.
	dc.b	"DOS",0
	dc.l	0,880
	move.l	a1,a2
	move.l	#ImageEnd-PROGRAM,d0
	moveq	#MEMF_CHIP,d1
	jsr	_LVOAllocMem(a6)
	move.l	d0,d7
	beq.s	.failed
	move.l	a2,a1
	move.w	#CMD_READ,IO_COMMAND(a1)
	move.l	d7,IO_DATA(a1)
	move.l	#ImageEnd-PROGRAM,IO_LENGTH(a1)
	move.l	#PROGRAM,IO_OFFSET(a1)
	jsr	_LVODoIO(a6)
	tst.l	d0
	bne.s	.failed
	lea	.takeOver(pc),a5
	jsr	_LVOSupervisor(a6)
.failed:
	moveq	#-1,d0
	rts

.takeOver:
	move.w	#$2700,sr
	lea	CUSTOM,a6
	POKE	intena,ALL,dmacon,ALL
	lea	Mover(pc),a0
	lea	MOVER.w,a1
	moveq	#(MoverEnd-Mover)/2-1,d0
.copy:	move.w	(a0)+,(a1)+
	dbf	d0,.copy
	move.l	d7,a0
	lea	RunAll,a2
	jmp	MOVER.w

; Copy the program from a0, which is never below its final place, and go on at a2.
Mover:	lea	PROGRAM.w,a1
	move.w	#(ImageEnd-PROGRAM)/4-1,d0
.copy:	move.l	(a0)+,(a1)+
	dbf	d0,.copy
	lea	STACK,sp
	jmp	(a2)
MoverEnd:

; As a ROM, the image has this address as its reset vector.
RomStart:
	move.b	#CIAF_OVERLAY|CIAF_LED,CIAA+ciaddra
	move.b	#0,CIAA+ciapra
	lea	ROM+PROGRAM,a0
	lea	Serve,a2
	bra.s	Mover

	dcb.b	PROGRAM-*,0
