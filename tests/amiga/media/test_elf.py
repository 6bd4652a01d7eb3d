"""ELF files as programs, and beside the executables that were made of them."""

import random
from contextlib import suppress

import pytest

from amiga import Amiga, UnusableFileError
from amiga.media.debug_info import read_debug_info
from amiga.media.elf.conversion import _LinkedFile
from amiga.media.hunks import Executable, Hunk, MemoryType, SectionKind, write_executable
from amiga.media.identify import open_file
from tests.amiga.gcc import RUNNABLE, compiled, needs_gcc

GAME = """
short copper[2] __attribute__((section(".MEMF_CHIP"))) = {30, 4};
short *list = copper;
int zero;
int first(void) { return list[0]; }
int _start(void) { return first() + list[1] + zero; }
"""


@needs_gcc
@pytest.mark.parametrize("options", ["-O0", "-O2", "-Wl,-Ttext=0,--build-id=none", "-mpcrel"])
def test_it_runs_from_its_entry_point_with_chip_sections_in_chip_ram(tmp_path, options):
    amiga = Amiga(compiled(tmp_path, GAME, *RUNNABLE, options))
    assert (amiga.run(20).reason, amiga.exit_code) == ("exit", 34)
    assert amiga.symbols["copper"] < 0x80000
    sections = {section.name: section.load_address for section in amiga.names.elf.sections}
    assert sections[".MEMF_CHIP"] == amiga.symbols["copper"]


@needs_gcc
def test_a_program_with_nothing_to_relocate_runs(tmp_path):
    amiga = Amiga(compiled(tmp_path, "int _start(void) { return 3; }", *RUNNABLE))
    assert (amiga.run(20).reason, amiga.exit_code) == ("exit", 3)


@needs_gcc
@pytest.mark.parametrize(
    ("options", "message"),
    {
        "-m68000": "without relocations: link it with -Wl,--emit-relocs",
        "-m68020 -Wl,-q": "compile it with -m68000",
        "-mcpu=5206 -Wl,-q": "compile it with -m68000",
        "-m68000 -c": "link it first",
        "-m68000 -Wl,-q -fpic": "-fno-pic",
    }.items(),
)
def test_what_cannot_run_is_refused_with_the_remedy(tmp_path, options, message):
    with pytest.raises(UnusableFileError, match=message):
        open_file(compiled(tmp_path, GAME, *options.split()))


def test_a_file_for_another_processor_is_refused(tmp_path):
    (tmp_path / "ls").write_bytes(b"\x7fELF\2\1\1".ljust(16, b"\0") + b"\2\0\x3e\0\1".ljust(48, b"\0"))
    with pytest.raises(UnusableFileError, match=r"for another processor \(x64\)"):
        open_file(tmp_path / "ls")


@needs_gcc
def test_damage_costs_the_file_or_its_names_and_nothing_else(tmp_path):
    path, chance, read = compiled(tmp_path, GAME, *RUNNABLE, "-g", "-O2"), random.Random(1), 0
    whole = path.read_bytes()
    for _ in range(60):
        data = bytearray(whole)
        for _ in range(4):
            data[chance.randrange(4, len(data))] = chance.randrange(256)
        path.write_bytes(data)
        with suppress(UnusableFileError):
            debug = read_debug_info(open_file(path).executable)
            read += bool([debug.rows, debug.types, debug.frame_rule(0x80000100)] and debug.functions)
    assert read > 10


@needs_gcc
def test_without_relocations_it_names_a_rom(tmp_path):
    text = """asm(".long 0x8000, _start");
        int ticks;
        void _start(void) { *(volatile char *)0xbfe201 = 3; *(volatile char *)0xbfe001 = 2; for (;;)
            ticks++; }"""
    path = compiled(tmp_path, text, "-m68000", "-g", "-Wl,-Ttext=0xfc0000,-Tbss=0x1000,--build-id=none")
    file = _LinkedFile(path.read_bytes())
    code = next(file.contents(n) for n in file.filled if file.sections[n].name == ".text")
    (tmp_path / "game.rom").write_bytes(code.ljust(0x40000, b"\0"))
    amiga = Amiga(rom=tmp_path / "game.rom")
    amiga.load_symbols(path)
    amiga.break_at("game.c:4", "ticks == 5")
    assert (amiga.run(3).reason, amiga.memory.read_long(0x1000)) == ("breakpoint", 5)


def hunk_for_each_section(path):
    """As elf2hunk lays a program out."""
    file = _LinkedFile(path.read_bytes())
    hunks = {
        n: Hunk(SectionKind.CODE, MemoryType.ANY, file.end(n) - file.start(n) + 4, file.contents(n))
        for n in file.filled
    }
    for _, address, section, target in file.relocations():
        hunk, at = hunks[section], address - file.start(section)
        offset = int.from_bytes(hunk.data[at : at + 4]) - file.start(target)
        hunk.data = hunk.data[:at] + offset.to_bytes(4) + hunk.data[at + 4 :]
        hunk.relocations.setdefault(file.filled.index(target), []).append(at)
    return write_executable(Executable(list(hunks.values())))


@needs_gcc
def test_as_a_symbol_file_it_names_a_program_that_is_laid_out_by_sections(tmp_path):
    path = compiled(tmp_path, GAME, *RUNNABLE, "-g", "-Wl,--build-id=none,-efirst")
    (tmp_path / "other").write_bytes(hunk_for_each_section(path))
    amiga = Amiga(tmp_path / "other")
    amiga.load_symbols(path)
    assert amiga.run(20, until="game.c:5").reason == "until"
    assert [amiga.evaluate(text) for text in ("list == copper", "copper[1]", "zero")] == [1, 4, 0]


@needs_gcc
@pytest.mark.parametrize("name", ["game", "game.exe"])
def test_the_elf_beside_an_executable_counts_only_if_it_is_of_the_same_build(tmp_path, name):
    options = *RUNNABLE, "-g", "-Wl,--build-id=none,-efirst"
    (tmp_path / name).write_bytes(hunk_for_each_section(compiled(tmp_path, GAME, *options)))
    amiga = Amiga(tmp_path / name)
    assert amiga.run(20, until="game.c:5").reason == "until"
    assert (amiga.evaluate("list[1]"), amiga.names.elf.path) == (4, str(tmp_path / "game.elf"))
    compiled(tmp_path, GAME.replace("30", "31"), *options)
    with pytest.warns(UserWarning, match="game.elf is not used"):
        amiga = Amiga(tmp_path / name)
    assert (amiga.run(20).reason, amiga.exit_code, amiga.names.elf) == ("exit", 30, None)
