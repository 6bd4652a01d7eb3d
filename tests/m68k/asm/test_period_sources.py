"""Habits of sources written for Devpac, Asm-One and Seka."""

import pytest

from m68k.asm import SourceFiles, assemble, assemble_binary
from tests.m68k.asm.helpers import code, error, errors, source


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("andi.l d1,d0", "and.l d1,d0"),
        ("cmpi.w (a0),d0", "cmp.w (a0),d0"),
        ("adda.l #4,d0", "addi.l #4,d0"),
        ("andi #$fffe,ccr", "andi #-2,ccr"),
        ("move.l ($4.w),a6", "move.l 4.w,a6"),
        ("move.l ($dff004.l),d0", "move.l $dff004,d0"),
        ("dc.w$180,0", "dc.w $180,0"),
        ('dc.b `it\'s; "a"`,0', "dc.b 'it''s; \"a\"',0"),
        ("dc.w __LK", "dc.w 4"),
    ],
)
def test_other_spellings_give_the_same_code(written, meant):
    assert code(f" {written}") == code(f" {meant}")


def test_seka_needs_no_indentation_and_ignores_case():
    lines = ["Fast=1", "wait: macro", "nop", "endm", "ifd FAST", "wait", "endif", "stop: bsr stop", "rts"]
    assert code(*lines) == "4e716100fffe4e75"


def test_a_label_may_have_an_operations_name_in_a_source_with_unindented_lines():
    assert code("move.l d0,d1", "data dc.w list", "list equ 2") == "22000002"


def test_a_lone_rts_in_the_first_column_is_devpacs_label_and_gets_a_warning():
    module = assemble(" nop\nrts")
    assert module.sections[0].data.hex() == "4e71"
    assert module.warnings == ["<source>:2: warning: rts is read as a label, because it is not indented"]


def test_incdir_may_have_no_folder():
    assert code(" incdir", " nop") == "4e71"


def test_each_else_turns_assembly_off_or_on():
    assert code(" dc.b 1", " elseif", " dc.b 2", " elseif", " dc.b 3") == "0103"
    assert code(" if 1", " dc.b 1", " else", " dc.b 2", " else", " dc.b 3", " endc") == "0103"
    assert code(" if 0", " if 1", " else", " else", " dc.b 3", " endc", " endc") == ""


def test_a_forward_reference_keeps_the_variables_scope_and_address_of_its_line():
    lines = ["a", "i set 1", " dc.w .x-*+i", "i set 7", ".x", "b dc.w .x-*+i", " nop", ".x"]
    assert code(*lines) == "0003000b4e71"


def test_forward_references_reach_quick_values_and_short_branches():
    assert code(" moveq #n,d0", " bra.s next", " addq #n,d0", "next", "n equ 2") == "700260025440"


def test_errors_about_forward_references_come_in_the_order_of_the_source():
    assert [text.split(":")[1] for text in errors(" frob", " bra nowhere", " frob", " dc.b big", "big equ 300")] == [
        *"1234"
    ]


def test_extern_lays_a_file_over_the_program(tmp_path):
    (tmp_path / "logo").write_bytes(b"abc")
    files = SourceFiles([tmp_path])
    assert code('>EXTERN "LOGO",room+1', " nop", "room blk.b 6", files=files) == "4e71006162630000"
    assert assemble_binary(source(" nop", '>extern 0,"logo",$104,2'), 0x100, files).data.hex() == "4e7100006162"
    assert "outside the program" in error('>extern "logo",room+9', "room nop", files=files)


def test_an_end_of_file_mark_may_have_line_ends_after_it(tmp_path):
    (tmp_path / "main.s").write_bytes(b" nop\r\n\x1a\r\n")
    assert assemble(tmp_path / "main.s").sections[0].data.hex() == "4e71"


@pytest.fixture
def included(tmp_path):
    """The path of the file that an incbin in disk/game/main.s finds among the given ones."""

    def included(name, *paths):
        for path in ("game/main.s", *paths):
            (file := tmp_path / "disk" / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f" incbin {name}" if path == "game/main.s" else path)
        return assemble(tmp_path / "disk/game/main.s").sections[0].data.decode()

    return included


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("source:Game/inc/HW.i", "game/hw.i"),
        ("macros:base.s", "game/Macros/Base.s"),
        ("generic.i", "game/Include/generic.i"),
    ],
)
def test_files_are_found_where_a_copy_of_the_disk_has_them(included, name, path):
    assert included(name, path) == path


@pytest.mark.parametrize(("name", "paths"), [("df1:x/map", ["game/a/map", "game/b/map"]), ("b/map", ["game/a/map"])])
def test_a_file_that_may_not_be_the_one_meant_is_only_named(included, name, paths):
    with pytest.raises(ValueError, match=r"cannot find the file .*there is .*game[/\\]a[/\\]map"):
        included(name, *paths)
