import numpy as np
import pytest

from amiga import Amiga
from amiga.media.bundled import GAMES, build_bundled
from amiga.media.hunks import read_executable
from tests.games.playing import (
    assert_left_cleanly,
    assert_shows,
    constants,
    pictures,
    tap,
    wait_until,
    window,
    word,
)

C = constants("bugs/units.s")
MENU = constants("bugs/frontend.s")
MAP = (GAMES / "bugs" / "garden.map").read_text()
ROWS = [row for row in MAP.splitlines() if not row.startswith(";")]
RED, WATER = 0xE22, 0x26B


def start(args=""):
    amiga = Amiga("bugs", args=args)
    amiga.run(frames=120)
    return amiga


@pytest.fixture(scope="module")
def started():
    return {args: start(args) for args in ("", "-p")}


@pytest.fixture
def menu(started):
    return started[""].clone()


@pytest.fixture
def game(started):
    return started["-p"].clone()


@pytest.fixture
def peace(game):
    """A game without beetles."""
    game.memory.write_word("RaidTimer", 30_000)
    game.memory.write("Beetles", bytes(C.SIDE * C.un_SIZEOF))
    game.run(frames=3)
    return game


def screen(amiga):
    return window(amiga, C.VIEW_LINE, C.VIEW_PIXEL, C.VIEW_HEIGHT, C.VIEW_WIDTH + C.PANEL_WIDTH)


def view(amiga):
    return screen(amiga)[:, : C.VIEW_WIDTH]


def pair(amiga, name):
    return np.array([word(amiga, name + "X"), word(amiga, name + "Y")])


def places(amiga, side="Ladybirds"):
    return np.array([[word(amiga, side, n * C.un_SIZEOF + axis) for axis in (C.un_X, C.un_Y)] for n in range(C.SIDE)])


def selection(amiga):
    return [n for n in range(C.SIDE) if amiga.memory[amiga.symbols["Ladybirds"] + n * C.un_SIZEOF + C.un_Selected]]


def put(amiga, side, number, place, stamina=C.FULL_STAMINA):
    """Stands a creature somewhere."""
    unit = amiga.symbols[side] + number * C.un_SIZEOF
    x, y = map(int, place)
    for field, value in (C.un_X, x), (C.un_Y, y), (C.un_GoalX, x), (C.un_GoalY, y), (C.un_Stamina, stamina):
        amiga.memory.write_word(unit + field, value)


def centre(column, row):
    return np.array([column, row]) * C.TILE + C.TILE // 2


def point(amiga, place):
    """Moves the pointer to a place in the window."""
    amiga.mouse.move(*(place - pair(amiga, "Pointer")))
    amiga.run(frames=6)


def click(amiga, place):
    point(amiga, place)
    tap(amiga, amiga.mouse, "left")


