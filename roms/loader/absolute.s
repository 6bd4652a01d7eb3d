* The start of an executable whose source uses org: claims the fixed memory, copies the image there and calls it.
*
* The linker supplies the four imports. The program gets the registers that DOS passed, and its d0 is returned.

	include	exec/exec_lib.i
	include	dos/dos.i
	include	dos/dos_lib.i

	xref	org_image,org_address,org_size,org_entry

	movem.l	d0-d1/a0-a1/a6,-(sp)
	bsr.s	fixed_memory
	CALLEXEC AllocAbs
	tst.l	d0
	beq.s	taken
	bsr.s	fixed_memory
	lea	org_image,a0
	CALLEXEC CopyMem
	movem.l	(sp)+,d0-d1/a0-a1/a6
	jsr	org_entry
	move.l	d0,-(sp)
	bsr.s	fixed_memory
	CALLEXEC FreeMem
	move.l	(sp)+,d0
	rts

fixed_memory
	lea	org_address,a1
	move.l	#org_size,d0
	rts

taken	lea	dos_name(pc),a1
	CALLEXEC OldOpenLibrary
	move.l	d0,a6
	jsr	_LVOOutput(a6)
	move.l	d0,d1
	beq.s	.quiet
	move.l	#message,d2
	moveq	#message_end-message,d3
	jsr	_LVOWrite(a6)
.quiet	move.l	a6,a1
	CALLEXEC CloseLibrary
	movem.l	(sp)+,d0-d1/a0-a1/a6
	moveq	#RETURN_FAIL,d0
	rts

dos_name
	DOSNAME
message	dc.b	"The memory at this program's org address is missing or in use",10
message_end
