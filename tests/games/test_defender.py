import random

import numpy as np
import pytest

from amiga import Amiga
from tests.games.playing import (
    assert_left_cleanly,
    assert_shows,
    constants,
    pictures,
    points_at,
    tap,
    wait_until,
    window,
    word,
)

C = constants("defender/main.s")
WHITE, GREEN = 0xFFF, 0x2D5


@pytest.fixture(scope="module")
def started():
    amiga = Amiga("defender")
    amiga.run(frames=100)
    return amiga


@pytest.fixture
def title(started):
    return started.clone()


@pytest.fixture
def game(title):
    """A battle in which no enemy arrives unless the test brings it."""
    tap(title, title.joystick, "fire")
    wait_until(title, lambda: in_stage(title, "BattleStage"), 100)
    title.memory.write_word("SquadTimer", 30_000)
    title.run(frames=2)
    for slot in range(C.FLIERS):
        title.memory.write_long(title.symbols["Fliers"] + slot * C.ob_SIZEOF + C.ob_Think, 0)
    title.memory.write_word("Enemies", 0)
    return title


def screen(amiga):
    return window(amiga, C.FIRST_LINE, C.FIRST_PIXEL, C.HEIGHT, C.WIDTH)


def in_stage(amiga, name):
    return name in points_at(amiga, "Stage")


def add_lander(amiga, x, y):
    """A lander that hovers at a place on the screen. Gives its address."""
    memory, slot = amiga.memory, amiga.symbols["Fliers"]
    memory[slot : slot + C.ob_SIZEOF] = bytes(C.ob_SIZEOF)
    memory.write_long(slot + C.ob_Think, amiga.symbols["LanderRoam"])
    memory.write_long(slot + C.ob_Kind, amiga.symbols["Lander"])
    memory.write_word(slot + C.ob_X, (word(amiga, "CameraX") + x * C.PIXEL) & 0xFFFF)
    memory.write_word(slot + C.ob_Y, y * C.PIXEL)
    memory.write_word(slot + C.ob_Altitude, y * C.PIXEL)
    memory.write_word("Enemies", word(amiga, "Enemies") + 1)
    return slot


def ship(amiga):
    return word(amiga, "ShipScreenX"), word(amiga, "ShipY") // C.PIXEL


def white_near(amiga, x, y):
    return (screen(amiga)[y - 6 : y + 6, x - 16 : x + 16] == WHITE).sum()


def test_the_title_shows_a_logo_over_a_battle_that_changes_every_frame(title):
    logo = screen(title)[C.LOGO_TOP : C.LOGO_TOP + C.LOGO_ROWS]
    assert in_stage(title, "TitleStage")
    assert len(np.unique(logo)) > C.LOGO_ROWS
    assert len(set(pictures(title, 200))) == 200
    assert word(title, "Score") > 0
    assert word(title, "HighScore") == 0
    assert np.abs(title.audio).max() > 0


def test_the_display_is_three_interleaved_planes_with_spare_words_in_two_buffers(title):
    shown = []
    for _ in range(3):
        title.run(frames=1)
        shown.append(title.memory.read_long("Shown"))
    assert shown[0] == shown[2] != shown[1]
    assert title.custom.bplcon0 >> 12 == 3
    assert title.custom.bpl1mod == title.custom.bpl2mod == 3 * 44 - 40


@pytest.mark.parametrize(("key", "starts"), [("a", True), ("space", True), ("lshift", False), ("lalt", False)])
def test_any_key_but_a_qualifier_starts_the_game(title, key, starts):
    tap(title, title.keyboard, key)
    assert in_stage(title, "ReadyStage") == starts


@pytest.mark.parametrize(("direction", "limit"), [("up", C.CEILING), ("down", C.GROUND)])
def test_the_stick_moves_the_ship_as_far_as_the_playfield_goes(game, direction, limit):
    before = ship(game)
    assert white_near(game, *before) > 50
    game.joystick.press(direction)
    game.run(frames=60)
    assert word(game, "ShipY") == limit
    assert white_near(game, *ship(game)) > 50
    assert white_near(game, *before) < 5