def click_on_map(amiga, place):
    """Brings the place into view with the radar first."""
    click(amiga, place // C.TILE + (C.VIEW_WIDTH + C.RADAR_X, C.RADAR_Y))
    wait_until(amiga, lambda: (pair(amiga, "Camera") == pair(amiga, "Target")).all(), 60)
    click(amiga, place - pair(amiga, "Camera"))


def with_map(folder, text):
    (folder / "bugs").write_bytes(build_bundled(GAMES / "bugs"))
    if text is not None:
        (folder / "garden.map").write_bytes(text.encode())
    return Amiga(folder / "bugs", args="-p")


def test_the_modules_link_into_code_data_and_bss_with_chip_sections():
    hunks = read_executable(build_bundled(GAMES / "bugs")).hunks
    assert sorted((hunk.kind.name, hunk.memory.name) for hunk in hunks) == [
        ("BSS", "ANY"),
        ("BSS", "CHIP"),
        ("CODE", "ANY"),
        ("DATA", "ANY"),
        ("DATA", "CHIP"),
    ]


def test_the_front_end_repeats_its_sprites_across_the_line_and_moves_bands_at_different_speeds(menu):
    def bands():
        picture = window(menu, C.FIRST_LINE, C.FIRST_PIXEL, MENU.HEIGHT, MENU.WIDTH)
        return picture[:16], picture[224:240]

    before = bands()
    menu.run(frames=4)
    for old, new, pixels in zip(before, bands(), (3, 12), strict=True):
        assert len(np.unique(old)) == 3
        assert (old == np.tile(old[:, :64], 5)).all()
        assert (new == np.roll(old, -pixels, axis=1)).all()


def test_left_alone_it_changes_every_frame_and_then_demonstrates(menu):
    assert len(set(pictures(menu, 100))) == 100
    menu.run(frames=MENU.IDLE_FRAMES + 500)
    assert menu.memory["Demonstrating"]
    assert word(menu, "Foes") < C.RAIDERS
    tap(menu, menu.mouse, "left")
    menu.run(frames=50)
    assert word(menu, "Choice") == MENU.NOT_CHOSEN


def test_a_click_on_play_starts_a_game_and_esc_goes_back_and_then_out(menu, idle):
    tap(menu, menu.mouse, "left")
    menu.run(frames=30)
    assert word(menu, "Ticks") > 0
    assert menu.custom.bplcon0 >> 12 == 5
    tap(menu, menu.keyboard, "esc")
    menu.run(frames=50)
    assert menu.custom.bplcon0 >> 12 == 3
    menu.keyboard.press("esc")
    assert_left_cleanly(menu, idle)


def test_the_cursor_keys_and_return_work_the_menu(menu, idle):
    for key, marked in ("down", 1), ("down", 2), ("down", 2), ("up", 1), ("down", 2):
        tap(menu, menu.keyboard, key)
        assert word(menu, "Marked") == marked
    menu.keyboard.press("return")
    assert_left_cleanly(menu, idle)


def test_the_systems_view_is_off_during_the_game_and_back_after_it(game, idle):
    graphics = game.memory.read_long("GraphicsBase")
    assert game.memory.read_long(graphics + C.gb_ActiView) == 0
    point(game, (C.VIEW_WIDTH + 24, C.QUIT_BUTTON_Y + 5))
    game.mouse.press("left")
    assert_left_cleanly(game, idle)
    assert game.memory.read_long(graphics + C.gb_ActiView) == idle.memory.read_long(graphics + C.gb_ActiView)


@pytest.mark.parametrize(("args", "demonstrating"), [("-p", False), ("-d", True), ("-D", True)])
def test_a_switch_skips_the_front_end(args, demonstrating):
    amiga = start(args)
    assert word(amiga, "Ticks") > 0
    assert bool(amiga.memory["Demonstrating"]) == demonstrating


@pytest.mark.parametrize("args", ["?", "-x", "-", "-p -d", "-play"])
def test_any_other_argument_gets_the_usage(args, idle):
    amiga = Amiga("bugs", args=args)
    assert_left_cleanly(amiga, idle, C.RETURN_ERROR)
    assert amiga.output.startswith("Usage: bugs [-p | -d]")


def test_the_map_comes_from_its_file_however_that_was_saved(tmp_path):
    text = "\ufeff" + MAP.replace("L.....", "L..~~~").replace("\n", " \r\n").rstrip()
    amiga = with_map(tmp_path, text)
    amiga.run(frames=120)
    x, y = centre(24, 17) - pair(amiga, "Camera")
    assert (view(amiga)[y - 4 : y + 4, x - 4 : x + 4] == WATER).mean() > 0.5


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (None, "missing"),
        (MAP + ";" * 9000, "longer than 8 KB"),
        (MAP + ROWS[1], "30 rows of 40"),
        (MAP.replace(ROWS[1], ""), "30 rows of 40"),
        (MAP.replace(ROWS[1], ROWS[1][1:]), "30 rows of 40"),
        (MAP.replace("T", "x"), "unknown cell x"),
        (MAP.replace("S", "."), "one to four"),
        (MAP.replace("T", "O"), "one to four"),
    ],
    ids=["none", "huge", "long", "short", "narrow", "strange", "no berries", "many burrows"],
)
def test_a_bad_map_is_refused_with_its_fault(tmp_path, idle, text, complaint):
    amiga = with_map(tmp_path, text)
    assert_left_cleanly(amiga, idle, C.RETURN_FAIL)
    assert complaint in amiga.output


def test_a_machine_without_room_is_told_so():
    amiga = Amiga("bugs", chip_kb=256, slow_kb=0)
    amiga.run(frames=200)
    assert (amiga.exit_code, amiga.output, amiga.leaks) == (C.RETURN_FAIL, "Bugs: not enough memory\n", [])


