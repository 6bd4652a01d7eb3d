import pytest

from amiga import Amiga
from amiga.media.hunks import read_executable, write_executable
from amiga.media.source import SYSTEM_INCLUDES, Builder, BuildError, build_sources, source_checksum
from m68k.asm import DIALECTS, SourceSettings
from tests.amiga.media.test_powerpacker import pack


@pytest.fixture
def build(tmp_path):
    def build(*sources):
        paths = [tmp_path / f"{number}.s" for number in range(len(sources))]
        for path, text in zip(paths, sources, strict=True):
            path.write_bytes(text)
        return build_sources(paths).hunks

    return build


def test_the_system_includes_stand_in_for_the_authors(build):
    (hunk,) = build(b" incdir sys:Include/\n include Exec/exec_lib.i\n jsr _LVOForbid(a6)")
    assert hunk.data.hex() == "4eaeff7c"


def test_the_system_includes_all_go_together(build):
    names = sorted(path.relative_to(SYSTEM_INCLUDES).as_posix() for path in SYSTEM_INCLUDES.glob("*/*.i"))
    text = "".join(f" include {name}\n" for name in names) + " dc.l MEMF_CHIP"
    assert build(text.encode())[0].data[-4:].hex() == "00000002"


def test_amiga_libs_constants_need_no_library(build):
    (hunk,) = build(b" xref _LVOForbid,_custom\n jsr _LVOForbid(a6)\n dc.l _custom")
    assert hunk.data.hex() == "4eaeff7c00dff000"


def test_sources_and_includes_may_be_powerpacked(build, tmp_path):
    (tmp_path / "part").write_bytes(pack(b" dc.l 7"))
    assert build(pack(b" include part"))[0].data == b"\0\0\0\7"


@pytest.mark.parametrize(("name", "ship"), [("tune", bytes), ("tune.PP", pack)])
def test_incbin_leaves_packed_what_the_program_unpacks(build, tmp_path, name, ship):
    (tmp_path / name).write_bytes(packed := pack(b"M.K."))
    assert build(ship(b" incbin " + name.encode()))[0].data == packed


def test_incbin_unpacks_what_was_shipped_packed_with_the_source(build, tmp_path):
    (tmp_path / "ship").write_bytes(pack(b"gfx!"))
    with pytest.warns(UserWarning, match="ship is packed like the source"):
        assert build(pack(b" incbin ship"))[0].data == b"gfx!"


def test_the_assemblers_warnings_are_passed_on(build):
    with pytest.warns(UserWarning, match="0.s:1: warning: moveq extends the sign of 200"):
        build(b" moveq #200,d0")


@pytest.mark.parametrize("order", [1, -1])
def test_a_sources_own_symbols_and_macros_replace_the_system_includes(build, order):
    own = b"MEMF_ANY equ 5\nCALLEXEC macro\n nop\n endm\n"
    parts = [b" include exec/memory.i\n include exec/exec_lib.i\n dc.w MEMF_ANY\n", own]
    with pytest.warns(UserWarning, match="MEMF_ANY replaces the symbol"):
        assert build(b"".join(parts[::order]) + b" CALLEXEC Forbid")[0].data.hex() == "00054e71"


def test_the_system_includes_do_not_clash_when_case_is_ignored(build):
    (hunk,) = build(b" opt c-\n include system.gs\n dc.w NW_SIZE,closewindow")
    assert hunk.data.hex() == "00300200"


def test_an_import_needs_no_xref_and_wins_over_a_name_in_another_case(build):
    first, _ = build(b"SHIP equ 1\n dc.l ship", b" nop\nship:: rts")
    assert (first.data.hex(), first.relocations) == ("00000002", {1: [0]})


def test_the_errors_of_all_sources_come_together(build, tmp_path):
    with pytest.raises(BuildError) as caught:
        build(b" jmp nowhere", b" opt l+\n\n jmp elsewhere")
    assert (
        str(caught.value)
        == f"{tmp_path / '0.s'}:1: nowhere is not defined\n{tmp_path / '1.s'}:3: elsewhere is not defined"
    )


@pytest.fixture
def exit_code(tmp_path):
    def exit_code(text):
        (tmp_path / "game.s").write_bytes(text)
        amiga = Amiga(tmp_path / "game.s")
        amiga.run(frames=200)
        return amiga.exit_code

    return exit_code


def test_a_program_with_org_runs_at_its_address(exit_code):
    assert exit_code(b"org $30000\nload $30000\nstart: lea start(pc),a0\nmove.l a0,d0\nswap d0\nrts") == 3


def test_a_program_with_org_fails_when_its_memory_is_missing(exit_code):
    assert exit_code(b" org $180000\n rts") == 20


def test_extern_loads_beside_a_relocatable_program(exit_code, tmp_path):
    (tmp_path / "data").write_bytes(b"\0\0\0\7")
    assert exit_code(b'>extern "data",$70000\n move.l $70000,d0\n rts') == 7


def test_easystart_returns_the_programs_result(exit_code):
    assert exit_code(b" include misc/easystart.i\n moveq #5,d0\n rts") == 5


def test_a_source_may_begin_with_asm_ones_bookmarks(exit_code):
    assert exit_code(b"\xf9\xfa\xf9\xfa" + bytes(40) + b" moveq #5,d0\n rts") == 5


def test_a_program_with_org_is_not_linked_to_others(build, tmp_path):
    with pytest.raises(BuildError, match="only module"):
        build(b" org $30000\n dc.l *", b" rts")
    assert Builder().binary(tmp_path / "0.s").data.hex() == "00030000"


def test_a_source_without_output_is_refused(build):
    with pytest.raises(BuildError, match="no code or data"):
        build(b"x equ 1")


def test_names_and_lines_for_the_debugger_survive_the_executables_file(tmp_path):
    lines = " include exec/memory.i", "x rs.l 2", "m macro", " nop", " endm", "a m", ".l dc.l MEMF_CHIP", " ds.b 2"
    (source := tmp_path / "a.s").write_text("\n".join(lines))
    executable = read_executable(write_executable(build_sources([source], defines={"D": 5})))
    (hunk,) = executable.hunks
    assert (executable.constants, executable.fields) == ({"D": 5, "MEMF_CHIP": 2, "x": 0}, {"x": 8})
    assert (hunk.local_labels, hunk.macro_lines) == ({"a.l": 2}, [(0, str(source), 4)])
    assert [line.line for line in hunk.lines] == [6, 7, 8]
    assert executable.checksums == {str(source): source_checksum(" ; é\r\n".join(lines).encode())}


def test_the_system_includes_mean_the_same_in_both_dialects(tmp_path):
    names = sorted(path.relative_to(SYSTEM_INCLUDES).as_posix() for path in SYSTEM_INCLUDES.glob("*/*.i"))
    (source := tmp_path / "a.s").write_text("".join(f" include {name}\n" for name in names if "easystart" not in name))
    devpac, vasm = (Builder(settings=SourceSettings(dialect=dialect)).module(source) for dialect in DIALECTS)
    assert devpac.constants == vasm.constants


@pytest.mark.parametrize(("source", "origin"), [("kickstart/kickstart.s", 0xFC0000), ("conformance/suite.s", 0)])
def test_a_bundled_source_gives_no_warning(source, origin):
    path = SYSTEM_INCLUDES.parent / source
    assert Builder([path.parent]).binary(path, origin).warnings == []
