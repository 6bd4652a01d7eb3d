* The bootblock of a DOS disk, from byte 12 on: hand the boot over to dos.library.
*
* In:  a6 = ExecBase
* Out: d0 = 0 and a0 = where the ROM shall continue, or d0 <> 0 if there is no DOS

	include	exec/exec_lib.i
	include	exec/resident.i

	lea	dos_name(pc),a1
	jsr	_LVOFindResident(a6)
	move.l	d0,a1
	move.l	RT_INIT(a1),a0
	tst.l	d0
	seq	d0
	ext.w	d0
	ext.l	d0
	rts

dos_name	dc.b	"dos.library",0