def test_scrolling_to_every_corner_and_back_leaves_the_same_picture(peace):
    tap(peace, peace.keyboard, "p")
    camera, picture = pair(peace, "Camera"), screen(peace)
    right, bottom = C.MAP_WIDTH - C.VIEW_WIDTH - 1, C.MAP_HEIGHT - C.VIEW_HEIGHT - 1
    corners = {"left up": [0, 0], "right down": [right, bottom], "left down": [0, bottom], "right up": [right, 0]}
    for keys, corner in corners.items():
        for key in keys.split():
            peace.keyboard.press(key)
        peace.run(frames=110)
        for key in keys.split():
            peace.keyboard.release(key)
        peace.run(frames=3)
        assert list(pair(peace, "Camera")) == corner
        for row, column in np.argwhere(np.array([list(row) for row in ROWS]) == "~"):
            x, y = centre(column, row) - corner
            if 4 < x < C.VIEW_WIDTH - 4 and 4 < y < C.VIEW_HEIGHT - 4:
                assert (view(peace)[y - 3 : y + 3, x - 3 : x + 3] == WATER).mean() > 0.5
    for axis, value in zip("XY", camera, strict=True):
        peace.memory.write_word("Target" + axis, int(value))
    peace.run(frames=60)
    assert (screen(peace) == picture).all()
    assert len(np.unique(picture)) > 20


def test_the_map_scrolls_by_single_pixels_beside_a_panel_that_stands_still(peace):
    tap(peace, peace.keyboard, "p")
    point(peace, (C.VIEW_WIDTH + 4, 100))
    for _ in range(17):
        before = screen(peace)
        peace.memory.write_word("TargetX", word(peace, "TargetX") + 1)
        peace.run(frames=3)
        assert (view(peace)[:, :-1] == before[:, 1 : C.VIEW_WIDTH]).all()
        assert (screen(peace)[50:, C.VIEW_WIDTH :] == before[50:, C.VIEW_WIDTH :]).all()


@pytest.mark.parametrize("place", [(0, 100), (-3, 100), (255, 100), (259, 100), (60, 0), (60, 223), (-2, -2)])
def test_a_bob_is_clipped_at_the_edge_of_the_view_and_leaves_no_trace(peace, place):
    tap(peace, peace.keyboard, "p")
    bare = view(peace)
    put(peace, "Beetles", 0, pair(peace, "Camera") + place)
    peace.run(frames=3)
    changed = np.argwhere(view(peace) != bare)[:, ::-1]
    assert len(changed) > 0
    assert np.abs(changed - place).max() <= C.TILE // 2
    put(peace, "Beetles", 0, (0, 0), stamina=0)
    peace.run(frames=3)
    assert (view(peace) == bare).all()


def test_a_drag_draws_a_box_and_selects_the_ladybirds_inside_it(peace):
    point(peace, (160, 150))
    bare = view(peace)
    peace.mouse.press("left")
    peace.run(frames=3)
    point(peace, (128, 80))
    drawn = view(peace) != bare
    assert drawn[150, 129:160].all()
    assert drawn[81:150, 160].mean() > 0.95
    assert not drawn[100:149, 129:159].any()
    peace.mouse.release("left")
    peace.run(frames=4)
    inside = np.flatnonzero(places(peace)[:, 0] - word(peace, "CameraX") >= 128)
    assert selection(peace) == list(inside)
    assert len(inside) == 3
    assert (view(peace)[150, 129:160] == bare[150, 129:160]).all()
    tap(peace, peace.mouse, "right")
    assert selection(peace) == []


def test_a_line_follows_the_pointer_and_a_click_sends_the_ladybird_there(peace):
    camera, before = pair(peace, "Camera"), places(peace)
    x, y = before[0] - camera
    click(peace, (x, y))
    assert selection(peace) == [0]
    bare = view(peace)
    point(peace, (x - 60, y - 60))
    assert all(view(peace)[y - n, x - n] != bare[y - n, x - n] for n in range(10, 45))
    tap(peace, peace.mouse, "left")
    peace.run(frames=100)
    assert np.abs(places(peace)[0] - (before[0] - 60)).max() <= C.ARRIVED
    assert (places(peace)[1:] == before[1:]).all()
    assert (view(peace)[y - 68 : y - 52, x - 68 : x - 52] == RED).any()


