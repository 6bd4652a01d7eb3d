; What the board's ROM and its command share.

BOARD_MAKER	equ	2011		; the number that Commodore set aside for prototypes
BOARD_PRODUCT	equ	2
BOARD_COMMAND	equ	$80		; the offset of the code that the command jumps to