def test_thrust_builds_speed_and_the_ship_coasts_to_a_stop(game):
    game.keyboard.press("lalt")
    game.run(frames=10)
    assert 0 < word(game, "ShipSpeed") < C.TOP_SPEED
    game.run(frames=40)
    assert word(game, "ShipSpeed") == C.TOP_SPEED
    game.keyboard.release("lalt")
    game.run(frames=50)
    assert C.TOP_SPEED / 2 < word(game, "ShipSpeed") < C.TOP_SPEED
    game.run(frames=100)
    assert word(game, "ShipSpeed") == 0


def test_shift_turns_the_ship_which_crosses_the_screen_and_thrusts_the_other_way(game):
    tap(game, game.keyboard, "lshift")
    game.keyboard.press("lalt")
    game.run(frames=50)
    assert (word(game, "Facing"), word(game, "ShipSpeed")) == (-1, -C.TOP_SPEED)
    assert ship(game)[0] == C.WIDTH - C.REAR_ROOM
    assert white_near(game, *ship(game)) > 50


def test_the_stick_turns_and_thrusts_too(game):
    game.joystick.press("left")
    game.run(frames=50)
    assert (word(game, "Facing"), word(game, "ShipSpeed")) == (-1, -C.TOP_SPEED)


def test_the_world_comes_round_again_after_8192_pixels(game):
    def ridge():
        return screen(game)[C.HILLS_TOP : C.FOOTER_TOP] == GREEN

    game.keyboard.press("lalt")
    game.run(frames=50)
    start, outline = word(game, "CameraX"), ridge()
    frames = 8192 * C.PIXEL // C.TOP_SPEED
    game.run(frames=frames // 2)
    assert (ridge() != outline).any()
    game.run(frames=frames // 2)
    assert word(game, "CameraX") == start
    assert (ridge() == outline).all()
    assert outline.any(axis=0).sum() > 300


@pytest.mark.parametrize("x", [2, C.WIDTH - 3])
def test_an_object_at_one_edge_leaves_the_other_edge_alone(game, x):
    add_lander(game, x, 100)
    game.run(frames=3)
    columns = np.flatnonzero((screen(game)[90:110] == GREEN).any(axis=0))
    assert len(columns) > 4
    assert np.abs(columns - x).max() <= 8


def test_a_laser_crosses_the_screen_and_destroys_a_lander(game):
    x, y = ship(game)
    add_lander(game, 300, y)
    tap(game, game.joystick, "fire")
    assert (screen(game)[y + 1, x + 20 : x + 60] == WHITE).all()
    game.run(frames=40)
    assert (word(game, "Score"), word(game, "HighScore"), word(game, "Enemies")) == (15, 15, 0)
    assert not (screen(game)[y - 8 : y + 8] == GREEN).any()


@pytest.mark.parametrize(("x", "survivors"), [(300, 0), (1200, 1)])
def test_a_smart_bomb_destroys_only_what_is_on_the_screen(game, x, survivors):
    add_lander(game, x, 80)
    bombs = word(game, "Bombs")
    tap(game, game.keyboard, "space")
    assert (word(game, "Enemies"), word(game, "Bombs")) == (survivors, bombs - 1)


def human_on_screen(amiga):
    """The first human's x."""
    return (word(amiga, "Humans", C.ob_X) - word(amiga, "CameraX")) // C.PIXEL


def test_a_lander_carries_a_human_off_and_becomes_a_mutant(game):
    lander = add_lander(game, human_on_screen(game) + C.WORLD_WIDTH // C.HUMANS, 200)
    wait_until(game, lambda: "Mutant" in points_at(game, lander + C.ob_Kind), 600, step=5)
    assert game.memory.read_long(game.symbols["Humans"] + C.ob_SIZEOF + C.ob_Think) == 0


def test_a_human_whose_lander_is_shot_can_be_caught_and_set_down(game):
    def human_is(doing):
        return lambda: doing in points_at(game, game.symbols["Humans"] + C.ob_Think)

    game.memory.write_word("Menace", 0)
    game.memory.write_word(game.symbols["Humans"] + C.ob_X, 200 * C.PIXEL)
    lander = add_lander(game, human_on_screen(game), 210)
    game.joystick.press("up")
    wait_until(game, human_is("HumanLifted"), 100)
    game.joystick.release("up")
    game.memory.write_word(lander + C.ob_Y, 100 * C.PIXEL)
    tap(game, game.keyboard, "space")
    assert human_is("HumanFall")()
    game.memory["ShipX":"ShipSpeed"] = game.memory.read(game.symbols["Humans"] + C.ob_X, 4)
    wait_until(game, human_is("HumanCarried"), 5)
    game.joystick.press("down")
    wait_until(game, human_is("HumanWalk"), 100)
    assert word(game, "Score") == 15 + C.RESCUE_BONUS


def test_the_last_kill_of_a_wave_earns_a_bonus_and_brings_the_next(game):
    add_lander(game, 300, 80)
    game.memory.write_word("Reserve", 0)
    tap(game, game.keyboard, "space")
    assert in_stage(game, "ClearedStage")
    assert word(game, "Score") == 15 + C.HUMANS * C.HUMAN_BONUS
    game.run(frames=170)
    assert word(game, "Wave") == 2
    assert word(game, "Enemies") == C.SQUAD


def test_three_collisions_end_the_game(game):
    for lives in (2, 1, 0):
        wait_until(game, lambda: in_stage(game, "BattleStage"), 200)
        add_lander(game, *ship(game))
        game.run(frames=60)
        assert word(game, "Lives") == lives
        assert white_near(game, *ship(game)) < 5
    wait_until(game, lambda: in_stage(game, "GameOverStage"), 50)
    wait_until(game, lambda: in_stage(game, "TitleStage"), 200)


def test_no_frame_is_late_in_the_demonstration_or_in_wild_play(title):
    title.run(frames=2000)
    dice = random.Random(1)
    controls = [(title.joystick, name) for name in ("up", "down", "fire")]
    controls += [(title.keyboard, name) for name in ("lalt", "lshift", "space")]
    for _ in range(400):
        device, name = dice.choice(controls)
        dice.choice([device.press, device.release])(name)
        title.run(frames=7)
    assert word(title, "HighScore") > 0
    assert word(title, "LateFrames") == 0


def test_esc_freezes_the_game_until_fire_is_pressed_anew(game):
    footer = screen(game)[C.FOOTER_TOP :]
    game.joystick.press("fire")
    game.keyboard.press("lalt")
    tap(game, game.keyboard, "esc")
    assert len(set(pictures(game, 10))) == 1
    assert (screen(game)[C.FOOTER_TOP :] != footer).any()
    game.joystick.release("fire")
    game.run(frames=2)
    tap(game, game.joystick, "fire")
    assert len(set(pictures(game, 10))) == 10
    assert (screen(game)[C.FOOTER_TOP :] == footer).all()


def test_the_mouse_button_returns_to_dos_but_only_after_esc(game, idle):
    tap(game, game.mouse, "left")
    assert game.exit_code is None
    tap(game, game.keyboard, "esc")
    game.mouse.press("left")
    assert_left_cleanly(game, idle)


def test_the_pictures_do_not_depend_on_what_the_memory_held(title):
    assert_shows(Amiga("defender", ram_seed=1), pictures(title, 50), within=150)


def test_it_shows_the_same_pictures_under_aros_and_returns(title, aros):
    amiga = Amiga("defender", **aros)
    amiga.run(frames=600)
    assert_shows(amiga, pictures(title, 200), within=2000)
    tap(amiga, amiga.keyboard, "esc")
    tap(amiga, amiga.mouse, "left")
    assert amiga.run(frames=100).reason == "exit"


def test_no_blit_of_the_start_holds_the_processor_up_for_a_whole_frame():
    amiga = Amiga("defender")
    assert [amiga.run(frames=1).frame for _ in range(100)] == list(range(1, 101))
