import pytest

from tests.kickstart.intuition.desk import gadget, text, window

REQUESTER = (
    """
Ask: dc.l 0
 dc.w 20,20,120,50,0,0
 dc.l Done,0,Body
 dc.w 0
 dc.b 2,0
 ds.b rq_SIZEOF-rq_ReqLayer
"""
    + gadget("Done", (10, 30, 40, 10), activation="RELVERIFY!ENDGADGET")
    + gadget("Own", (150, 20, 40, 10))
    + text("Body", "Sure?", 4, 4, 1)
    + window("New", flags="ACTIVATE!WINDOWDRAG", idcmp="GADGETUP!REQSET!REQCLEAR!RAWKEY", gadgets="Own")
)
TEXTS = text("Body", "No room", 10, 5, following="More") + text("More", "in chip RAM", 10, 15)
TEXTS += text("Yes", "Retry") + text("No", "Cancel")
EASY = """
Easy: dc.l es_SIZEOF,0,0,.body,.buttons
.body dc.b "Cannot open %s",10,"error %ld",0
.buttons dc.b "Again|Try %s|Stop",0
Name: dc.b "data",0
 even
Arguments: dc.l Name,205,Name
"""


def test_a_requester_blocks_its_window_and_moves_with_it_until_its_gadget_ends_it(start):
    desk = start(REQUESTER)
    opened = desk.open("New")
    desk.fill(opened, 3, 30, 30, 39, 39)
    assert desk.call("Request", a0="Ask", a1=opened)
    desk.click(200, 55)
    desk.keys("a")
    desk.drag((100, 34), (110, 44))
    assert desk.read_text(74, 64, 5) == "Sure?" and not (desk.pens() == 3).any()
    desk.click(90, 95)
    assert desk.messages(opened) == ["REQSET", "GADGETUP", "REQCLEAR"]
    assert (desk.pens()[70:80, 80:90] == 3).all() and not (desk.pens() == 2).any()


def test_a_double_click_of_the_right_button_brings_up_its_requester(start):
    desk = start(REQUESTER)
    opened = desk.open("New")
    desk.run(100)
    desk.call("SetDMRequest", a0=opened, a1="Ask")
    for _ in range(2):
        desk.click(100, 100, "right")
    assert desk.messages(opened) == ["REQSET"] and not desk.call("ClearDMRequest", a0=opened)


def click_button(desk, index):
    request = desk.long(desk.base, "ib_ActiveWindow")
    button = desk.long(desk.long(request, "wd_FirstRequest"), "rq_ReqGadget")
    for _ in range(index):
        button = desk.long(button)
    left, top, *_ = desk.words(button, "gg_LeftEdge", 2)
    desk.click(left + 10, desk.box(request)[3] + top)


@pytest.mark.parametrize(("index", "answer"), [(0, 1), (1, 0)])
def test_auto_request_gives_the_button_and_the_run_its_text(start, index, answer):
    desk = start(TEXTS)
    before = desk.free_memory()
    desk.begin("AutoRequest", a0=0, a1="Body", a2="Yes", a3="No", d0=0, d1=0, d2=320, d3=70)
    assert 'a requester said "No room in chip RAM"' in desk.run(40).message
    assert desk.read_text(22, 30, 11) == "in chip RAM"
    click_button(desk, index)
    assert desk.result() == answer and desk.free_memory() == before


@pytest.mark.parametrize(("answer_with", "answer"), [(1, 2), (2, 0), ("lamiga+v", 1), ("lamiga+b", 0)])
def test_easy_request_formats_its_text_and_numbers_its_buttons(start, answer_with, answer):
    desk = start(EASY)
    own = desk.call("OpenScreenTagList", a0=0, a1=0)
    desk.begin("EasyRequestArgs", a0=0, a1="Easy", a2=0, a3="Arguments")
    assert "Cannot open data error 205" in desk.run(40).message
    assert desk.read_text(12, 24, 9) == "error 205"
    desk.keys(answer_with) if isinstance(answer_with, str) else click_button(desk, answer_with)
    assert desk.result() == answer and desk.long(desk.base, "ib_FirstScreen") == own


def test_a_class_of_the_programs_ends_a_request(start):
    desk = start(EASY + "Classes: dc.l VANILLAKEY!NEWSIZE")
    request = desk.call("BuildEasyRequestArgs", a0=0, a1="Easy", d0=desk.long("Classes"), a3="Arguments")
    assert desk.call("SysReqHandler", a0=request, a1="Classes", d0=0) == -2
    desk.keys("a")
    assert desk.call("SysReqHandler", a0=request, a1="Classes", d0=1) == -1
    assert desk.long("Classes") == desk["VANILLAKEY"]


@pytest.mark.parametrize(("button", "answer"), [("left", 1), ("right", 0)])
def test_an_alert_waits_for_a_button(start, button, answer):
    desk = start('Lines: dc.b 0,16,16,"Too little",0,1,1,0,26,"memory",0,0\n even')
    desk.begin("DisplayAlert", d0="RECOVERY_ALERT", a0="Lines", d1=40)
    assert 'an alert said "Too little memory"' in desk.run(20).message
    assert (desk.read_text(16, 10, 10), desk.read_text(256, 20, 6)) == ("Too little", "memory")
    desk.press(button)
    desk.release(button)
    assert desk.result() == answer and not desk.pens().any()
