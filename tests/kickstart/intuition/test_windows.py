import pytest

from tests.kickstart.intuition.desk import gadget, window

ALL_PARTS = "WINDOWSIZING!WINDOWDRAG!WINDOWDEPTH!WINDOWCLOSE!ACTIVATE"
TITLE = 'Title: dc.b "Notes",0\n even\n'
COVER = window("Cover", (100, 50, 80, 40), "BORDERLESS")


@pytest.mark.parametrize(
    ("flags", "title", "borders"),
    [
        ("0", 0, [4, 2, 4, 2]),
        ("0", "Title", [4, 11, 4, 2]),
        ("BORDERLESS", 0, [0, 0, 0, 0]),
        ("BORDERLESS!WINDOWCLOSE", 0, [0, 11, 0, 0]),
        ("WINDOWSIZING", 0, [4, 2, 18, 2]),
        ("WINDOWSIZING!SIZEBBOTTOM", 0, [4, 2, 4, 9]),
    ],
)
def test_borders_have_the_sizes_of_release_1_3(start, flags, title, borders):
    desk = start(window("New", flags=flags, title=title) + TITLE)
    assert list(desk.long(desk.open("New"), "wd_BorderLeft").to_bytes(4)) == borders


def test_a_gadget_in_a_border_widens_it(start):
    bar = gadget("Bar", (-24, 12, 25, 20), activation="RIGHTBORDER", flags="GRELRIGHT")
    desk = start(window("New", gadgets="Bar") + bar)
    assert desk.read(desk.open("New"), 1, "wd_BorderRight") == 25


def test_the_workbench_has_planes_only_while_a_window_is_on_it(start):
    desk = start(window("New", flags=ALL_PARTS, idcmp="ACTIVEWINDOW", title="Title") + TITLE)
    before = desk.free_memory()
    assert not desk.pens().any()
    opened = desk.open("New")
    assert (desk.read_text(5, 1, 16), desk.read_text(68, 31, 5)) == ("Workbench Screen", "Notes")
    assert not desk.call("CloseWorkBench")
    desk.call("CloseWindow", a0=opened)
    assert desk.call("CloseWorkBench") and desk.free_memory() == before


def test_the_mouse_moves_sizes_and_closes_a_window(start):
    desk = start(window("New", flags=ALL_PARTS, idcmp="NEWSIZE!CLOSEWINDOW!IDCMP_CHANGEWINDOW"))
    opened = desk.open("New")
    desk.fill(opened, 3, 10, 20, 19, 29)
    desk.drag((120, 34), (150, 54))
    assert desk.box(opened) == (70, 50, 200, 100)
    pens = desk.pens()
    assert (pens[70:80, 80:90] == 3).all() and not pens[11:50].any()
    desk.drag((262, 146), (20, 166))
    assert desk.box(opened) == (70, 50, 60, 120)
    assert not desk.pens()[11:, 130:].any()
    desk.click(80, 54)
    assert desk.messages(opened) == ["CHANGEWINDOW", "NEWSIZE", "CHANGEWINDOW", "CLOSEWINDOW"]


def test_a_window_that_grows_leaves_no_frame_behind(start):
    desk = start(window("New", flags=ALL_PARTS))
    desk.call("SizeWindow", a0=desk.open("New"), d0=100, d1=50)
    pens = desk.pens()
    assert not pens[41:170, 42:338].any() and (pens[41:170, 338:340] == 1).all()


def test_a_window_stays_on_its_screen(start):
    desk = start(window("New", (600, 250, 200, 100)))
    opened = desk.open("New")
    assert desk.box(opened) == (440, 156, 200, 100)
    desk.call("MoveWindow", a0=opened, d0=-1000, d1=-6)
    assert desk.box(opened) == (0, 150, 200, 100)


def test_a_click_activates_and_the_depth_gadgets_stack(start):
    classes = "ACTIVEWINDOW!INACTIVEWINDOW"
    desk = start(window("One", flags=ALL_PARTS, idcmp=classes) + window("Two", (100, 60, 200, 100), ALL_PARTS, classes))
    one, two = desk.open("One"), desk.open("Two")
    desk.fill(one, 3, 10, 20, 170, 80)
    assert desk.pens()[90, 150] == 0
    desk.click(230, 34)
    assert desk.pens()[90, 150] == 3 and desk.long(desk.base, "ib_ActiveWindow") == one
    desk.click(204, 34)
    assert desk.pens()[90, 150] == 0
    assert desk.messages(one) == ["ACTIVEWINDOW", "INACTIVEWINDOW", "ACTIVEWINDOW"]
    desk.call("MoveWindowInFrontOf", a0=one, a1=two)
    assert desk.pens()[90, 150] == 3
    desk.call("CloseWindow", a0=one)
    assert desk.messages(two) == ["ACTIVEWINDOW", "INACTIVEWINDOW", "ACTIVEWINDOW"]


