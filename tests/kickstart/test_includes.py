"""The system includes."""

import pytest

from amiga.host.paths import ROMS
from m68k.asm import SourceFiles, assemble_binary

FOLDER = ROMS / "include"


def assemble(names, text=""):
    return assemble_binary("".join(f' include "{name}"\n' for name in names) + text, files=SourceFiles([FOLDER]))


def test_each_file_includes_what_it_needs():
    names = [path.relative_to(FOLDER).as_posix() for path in FOLDER.glob("*/*.i") if path.name != "easystart.i"]
    assert [name for name in names if assemble([name]).data] == []


@pytest.mark.parametrize(
    "name, sizes",
    [
        ("graphics/gfxbase", {"gb_TopLine": 410, "gb_ActiViewCprSemaphore": 412}),
        ("graphics/gels", {"vs_SIZEOF": 58, "bob_SIZEOF": 30}),
        ("intuition/intuition", {"lr_SIZEOF": 160, "li_SIZEOF": 102, "sc_SIZEOF": 346, "rq_SIZEOF": 112}),
        ("intuition/preferences", {"pf_SIZEOF": 232}),
        ("devices/conunit", {"ConUnit_SIZEOF": 296}),
        ("devices/prtbase", {"IOEXTSER_SIZE": 82, "IOEXTPar_SIZE": 62, "pd_TIOR": 272}),
        ("libraries/diskfont", {"fc_SIZEOF": 260, "dfh_SIZEOF": 106}),
        ("workbench/workbench", {"do_SIZEOF": 78, "DRAWERDATAFILESIZE": 56}),
    ],
)
def test_structures_are_laid_out_as_programs_expect(name, sizes):
    symbols = assemble([f"{name}.i"]).symbols
    assert {size: symbols[size] for size in sizes} == sizes


def test_the_macros_that_make_data():
    text = " INITSTRUCT 1,10,0,2\n INITSTRUCT 0,300,0\n LIBENT Next\n dc.w _LVONext\n"
    assert assemble(["exec/initializers.i", "libraries/dos_lib.i"], text).data.hex(" ", 2) == "920a c000 012c ff1c"
