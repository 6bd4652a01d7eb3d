; What a program needs of Intuition when it opens no window or screen.

	ifnd	INTUITION_INTUITION_I
INTUITION_INTUITION_I	set	1

	include	"graphics/gfx.i"
	include	"graphics/view.i"
	include	"graphics/rastport.i"
	include	"graphics/text.i"
	include	"exec/ports.i"
	include	"devices/inputevent.i"
	include	"intuition/intuitionbase.i"

	STRUCTURE Remember,0
	APTR	rm_NextRemember
	ULONG	rm_RememberSize
	APTR	rm_Memory
	LABEL	rm_SIZEOF

RECOVERY_ALERT		equ	0
DEADEND_ALERT		equ	$80000000

	endc
