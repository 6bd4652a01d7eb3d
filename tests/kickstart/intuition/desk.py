"""A guest that makes the library calls that a test asks for, and a user at its mouse and keyboard."""

import numpy as np

from amiga.system.rom import builtin_rom

INCLUDES = "intuition/intuition intuition/intuition_lib graphics/graphics_lib devices/conunit dos/dosextens"
LIBRARIES = ("exec", "graphics", "layers", "intuition", "keymap")
REGISTERS = [f"d{n}" for n in range(8)] + [f"a{n}" for n in range(7)]
TOP, LEFT = 18, 70
COLOURS = [(0x00, 0x55, 0xAA), (0xFF, 0xFF, 0xFF), (0x00, 0x00, 0x22), (0xFF, 0x88, 0x00)]

_SERVER = (
    "".join(f' OPENLIB "{name}.library"\n move.l d0,Bases+{4 * n}\n' for n, name in enumerate(LIBRARIES))
    + """
.wait move.l Bases+4,a6
 CALL WaitTOF
 tst.l Routine
 beq.s .wait
 movem.l Registers,d0-d7/a0-a6
 pea .back(pc)
 move.l Routine,-(sp)
 rts
.back movem.l d0-d7/a0-a6,Registers
 clr.l Routine
 bra.s .wait
"""
)
_MAILBOX = f"Bases: ds.l {len(LIBRARIES)}\nRoutine: dc.l 0\nRegisters: ds.l 15\nHeap: ds.b 4096\n"


def window(label, box=(40, 30, 200, 100), flags="0", idcmp="0", gadgets=0, title=0, bitmap=0):
    """A NewWindow for the Workbench, which can be sized from 60 by 40 up."""
    return f"""
{label}: dc.w {",".join(map(str, box))},-1
 dc.l {idcmp},{flags},{gadgets},0,{title},0,{bitmap}
 dc.w 60,40,-1,-1,WBENCHSCREEN
"""


def gadget(label, box, kind="BOOLGADGET", activation="RELVERIFY", flags=0, render=0, info=0, following=0):
    return f"""
{label}: dc.l {following}
 dc.w {",".join(map(str, box))},{flags},{activation},{kind}
 dc.l {render},0,0,0,{info}
 dc.w 0
 dc.l 0
"""


def text(label, words, left=0, top=0, pen=0, following=0):
    return f"""
{label}: dc.b {pen},1,RP_JAM1,0
 dc.w {left},{top}
 dc.l 0,.words,{following}
.words dc.b "{words}",0
 even
"""


