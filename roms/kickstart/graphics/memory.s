; Memory for the structures of graphics and layers.

; Cleared memory. In: d0 = size. Out: as AllocCleared.
AllocGraphics:
	moveq	#MEMF_PUBLIC,d1
	jmp	AllocCleared

; Free d0 bytes at a0.
FreeGraphics:
	move.l	a0,a1
	EXEC	FreeMem
	rts

; Free the chain from a0, which may be empty, of nodes of d0 bytes.
FreeChain:
	move.l	a0,d1
	beq.s	.done
	move.l	(a0),-(sp)
	move.l	d0,-(sp)
	bsr.s	FreeGraphics
	POP	d0/a0
	bra.s	FreeChain
.done	rts

; Clear d0 bytes, an even number, at a1. Keeps a0 and a1.
ClearStructure:
	clr.w	-2(a1,d0.w)
	subq.w	#2,d0
	bne.s	ClearStructure
	rts
