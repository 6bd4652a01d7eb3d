; misc.resource, which hands out the serial and parallel ports.

	ifnd	RESOURCES_MISC_I
RESOURCES_MISC_I	set	1

	include	"exec/libraries.i"

MR_SERIALPORT		equ	0
MR_SERIALBITS		equ	1
MR_PARALLELPORT		equ	2
MR_PARALLELBITS		equ	3

NUMMRTYPES		equ	4
MR_ALLOCMISCRESOURCE	equ	-6
MR_FREEMISCRESOURCE	equ	-12

	STRUCTURE MiscResource,LIB_SIZE
	STRUCT	mr_AllocArray,4*NUMMRTYPES
	LABEL	mr_Sizeof

MISCNAME	macro
	dc.b	'misc.resource',0
	even
	endm

	endc
