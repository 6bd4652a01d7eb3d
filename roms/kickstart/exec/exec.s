; exec.library. It starts at the address that programs jump to for a reset.

	STRUCTURE PrivateExecBase,SYSBASESIZE
	STRUCT	exec_MemHandlers,LH_SIZE
	LABEL	exec_SIZEOF

	include	"exec/start.s"
	include	"exec/table.s"
	include	"exec/lists.s"
	include	"exec/memory.s"
	include	"exec/pools.s"
	include	"exec/reclaim.s"
	include	"exec/traps.s"
	include	"exec/interrupts.s"
	include	"exec/tasks.s"
	include	"exec/signals.s"
	include	"exec/ports.s"
	include	"exec/semaphores.s"
	include	"exec/libraries.s"
	include	"exec/residents.s"
	include	"exec/kicktags.s"
	include	"exec/io.s"
	include	"exec/format.s"
