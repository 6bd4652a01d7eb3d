; The keyboard's serial link to CIA-A. A code arrives rotated left by one bit and inverted.

	UNIT	CIA,keyboard

KEY_A		equ	$20
KEY_B		equ	$35
KEY_UP		equ	$80
LOST_SYNC	equ	$f9
POWER_UP_BEGIN	equ	$fd
POWER_UP_END	equ	$fe
NO_KEY		equ	$100

; Pull KDAT low for at least 85 microseconds.
Handshake:
	move.b	#CIACRAF_SPMODE,ciacra(a3)
	LINES	3
	move.b	#0,ciacra(a3)
	rts

; d0 = the next code, or NO_KEY if none comes within d1+1 fields.
NextKey:
	move.w	#NO_KEY,d0
	btst	#CIAICRB_SP,ciaicr(a3)
	bne.s	.key
	FRAMES	1
	dbf	d1,NextKey
	rts
.key:	moveq	#0,d0
	move.b	ciasdr(a3),d0
	not.b	d0
	ror.b	#1,d0
	rts

; LOG_KEY fields
LOG_KEY	macro
	moveq	#\1-1,d1
	bsr.w	NextKey
	move.w	d0,(a5)+
	endm

; Acknowledge whatever the keyboard still has to say.
KeyboardQuiet:
	moveq	#8-1,d2
.more:	bsr.s	Handshake
	moveq	#3,d1
	bsr.s	NextKey
	cmp.w	#NO_KEY,d0
	dbeq	d2,.more
	rts

	PROBE	power_up_stream_is_fd_then_fe,MANUAL|WINUAE|VAMIGA,POWER_UP
	bsr.w	Handshake
	LOG_KEY	100
	bsr.w	Handshake
	LOG_KEY	3
	bsr.w	Handshake
	WORDS	POWER_UP_BEGIN,POWER_UP_END

	PROBE	key_sends_its_code_down_and_up,MANUAL|VAMIGA
	bsr.w	KeyboardQuiet
	ASK	<keyboard press a>
	LOG_KEY	3
	bsr.w	Handshake
	ASK	<keyboard release a>
	LOG_KEY	3
	bsr.w	Handshake
	WORDS	KEY_A,KEY_A|KEY_UP

	PROBE	next_code_waits_for_the_handshake,MANUAL|VAMIGA
	bsr.w	KeyboardQuiet
	ASK	<keyboard press b>
	ASK	<keyboard release b>
	LOG_KEY	2
	LOG_KEY	2
	bsr.w	Handshake
	LOG_KEY	3
	bsr.w	Handshake
	WORDS	KEY_B,NO_KEY,KEY_B|KEY_UP

	PROBE	key_requests_the_ports_interrupt,MANUAL|VAMIGA
	bsr.w	KeyboardQuiet
	move.b	#CIAICRF_SETCLR|CIAICRF_SP,ciaicr(a3)
	ASK	<keyboard press a>
	FRAMES	2
	LOG	intreqr,INTF_PORTS
	ASK	<keyboard release a>
	bsr.w	KeyboardQuiet
	WORDS	INTF_PORTS

; 143 ms are a little over seven fields.
	PROBE	missed_handshake_brings_f9_and_a_repeat,MANUAL
	bsr.w	KeyboardQuiet
	ASK	<keyboard press a>
	LOG_KEY	3
	FRAMES	10
	bsr.w	Handshake
	LOG_KEY	3
	bsr.w	Handshake
	LOG_KEY	3
	ASK	<keyboard release a>
	bsr.w	KeyboardQuiet
	WORDS	KEY_A,LOST_SYNC,KEY_A
