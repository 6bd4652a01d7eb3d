import pytest

from tests.kickstart.intuition.desk import gadget, text, window

WINDOW = window("New", (0, 20, 300, 150), "ACTIVATE", "GADGETDOWN!GADGETUP!MOUSEMOVE", "First")
BOX = (20, 20, 100, 20)  # on the screen, from 20, 40


def string_info(label, contents, size=12):
    return f"""
{label}: dc.l {label}Text,.undo
 dc.w {len(contents)},{size}
 ds.b si_SIZEOF-si_DispPos
.undo ds.b 40
{label}Text: dc.b "{contents}"
 dcb.b 40-{len(contents)},0
"""


def test_a_button_is_inverted_while_it_is_held_and_counts_only_if_released_inside(start):
    desk = start(WINDOW + gadget("First", BOX, activation="RELVERIFY!GADGIMMEDIATE"))
    opened = desk.open("New")
    desk.point(50, 50)
    desk.press()
    assert (desk.pens() == 3).sum() == 100 * 20
    desk.point(200, 50)
    assert not (desk.pens() == 3).any()
    desk.release()
    desk.click(119, 59)
    assert desk.messages(opened, "im_IAddress") == [(f"GADGET{way}", desk["First"]) for way in ("DOWN", "DOWN", "UP")]
    assert not (desk.pens() == 3).any()


def test_a_toggle_keeps_its_state_and_its_other_image(start):
    images = "".join(f"{name}: dc.w 0,0,100,20,0,0,0,{pen},0,0\n" for name, pen in (("Off", 2), ("On", 3)))
    desk = start(WINDOW + gadget("First", BOX, "1", "TOGGLESELECT", "GADGIMAGE!GADGHIMAGE", "Off") + images)
    desk.write("First", "gg_SelectRender", "On")
    desk.open("New")
    for pen in (3, 2):
        desk.click(50, 50)
        assert (desk.pens()[40:60, 20:120] == pen).all()
        assert bool(desk.word("First", "gg_Flags") & desk["SELECTED"]) == (pen == 3)


def test_a_mask_shapes_a_button(start):
    mask = "Info: dc.w BOOLMASK\n dc.l Mask,0\n section mask,data_c\nMask: dcb.w 8,$00ff"
    desk = start(WINDOW + gadget("First", (20, 20, 16, 8), activation="RELVERIFY!BOOLEXTEND", info="Info") + mask)
    opened = desk.open("New")
    desk.click(27, 44)
    desk.point(28, 44)
    desk.press()
    assert (desk.pens()[40:48, 28:36] == 3).all() and (desk.pens() == 3).sum() == 64
    desk.release()
    assert desk.messages(opened) == ["GADGETUP"]


def test_gadgets_are_added_drawn_disabled_and_removed(start):
    second = gadget("Second", (-49, -29, 40, 10), flags="GRELRIGHT!GRELBOTTOM")
    desk = start(WINDOW + gadget("First", BOX) + second + text("Label", "Go", pen=1))
    opened = desk.open("New")
    desk.write("Second", "gg_GadgetText", "Label")
    assert desk.call("AddGadget", a0=opened, a1="Second", d0=-1) == 1
    desk.call("RefreshGadgets", a0="First", a1=opened, a2=0)
    assert desk.read_text(250, 140, 2) == "Go"
    desk.call("OffGadget", a0="First", a1=opened, a2=0)
    assert desk.pens()[40:60, 20:120].mean() == 0.25
    for x, y in ((50, 50), (260, 145)):
        desk.click(x, y)
    assert [desk.call("RemoveGadget", a0=opened, a1="Second") for _ in range(2)] == [1, -1]
    desk.click(260, 145)
    assert desk.messages(opened, "im_IAddress") == [("GADGETUP", desk["Second"])]


def test_a_knob_steps_by_its_body_and_follows_the_mouse(start):
    slider = gadget("First", (20, 20, 108, 10), "PROPGADGET", "RELVERIFY!FOLLOWMOUSE", render="Knob", info="Info")
    desk = start(WINDOW + slider + "Knob: ds.b ig_SIZEOF\nInfo: dc.w AUTOKNOB!FREEHORIZ,0,0,$3333,-1\n ds.w 6")
    opened = desk.open("New")
    desk.click(100, 45)
    assert desk.word("Info", "pi_HorizPot") == 0x3FFF and desk.words("Knob", 0, 4) == (20, 0, 20, 6)
    desk.drag((50, 45), (90, 80))
    assert desk.word("Info", "pi_HorizPot") == 0xFFFF * 60 // 80
    assert desk.pens()[45, 24:124].nonzero()[0].tolist() == list(range(60, 80))
    first, *moves, last = desk.messages(opened)
    assert first == last == "GADGETUP" and set(moves) == {"MOUSEMOVE"}
    desk.call("ModifyProp", a0="First", a1=opened, a2=0, d0=3, d1=0xFFFF, d2=0, d3=0x8000, d4=0)
    assert desk.pens()[45, 24:124].nonzero()[0].tolist() == list(range(50, 100))


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("x left left backspace y", "helyox"),
        ("lshift+left del lshift+h right right lshift+del", "Hel"),
        ("1 2 3 4 5 6 7", "hello123456"),
        ("ramiga+x a", "a"),
        ("backspace ramiga+q s", "hellos"),
    ],
)
def test_a_string_is_edited(start, keys, result):
    desk = start(WINDOW + gadget("First", BOX, "STRGADGET", info="Info") + string_info("Info", "hello"))
    opened = desk.open("New")
    assert desk.call("ActivateGadget", a0="First", a1=opened, a2=0)
    desk.keys(*keys.split(), "return")
    assert desk.string("InfoText") == result.encode() and desk.word("Info", "si_NumChars") == len(result)
    assert desk.read_text(20, 40, 12).rstrip() == result and desk.messages(opened) == ["GADGETUP"]


def test_a_long_string_scrolls_and_a_click_places_the_cursor(start):
    desk = start(WINDOW + gadget("First", (20, 20, 40, 8), "STRGADGET", info="Info") + string_info("Info", "abcdefg"))
    desk.open("New")
    desk.click(38, 44)
    desk.keys("-", "lshift+right")
    assert desk.string("InfoText") == b"ab-cdefg" and desk.read_text(20, 40, 5) == "defg "


def test_an_integer_takes_digits_and_tab_goes_on_to_the_next(start):
    first = gadget("First", BOX, "STRGADGET", "LONGINT", "GFLG_TABCYCLE", info="One", following="Second")
    second = gadget("Second", (20, 50, 100, 8), "STRGADGET", flags="GFLG_TABCYCLE", info="Two")
    desk = start(WINDOW + first + second + string_info("One", "1") + string_info("Two", "b"))
    desk.call("ActivateGadget", a0="First", a1=desk.open("New"), a2=0)
    desk.keys("x", "2", "-", "lshift+left", "-", "tab", "c", "tab", "7")
    assert desk.read("One", 4, "si_LongInt", signed=True) == -712 and desk.string("TwoText") == b"bc"
