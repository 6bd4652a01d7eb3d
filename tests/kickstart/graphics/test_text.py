import numpy as np
import pytest

from tests.kickstart.graphics.canvas import Canvas, call


def test_text_paints_the_fonts_glyphs_and_moves_the_pen(guest):
    canvas = Canvas(guest)
    code = call("SetAPen", 2) + call("SetBPen", 1) + call("Move", 13, 10) + ' NAME a0,"Ag"\n' + call("Text", 2)
    code += " REPORTW rp_cp_x(a5)\n lea Topaz,a0\n CALL OpenFont\n move.l d0,a0\n REPORT tf_CharData(a0)\n"
    pixels = canvas.draw(code, 'Topaz: dc.l Name,$80000\nName: dc.b "topaz.font",0')
    pen, font = canvas.reports
    strike = np.frombuffer(canvas.amiga.memory[font : font + 8 * 192], np.uint8).reshape(8, 192)
    expected = np.zeros_like(pixels)
    expected[4:12, 13:29] = 1 + np.unpackbits(strike[:, [ord("A") - 32, ord("g") - 32]], axis=1)
    assert pen == 29 and np.array_equal(pixels, expected) and expected.max() == 2


def write(guest, text, style=0, font="", data=""):
    code = font + call("SetAPen", 1) + call("SetSoftStyle", style, 255) + call("Move", 10, 10)
    code += f" lea Words,a0\n lea Extent,a2\n{call('TextExtent', len(text))} lea Words,a0\n{call('Text', len(text))}"
    code += "".join(f" move.w Extent+{2 * n},a0\n REPORT a0\n" for n in range(6))
    canvas = Canvas(guest, 1600)
    words = f"Extent: ds.b te_SIZEOF\nWords: dc.b {','.join(map(str, text.encode('latin-1')))}\n even\n"
    return canvas.draw(code, words + data), canvas.reports


def test_every_character_of_latin_1_has_a_glyph_of_its_own(guest):
    text = "".join(map(chr, [*range(0x21, 0x80), *range(0xA1, 0x100)]))
    glyphs = write(guest, text)[0][4:12, 10 : 10 + 8 * len(text)].reshape(8, -1, 8).swapaxes(0, 1)
    assert glyphs.any(axis=(1, 2)).all() and len(np.unique(glyphs, axis=0)) == len(text)


def test_soft_styles_smear_slant_and_underline(guest):
    plain, extent = write(guest, "Hey")
    assert extent == [24, 8, 0, -6, 23, 1]
    assert np.array_equal(write(guest, "Hey", "FSF_BOLD")[0], plain | np.roll(plain, 1, axis=1))
    italic, extent = write(guest, "Hey", "FSF_ITALIC")
    assert np.array_equal(italic, [np.roll(row, (10 - y) // 2) for y, row in enumerate(plain)])
    assert extent == [24, 8, -1, -6, 26, 1]
    plain[11, 10:34] |= 1 ^ (np.roll(plain[11], 1) | np.roll(plain[11], -1))[10:34]
    assert np.array_equal(write(guest, "Hey", "FSF_UNDERLINED")[0], plain)


def test_a_proportional_font_kerns_and_spaces_glyphs_of_any_width(guest):
    data = """
Font: ds.b tf_YSize
 dc.w 2,FPF_PROPORTIONAL,9,1,1,0
 dc.b "a","b"
 dc.l Strike
 dc.w 4
 dc.l Places,Spaces,Kerns
Strike: dc.l $bfffffd0,$60000050
Places: dc.w 0,3,3,23,27,1
Spaces: dc.w 5,24,2
Kerns: dc.w -2,1,0
"""
    pixels, extent = write(guest, "ab?", font=" lea Font,a0\n" + call("SetFont"), data=data)
    assert [np.flatnonzero(row).tolist() for row in pixels[9:11]] == [[8, 10, *range(14, 37), 38], [9, 10, 36, 38]]
    assert extent == [30, 2, -2, -1, 29, 0]


def test_text_fit_counts_the_characters_within_a_width(guest):
    canvas = Canvas(guest)
    fit = ' NAME a0,"abcdef"\n lea Extent,a2\n sub.l a3,a3\n{} REPORT d0\n REPORTW Extent\n'
    limits = (31, 8), (32, 8), (99, 8), (99, 7)
    canvas.draw("".join(fit.format(call("TextFit", 6, 1, *limit)) for limit in limits), "Extent: ds.b te_SIZEOF")
    assert canvas.reports == [3, 24, 4, 32, 6, 48, 0, 0]


@pytest.mark.parametrize("height, size", [(8, [8, 8]), (9, [9, 10]), (11, [9, 10]), (5, [8, 8])])
def test_the_nearest_size_of_topaz_opens(guest, height, size):
    canvas = Canvas(guest)
    code = " lea Attr,a0\n CALL OpenFont\n move.l d0,a0\n REPORTW tf_YSize(a0)\n REPORTW tf_XSize(a0)"
    canvas.draw(code, f'Attr: dc.l Name\n dc.w {height},0\nName: dc.b "topaz.font",0')
    assert canvas.reports == size
