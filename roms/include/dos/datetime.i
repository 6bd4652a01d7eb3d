; What DateToStr takes.

	ifnd	DOS_DATETIME_I
DOS_DATETIME_I	set	1

	include	"dos/dos.i"

	STRUCTURE DateTime,0
	STRUCT	dat_Stamp,ds_SIZEOF
	UBYTE	dat_Format
	UBYTE	dat_Flags
	APTR	dat_StrDay
	APTR	dat_StrDate
	APTR	dat_StrTime
	LABEL	dat_SIZEOF

LEN_DATSTRING		equ	16
FORMAT_DOS		equ	0
FORMAT_INT		equ	1
FORMAT_USA		equ	2
FORMAT_CDN		equ	3

	endc
