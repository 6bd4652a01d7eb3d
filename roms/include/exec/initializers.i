; Entries of an InitStruct table. Each takes an offset and a value.

	ifnd	EXEC_INITIALIZERS_I
EXEC_INITIALIZERS_I	set	1

INITBYTE	macro
	dc.b	$e0,0
	dc.w	\1
	dc.b	\2,0
	endm

INITWORD	macro
	dc.b	$d0,0
	dc.w	\1,\2
	endm

INITLONG	macro
	dc.b	$c0,0
	dc.w	\1
	dc.l	\2
	endm

INITSTRUCT	macro		; size code,offset,unused[,count less one]; the data follow
	even
	ifle	(\2)-255
	dc.b	$80+((\1)*16)+(\4+0),\2
	endc
	ifgt	(\2)-255
	dc.b	$c0+((\1)*16)+(\4+0),(\2)>>16
	dc.w	(\2)&$ffff
	endc
	endm

	endc
