from itertools import pairwise

import pytest

from tests.amiga.devices.rig import Rig


def each_frame(*lines):
    return Rig("again\tawait\t$20\n" + "".join(f"\t{line}\n" for line in lines) + "\tbra\tagain")


@pytest.mark.parametrize(
    ("held", "joydat"),
    [("right", 0x003), ("down", 0x001), ("left", 0x300), ("up", 0x100), ("up left down", 0x301), ("down right", 2)],
)
def test_joystick_directions_are_encoded_as_counter_phases(held, joydat):
    rig = each_frame("log joy1dat(a6)", "log joy0dat(a6)")
    for name in held.split():
        rig.joystick.press(name)
    rig.run()
    for name in held.split():
        rig.joystick.release(name)
    assert rig.run().log == [joydat, 0, 0, 0]


@pytest.mark.parametrize(
    ("device", "button", "pra", "potgor"),
    [
        ("mouse", "left", 0xBE, 0x5500),
        ("mouse", "right", 0xFE, 0x5100),
        ("mouse", "middle", 0xFE, 0x5400),
        ("joystick", "fire", 0x7E, 0x5500),
        ("joystick", "fire2", 0xFE, 0x1500),
    ],
)
def test_a_button_pulls_its_pin_low_even_when_it_is_driven_high(device, button, pra, potgor):
    rig = each_frame("poke $ff00,potgo", "logb (a3)", "log potinp(a6)")
    getattr(rig, device).press(button)
    assert rig.run().log == [pra, potgor]
    assert getattr(rig, device).pressed == {button}


def test_a_small_mouse_move_shows_at_once():
    rig = each_frame("log joy0dat(a6)").run()
    rig.mouse.move(4, -2)
    assert rig.run().log == [0, 0xFE04]


def test_a_guest_that_reads_once_a_frame_sees_all_of_a_long_move():
    rig = each_frame("log joy0dat(a6)").run()
    rig.mouse.move(1000, -700)
    rig.run(3).mouse.move(-20, 5)
    log = rig.run(12).log
    moved = [sum(((b >> s) - (a >> s) + 128) % 256 - 128 for a, b in pairwise(log)) for s in (0, 8)]
    assert moved == [980, -695]


def test_joytest_loads_the_upper_six_bits_of_all_counters():
    rig = Rig("\tpoke\t$a7fe,joytest\n\tlog\tjoy0dat(a6)\n\tlog\tjoy1dat(a6)")
    rig.joystick.press("down")
    assert rig.run().log == [0xA4FC, 0xA4FD]


def test_pot_counters_count_lines_after_the_discharge_until_their_pin_is_high():
    code = "\tlines\t1\n\tpoke\t$0c01,potgo\n\tlines\t20\n\tlog\tpot0dat(a6)\n\tlines\t256\n\tlog\tpot1dat(a6)"
    assert Rig(code).run().log == [0x000C, 0x0C0C]


def test_unknown_buttons_are_refused_with_the_valid_names():
    with pytest.raises(ValueError, match="left right middle"):
        Rig().mouse.press("fire")
