from contextlib import suppress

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


@pytest.mark.parametrize(
    ("main", "others"),
    [
        (" incbin df0:level2/map", ["disk/src/level1/map"]),
        (" incbin df0:level2/map", ["disk/src/map", "disk/src/level2/tiles"]),
        (" incbin df0:level2/map", ["disk/src/map", "disk/level2/map"]),
        (" incbin df0:level1/map\n incbin df0:level2/map", ["disk/src/map"]),
        (" incbin old/gfx/ship", ["disk/src/gfx/ship"]),
    ],
)
def test_another_file_is_never_taken(build, main, others):
    with pytest.raises(AssemblyError, match="cannot find the file"):
        build(main, dict.fromkeys(others, "x"))


def test_an_assigned_volume_is_the_only_place_for_its_files(build, tmp_path):
    with pytest.raises(AssemblyError, match="cannot find"):
        build(" incbin df0:x", {"other/y": "1", "disk/src/x": "2"}, assign={"df0": tmp_path / "other"})


def test_a_lost_volume_is_dropped_with_a_word_unless_two_files_match(build, tmp_path):
    build(" incbin work:dave/gfx/ship", {"disk/src/gfx/ship": "1", "other/gfx/ship": "2"})
    (warning,) = assemble(tmp_path / "disk/src/main.s").warnings
    assert warning.endswith(f"{tmp_path / 'disk/src/gfx/ship'} is taken for work:dave/gfx/ship")
    with pytest.raises(AssemblyError, match="could be"):
        assemble(tmp_path / "disk/src/main.s", SourceFiles([tmp_path / "other"]))


@pytest.mark.parametrize("name", ["../gfx/ship", "/gfx/ship", "gfx/ship", "df0:gfx/ship", "{top}/disk/gfx/ship"])
def test_nothing_above_the_source_is_read_until_the_user_names_it(build, tmp_path, name):
    main, others = f' incbin "{name.format(top=tmp_path)}"', {"disk/gfx/ship": "ok"}
    with pytest.raises(AssemblyError, match=r"-I |--assign df0="):
        build(main, others)
    assert build(main, others, include=[tmp_path / "disk"]) == b"ok"


@pytest.mark.parametrize("name", [".key", ".ssh/key", "dh0:.ssh/key", "key", "../.ssh/key"])
def test_hidden_files_are_neither_read_nor_mentioned(build, name):
    with pytest.raises(AssemblyError) as caught:
        build(f" incbin {name}", dict.fromkeys(["disk/src/.key", "disk/src/.ssh/key", "disk/.ssh/key"], "x"))
    assert "cannot find" in str(caught.value) and "there is" not in str(caught.value)


def test_a_link_is_followed_only_to_what_could_be_read_without_it(build, tmp_path):
    build("", {"secret": "no", "disk/src/.secret": "no", "disk/src/gfx/ship": "ok"})
    with suppress(OSError):
        for name, target in {"out": "secret", "hidden": "disk/src/.secret", "in": "disk/src/gfx/ship"}.items():
            (tmp_path / "disk/src" / name).symlink_to(tmp_path / target)
    if not (tmp_path / "disk/src/in").is_symlink():
        pytest.skip("Windows lets only some users make links, and Wine makes none")
    assert build(" incbin in", {}) == b"ok"
    for name in "out", "hidden", "df0:out":
        with pytest.raises(AssemblyError):
            build(f" incbin {name}", {})


def test_a_missing_files_message_names_the_incdirs(build):
    with pytest.raises(AssemblyError, match="data/x, alone or after incdir work:dave/, gfx"):
        build(" incdir work:dave/,gfx\n incbin data/x", {})


def test_a_file_is_included_once_if_asked(build):
    assert build(" opt inconce\n include a\n include a", {"disk/src/a": " dc.b 1"}) == b"\1"
