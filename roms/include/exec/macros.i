; Short forms for library calls and bit tests.

	ifnd	EXEC_MACROS_I
EXEC_MACROS_I	set	1

JSRLIB	macro		; function
	jsr	_LVO\1(a6)
	endm

JMPLIB	macro		; function
	jmp	_LVO\1(a6)
	endm

CLEAR	macro		; data register
	moveq	#0,\1
	endm

CLEARA	macro		; address register
	suba.l	\1,\1
	endm

	endc
