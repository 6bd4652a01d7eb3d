import itertools

import numpy as np
import pytest

from amiga.core import registers
from amiga.debugger import decode, register_fields
from tests.amiga.debugger.programs import PRINTER, machine


def test_why_finds_the_bit_behind_each_pixel_of_a_scrolled_row(remembering):
    amiga = remembering
    for x in range(76, 140, 3):
        pixel = amiga.why(x, 18)
        (word,) = pixel.planes
        index = (x - 76) // 2
        assert (word.address, word.bit) == (amiga.symbols["screen"] + index // 16 * 2, 15 - index % 16)
        assert pixel.register == word.word >> word.bit & 1 == amiga.screen[18, x, 0] // 255


def test_why_names_sprites_borders_and_the_write_of_the_colour(remembering):
    amiga = remembering
    sprite = amiga.why(2 * (0x101 - 0x5E), 0x50 - 26)
    assert (sprite.source, sprite.register, sprite.colour) == ("sprite 0", 17, 0xF00)
    border = amiga.why(723, 200)
    assert (border.source, border.set_by.pc) == ("border", amiga.symbols["bars"] + 32)


def test_the_copper_list_tells_when_each_instruction_ran(remembering):
    lines = remembering.view.copper().split("\n")
    assert "BPLCON0 = $1200  BPU=1 COLOR" in lines[6]
    assert "MOVE COLOR00 = $0008" in lines[-2] and "line 100" in lines[-2]
    assert "END" in lines[-1] and "LATE" not in "".join(lines)


def test_a_blit_is_decoded_and_drawn(remembering):
    text = remembering.view.blit()
    assert "2 words by 3 rows, AD, D = A" in text and "(go, " in text and "modulo 36 (40 bytes a row)" in text
    assert remembering.view.blit(1) == text
    picture = np.asarray(remembering.view.blit_picture())
    left, right = np.split(picture[22:, 4:-4], 2, axis=1)
    assert np.array_equal(left, right) and (left == 255).any()


def test_a_line_of_dma_shows_the_fetches(remembering):
    rows = remembering.view.dma(100).split("\n")
    assert "bitplanes (1-6) 20" in rows[-1] and "copper (C) 18" in rows[-1]
    assert "$3F  bpl1    $8001 from" in remembering.view.dma(44, detailed=True)
    picture = np.asarray(remembering.view.dma_picture())
    assert picture[2 * 60, 4 * 0x3F, 2] > 80 > picture[2 * 30, 4 * 0x3F, 2]


def test_memory_shows_as_planes_side_by_side_or_interleaved(amiga):
    amiga.custom.COLOR02, amiga.custom.COLOR01 = 0x0F0, 0xF00
    amiga.memory.write(0x70000, bytes([0x80, 0, 0, 0x80, 0, 0x80, 0, 0]))
    red, green = [255, 0, 0], [0, 255, 0]
    plain, woven = (np.asarray(amiga.view.bitmap(0x70000, 16, 2, 2, flag)).tolist() for flag in (False, True))
    assert (plain[0][0], plain[1][8], plain[0][8]) == (red, red, green)
    assert (woven[0][0], woven[1][8], woven[0][8]) == (red, red, green)


def test_sprites_and_colours_show(remembering):
    view = remembering.view
    assert "sprite 0: X=$100, lines 80 to 81" in view.sprites()
    assert (np.asarray(view.sprites_picture()) == (255, 0, 0)).all(axis=2).sum() == 2 * 16 * 16
    assert "COLOR16  $000 $F00" in view.palette()
    assert (np.asarray(view.palette_picture()) == (255, 0, 0)).all(axis=2).any()


def test_the_frame_so_far_ends_at_the_beam(remembering):
    remembering.step_to_beam(150, 100)
    blue = remembering.screen_so_far[..., 2]
    assert (blue[123, 700], blue[124, 200], blue[124, 220], blue[125, 0]) == (136, 136, 136 // 3, 136 // 3)


def test_the_disassembly_names_registers_and_library_calls(amiga, tmp_path):
    assert "BLTSIZE  program.s:" in amiga.view.disassembly("go", 1)
    assert "move.w  JOY1DAT,stick" in amiga.view.disassembly("vblank")
    printer = machine(tmp_path, PRINTER)
    printer.run_to_entry()
    assert "exec.OldOpenLibrary" in printer.view.disassembly()
    assert ">     2  start:" in printer.view.source()


def test_the_call_stack_search_and_registers(amiga):
    amiga.run(until="wait")
    assert [line.split("(")[1][:4] for line in amiga.view.call_stack().split("\n")[:3]] == ["wait", "copy", "loop"]
    assert amiga.symbols["source"] + 4 in amiga.view.search(bytes.fromhex("22223333"))
    assert "00DFF000" in amiga.view.registers()
    assert "DMAEN BPLEN COPEN BLTEN SPREN" in amiga.view.custom("dmacon")


def test_every_minterm_formula_has_its_truth_table():
    for terms in range(256):
        formula = decode.minterm(terms)
        for index, (a, b, c) in enumerate(itertools.product((0, 1), repeat=3)):
            text = formula.translate({ord(name): str(value) for name, value in zip("ABC", (a, b, c), strict=True)})
            text = text.replace("~0", "x").replace("~1", "0")
            value = text.count("1") % 2 if "^" in text else any("0" not in term for term in text.split("+"))
            assert value == terms >> index & 1, formula
    assert decode.minterm(0xCA) == "AB + ~AC"


def test_words_decode():
    assert decode.register_write(registers.INTENA, 0x4020) == "INTENA = $4020  CLR INTEN VERTB"
    assert decode.copper_instruction(0x0001, 0x0000) == "WAIT line 0, slot $00, under the mask $0000, and the blitter"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$10 + 0x10 + %11 * 2", 38), ("10 % 4", 2), ("dff000", 0xDFF000), ("a5.w", 0xF000), ("[source].w", 0x8001),
        ("[source + 1].b", 1), ("[source]", 0x80011111), ("-(1 << 4) / 2", -8), ("BPLCON0 & $7000 == $1000", 1),
        ("'AB'", 0x4142), ("!(vpos > 1) || 0", 1), ("bars - list", 64),
    ],
)  # fmt: skip
def test_expressions(amiga, text, value):
    assert amiga.evaluate(text) == value


@pytest.mark.parametrize("text", ["", "1 +", "(1", "[a0", "1 2", "$zz", "1/0", "nothing", "#", "(" * 999, "9" * 9999])
def test_a_bad_expression_is_one_line(amiga, text):
    with pytest.raises(ValueError, match=r"\A.+\Z"):
        amiga.evaluate(text)


def test_the_fields_of_bltcon1_depend_on_line_mode():
    assert ("BPU", 12, 3) in register_fields("bplcon0", 0)
    area, line = ({name for name, _, _ in register_fields("BLTCON1", value)} for value in (0, 1))
    assert "DESC" in area - line and "SING" in line - area
