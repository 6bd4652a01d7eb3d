; Libraries, memory and the display, all borrowed from the operating system, which keeps running.

	opt	l+
	idnt	system
	include	"bugs.i"
	include	"dos/dos_lib.i"

	xdef	BlankDisplay,BlankHook,CloseLibraries,DosBase,FreeBlocks,GetBlock,GetSignal,OpenLibraries
	xdef	ProgramName,PutString,Refused,ReturnDisplay,ShowList,TakeDisplay,WaitForBlank
	xref	Fail,StopSound

SERVER_PRIORITY	equ	9			; from 10 up, a vertical blank server must leave a0 at the custom chips
DISPLAY_DMA	equ	DMAF_RASTER|DMAF_COPPER|DMAF_SPRITE|DMAF_BLITTER|DMAF_BLITHOG

; What precedes each block of memory.
		rsreset
bl_Next		rs.l	1
bl_Size		rs.l	1
bl_SIZEOF	rs.w	0

	section	Code,code

OpenLibraries:
	lea	DosName,a1
	bsr.s	.open
	move.l	d0,DosBase
	lea	GraphicsName,a1
	bsr.s	.open
	move.l	d0,GraphicsBase
	rts
.open	moveq	#0,d0
	CALL	EXEC_BASE,OpenLibrary
	tst.l	d0
	beq.s	Refused
	rts

Refused:
	lea	RefusedText,a0
	jmp	Fail

CloseLibraries:
	move.l	GraphicsBase,d0
	bsr.s	.close
	move.l	DosBase,d0
.close	beq.s	.done
	move.l	d0,a1
	CALL	EXEC_BASE,CloseLibrary
.done	rts

; In: a0 = string.
PutString:
	tst.l	DosBase
	beq.s	.done
	move.l	a0,d2
.length	tst.b	(a0)+
	bne.s	.length
	move.l	a0,d3
	sub.l	d2,d3
	subq.l	#1,d3
	CALL	DosBase,Output
	move.l	d0,d1
	beq.s	.done
	CALL	DosBase,Write
.done	rts

; Memory that lasts until FreeBlocks. In: d0 = size, d1 = requirements. Out: a0 = block.
GetBlock:
	addq.l	#bl_SIZEOF,d0
	move.l	d0,-(sp)
	CALL	EXEC_BASE,AllocMem
	move.l	(sp)+,d1
	tst.l	d0
	beq.s	.short
	move.l	d0,a0
	move.l	Blocks,(a0)+
	move.l	d1,(a0)+
	move.l	d0,Blocks
	rts
.short	lea	NoMemoryText,a0
	jmp	Fail

FreeBlocks:
	move.l	Blocks,d0
	beq.s	.done
	move.l	d0,a1
	move.l	bl_Next(a1),Blocks
	move.l	bl_Size(a1),d0
	CALL	EXEC_BASE,FreeMem
	bra.s	FreeBlocks
.done	rts

; Out: d0 = the number of a new signal, a0 = this task.
GetSignal:
	moveq	#-1,d0
	CALL	EXEC_BASE,AllocSignal
	tst.b	d0
	bmi	Refused
	move.l	d0,-(sp)
	sub.l	a1,a1
	CALL	EXEC_BASE,FindTask
	move.l	d0,a0
	move.l	(sp)+,d0
	rts

TakeDisplay:
	bsr.s	GetSignal
	move.b	d0,BlankSignal
	moveq	#0,d1
	bset	d0,d1
	move.l	d1,BlankMask
	move.l	a0,MainTask
	move.l	GraphicsBase,a0
	move.l	gb_ActiView(a0),SystemView
	move.w	dmaconr(a6),SystemDMA
	sub.l	a1,a1
	bsr	ChangeView
	CALL	GraphicsBase,OwnBlitter
	CALL	GraphicsBase,WaitBlit
	lea	BlankServer,a1
	move.b	#NT_INTERRUPT,LN_TYPE(a1)
	move.b	#SERVER_PRIORITY,LN_PRI(a1)
	move.l	#ProgramName,LN_NAME(a1)
	move.l	#ServeBlank,IS_CODE(a1)
	moveq	#INTB_VERTB,d0
	CALL	EXEC_BASE,AddIntServer
	bsr	BlankDisplay
	move.w	#DMAF_SETCLR|DMAF_MASTER|DISPLAY_DMA,dmacon(a6)
	rts

; In: a1 = view, or zero.
ChangeView:
	CALL	GraphicsBase,LoadView
	CALL	GraphicsBase,WaitTOF		; twice, in case the last view was interlaced
	CALL	GraphicsBase,WaitTOF
	rts

ReturnDisplay:
	tst.l	MainTask
	beq	.done
	jsr	StopSound
	lea	BlankServer,a1
	moveq	#INTB_VERTB,d0
	CALL	EXEC_BASE,RemIntServer
	move.b	BlankSignal,d0
	ext.w	d0
	ext.l	d0
	CALL	EXEC_BASE,FreeSignal
	CALL	GraphicsBase,WaitBlit
	CALL	GraphicsBase,DisownBlitter
	move.w	SystemDMA,d0
	not.w	d0
	and.w	#DISPLAY_DMA,d0
	move.w	d0,dmacon(a6)
	move.l	GraphicsBase,a0
	move.l	gb_copinit(a0),cop1lc(a6)
	move.l	SystemView,a1
	bra	ChangeView
.done	rts

; Counts the vertical blank, runs BlankHook and wakes the main task.
ServeBlank:
	addq.w	#1,Blanks
	move.l	BlankHook,d0
	beq.s	.signal
	PUSH	d2-d7/a2-a4
	lea	CUSTOM,a6
	move.l	d0,a0
	jsr	(a0)
	POP	d2-d7/a2-a4
.signal	move.l	MainTask,a1
	move.l	BlankMask,d0
	CALL	EXEC_BASE,Signal
	moveq	#0,d0				; the other servers want it too
	rts

; Shows nothing, so that the memory of the last display can be used again.
BlankDisplay:
	lea	BlankCopper,a0

; Sleeps until the copper has started on a list. In: a0 = the list. Out: d0 = vertical blanks missed before that.
ShowList:
	move.l	a0,cop1lc(a6)
	move.w	Blanks,-(sp)
	bsr.s	WaitForBlank
	move.w	(sp)+,d0
	rts

WaitForBlank:
	clr.w	Blanks
.sleep	move.l	BlankMask,d0
	CALL	EXEC_BASE,Wait
	tst.w	Blanks
	beq.s	.sleep				; the signal was an old one
	clr.w	Blanks
	rts

	section	Data,data

DosName		dc.b	"dos.library",0
GraphicsName	GRAPHICSNAME
ProgramName	dc.b	"Bugs",0
RefusedText	dc.b	"Bugs: cannot get a library, a device or a signal",10,0
NoMemoryText	dc.b	"Bugs: not enough memory",10,0
		even

	section	ChipData,data_c

BlankCopper	dc.w	bplcon0,BPLCON0_COLOR,color,0
		dc.l	COPPER_END

	section	Variables,bss

DosBase		ds.l	1
GraphicsBase	ds.l	1
Blocks		ds.l	1
MainTask	ds.l	1			; set once the display is taken
SystemView	ds.l	1
BlankHook	ds.l	1			; a routine, or zero
BlankMask	ds.l	1
BlankServer	ds.b	IS_SIZE
SystemDMA	ds.w	1
Blanks		ds.w	1			; vertical blanks since the last wait
BlankSignal	ds.b	1
		even
