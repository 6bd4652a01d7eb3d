; The 68000 on the Amiga's buses: timing, contention and the memory map.

	UNIT	CPU,timing

	PROBE	move_clocks,MANUAL|WINUAE|VAMIGA|FSUAE
	lea	SOURCE,a0
	CLOCKS	<nop>
	CLOCKS	<move.w (a0),d0>
	CLOCKS	<move.l (a0),4(a0)>
	CLOCKS	<move.w 2(a0,d0.w),-(a0)>
	CLOCKS	<movem.l (a0),d0-d3>
	NUMBERS	4,8,24,18,44

	PROBE	arithmetic_clocks,MANUAL|WINUAE|VAMIGA|FSUAE
	lea	SOURCE,a0
	moveq	#9,d1
	CLOCKS	<add.l d1,d0>
	CLOCKS	<cmp.l d1,d0>
	CLOCKS	<add.l d1,(a0)>
	CLOCKS	<lsl.w d1,d0>
	CLOCKS	<clr.w (a0)>
	NUMBERS	8,6,20,24,12

	PROBE	multiply_clocks_follow_the_operand,MANUAL|WINUAE|VAMIGA|FSUAE
	CLOCKS	<mulu #0,d0>
	CLOCKS	<mulu #$ffff,d0>
	CLOCKS	<muls #$5555,d0>
	NUMBERS	42,74,74

	PROBE	branch_clocks,MANUAL|WINUAE|VAMIGA|FSUAE
	CLOCKS	<bsr.w .return>
	CLOCKS	<dbt d0,.return>
	CLOCKS	<jsr .return>
.return:
	rts
	NUMBERS	18+16,12,20+16

	PROBE	trap_clocks,MANUAL|WINUAE|VAMIGA|FSUAE
	move.l	#.handler,TRAP_VECTORS.w
	CLOCKS	<trap #0>
	rts
.handler:
	rte
	NUMBERS	34+20

	PROBE	prefetched_word_is_not_read_again,WINUAE|VAMIGA|FSUAE
	lea	.changed(pc),a0
	move.w	#$7001,(a0)		; moveq #1,d0
	move.w	#$7002,d1
	move.w	d1,(a0)
.changed:
	moveq	#1,d0
	move.w	d0,(a5)+
	NUMBERS	1

	PROBE	word_read_at_an_odd_address_traps,MANUAL|WINUAE|VAMIGA|FSUAE
	move.l	#.handler,FIRST_VECTOR+4.w
	move.l	sp,a1
	lea	SOURCE+1,a0
	move.w	(a0),d0
	rts
.handler:
	move.w	(sp),(a5)
	and.w	#$1f,(a5)+
	move.w	4(sp),(a5)+
	move.l	a1,sp
	WORDS	$15,(SOURCE+1)&$ffff

	UNIT	CPU,bus

	PROBE	cpu_takes_odd_and_even_slots,WINUAE|VAMIGA|FSUAE
	LOG_AT	100,$40,vhposr
	LOG_AT	110,$41,vhposr
	SLOT	100,$40
	SLOT	110,$41

; UNDER_LOAD mode: the beam before and after ten NOPs inside the fetch.
UNDER_LOAD macro
	POKE	bplcon0,\1
	AT	LINE,$3a
	STAMP
	rept	10
	nop
	endr
	STAMP
	endm

	PROBE	four_planes_do_not_slow_the_cpu,MANUAL|WINUAE|VAMIGA|FSUAE
	UNDER_LOAD LORES4
	SLOT	LINE,$3a
	SLOT	LINE,$3a+28

	PROBE	five_planes_take_a_quarter_of_its_slots,MANUAL|WINUAE|VAMIGA|FSUAE
	UNDER_LOAD LORES5
	SLOT	LINE,$3a
	SLOT	LINE,$60

	PROBE	six_planes_take_half_of_its_slots,MANUAL|WINUAE|VAMIGA|FSUAE
	UNDER_LOAD LORES6
	SLOT	LINE,$3c
	SLOT	LINE,$3c+56

