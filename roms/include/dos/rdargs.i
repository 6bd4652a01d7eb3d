; The state of ReadArgs.

	ifnd	DOS_RDARGS_I
DOS_RDARGS_I	set	1

	include	"exec/nodes.i"

	STRUCTURE CSource,0
	APTR	CS_Buffer
	LONG	CS_Length
	LONG	CS_CurChr
	ifnd	CS_SIZEOF	; another name differs only in case
	LABEL	CS_SIZEOF
	endc

	STRUCTURE RDArgs,0
	STRUCT	RDA_Source,CS_SIZEOF
	APTR	RDA_DAList
	APTR	RDA_Buffer
	LONG	RDA_BufSiz
	APTR	RDA_ExtHelp
	LONG	RDA_Flags
	LABEL	RDA_SIZEOF

	BITDEF	RDA,STDIN,0
	BITDEF	RDA,NOALLOC,1
	BITDEF	RDA,NOPROMPT,2

	endc
