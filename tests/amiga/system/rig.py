"""A guest without a processor: it plays the ROM's part in DosGate, so that the host's functions can be called alone."""

from types import SimpleNamespace

from amiga.media.hunks import read_executable
from amiga.media.program import Program
from amiga.system.calls import HostCall
from amiga.system.codes import MODE_NEWFILE, MODE_OLDFILE
from amiga.system.gate import LVO_ALLOC_MEM
from amiga.system.guest import ADDRESS_SPACE, signed
from amiga.system.host import DosHost
from amiga.system.shell.builtin import Step
from amiga.system.structures import ExecBase, FileInfoBlock, Process
from tests.amiga.media import samples

RAM = 1 << 20
EXEC_BASE, NAME, PORTS, SCRATCH, HEAP = 0x400, 0x800, 0x900, 0x2000, 0x40000


class Memory:
    def __init__(self):
        self.ram = bytearray(RAM)

    def __getitem__(self, span):
        size = span.stop - span.start
        assert 0 <= size <= ADDRESS_SPACE
        start = span.start % ADDRESS_SPACE
        return bytes(self.ram[start : start + size]).ljust(size, b"\0")

    def __setitem__(self, span, data):
        assert span.stop - span.start == len(data)
        start = span.start % ADDRESS_SPACE
        data = data[: max(0, RAM - start)]
        self.ram[start : start + len(data)] = data

    def read_byte(self, address):
        return self[address : address + 1][0]

    def read_word(self, address):
        return int.from_bytes(self[address : address + 2])

    def read_long(self, address):
        return int.from_bytes(self[address : address + 4])

    def write_long(self, address, value):
        self[address : address + 4] = (value % 2**32).to_bytes(4)

    def read_string(self, address):
        return self[address : address + 0x10000].partition(b"\0")[0]


class RigDrive:
    was_changed = False

    def __init__(self, disks, unit):
        self._disks, self._unit = disks, unit

    @property
    def medium(self):
        return self._disks.get(self._unit)

    def write_track(self, number, sectors):
        if not self.medium.mfm.flags.writeable:
            self._disks[self._unit] = self.medium.copy()
        self.medium.write_track(number, sectors)


def program_in(folder):
    return Program("game", samples.program(), read_executable(samples.program()), folder)


class Rig:
    """`rig.Open("name", 1005)` calls a function as the boot shell. Text and bytes are passed by address."""

    def __init__(self, folder=None, disks=(), **options):
        self.dos_host = DosHost(None if folder is None else program_in(folder), **options)
        self.cpu = SimpleNamespace(d=[0] * 8, a=[0] * 8, pc=0, sr=0, usp=0)
        self.memory, self.frame, self.disks = Memory(), 0, dict(enumerate(disks))
        self.allocated, self.halt = {}, None
        self._scratch, self._heap = SCRATCH, HEAP
        self.memory.write_long(4, EXEC_BASE)
        self.Boot(PORTS, PORTS + 64, PORTS + 128, PORTS + 256, 2400)
        self.switch_to(self.NewBootShell())

    def switch_to(self, process):
        self.process = Process(self.memory, process)
        ExecBase(self.memory, EXEC_BASE).ThisTask = process

    def drive(self, unit):
        return RigDrive(self.disks, unit)

    def place(self, data):
        data = data.encode("latin-1") + b"\0" if isinstance(data, str) else data
        if self._scratch + len(data) > HEAP:
            self._scratch = SCRATCH
        address = self._scratch
        self.memory[address : address + len(data)] = data
        self._scratch += len(data) + 4 - len(data) % 4
        return address

    def __getattr__(self, name):
        if not name[0].isupper():
            raise AttributeError(name)
        return lambda *arguments: self.call(name, *arguments)

    def call(self, name, *arguments):
        cpu = self.cpu
        values = [value % 2**32 if isinstance(value, int) else self.place(value) for value in arguments]
        cpu.d[1:] = [*values, *[0] * 7][:7]
        self.memory[NAME : NAME + len(name) + 1] = name.encode() + b"\0"
        self.memory.write_long(4, EXEC_BASE)
        cpu.a[0] = NAME
        while True:
            self.halt = self.dos_host.call(HostCall.DOS, self) or self.halt
            if not cpu.a[0]:
                return signed(cpu.d[0])
            if cpu.a[0] - self.memory.read_long(4) == LVO_ALLOC_MEM:
                cpu.d[0] = self._allocate(cpu.d[0])
            elif self.allocated.get(cpu.a[1]) == cpu.d[0]:
                del self.allocated[cpu.a[1]]
            else:
                self.freed_wrongly()
            cpu.a[0] = 0

    def freed_wrongly(self):
        raise AssertionError("freed what was not allocated")

    def _allocate(self, size):
        if self._heap + size > RAM:
            return 0
        address, self._heap = self._heap, self._heap + size + -size % 8
        self.memory[address : address + size] = bytes(size)
        self.allocated[address] = size
        return address

    @property
    def error(self):
        return self.process.pr_Result2

    def text(self, address):
        return self.memory.read_string(address).decode("latin-1")

    def read(self, name):
        """A file's content, or None."""
        if not (file := self.Open(name, MODE_OLDFILE)):
            return None
        buffer = self.place(bytes(4096))
        data = self.memory[buffer : buffer + self.Read(file, buffer, 4096)]
        self.Close(file)
        return data

    def write(self, name, data):
        file = self.Open(name, MODE_NEWFILE)
        return bool(file) and self.Write(file, data, len(data)) == len(data) and bool(self.Close(file))

    def entries(self, name):
        lock, block = self.Lock(name, -2), FileInfoBlock(self.memory, self.place(bytes(FileInfoBlock.SIZE)))
        assert self.Examine(lock, block.address)
        while self.ExNext(lock, block.address):
            yield self.text(block.fib_FileName)
        self.UnLock(lock)

    def run_shell(self, script=None):
        """Run a script, or else the boot shell, and give what it printed. Programs return 0 without running."""
        caller, start = self.process.address, len(self.dos_host.output)
        if script is not None:
            self.switch_to(self.NewExecuteShell(script, 0, 0, self.place(bytes(8))))
        self.steps = []
        while (step := self.NextStep(0)) != Step.END:
            if step != Step.NEXT:
                self.steps.append((Step(step), *self.cpu.d[2:6]))
        self.switch_to(caller)
        return self.dos_host.output[start:]
