; The first two sectors of a disk.

	ifnd	DEVICES_BOOTBLOCK_I
DEVICES_BOOTBLOCK_I	set	1

	include	"exec/types.i"

	STRUCTURE BB,0
	STRUCT	BB_ID,4
	LONG	BB_CHKSUM
	LONG	BB_DOSBLOCK
	LABEL	BB_ENTRY
	LABEL	BB_SIZE

BOOTSECTS		equ	2
BBNAME_DOS		equ	$444f5300
BBNAME_KICK		equ	$4b49434b

BBID_DOS	macro
	dc.b	'DOS',0
	endm

BBID_KICK	macro
	dc.b	'KICK'
	endm

	endc
