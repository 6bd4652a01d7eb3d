import pytest

from tests.kickstart.intuition.desk import window

COLUMNS, ROWS = 10, 4
BOX = (0, 20, 8 * COLUMNS + 22, 8 * ROWS + 13)
FLAGS = "WINDOWSIZING!WINDOWDRAG!WINDOWCLOSE!ACTIVATE"
STANDARD, CHARMAP = 0, 1


class Console:
    def __init__(self, start, unit=STANDARD, flags=FLAGS):
        self.desk = desk = start(window("New", BOX, flags) + window("Cover", (10, 25, 70, 40)))
        self.window = desk.open("New")
        self.request = desk.call("CreateIORequest", "exec", a0=desk.call("CreateMsgPort", "exec"), d0="IOSTD_SIZE")
        desk.write(self.request, "IO_DATA", self.window)
        assert not desk.call("OpenDevice", "exec", a0=desk.store(b"console.device\0"), a1=self.request, d0=unit, d1=0)

    def command(self, name, data, length, call="DoIO"):
        self.desk.write(self.request, "IO_COMMAND", name, 2)
        self.desk.write(self.request, "IO_DATA", data)
        self.desk.write(self.request, "IO_LENGTH", length)
        self.desk.begin(call, "exec", a1=self.request)

    def write(self, text):
        self.command("CMD_WRITE", self.desk.store(text.replace("^", "\x9b").encode("latin-1") + b"\0"), -1)
        self.desk.result()

    def read(self):
        buffer = self.desk.store(bytes(100))
        self.command("CMD_READ", buffer, 99)
        self.desk.result()
        return self.desk.string(buffer).decode("latin-1").replace("\x9b", "^")

    def lines(self, columns=COLUMNS, rows=ROWS):
        return "|".join(self.desk.read_text(4, 31 + 8 * row, columns).rstrip() for row in range(rows))


SEQUENCES = [
    ("one\ntwo\rT\tx\b\bé", "one|Two    éx||"),
    ("0123456789abc", "0123456789|abc||"),
    ("1\n2\n3\n4\n5", "2|3|4|5"),
    ("^3;4Hx^Ay^2Dz\x1b[Hw", "w|   zy|   x|"),
    ("abcdef\nghi\njkl^1;3H^K", "ab|ghi|jkl|"),
    ("abcdef\nghi\njkl^2;2H^J", "abcdef|g||"),
    ("abcdef^1;2H^2P^@", "a def|||"),
    ("a\nb\nc^2H^L", "a||b|c"),
    ("a\nb\nc^H^2M", "c|||"),
    ("a\nb^2T^S", "|a|b|"),
    ("a\x0b\x0bb", " b||a|"),
    ("^?7l0123456789abc^?7h", "012345678c|||"),
    ("^20la\nb^20h", "a| b||"),
    ("^5W^3C^W^3C\x1bH\r\ta\tb^2Zc", "   c  b|||"),
    ("^4uabcdef^u", "abcd|ef||"),
    ("^12x^99;2Ha", "|||  a"),
]


@pytest.mark.parametrize("unit", [STANDARD, CHARMAP])
def test_control_sequences(start, unit):
    console = Console(start, unit, FLAGS + "!SIMPLE_REFRESH" * unit)
    for written, shown in SEQUENCES:
        console.write("\x1bc" + written)
        if unit == CHARMAP:
            console.desk.call("CloseWindow", a0=console.desk.open("Cover"))
        assert console.lines() == shown, written


def test_pens_reverse_and_the_cursor(start):
    console = Console(start)
    console.write("^32;43m ^7m ^0m ")
    assert console.desk.pens()[31, 4:44:8].tolist() == [3, 2, 0, 3, 0]
    console.write("^0 p")
    assert console.desk.pens()[31, 28] == 0


def test_a_read_waits_for_keys_and_gets_reports(start):
    console = Console(start)
    console.command("CMD_READ", console.desk.store(bytes(4)), 1)
    console.desk.run(10)
    assert console.desk.busy
    console.desk.keys("x", "lshift+a", "up", "lshift+f2", "ctrl+c", "help")
    assert console.read() == "A^A^11~\x03^?~"
    console.write("\nab^6n^0 q")
    assert console.read() == "^2;3R^1;1;4;10 r"


def test_raw_events_take_the_place_of_text(start):
    console = Console(start)
    console.write("^1;11{")
    console.desk.amiga.keyboard.press("lshift")
    console.desk.run(5)
    assert console.read().startswith("^1;0;96;1;")
    console.write("^1}")
    console.desk.keys("a")
    console.desk.click(10, 24)
    assert console.read().startswith("A^11;0;")


@pytest.mark.parametrize("unit", [STANDARD, CHARMAP])
def test_the_grid_follows_the_windows_size(start, unit):
    console = Console(start, unit)
    console.write("abcdefghi\n2\n3")
    console.desk.call("SizeWindow", a0=console.window, d0=-36, d1=16)
    console.write("\n0123456^0 q")
    assert console.lines(5, 5) == "abcde|2|3|01234|56" and console.read() == "^1;1;6;5 r"


def test_a_unit_has_a_keymap_of_its_own(start):
    console = Console(start)
    desk, keymap = console.desk, console.desk.store(bytes(32))
    console.command("CD_ASKKEYMAP", keymap, 32)
    desk.result()
    keys = desk.long(keymap, "km_LoKeyMap")
    desk.write(keymap, "km_LoKeyMap", keys + 4)
    console.command("CD_SETKEYMAP", keymap, 32)
    desk.result()
    desk.keys("1")
    assert console.read() == "2" and desk.long(desk.call("AskKeyMapDefault", "keymap"), "km_LoKeyMap") == keys


def test_text_is_turned_into_strokes(start):
    desk = start()
    strokes = desk.store(bytes(8))
    assert desk.call("MapANSI", "keymap", a0=desk.store("aQé".encode("latin-1")), d0=3, a1=strokes, d1=4, a2=0) == 4
    assert desk.words(strokes, 0, 4) == (0x2000, 0x1001, 0x2310, 0x1200)
