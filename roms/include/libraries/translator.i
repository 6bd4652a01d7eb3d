; The errors of translator.library.

	ifnd	LIBRARIES_TRANSLATOR_I
LIBRARIES_TRANSLATOR_I	set	1

TR_NotUsed		equ	-1
TR_NoMem		equ	-2
TR_MakeBad		equ	-4

	endc
