import pytest

from m68k.asm import AssemblyError, assemble, assemble_binary
from m68k.module import Export, MemoryType, Reference, SectionKind
from tests.m68k.asm.helpers import code, error, source


def test_strings_have_no_escapes_and_hide_comment_signs():
    assert bytes.fromhex(code(r""" dc.b "\",";",'"','a, b',"",0 it's a comment""")) == b'\\;"a, b\0'


def test_words_and_instructions_move_to_even_addresses_with_their_labels():
    assert code("a dc.b 1", "b dc.w b-a", " dc.b 1", " nop", " dc.b 1", " ds.l 0") == "0100000201004e710100"


def test_a_long_string_is_padded_to_the_size():
    assert code(" dc.w 'abc','a'") == "616263000061"


def test_blocks_repeat_a_value():
    assert code(" dcb.w 2,$1234", " blk.b 2,-1", " ds.b n", "n equ 2") == "12341234ffff0000"


def test_alignment_pads_with_zeros():
    assert code(" dc.b 1", " cnop 0,4", " dc.b 2", " even", " align 3") == "0100000002000000"
    assert code(" data", " dc.b 1", " cnop 2,4") == "010000000000"


def test_rs_lays_out_a_structure_with_words_at_even_offsets():
    text = source(" rsreset", "a rs.b 1", "b rs.l 2", " rs.b 1", "c rs.w 0", "d equ __RS", " rsset -4", "e rs 1")
    assert assemble(text).constants == {"a": 0, "b": 2, "c": 12, "d": 12, "e": -4}


def test_an_offset_table_and_cargs_give_offsets_and_no_output():
    module = assemble(source(" offset 4", "a ds.w 1", "b ds.l 1", " section c,code", " cargs #8,p.l,q,r", " rts"))
    assert module.constants == {"a": 4, "b": 6, "p": 8, "q": 12, "r": 14}
    assert [section.data.hex() for section in module.sections] == ["4e75"]


def test_set_changes_and_equ_does_not():
    assert code("n set 1", " dc.b n", "n set n+1", " dc.b n", "k=3", "k equ 3", " dc.b k") == "010203"
    assert error("k equ 1", "k equ 2") == "<source>:2: k is already defined, at <source>:1"


def test_equ_takes_forward_references_and_relocatable_labels():
    section = assemble(source("a equ b+2", "b equ c", " dc.l a", "c rts")).sections[0]
    assert (section.data.hex(), section.references) == ("000000064e75", [Reference(0, 4, 0)])


def test_equr_and_reg_name_registers():
    lines = "ptr equr a2", "ix equr d1", "saved reg ix-d2/ptr", " move.b (ptr,ix.l),ix", " movem.l saved,-(sp)"
    assert code(*lines) == "1232180048e76020"


def test_sections_are_resumed_by_name_and_have_a_kind_and_memory():
    text = source(
        "start",
        " SECTION Main,CODE",
        " nop",
        ' section "my gfx",data_c',
        " dc.w 1",
        " section Main",
        " rts",
        " section b,bss,fast",
        " ds.l 2",
    )
    sections = assemble(text).sections
    assert [(s.name, s.kind, s.memory, len(s.data)) for s in sections] == [
        ("Main", SectionKind.CODE, MemoryType.ANY, 4),
        ("my gfx", SectionKind.DATA, MemoryType.CHIP, 2),
        ("b", SectionKind.BSS, MemoryType.FAST, 8),
    ]
    assert sections[0].labels == {"start": 0}


@pytest.mark.parametrize("line", [" dc.w 1", " nop", "x dc.l x"])
def test_bss_holds_no_data(line):
    assert "can only reserve space" in error(" section b,bss", line)


def test_a_linkable_module_has_a_name_and_exports():
    module = assemble(source(" opt l+,d+,p=68000", " idnt bugs", " xdef a,k", " nop", "a nop", "b:: rts", "k equ -2"))
    assert (module.linkable, module.name) == (True, "bugs")
    assert module.exports == {"a": Export(0, 2), "b": Export(0, 4), "k": Export(None, -2)}


def test_a_binary_has_its_sections_in_a_row_and_labels_are_numbers():
    text = source(" dc.w d>>16,b&$ffff,0", " section d,data", "d dc.b 1", " section b,bss", "b ds.l 9")
    binary = assemble_binary(text, 0xF80000)
    assert binary.data.hex() == "00f8000c0000000001"
    assert binary.labels == {"d": 0xF80008, "b": 0xF8000C}


def test_org_places_code_and_gaps_are_filled():
    binary = assemble_binary(source(" org $100", " dc.w *", " org $106", " dc.w *"))
    assert (binary.origin, binary.data.hex()) == (0x100, "0100000000000106")
    with pytest.raises(AssemblyError, match="overlap"):
        assemble_binary(source(" dc.l 0", " org 2", " nop"))


def test_fail_gives_its_text():
    assert error(' fail "too big"') == "<source>:1: fail: too big"
