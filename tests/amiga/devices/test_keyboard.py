import pytest

from tests.amiga.devices.rig import Rig

HANDSHAKE = "\tbset\t#6,ciacra(a3)\n\tlines\t2\n\tbclr\t#6,ciacra(a3)\n"
RECEIVE = """
.\\@	btst	#3,ciaicr(a3)
	beq.s	.\\@
	move.b	ciasdr(a3),d0
	not.b	d0
	ror.b	#1,d0
	logb	d0
"""
MACRO = f"receive\tmacro{RECEIVE}\tendm\n"
LOOP = f"again\treceive\n{HANDSHAKE}\tbra\tagain\n"
GREETING = [0xFD, 0xFE]


@pytest.fixture
def rig():
    return Rig(MACRO + HANDSHAKE + LOOP)


def test_the_power_up_stream_comes_first_and_then_presses_and_releases(rig):
    rig.keyboard.press("esc")
    rig.keyboard.press("LAmiga")
    rig.run().keyboard.release("esc")
    assert rig.run().log == [*GREETING, 0x45, 0x66, 0xC5]
    assert rig.keyboard.pressed == {"lamiga"}


def test_without_a_first_handshake_the_keyboard_clocks_single_bits_until_it_gets_one():
    assert Rig(MACRO + LOOP).run(105).log == [0xFF, *GREETING]


def test_a_code_without_a_handshake_is_repeated_after_the_lost_sync_code():
    rig = Rig(MACRO + HANDSHAKE + ("\treceive\n" + HANDSHAKE) * 2 + "\treceive\n" + LOOP)
    rig.keyboard.press("a")
    assert rig.run(65).log == [*GREETING, 0x20, 0xFF, 0xF9, 0x20]


def test_typing_uses_shift_and_treats_crlf_as_one_return(rig):
    rig.keyboard.type("a?\r\n")
    assert rig.run(22).log[2:] == [0x20, 0xA0, 0x60, 0x3A, 0xBA, 0xE0, 0x44, 0xC4]
    assert (rig.keyboard.waiting, rig.keyboard.pressed) == (0, set())


def test_no_key_is_lost_however_many_are_queued(rig):
    for _ in range(150):
        rig.keyboard.type("q")
    assert rig.run(700).log[2:] == [0x10, 0x90] * 150


def test_a_key_pressed_and_released_in_one_instant_stays_down_for_two_frames(rig):
    rig.run().keyboard.press("space")
    rig.keyboard.release("space")
    assert rig.run(2).log[2:] == [0x40]
    assert rig.run().log[2:] == [0x40, 0xC0]


def test_caps_lock_reports_its_lamp(rig):
    for _ in range(2):
        rig.run().keyboard.press("capslock")
        rig.run().keyboard.release("capslock")
    assert rig.run().log[2:] == [0x62, 0xE2]


def test_unknown_keys_and_characters_are_refused_and_send_nothing(rig):
    with pytest.raises(ValueError, match=r"unknown key 'escape'.* esc "):
        rig.keyboard.press("escape")
    with pytest.raises(ValueError, match="'é'"):
        rig.keyboard.type("café")
    assert rig.run(3).log == GREETING


@pytest.mark.parametrize("code", ["", "\tmove.l\t#1,sp\n\tillegal\n"], ids=["deaf", "halted"])
@pytest.mark.parametrize("frames_held", [0, 3])
def test_ctrl_and_both_amiga_keys_reset_the_machine_when_one_is_released(code, frames_held):
    rig = Rig("\taddq.b\t#1,$800\n\tpoke\t$8200,dmacon\n" + code).run_to(5000)
    for key in ("lamiga", "ctrl", "ramiga"):
        rig.keyboard.press(key)
    if frames_held:
        assert (rig.run(frames_held).chip[0x800], rig.state.dmacon) == (1, 0)
    rig.keyboard.release("ctrl")
    assert rig.run(2).chip[0x800] == 2