class Desk:
    """Indexing gives a label of the guest's data, or any name of the ROM's includes."""

    def __init__(self, guest, data="", **options):
        self.amiga = guest.start(_SERVER, _MAILBOX + data, INCLUDES, **options)
        self.run(8)
        self._names = builtin_rom().symbols | dict(self.amiga.symbols)
        self._heap = self["Heap"]
        self.bases = {name: self.long(self["Bases"] + 4 * n) for n, name in enumerate(LIBRARIES)}
        self.base = self.bases["intuition"]

    def __getitem__(self, name):
        return self._names[name] if isinstance(name, str) else name

    def run(self, frames):
        stop = self.amiga.run(frames)
        assert stop.reason == "frames", f"{stop}\n{stop.details}"
        return stop

    def read(self, address, size, field=0, signed=False):
        start = self[address] + self[field]
        return int.from_bytes(self.amiga.memory[start : start + size], signed=signed)

    def long(self, address, field=0):
        return self.read(address, 4, field)

    def word(self, address, field=0):
        return self.read(address, 2, field)

    def words(self, address, field, count):
        return tuple(self.read(self[address] + 2 * n, 2, field, signed=True) for n in range(count))

    def box(self, window):
        return self.words(window, "wd_LeftEdge", 4)

    def string(self, address):
        return bytes(self.amiga.memory[self[address] : self[address] + 200]).partition(b"\0")[0]

    def write(self, address, field, value, size=4):
        start = self[address] + self[field]
        self.amiga.memory[start : start + size] = (self[value] % 256**size).to_bytes(size)

    def store(self, data):
        """Put bytes in the guest's memory, on a long word."""
        address = -(-self._heap // 4) * 4
        self.amiga.memory[address : address + len(data)] = data
        self._heap = address + len(data)
        return address

    def tags(self, **tags):
        longs = [value for pair in tags.items() for value in pair]
        return self.store(b"".join((self[value] % 2**32).to_bytes(4) for value in [*longs, 0]))

    def begin(self, function, base="intuition", **arguments):
        """Start a call of a library's function, or of a routine of the ROM's if `base` is None."""
        base = self.bases.get(base, base)
        self._given = {name: 0x1230 + 2 * n for n, name in enumerate(REGISTERS)} | {"a6": base or 0}
        self._given |= {name: self[value] % 2**32 for name, value in arguments.items()}
        for n, name in enumerate(REGISTERS):
            self.write("Registers", 4 * n, self._given[name])
        self.write("Routine", 0, base + self[f"_LVO{function}"] if base else function)

    @property
    def busy(self):
        return bool(self.long("Routine"))

    def result(self):
        """D0 of the call, which must end soon and keep the registers that functions keep."""
        for _ in range(200):
            if not self.busy:
                break
            self.run(1)
        assert not self.busy
        after = {name: self.long("Registers", 4 * n) for n, name in enumerate(REGISTERS)}
        assert [name for name in REGISTERS if after[name] != self._given[name] and name[1] > "1"] == []
        return self.read("Registers", 4, signed=True)

    def call(self, function, base="intuition", **arguments):
        self.begin(function, base, **arguments)
        return self.result()

    def free_memory(self):
        return self.call("AvailMem", "exec", d1=0)

    def open(self, label):
        opened = self.call("OpenWindow", a0=label)
        assert opened
        return opened

    def fill(self, window, pen, *corners):
        rastport = self.long(window, "wd_RPort")
        self.call("SetAPen", "graphics", a1=rastport, d0=pen)
        self.call("RectFill", "graphics", a1=rastport, **{f"d{n}": value for n, value in enumerate(corners)})

    def take(self, window):
        return self.call("GetMsg", "exec", a0=self.long(window, "wd_UserPort"))

    def reply(self, message):
        self.call("ReplyMsg", "exec", a1=message)

    def messages(self, window, *fields):
        """Reply to all that wait. Each is given as its class's name, with the words named, or the long im_IAddress."""
        classes = {value: name[6:] for name, value in self._names.items() if name.startswith("IDCMP_")}
        found = []
        while message := self.take(window):
            name = classes[self.long(message, "im_Class")]
            values = [(self.long if field == "im_IAddress" else self.word)(message, field) for field in fields]
            found.append((name, *values) if fields else name)
            self.reply(message)
        return found

    def point(self, x, y):
        """Move the mouse to a pixel of a high-resolution screen at the top of the display."""
        now_y, now_x = self.words(self.base, "ib_MouseY", 2)
        self.amiga.mouse.move(x - now_x, 2 * y - now_y)
        self.run(12)

    def press(self, button="left"):
        self.amiga.mouse.press(button)
        self.run(10)

    def release(self, button="left"):
        self.amiga.mouse.release(button)
        self.run(15)

    def click(self, x, y, button="left"):
        self.point(x, y)
        self.press(button)
        self.release(button)

    def drag(self, start, end):
        self.point(*start)
        self.press()
        self.point(*end)
        self.release()

    def keys(self, *chords):
        """Strike keys such as "a" or "lshift+left"."""
        for chord in chords:
            names = chord.split("+")
            for name in names:
                self.amiga.keyboard.press(name)
            for name in reversed(names):
                self.amiga.keyboard.release(name)
            self.run(2 * len(names) + 3)

    def type(self, words):
        self.amiga.keyboard.type(words)
        self.run(4 * len(words) + 5)

    def pens(self, screen=None):
        """A screen's pixels, from its planes: by default those of the one in front."""
        bitmap = (screen or self.long(self.base, "ib_FirstScreen")) + self["sc_BitMap"]
        row, rows = self.words(bitmap, "bm_BytesPerRow", 2)
        pens = np.zeros((rows, row * 8), np.uint8)
        for plane in range(self.read(bitmap, 1, "bm_Depth")):
            start = self.long(bitmap + 4 * plane, "bm_Planes")
            bits = np.frombuffer(bytes(self.amiga.memory[start : start + row * rows]), np.uint8)
            pens |= np.unpackbits(bits).reshape(rows, -1) << plane
        return pens

    def colour(self, x, y):
        """What the display shows at a high-resolution pixel."""
        self.run(2)
        return tuple(self.amiga.screen[TOP + y, LEFT + x])

    def read_text(self, left, top, length):
        """The characters of the ROM's font from a pixel on, in any two pens; "?" for a cell that holds none."""
        font = self.long(self.bases["graphics"], "gb_DefaultFont")
        modulo, data, places = (
            self.word(font, "tf_Modulo"),
            self.long(font, "tf_CharData"),
            self.long(font, "tf_CharLoc"),
        )
        strip = np.unpackbits(np.frombuffer(bytes(self.amiga.memory[data : data + 8 * modulo]), np.uint8)).reshape(
            8, -1
        )
        glyphs = {}
        for code in range(255, 31, -1):
            start = self.word(places + 4 * (code - 32))
            glyphs[strip[:, start : start + 8].tobytes()] = chr(code)
        pens = self.pens()
        cells = [pens[top : top + 8, x : x + 8] for x in range(left, left + 8 * length, 8)]
        shapes = [[(cell != pen).astype(np.uint8).tobytes() for pen in np.unique(cell)] for cell in cells]
        return "".join(next((glyphs[shape] for shape in cell if shape in glyphs), "?") for cell in shapes)
