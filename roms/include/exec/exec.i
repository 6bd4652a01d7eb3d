; All of exec's structures.

	ifnd	EXEC_EXEC_I
EXEC_EXEC_I	set	1

	include	"exec/nodes.i"
	include	"exec/lists.i"
	include	"exec/alerts.i"
	include	"exec/errors.i"
	include	"exec/initializers.i"
	include	"exec/resident.i"
	include	"exec/strings.i"
	include	"exec/memory.i"
	include	"exec/tasks.i"
	include	"exec/ports.i"
	include	"exec/interrupts.i"
	include	"exec/semaphores.i"
	include	"exec/libraries.i"
	include	"exec/io.i"
	include	"exec/devices.i"
	include	"exec/execbase.i"
	include	"exec/ables.i"

	endc
