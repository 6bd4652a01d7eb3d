"""The board as a whole: the reset line, the size of chip RAM, and a program that moves the beam."""

import pytest

from amiga.emulation import Emulation
from amiga.runtime.arena import Configuration
from tests.amiga.core.test_shortcuts import differences, run_frame
from tests.amiga.devices.rig import LOG, Rig, rom_of


def test_the_reset_instruction_resets_the_chips():
    enable = "\tpoke\t$c001,intena\n\tpoke\t$8210,dmacon\n\tpoke\t$8400,adkcon\n"
    states = [Rig(enable + ending).run().state for ending in ("", "\treset")]
    found = [(m.interrupts.intena, m.dmacon, m.peripherals.adkcon, m.map.overlay) for m in states]
    assert found == [(0x4001, 0x210, 0x400, False), (0, 0, 0, True)]


@pytest.mark.parametrize("chip_kb", [256, 512, 1024, 2048])
def test_the_cpu_and_dma_reach_the_top_of_chip_ram(chip_kb):
    code = """
	poke	$8240,dmacon
	move.l	#$01ff0000,bltcon0(a6)
	move.l	#$1ffffe,bltdpt(a6)
	poke	$41,bltsize
	lines	2
	log	$1ffffe"""
    emulation = Emulation(Configuration(chip_kb=chip_kb), rom_of(code))
    run_frame(emulation)
    chip = emulation.arena.region("chip")
    assert (len(chip), chip[-2:].tobytes(), emulation.memory.read_word(LOG)) == (chip_kb * 1024, b"\xff\xff", 0xFFFF)
    assert not chip[len(chip) // 2 - 2 : len(chip) // 2].any()


@pytest.mark.parametrize("line", [0x7F, 0x80, 0x90])
def test_a_waiting_copper_follows_a_write_to_the_line_counter_in_both_modes(line):
    code = f"""
	move.l	#$8061fffe,BUFFER
	move.l	#$009c8010,BUFFER+4
	move.l	#$fffffffe,BUFFER+8
	move.l	#BUFFER,cop1lc(a6)
	poke	0,copjmp1
	poke	$8280,dmacon
	lines	20
	poke	{(line << 8) | 0x20},vhposw
	await	$10
	logb	vhposr(a6)"""
    plain, control = Rig(code), Rig(code)
    run_frame(plain)
    run_frame(control, slot_by_slot=True)
    assert (plain.log, differences(plain, control)) == ([max(line, 0x80)], [])
