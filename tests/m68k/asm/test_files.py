import pytest

from m68k.asm import AssemblyError, SourceFiles, assemble


@pytest.fixture
def build(tmp_path):
    def build(main, others, **options):
        for name, data in {"disk/src/main.s": main, **others}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data.encode("latin-1"))
        return bytes(assemble(tmp_path / "disk/src/main.s", SourceFiles(**options)).sections[0].data)

    return build


@pytest.mark.parametrize(
    ("statement", "place"),
    [
        ("incbin GFX/ship.RAW comment", "disk/src/gfx/Ship.raw"),
        ('incbin "my ship"', "disk/src/my ship"),
        ("incbin 'größe'", "disk/src/Größe"),
        ("incbin ../src/ship", "disk/src/ship"),
        ("incbin gfx\\ship", "disk/src/gfx/ship"),
        ("incbin :gfx/ship", "disk/src/gfx/ship"),
        ("incbin df0:ship", "disk/src/ship"),
        ("incbin Source:src/gfx/ship", "disk/src/gfx/ship"),
        ("incbin Work:Dave/Game/gfx/ship", "disk/src/gfx/ship"),
        ("incbin Work:Dave/Game/ship", "disk/src/ship"),
        ("incdir df1:gfx/\n incbin ship", "disk/src/gfx/ship"),
        ('incdir "a","gfx"\n incbin ship', "disk/src/gfx/ship"),
    ],
)
def test_files_are_found_by_amiga_paths_in_any_case(build, statement, place):
    assert build(f" {statement}", {place: "ok"}) == b"ok"


def test_an_assigned_volume_wins_over_a_guess(build, tmp_path):
    assert build(" incbin DF0:x", {"other/x": "1", "disk/src/x": "2"}, assign={"df0:": tmp_path / "other"}) == b"1"


def test_the_users_includes_win_over_the_systems(build, tmp_path):
    main, system = " incdir sys:include/\n include exec/a.i", [tmp_path / "system"]
    assert build(main, {"system/exec/a.i": " dc.b 1", "disk/src/a.i": " dc.b 3"}, system=system) == b"\1"
    assert build(main, {"disk/src/include/exec/a.i": " dc.b 2"}, system=system) == b"\2"


def test_a_plain_path_does_not_fall_back_to_a_namesake(build):
    with pytest.raises(AssemblyError, match="cannot find the file level2/map"):
        build(" incbin level2/map", {"disk/src/map": "1"})


def test_incbin_starts_at_an_even_address_and_takes_a_range(build):
    assert build(" dc.b 'a'\n incbin x,1,2", {"disk/src/x": "0123"}) == b"a\x0012"


def test_missing_files_are_all_named_without_the_errors_that_follow_from_them(build):
    with pytest.raises(AssemblyError) as caught:
        build(" include a.i\n include df0:b.i\n CALL x\n dc.w y", {})
    assert [message.text for message in caught.value.messages] == [
        "cannot find the file a.i (-I adds a folder to search)",
        "cannot find the file df0:b.i (--assign places a volume)",
    ]


def test_an_include_loop_is_stopped(build):
    with pytest.raises(AssemblyError, match="nested more than"):
        build(" include main.s", {})


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_ends_and_editors_marks_make_no_difference(build, end):
    assert build(f"\xef\xbb\xbf; \x85 caf\xe9{end} dc.b '\xe9'{end}\f{end}\x1a", {}) == b"\xe9"


def test_utf_16_is_named(build):
    with pytest.raises(AssemblyError, match="UTF-16"):
        build(" rts".encode("utf-16").decode("latin-1"), {})


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_no_break_spaces_are_spaces_outside_strings(tmp_path, encoding):
    path = tmp_path / "pasted.s"
    path.write_text("voilà:\xa0moveq\xa0#3,d0\n\xa0\xa0rts\n dc.b '\xa0',0", encoding=encoding)
    assert assemble(path).sections[0].data.startswith(bytes.fromhex("70034e75") + "\xa0".encode(encoding))