@pytest.mark.parametrize("kind", ["SMART_REFRESH", "SUPER_BITMAP!GIMMEZEROZERO"])
def test_a_window_keeps_what_is_covered(start, kind):
    own = "Own: dc.w 26,100,2,0\n dc.l Planes,Planes+2600\n section planes,bss_c\nPlanes: ds.b 5200\n"
    desk = start(window("New", flags=kind, idcmp="REFRESHWINDOW", bitmap="Own") + COVER + own)
    opened, cover = desk.open("New"), desk.open("Cover")
    desk.fill(opened, 2, 10, 10, 180, 80)
    assert not desk.pens()[50:90, 100:180].any()
    desk.call("CloseWindow", a0=cover)
    assert (desk.pens()[50:90, 100:180] == 2).all() and desk.messages(opened) == []


def test_a_simple_window_is_asked_to_draw_what_was_covered_and_only_that(start):
    desk = start(window("New", flags="SIMPLE_REFRESH", idcmp="REFRESHWINDOW") + COVER)
    opened, cover = desk.open("New"), desk.open("Cover")
    desk.call("MoveWindow", a0=cover, d0=0, d1=60)
    desk.call("CloseWindow", a0=cover)
    assert desk.messages(opened) == ["REFRESHWINDOW"] and (desk.pens()[129, 40:240] == 1).all()
    desk.call("BeginRefresh", a0=opened)
    desk.fill(opened, 3, 4, 2, 195, 70)
    desk.call("EndRefresh", a0=opened, d0=1)
    assert (desk.pens() == 3).sum() == 80 * 40


def test_gimmezerozero_keeps_drawing_off_the_borders(start):
    desk = start(window("New", flags="GIMMEZEROZERO!WINDOWDRAG"))
    opened = desk.open("New")
    desk.call("ChangeWindowBox", a0=opened, d0=50, d1=40, d2=100, d3=50)
    desk.fill(opened, 3, 0, 0, 300, 200)
    pens = desk.pens()
    assert (pens[51:88, 54:146] == 3).all() and (pens == 3).sum() == 92 * 37
    desk.point(60, 55)
    assert desk.words(opened, "wd_GZZMouseX", 4) == (6, 4, 92, 37)


def test_limits_are_taken_only_where_the_window_is_within_them(start):
    desk = start(window("New"))
    opened = desk.open("New")
    assert not desk.call("WindowLimits", a0=opened, d0=201, d1=50, d2=0, d3=300)
    assert desk.words(opened, "wd_MinWidth", 4) == (60, 50, -1, 300)


def test_tags_give_a_window_its_inside_its_titles_and_its_other_size(start):
    desk = start(TITLE + "Small: dc.w 0,11,150,11")
    tags = desk.tags(WA_Top=20, WA_InnerWidth=300, WA_InnerHeight=50, WA_DragBar=1, WA_Zoom="Small", WA_Activate=1)
    opened = desk.call("OpenWindowTagList", a0=0, a1=tags)
    assert desk.box(opened) == (0, 20, 308, 63)
    desk.call("SetWindowTitles", a0=opened, a1="Title", a2="Title")
    assert desk.read_text(4, 21, 5) == desk.read_text(5, 1, 5) == "Notes"
    desk.call("ZipWindow", a0=opened)
    assert desk.box(opened)[:3] == (0, 11, 150)


def test_the_shells_window_can_be_changed_without_showing(start):
    desk = start(TITLE)
    before, shell = desk.free_memory(), desk.long(desk.base, "ib_ActiveWindow")
    desk.call("SizeWindow", a0=shell, d0=-40, d1=-56)
    desk.call("MoveWindow", a0=shell, d0=10, d1=10)
    desk.call("SetWindowTitles", a0=shell, a1="Title", a2=-1)
    for function in ("RefreshWindowFrame", "WindowToBack", "CloseWindow"):
        desk.call(function, a0=shell)
    assert desk.box(shell) == (10, 10, 600, 200) and desk.free_memory() == before
