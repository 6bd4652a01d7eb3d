; The base of an IEEE library.

	ifnd	LIBRARIES_MATHLIBRARY_I
LIBRARIES_MATHLIBRARY_I	set	1

	include	"exec/libraries.i"

	STRUCTURE MathIEEEBase,0
	STRUCT	MathIEEEBase_LibNode,LIB_SIZE
	UBYTE	MathIEEEBase_Flags
	UBYTE	MathIEEEBase_reserved1
	APTR	MathIEEEBase_68881
	APTR	MathIEEEBase_SysLib
	APTR	MathIEEEBase_SegList
	APTR	MathIEEEBase_Resource
	APTR	MathIEEEBase_TaskOpenLib
	APTR	MathIEEEBase_TaskCloseLib
	LABEL	MathIEEEBase_SIZE

	endc
