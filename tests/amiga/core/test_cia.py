import pytest

from amiga.core.cia.state import E_TICK
from tests.amiga.devices.rig import FIELD, Rig

TA, TB, ALRM, SP, IR = 0x01, 0x02, 0x04, 0x08, 0x80
PORTS, EXTER = 0x0008, 0x2000


def writes(*pairs, cia="a4"):
    return "".join(f"\tmove.b\t#{value},cia{register}({cia})\n" for register, value in pairs)


def reads(*registers, cia="a4"):
    return "".join(f"\tlogb\tcia{register}({cia})\n" for register in registers)


def set_tod(value, cia="a4"):
    return writes(("todhi", value >> 16), ("todmid", (value >> 8) & 255), ("todlow", value & 255), cia=cia)


def set_alarm(value):
    return writes(("crb", 0x80)) + set_tod(value) + writes(("crb", 0))


def count_interrupts(setup, frames):
    code = f"""
	move.l	#handler,$78
	poke	$e000,intena
{setup}
idle	stop	#$2000
	bra.s	idle
handler	logb	ciaicr(a4)
	poke	$2000,intreq
	rte"""
    return Rig(code).run(frames).log


def test_reset_leaves_the_timers_full_and_the_unused_register_reads_ones():
    assert Rig(reads("talo", "tbhi", "cra", "icr") + "\tlogb\t$b00(a4)").run().log == [255, 255, 0, 0, 255]


@pytest.mark.parametrize("latch", [199, 999])
def test_a_continuous_timer_interrupts_every_latch_plus_one_ticks(latch):
    timer = writes(("talo", latch & 255), ("tahi", latch >> 8), ("icr", 0x81), ("cra", 1))
    assert count_interrupts(timer, 7) == [IR | TA] * (7 * FIELD // E_TICK // (latch + 1))


def test_a_write_to_the_high_byte_starts_a_one_shot_timer_which_then_stops_reloaded():
    code = writes(("cra", 8), ("talo", 50), ("tahi", 0)) + reads("cra") + "\tlines\t4\n" + reads("cra", "talo", "icr")
    assert Rig(code + reads("icr")).run().log == [9, 8, 50, TA, 0]


def test_timer_b_can_count_timer_a():
    timers = writes(("talo", 99), ("tahi", 0), ("tblo", 9), ("tbhi", 0), ("icr", 0x82), ("crb", 0x41), ("cra", 1))
    assert count_interrupts(timers, 1) == [IR | TA | TB] * 14


def test_a_latch_of_zero_underflows_on_every_tick_and_hangs_nothing():
    timers = writes(("talo", 0), ("tahi", 0), ("tblo", 0xE7), ("tbhi", 3), ("icr", 0x82), ("crb", 0x41), ("cra", 1))
    assert len(count_interrupts(timers, 1)) == 14


def test_a_timer_toggles_its_port_pin():
    code = writes(("talo", 90), ("tahi", 0), ("cra", 0x0F), cia="a3") + reads("prb", cia="a3")
    assert Rig(code + "\tlines\t4\n" + reads("prb", cia="a3")).run().log == [0xFF, 0xBF]


@pytest.mark.parametrize(("cia", "bit"), [("a3", PORTS), ("a4", EXTER)])
def test_the_request_stays_until_icr_is_read(cia, bit):
    clear = "\tpoke\t$7fff,intreq\n\tlog\tintreqr(a6)\n"
    code = writes(("cra", 8), ("talo", 5), ("tahi", 0), cia=cia) + "\tlines\t2\n" + clear
    code += writes(("icr", 0x81), cia=cia) + clear + reads("icr", cia=cia) + clear
    assert Rig(code).run().log == [0, bit, IR | TA, 0]


def test_cia_a_counts_fields_and_cia_b_counts_lines():
    code = "\tlines\t10\n" + set_tod(0) + set_tod(0, "a3") + "\tlines\t3*313\n"
    assert Rig(code + reads("todlow", cia="a3") + reads("todmid", "todlow")).run(5).log == [3, *divmod(3 * 313, 256)]


def test_tod_stands_still_from_a_write_to_its_high_byte_until_one_to_its_low_byte():
    code = set_tod(7) + writes(("todhi", 0)) + "\tlines\t9\n" + reads("todlow")
    assert Rig(code).run().log == [7]


def test_reading_tod_s_high_byte_latches_it_until_the_low_byte_is_read():
    code = "\tlines\t1\n" + set_tod(0) + reads("todhi") + "\tlines\t9\n" + reads("todlow", "todlow")
    assert Rig(code).run().log == [0, 0, 9]


@pytest.mark.parametrize(
    ("start", "alarm", "fires"),
    [(0x10, 0x20, True), (0x21, 0x20, False), (0x1FF0, 0x1000, True), (0x10F0, 0x1000, False)],
)
def test_the_alarm_fires_on_a_match_and_on_the_carry_out_of_bit_11(start, alarm, fires):
    setup = set_tod(0x800000) + set_alarm(alarm) + set_tod(start) + "\ttst.b\tciaicr(a4)\n" + writes(("icr", 0x84))
    assert count_interrupts(setup, 2) == [IR | ALRM] * fires


def test_the_serial_port_takes_sixteen_underflows_a_byte():
    code = writes(("talo", 226), ("tahi", 0), ("cra", 0x41), ("sdr", 1))  # five lines an underflow
    code += "\tlines\t14*5+2\n" + reads("icr") + "\tlines\t2*5\n" + reads("icr")
    assert Rig(code).run().log == [TA, TA | SP]


def test_the_overlay_follows_its_pin():
    code = "\tlog\t0\n" + writes(("pra", 3), cia="a3") + "\tmove.w\t0,d0\n" + writes(("pra", 2), cia="a3") + "\tlog\td0"
    assert Rig(code).run().log == [0, 0x1111]


def test_the_reset_instruction_stops_the_timers():
    code = writes(("cra", 1)) + "\treset\n" + writes(("ddra", 3), cia="a3") + reads("cra", "talo")
    assert Rig(code).run().log == [0, 255]
