import pytest

from tests.kickstart.intuition.desk import Desk


class File:
    """A file on a CON: handler, used through packets."""

    def __init__(self, desk: Desk, name):
        self.desk = desk
        self.reply_port = desk.call("CreateMsgPort", "exec")
        self.free = desk.free_memory()
        self.port = desk.call("NewConsoleHandler", None)
        self.message = desk.store(bytes(desk["sp_SIZEOF"]))
        self.packet = self.message + desk["sp_Pkt"]
        desk.write(self.message, "LN_NAME", self.packet)
        desk.write(self.packet, "dp_Link", self.message)
        handle, name = desk.store(bytes(desk["fh_SIZEOF"])), desk.store(bytes([len(name)]) + name)
        assert self.do("ACTION_FINDINPUT", handle // 4, 0, name // 4)

    def send(self, action, *arguments):
        self.desk.write(self.packet, "dp_Port", self.reply_port)
        self.desk.write(self.packet, "dp_Type", action)
        for number, argument in enumerate(arguments, 1):
            self.desk.write(self.packet, f"dp_Arg{number}", argument)
        self.desk.call("PutMsg", "exec", a0=self.port, a1=self.message)

    def answer(self):
        self.desk.call("WaitPort", "exec", a0=self.reply_port)
        self.desk.call("GetMsg", "exec", a0=self.reply_port)
        return self.desk.read(self.packet, 4, "dp_Res1", signed=True)

    def do(self, action, *arguments):
        self.send(action, *arguments)
        return self.answer()

    def write(self, text):
        assert self.do("ACTION_WRITE", 0, self.desk.store(text), len(text)) == len(text)

    def read(self):
        buffer = self.desk.store(bytes(80))
        return self.desk.string(buffer) if self.do("ACTION_READ", 0, buffer, 79) else None


def test_a_name_gives_the_window_and_closing_frees_it(start):
    desk = start()
    file = File(desk, b"CON:10/20/300/80/Log/NOSIZE/close")
    file.write(b"ready\n")
    info = desk.store(bytes(desk["id_SIZEOF"]))
    file.do("ACTION_DISK_INFO", info // 4)
    assert desk.box(desk.long(info, "id_VolumeNode")) == (10, 20, 300, 80)
    assert (desk.read_text(38, 21, 3), desk.read_text(14, 31, 5)) == ("Log", "ready")
    desk.click(20, 24)
    assert file.read() is None
    file.do("ACTION_END", 0)
    assert desk.free_memory() == file.free


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("a b c left left x backspace del y", "ayc"),
        ("a b lshift+left c lshift+right d", "cabd"),
        ("a b ctrl+x c", "c"),
        ("a b c left ctrl+u", "c"),
        ("z up up down e", "twoe"),
    ],
)
def test_a_line_is_edited_and_read_at_return(start, keys, line):
    desk = start()
    file = File(desk, b"*")
    desk.type("one\ntwo\n")
    desk.keys(*keys.split())
    assert (file.read(), file.read()) == (b"one\n", b"two\n") and not file.do("ACTION_WAIT_CHAR", 50_000)
    desk.keys("return")
    assert file.read() == line.encode() + b"\n" and desk.read_text(4, 27, 6).rstrip() == line


def test_raw_keys_come_at_once_and_unseen_and_ctrl_c_signals(start):
    desk = start()
    file = File(desk, b"raw:0/0/200/50/")
    file.send("ACTION_WAIT_CHAR", 5_000_000)
    desk.keys("q", "ctrl+c")
    assert file.answer() and file.read() == b"q\x03" and desk.read_text(4, 11, 2) == "  "
    assert desk.call("SetSignal", "exec", d0=0, d1=0) & desk["SIGBREAKF_CTRL_C"]


def test_an_auto_window_opens_when_it_is_used(start):
    desk = start()
    file = File(desk, b"CON://///AUTO")
    assert not desk.pens().any()
    file.write(b"now")
    assert desk.read_text(4, 11, 3) == "now"
