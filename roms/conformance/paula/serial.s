; The UART. It sends only spaces, at the report's rate, so they do no harm on a terminal.

	UNIT	Paula,<serial port>

SPACE		equ	STOP_BIT|" "
BIT_CCK		equ	BAUD_9600+1

; Wait until the transmitter is idle, then for the top of a field.
SerialIdle:
	AWAIT	serdatr,TSRE
	TO_LINE	10
	POKE	intreq,INTF_TBE|INTF_RBF
	rts

; TIME_WORD value: log the CCK from writing SERDAT until TSRE returns.
TIME_WORD macro
	bsr.w	SerialIdle
	jsr	Now
	move.w	d7,d0
	POKE	serdat,\1
	IDLE	20
	AWAIT	serdatr,TSRE
	jsr	Now
	sub.w	d0,d7
	move.w	d7,(a5)+
	endm

; Half a bit covers the time that measuring takes.
	PROBE	idle_transmitter_is_empty,MANUAL|WINUAE|VAMIGA|FSUAE
	bsr.w	SerialIdle
	LOG	serdatr,OVRUN|RBF|TBE|TSRE
	WORDS	TBE|TSRE

	PROBE	idle_transmitter_takes_a_word_at_once,MANUAL|VAMIGA|FSUAE
	bsr.w	SerialIdle
	POKE	serdat,SPACE
	LOG	intreqr,INTF_TBE
	LOG	serdatr,TBE|TSRE
	WORDS	INTF_TBE,TBE

	PROBE	second_word_waits_in_the_buffer,MANUAL|VAMIGA
	bsr.w	SerialIdle
	POKE	serdat,SPACE
	LINES	3
	POKE	intreq,INTF_TBE,serdat,SPACE
	LINES	3
	LOG	serdatr,TBE|TSRE
	LOG	intreqr,INTF_TBE
	LINES	15
	LOG	serdatr,TBE|TSRE
	LOG	intreqr,INTF_TBE
	WORDS	0,0,TBE,INTF_TBE

	PROBE	byte_with_one_stop_bit_takes_10_bits,MANUAL|VAMIGA
	TIME_WORD SPACE
	ABOUT	10*BIT_CCK,BIT_CCK/2

	PROBE	word_ends_with_its_highest_1,MANUAL|VAMIGA
	TIME_WORD $0f00|SPACE
	ABOUT	13*BIT_CCK,BIT_CCK/2

; From the second word on, each request follows the last by exactly one word.
	PROBE	bit_lasts_serper_plus_1_clocks,MANUAL|VAMIGA
	bsr.w	SerialIdle
	moveq	#12-1,d1
.word:	POKE	serdat,SPACE
	AWAIT	intreqr,INTF_TBE
	jsr	Now
	POKE	intreq,INTF_TBE
	cmp.w	#10,d1
	bne.s	.next
	move.w	d7,d0
.next:	dbf	d1,.word
	sub.w	d0,d7
	move.w	d7,(a5)+
	ABOUT	10*10*BIT_CCK,POLLING

; The word is taken in slot $41, and its ten bits end 16 lines and 58 slots later.
	PROBE	tsre_sets_as_the_stop_bit_ends,VAMIGA
	SEARCH	serdatr
	bsr.w	SerialIdle
	POKE_AT	100,$40,serdat,SPACE
	AT	116,$60
	UNTIL	TSRE,TSRE
	SLOT	116,$41+10*BIT_CCK-16*LINE_CCK

	PROBE	serper_long_bit_does_not_change_the_rate,MANUAL|VAMIGA
	POKE	serper,$8000|BAUD_9600
	TIME_WORD SPACE
	ABOUT	10*BIT_CCK,BIT_CCK/2

	PROBE	rbf_in_serdatr_mirrors_intreq,MANUAL|VAMIGA
	POKE	intreq,ON|INTF_RBF
	LOG	serdatr,RBF
	POKE	intreq,INTF_RBF
	LOG	serdatr,RBF
	WORDS	RBF,0

	CITE	<WinUAE 5.3.0>
	PROBE	setting_rbf_by_hand_sets_ovrun,CHANGELOG|WINUAE
	POKE	intreq,ON|INTF_RBF
	LOG	serdatr,OVRUN
	POKE	intreq,INTF_RBF
	LOG	serdatr,OVRUN
	WORDS	OVRUN,0

	PROBE	received_byte_sets_rbf,MANUAL
	ASK	<serial send K>
	LINES	40
	LOG	serdatr,OVRUN|RBF|STOP_BIT|$ff
	LOG	intreqr,INTF_RBF
	WORDS	RBF|STOP_BIT|"K",INTF_RBF

	PROBE	overrun_lasts_until_rbf_is_cleared,MANUAL|VAMIGA
	ASK	<serial send AB>
	LINES	60
	LOG	serdatr,OVRUN|RBF
	POKE	intreq,INTF_RBF
	LOG	serdatr,OVRUN
	WORDS	OVRUN|RBF,0
