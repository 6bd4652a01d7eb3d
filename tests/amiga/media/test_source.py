import pytest

from amiga.media.source import SYSTEM_INCLUDES, Builder, BuildError, build_sources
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
    assert build(text.encode())[0].data.hex() == "00000002"


def test_amiga_libs_constants_need_no_library(build):
    (hunk,) = build(b" xref _LVOForbid,_custom\n jsr _LVOForbid(a6)\n dc.l _custom")
    assert hunk.data.hex() == "4eaeff7c00dff000"


def test_sources_and_includes_may_be_powerpacked_but_incbin_is_left_packed(build, tmp_path):
    packed = pack(b" dc.l 7")
    (tmp_path / "part").write_bytes(packed)
    assert build(pack(b" include part\n incbin part"))[0].data == b"\0\0\0\7" + packed


def test_an_import_needs_no_xref_and_wins_over_a_name_in_another_case(build):
    first, _ = build(b"SHIP equ 1\n dc.l ship", b" nop\nship:: rts")
    assert (first.data.hex(), first.relocations) == ("00000002", {1: [0]})


def test_the_errors_of_all_sources_come_together(build, tmp_path):
    with pytest.raises(BuildError) as caught:
        build(b" jmp nowhere", b" opt l+\n\n jmp elsewhere")
    assert str(caught.value) == f"{tmp_path}/0.s:1: nowhere is not defined\n{tmp_path}/1.s:3: elsewhere is not defined"


def test_org_needs_a_raw_binary(build, tmp_path):
    with pytest.raises(BuildError, match="raw binary"):
        build(b" org $30000\n dc.l *")
    assert Builder().binary(tmp_path / "0.s").data.hex() == "00030000"


def test_a_source_without_output_is_refused(build):
    with pytest.raises(BuildError, match="no code or data"):
        build(b"x equ 1")