def test_the_team_walks_round_a_pond_but_will_not_be_sent_into_it(peace):
    tap(peace, peace.keyboard, "space")
    before = places(peace)
    click_on_map(peace, centre(25, 19))
    peace.run(frames=20)
    assert (places(peace) == before).all()
    click_on_map(peace, centre(30, 21))
    for _ in range(100):
        peace.run(frames=4)
        assert all(ROWS[row][column] != "~" for column, row in places(peace) // C.TILE)
    assert np.abs(places(peace) - centre(30, 21)).max() <= 20


def test_a_ladybird_finds_its_way_out_of_a_bay_in_the_shore(peace):
    put(peace, "Ladybirds", 0, centre(23, 18))
    click_on_map(peace, centre(23, 18))
    click_on_map(peace, centre(28, 17))
    peace.run(frames=400)
    assert np.abs(places(peace)[0] - centre(28, 17)).max() <= C.ARRIVED


def test_a_click_on_a_beetle_attacks_it_and_the_panel_counts_it(peace):
    def counter():
        return screen(peace)[99:112, C.VIEW_WIDTH :]

    put(peace, "Beetles", 0, pair(peace, "Camera") + 40, C.BEETLE_STAMINA)
    before = counter()
    tap(peace, peace.keyboard, "space")
    click(peace, (40, 40))
    peace.run(frames=200)
    assert word(peace, "Foes") == C.RAIDERS - 1
    assert (counter() != before).any()
    assert np.abs(peace.audio).max() > 0


def test_an_unguarded_garden_is_lost(game):
    wait_until(game, lambda: word(game, "Outcome"), 3000, step=50)
    assert (word(game, "Outcome"), word(game, "Food")) == (C.LOST, 0)


def test_a_team_that_is_sent_after_the_nearest_beetle_wins(game):
    def field(side, offset):
        return np.array([word(game, side, n * C.un_SIZEOF + offset) for n in range(C.SIDE)])

    tap(game, game.keyboard, "space")
    while not word(game, "Outcome") and game.frame < 10_000:
        team, beetles = (places(game, side)[field(side, C.un_Stamina) > 0] for side in ("Ladybirds", "Beetles"))
        if len(beetles) and not field("Ladybirds", C.un_Foe)[field("Ladybirds", C.un_Stamina) > 0].any():
            click_on_map(game, min(beetles, key=lambda beetle: np.abs(beetle - team[0]).sum()))
        game.run(frames=40)
    assert (word(game, "Outcome"), word(game, "Foes")) == (C.WON, 0)


def test_no_frame_is_late_in_the_demonstration():
    amiga = start("-d")
    amiga.run(frames=3000)
    assert word(amiga, "LateFrames") == 0


def test_no_frame_is_late_with_everyone_in_view_during_a_drag_and_a_scroll(game):
    for number in range(C.SIDE):
        put(game, "Beetles", number, places(game)[number] + (0, 30))
    point(game, (250, 220))
    game.mouse.press("left")
    game.run(frames=3)
    point(game, (5, 5))
    for keys in [("left", "up"), ("right", "down")] * 8:
        for action, frames in (game.keyboard.press, 6), (game.keyboard.release, 1):
            for key in keys:  # one at a time: each takes the system a tenth of a frame
                action(key)
                game.run(frames=frames)
    assert word(game, "LateFrames") == 0


def test_the_pictures_do_not_depend_on_what_the_memory_held(menu):
    menu.run(frames=600)
    assert_shows(Amiga("bugs", ram_seed=1), pictures(menu, 300), within=800)


def test_it_shows_the_same_pictures_under_aros_and_takes_keys_there(menu, aros):
    amiga = Amiga("bugs", **aros)
    amiga.run(frames=600)
    assert_shows(amiga, pictures(menu, 100), within=2500)
    tap(amiga, amiga.keyboard, "down")
    tap(amiga, amiga.keyboard, "return")
    demonstration = start("-d")
    assert_shows(amiga, pictures(demonstration, 200), within=200, late=5)  # AROS's own tasks take their time
    for _ in range(2):
        tap(amiga, amiga.keyboard, "esc")
        amiga.run(frames=60)
    assert amiga.run(frames=100).reason == "exit"
