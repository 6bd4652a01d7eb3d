; Takes the machine from the operating system, serves its interrupts, and gives it back.

AUTOVECTORS	equ	$64			; levels 1 to 7
LEVELS		equ	7
ALL_BITS	equ	$7fff
HANDSHAKE_READS	equ	64			; of a CIA, at least 1.4 microseconds each

	section	Code,code

; Out: ChipBlock is zero if that failed, and then nothing needs giving back.
TakeMachine:
	lea	GraphicsName,a1
	moveq	#0,d0
	CALL	EXEC_BASE,OpenLibrary
	move.l	d0,GraphicsBase
	beq	.done
	move.l	#ch_SIZEOF,d0
	move.l	#MEMF_CHIP|MEMF_CLEAR,d1
	CALL	EXEC_BASE,AllocMem
	move.l	d0,ChipBlock
	beq	CloseGraphics
	CALL	GraphicsBase,OwnBlitter
	CALL	GraphicsBase,WaitBlit
	CALL	EXEC_BASE,Forbid

	move.w	intenar(a6),SystemInterrupts
	move.w	dmaconr(a6),SystemDMA
	move.w	#ALL_BITS,intena(a6)
	bsr	WaitForBeam
	move.w	#DMAF_ALL,dmacon(a6)
	move.w	#0,color(a6)
	lea	AUTOVECTORS.w,a0
	lea	SystemVectors,a1
	lea	OwnVectors,a2
	moveq	#LEVELS-1,d0
.vector	move.l	(a0),(a1)+
	move.l	(a2)+,(a0)+
	dbf	d0,.vector
	move.w	#DMAF_SETCLR|DMAF_MASTER|DMAF_BLITTER|DMAF_BLITHOG,dmacon(a6)
	move.w	#INTF_SETCLR|INTF_INTEN|INTF_VERTB|INTF_PORTS,intena(a6)
.done	rts

ReturnMachine:
	WAITBLIT
	move.w	#ALL_BITS,intena(a6)
	bsr	WaitForBeam
	move.w	#DMAF_ALL|DMAF_BLITHOG,dmacon(a6)
	lea	AUTOVECTORS.w,a0
	lea	SystemVectors,a1
	moveq	#LEVELS-1,d0
.vector	move.l	(a1)+,(a0)+
	dbf	d0,.vector
	move.l	GraphicsBase,a0
	move.l	gb_copinit(a0),cop1lc(a6)
	move.w	d0,copjmp1(a6)
	move.w	SystemDMA,d0
	or.w	#DMAF_SETCLR,d0
	move.w	d0,dmacon(a6)
	move.w	SystemInterrupts,d0
	or.w	#INTF_SETCLR,d0
	move.w	d0,intena(a6)

	CALL	EXEC_BASE,Permit
	CALL	GraphicsBase,DisownBlitter
	move.l	ChipBlock,a1
	move.l	#ch_SIZEOF,d0
	CALL	EXEC_BASE,FreeMem
CloseGraphics:
	move.l	GraphicsBase,a1
	CALL	EXEC_BASE,CloseLibrary
	rts

; Waits, with interrupts off, for the top of a field. A sprite that loses its DMA any later can leave a stripe.
WaitForBeam:
	move.w	#INTF_VERTB,intreq(a6)
.wait	btst	#INTB_VERTB,intreqr+1(a6)
	beq.s	.wait
	rts

WaitForBlank:
	clr.w	Blanks
.wait	tst.w	Blanks
	beq.s	.wait
	clr.w	Blanks
	rts

BlankInterrupt:
	addq.w	#1,Blanks
	move.w	#INTF_VERTB,CUSTOM+intreq
UnusedInterrupt:
	rte

; CIA-A is as the system set it up: its serial port listens to the keyboard, and interrupts.
KeyboardInterrupt:
	PUSH	d0/a0
	move.w	#INTF_PORTS,CUSTOM+intreq
	btst	#CIAICRB_SP,CIAA+ciaicr
	beq.s	.done
	move.b	CIAA+ciasdr,d0
	bset	#CIACRAB_SPMODE,CIAA+ciacra	; the handshake pulls the data line low
	not.b	d0
	ror.b	#1,d0
	cmp.b	#KEY_LSHIFT,d0
	bhs.s	.note				; a qualifier or a release
	cmp.b	#KEY_ESC,d0
	beq.s	.note
	st	KeyTyped
.note	bsr	NoteKey
	moveq	#HANDSHAKE_READS-1,d0
.hold	tst.b	CIAA+ciapra
	dbf	d0,.hold
	bclr	#CIACRAB_SPMODE,CIAA+ciacra
.done	POP	d0/a0
	rte

	section	Data,data

OwnVectors	dc.l	UnusedInterrupt,KeyboardInterrupt,BlankInterrupt
		rept	LEVELS-3
		dc.l	UnusedInterrupt
		endr
GraphicsName	GRAPHICSNAME
		even

	section	Variables,bss

GraphicsBase	ds.l	1
ChipBlock	ds.l	1
SystemVectors	ds.l	LEVELS
SystemInterrupts ds.w	1
SystemDMA	ds.w	1
Blanks		ds.w	1			; vertical blanks since the last wait
KeyTyped	ds.b	1			; any key but Esc and the qualifiers
		even
