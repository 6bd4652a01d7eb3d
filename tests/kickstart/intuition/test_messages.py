import pytest

from amiga.media.disk import Disk
from tests.kickstart.intuition.desk import window


def test_one_tick_waits_at_a_time(start):
    desk = start(window("New", idcmp="INTUITICKS"))
    opened = desk.open("New")
    desk.run(30)
    tick = desk.take(opened)
    desk.run(30)
    assert tick and not desk.take(opened)
    desk.reply(tick)
    desk.run(8)
    assert desk.take(opened) == tick


@pytest.mark.parametrize(("classes", "last"), [("MOUSEMOVE", 120), ("MOUSEMOVE!DELTAMOVE", 80)])
def test_moves_beyond_the_queue_join_the_last(start, classes, last):
    desk = start(window("New", flags="REPORTMOUSE", idcmp=classes))
    opened = desk.open("New")
    for x in range(20, 161, 20):
        desk.point(x, 0)
    moves = desk.messages(opened, "im_MouseX")
    assert len(moves) == 5 and moves[-1] == ("MOUSEMOVE", last)


def test_the_right_button_is_for_menus_unless_it_is_trapped(start):
    classes = "MOUSEBUTTONS!MENUPICK"
    desk = start(window("Plain", idcmp=classes) + window("Trap", flags="RMBTRAP!ACTIVATE", idcmp=classes))
    plain = desk.open("Plain")
    desk.click(100, 100, "right")
    trap = desk.open("Trap")
    desk.click(100, 100, "right")
    assert desk.messages(plain, "im_Code") == [("MENUPICK", 0xFFFF)]
    assert desk.messages(trap, "im_Code") == [("MOUSEBUTTONS", 0x69), ("MOUSEBUTTONS", 0xE9)]


def test_a_dead_key_accents_the_next(start):
    desk = start(window("New", idcmp="VANILLAKEY"))
    opened = desk.open("New")
    desk.keys("lalt+k", "lshift+o", "o", "lalt+s")
    assert "".join(chr(code) for _, code in desk.messages(opened, "im_Code")) == "Öoß"


def test_closing_a_window_takes_its_messages_off_a_shared_port(start):
    desk = start(window("One", idcmp="NEWPREFS") + window("Two") + "Prefs: ds.b pf_SIZEOF")
    one, two = desk.open("One"), desk.open("Two")
    desk.write(two, "wd_UserPort", desk.long(one, "wd_UserPort"))
    desk.call("ModifyIDCMP", a0=two, d0="NEWPREFS")
    desk.call("GetPrefs", a0="Prefs", d0="pf_SIZEOF")
    desk.call("SetPrefs", a0="Prefs", d0="pf_SIZEOF", d1=1)
    desk.call("CloseWindow", a0=two)
    assert desk.messages(one, "im_IAddress") == [("NEWPREFS", one)]


def test_sizing_waits_for_the_programs_leave(start):
    desk = start(window("New", flags="WINDOWSIZING", idcmp="SIZEVERIFY"))
    opened = desk.open("New")
    desk.point(235, 126)
    desk.press()
    assert desk.messages(opened) == ["SIZEVERIFY"]
    desk.point(255, 136)
    desk.release()
    assert desk.box(opened)[2:] == (220, 110)


@pytest.mark.parametrize(("seconds", "micros", "double"), [(11, 400_000, 1), (11, 400_001, 0), (9, 0, 0)])
def test_a_double_click_is_within_the_preferred_time(start, seconds, micros, double):
    assert start().call("DoubleClick", d0=9, d1=900_000, d2=seconds, d3=micros) == double


def test_a_window_hears_of_disks_and_the_watching_ends_with_it(start):
    desk = start(window("New", idcmp="DISKINSERTED!DISKREMOVED"))
    before, opened = desk.free_memory(), desk.open("New")
    desk.run(30)
    desk.amiga.drives[0].insert(Disk.from_adf(bytes(901_120)))
    desk.run(50)
    desk.amiga.drives[0].eject()
    desk.run(50)
    assert desk.messages(opened) == ["DISKINSERTED", "DISKREMOVED"]
    desk.call("CloseWindow", a0=opened)
    desk.run(10)
    assert desk.free_memory() == before


def test_clicks_wait_while_intuition_is_locked(start):
    desk = start(window("New", idcmp="MOUSEBUTTONS"))
    opened = desk.open("New")
    desk.point(60, 60)
    desk.call("LockIBase", d0=0)
    desk.click(60, 60)
    desk.click(150, 60)
    desk.call("UnlockIBase")
    desk.run(10)
    assert [x for _, x in desk.messages(opened, "im_MouseX")] == [20, 20, 110, 110]


def test_a_window_that_gets_its_port_just_after_opening_hears_that_it_is_active(start):
    opener = """
Opener: CALLEXEC Forbid
 OPENLIB "intuition.library"
 lea New,a0
 CALL OpenWindow
 move.l d0,-(sp)
 move.l d0,a0
 move.l #ACTIVEWINDOW,d0
 CALL ModifyIDCMP
 CALLEXEC Permit
 move.l (sp)+,d0
 sub.l a6,a6
 rts
"""
    desk = start(window("New", flags="ACTIVATE") + opener)
    assert desk.messages(desk.call("Opener", None)) == ["ACTIVEWINDOW"]
