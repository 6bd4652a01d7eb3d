import pytest

from tests.kickstart.intuition.desk import text, window

NOTHING = 0xFFFF


def item(label, top, following=0, flags="ITEMENABLED", key=0, sub=0, exclude=0, left=0):
    return f"""
{label}: dc.l {following}
 dc.w {left},{top},100,10,ITEMTEXT!HIGHCOMP!{flags}
 dc.l {exclude},Words,0
 dc.b {key},0
 dc.l {sub}
 dc.w 0
"""


MENUS = (
    """
Project: dc.l Style
 dc.w 0,0,80,10,MENUENABLED
 dc.l Name,Open,0,0
Style: dc.l 0
 dc.w 100,0,80,10,MENUENABLED
 dc.l Name,Plain,0,0
Name: dc.b "Menu",0
 even
"""
    + text("Words", "Item", 20, 1)
    + item("Open", 0, "Print", "ITEMENABLED!COMMSEQ", '"O"')
    + item("Print", 10, "Quit", sub="Draft")
    + item("Quit", 20, flags="COMMSEQ", key='"Q"')
    + item("Draft", 0, "Final", left=90)
    + item("Final", 10, flags="ITEMENABLED!COMMSEQ", key='"f"', left=90)
    + item("Plain", 0, "Bold", "ITEMENABLED!CHECKIT!CHECKED", exclude=6)
    + item("Bold", 10, "Italic", "ITEMENABLED!CHECKIT!MENUTOGGLE", exclude=1)
    + item("Italic", 20, flags="ITEMENABLED!CHECKIT!MENUTOGGLE", exclude=1)
)


def number(menu, item=63, sub=31):
    return menu | item << 5 | sub << 11


@pytest.fixture
def desk(start):
    desk = start(window("New", (0, 15, 300, 100), "ACTIVATE", "MENUPICK!MOUSEBUTTONS") + MENUS)
    desk.window = desk.open("New")
    desk.call("SetMenuStrip", a0=desk.window, a1="Project")
    return desk


def browse(desk, *places):
    desk.press("right")
    for place in places:
        desk.point(*place)


def picked(desk):
    return [code for _, code in desk.messages(desk.window, "im_Code")]


@pytest.mark.parametrize(
    ("places", "code"),
    [
        ([(30, 16)], number(0, 0)),
        ([(30, 26), (130, 26), (130, 36)], number(0, 1, 1)),
        ([(30, 26)], NOTHING),
        ([(30, 36)], NOTHING),
        ([(30, 16), (30, 150)], NOTHING),
    ],
)
def test_the_item_under_the_pointer_is_picked_and_the_screen_put_back(desk, places, code):
    desk.fill(desk.window, 2, 10, 5, 250, 60)
    before, free = desk.pens(), desk.free_memory()
    browse(desk, (30, 4), *places)
    assert desk.read_text(105, 1, 4) == "Menu"
    desk.release("right")
    assert (desk.pens() == before).all() and free - desk.free_memory() < 100
    assert picked(desk) == [code]


def test_clicks_pick_several_items_and_move_the_check_marks(desk):
    browse(desk, (130, 4))
    desk.click(130, 26)
    desk.point(130, 36)
    desk.release("right")
    assert picked(desk) == [number(1, 1)]
    assert [desk.word(name, "mi_NextSelect") for name in ("Bold", "Italic")] == [number(1, 2), NOTHING]
    checked = [bool(desk.word(name, "mi_Flags") & desk["CHECKED"]) for name in ("Plain", "Bold", "Italic")]
    assert checked == [False, True, True]


def test_command_keys_pick_items_that_are_enabled(desk):
    desk.keys("ramiga+o", "ramiga+q", "ramiga+lshift+f")
    desk.call("OnMenu", a0=desk.window, d0=number(0, 2))
    desk.call("OffMenu", a0=desk.window, d0=number(0, 1))
    desk.keys("ramiga+q", "ramiga+f")
    desk.call("OffMenu", a0=desk.window, d0=number(0))
    desk.keys("ramiga+o")
    assert picked(desk) == [number(0, 0), number(0, 1, 1), number(0, 2)]


def test_a_number_gives_its_item(desk):
    numbers = (number(0, 1, 1), number(1, 2), number(1), number(1, 3), NOTHING)
    assert [desk.call("ItemAddress", a0="Project", d0=n) for n in numbers] == [desk["Final"], desk["Italic"], 0, 0, 0]


def test_a_program_that_verifies_menus_can_cancel_them(desk):
    desk.call("ModifyIDCMP", a0=desk.window, d0=desk["MENUVERIFY"] | desk["MOUSEBUTTONS"])
    desk.press("right")
    message = desk.take(desk.window)
    desk.write(message, "im_Code", "MENUCANCEL", 2)
    desk.reply(message)
    desk.run(10)
    assert desk.read_text(5, 1, 9) == "Workbench"
    desk.release("right")
    assert desk.messages(desk.window, "im_Code") == [("MOUSEBUTTONS", desk["MENUUP"])]


def test_help_names_the_item_under_the_pointer_even_if_it_is_disabled(start):
    desk = start(MENUS)
    opened = desk.call("OpenWindowTagList", a0=0, a1=desk.tags(WA_Top=15, WA_MenuHelp=1, WA_IDCMP="IDCMP_MENUHELP"))
    desk.call("SetMenuStrip", a0=opened, a1="Project")
    browse(desk, (30, 4), (30, 36))
    desk.keys("help")
    assert desk.messages(opened, "im_Code") == [("MENUHELP", number(0, 2))]