; CONTENDED address: read it in slot $39, in the middle of six planes, then read the beam.
CONTENDED macro
	POKE	bplcon0,LORES6
	lea	\1,a0
	AT	LINE,$3a
	move.l	(a0),d0
	move.l	(a0),d0
	STAMP
	endm

	PROBE	chip_ram_waits_for_the_bus,MANUAL|WINUAE|VAMIGA|FSUAE
	CONTENDED SOURCE
	SLOT	LINE,$54

	PROBE	slow_ram_waits_for_the_bus,WINUAE|VAMIGA|FSUAE,SLOW
	CONTENDED SLOW_RAM
	SLOT	LINE,$54

	PROBE	rom_never_waits,MANUAL|WINUAE|VAMIGA|FSUAE
	CONTENDED ROM+$40000
	SLOT	LINE,$4c

	PROBE	chip_ram_repeats_below_200000,WINUAE|VAMIGA|FSUAE
	PUT	SOURCE,$1234
	LOG_MEMORY SOURCE+$100000,1
	WORDS	$1234

	PROBE	unfitted_slow_ram_shows_the_custom_chips,WINUAE|VAMIGA|FSUAE
	POKE	intena,ON|INTF_SOFTINT|INTF_RBF
	LOG_MEMORY $d7f000+intenar,1
	WORDS	INTF_SOFTINT|INTF_RBF

	PROBE	custom_registers_repeat_every_512_bytes,WINUAE|VAMIGA|FSUAE
	POKE	intena+$200,ON|INTF_SOFTINT
	LOG	intenar+$e00
	WORDS	INTF_SOFTINT

	CITE	<vAmiga 4.5, a comment in Memory.cpp on a real A500>
	PROBE	missing_clock_reads_40,HARDWARE|VAMIGA
	LOG_BYTE $dc0001
	LOG_BYTE $dc0003
	WORDS	$40,$40

	CITE	<WinUAE 3.2.0>
	PROBE	byte_write_to_an_odd_address_fills_both,CHANGELOG|WINUAE|VAMIGA|FSUAE
	move.b	#$84,intena+1(a6)
	LOG	intenar
	WORDS	$0484

	PROBE	byte_write_to_an_even_address_fills_both,WINUAE|VAMIGA|FSUAE
	move.b	#$84,intena(a6)
	LOG	intenar
	WORDS	$0484

	PROBE	byte_read_takes_its_half_of_a_register,WINUAE|VAMIGA|FSUAE
	POKE	intena,ON|$1234
	LOG_BYTE intenar(a6)
	LOG_BYTE intenar+1(a6)
	WORDS	$12,$34

; The last word on the bus is the prefetched OR instruction, $8040, which sets bit 6.
	PROBE	reading_a_write_only_register_writes_it,WINUAE|VAMIGA|FSUAE
	AT	LINE,$40
	move.w	intena(a6),d0
	or.w	d0,d0
	LOG	intenar
	WORDS	$0040

; Disputed: vAmiga gives the CPU's last prefetch.
	CITE	<amiga-hardware-probes, docs/rom-findings-2026-10-13.md>
	PROBE	ocs_denise_id_reads_ffff,HARDWARE|WINUAE|VAMIGA
	LOG_AT	LINE,$40,$07c
	WORDS	$ffff

	CITE	<WinUAE 4.10.0>
	PROBE	write_only_register_reads_a_dma_word,CHANGELOG|WINUAE
	FILL	PLANE1,20,$1234
	DISPLAY	bplcon0,LORES1
	LOG_AT	LINE,$60,noop
	LOG_AT	LINE,$62,noop
	WORDS	$1234,$ffff

	PROBE	write_only_register_reads_dma_data,WINUAE|VAMIGA
	FILL	PLANE1,20,$1234
	DISPLAY	bplcon0,LORES1
	LOG_AT	LINE,$48,noop
	WORDS	$1234

	PROBE	ocs_denise_has_no_id,WINUAE|VAMIGA|FSUAE
	FILL	PLANE1,20,$ffff
	DISPLAY	bplcon0,LORES1
	LOG_AT	LINE,$48,deniseid
	WORDS	$ffff

	PROBE	unmapped_read_gives_the_prefetched_word,WINUAE|VAMIGA|FSUAE
	lea	$f00000,a0
	AT	LINE,$40
	move.w	(a0),d0
	nop
	move.w	d0,(a5)+
	WORDS	$4e71
