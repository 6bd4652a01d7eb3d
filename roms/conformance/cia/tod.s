; The 24-bit event counters. CIA-A counts fields and CIA-B lines.

	UNIT	CIA,TOD

; SET_TOD cia,value
SET_TOD	macro
	move.b	#(\2)>>16,ciatodhi(\1)
	move.b	#((\2)>>8)&$ff,ciatodmid(\1)
	move.b	#(\2)&$ff,ciatodlow(\1)
	endm

; SET_ALARM value: on CIA-B, whose counter is left stopped far from it.
SET_ALARM macro
	move.b	#$80,ciatodhi(a4)
	move.b	#CIACRBF_ALARM,ciacrb(a4)
	SET_TOD	a4,\1
	move.b	#0,ciacrb(a4)
	tst.b	ciaicr(a4)
	endm

; LOG_TOD cia: the high byte, then the other two as a word.
LOG_TOD	macro
	LOG_BYTE ciatodhi(\1)
	move.b	ciatodmid(\1),(a5)+
	move.b	ciatodlow(\1),(a5)+
	endm

; Both ends of every interval lie well after the line's count, near H=$66.
LATE	equ	$90

	PROBE	cia_a_counts_fields,MANUAL|WINUAE|VAMIGA|FSUAE
	SET_TOD	a3,0
	FRAMES	3
	TO_LINE	100
	LOG_TOD	a3
	NUMBERS	0,3

	PROBE	cia_b_counts_lines,MANUAL|WINUAE|VAMIGA|FSUAE
	AT	100,LATE
	SET_TOD	a4,0
	AT	200,LATE
	LOG_TOD	a4
	NUMBERS	0,100

	PROBE	tod_carries_through_24_bits,MANUAL|WINUAE|VAMIGA|FSUAE
	AT	100,LATE
	SET_TOD	a4,$12fffe
	AT	105,LATE
	LOG_TOD	a4
	WORDS	$13,$0003

	PROBE	high_byte_stops_tod_and_low_byte_starts_it,WINUAE|VAMIGA|FSUAE
	AT	100,LATE
	SET_TOD	a4,$10
	move.b	#0,ciatodhi(a4)
	AT	110,LATE
	LOG_BYTE ciatodlow(a4)
	move.b	#$20,ciatodlow(a4)
	AT	120,LATE
	LOG_BYTE ciatodlow(a4)
	NUMBERS	$10,$20+10

	PROBE	high_byte_latches_until_the_low_is_read,MANUAL|WINUAE|VAMIGA|FSUAE
	AT	100,LATE
	SET_TOD	a4,0
	tst.b	ciatodhi(a4)
	AT	110,LATE
	LOG_BYTE ciatodlow(a4)
	LOG_BYTE ciatodlow(a4)
	NUMBERS	0,10

	PROBE	alarm_mode_prevents_the_latch,WINUAE|VAMIGA|FSUAE
	AT	100,LATE
	SET_TOD	a4,0
	move.b	#CIACRBF_ALARM,ciacrb(a4)
	tst.b	ciatodhi(a4)
	AT	110,LATE
	LOG_BYTE ciatodlow(a4)
	NUMBERS	10

	PROBE	alarm_fires_when_the_count_reaches_it,MANUAL|WINUAE|VAMIGA|FSUAE
	SET_ALARM 10
	AT	100,LATE
	SET_TOD	a4,0
	AT	109,LATE
	LOG_BYTE ciaicr(a4),CIAICRF_ALRM
	LINES	2
	LOG_BYTE ciaicr(a4),CIAICRF_ALRM
	WORDS	0,CIAICRF_ALRM

	PROBE	writing_the_alarms_value_fires_it,WINUAE|VAMIGA|FSUAE
	SET_ALARM $123456
	AT	100,LATE
	SET_TOD	a4,$123456
	IDLE	20
	LOG_BYTE ciaicr(a4),CIAICRF_ALRM
	WORDS	CIAICRF_ALRM

	CITE	<WinUAE 2.7.0>
	PROBE	carry_from_1fff_fires_an_alarm_at_1000,CHANGELOG|WINUAE|VAMIGA|FSUAE
	SET_ALARM $001000
	AT	100,LATE
	SET_TOD	a4,$001ffe
	tst.b	ciaicr(a4)
	LINES	5
	LOG_BYTE ciaicr(a4),CIAICRF_ALRM
	WORDS	CIAICRF_ALRM

; The count changes 14 to 16 E ticks after the sync pulse ends in slot $1F, on every fourth tick.
	CITE	<WinUAE 2.7.0, by logic analyser>
	PROBE	line_count_changes_well_after_the_pulse,HARDWARE|WINUAE|VAMIGA|FSUAE
	AT	100,LATE
	SET_TOD	a4,0
	AT	110,$48
	LOG_BYTE ciatodlow(a4)
	AT	120,$80
	LOG_BYTE ciatodlow(a4)
	NUMBERS	9,20

	PROBE	field_count_changes_with_vertical_sync,WINUAE|VAMIGA|FSUAE
	SET_TOD	a3,0
	FRAMES	1
	TO_LINE	2
	LOG_BYTE ciatodlow(a3)
	TO_LINE	8
	LOG_BYTE ciatodlow(a3)
	NUMBERS	0,1

	PROBE	reset_leaves_tod_stopped,WINUAE|VAMIGA,POWER_UP
	move.b	ciatodlow(a4),d0
	LINES	10
	sub.b	ciatodlow(a4),d0
	LOG_BYTE d0
	NUMBERS	0

; Disputed: WinUAE compares only when the counter's low byte is written.
	PROBE	writing_the_alarm_to_match_fires_it,VAMIGA
	move.b	#0,ciatodlow(a4)
	SET_ALARM $123456
	move.b	#$42,ciatodhi(a4)
	move.b	#CIACRBF_ALARM,ciacrb(a4)
	move.b	ciatodmid(a4),ciatodmid(a4)
	move.b	ciatodlow(a4),ciatodlow(a4)
	LOG_BYTE ciaicr(a4),CIAICRF_ALRM
	move.b	#$42,ciatodhi(a4)
	IDLE	20
	LOG_BYTE ciaicr(a4),CIAICRF_ALRM
	WORDS	0,CIAICRF_ALRM
