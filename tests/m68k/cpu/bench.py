"""A 68000 on the flat bus, with a program at START and a handler of NOPs for each vector."""

from amiga.core.bus.fast_path import ACKNOWLEDGE, PROGRAM, WRITE
from amiga.runtime import build, flat_memory
from amiga.runtime.processor import Registers
from m68k.asm import assemble_binary
from m68k.cpu import run

START, USP, SSP, DATA = 0x1000, 0x5000, 0x6000, 0x7000
NOP = b"\x4e\x71"


def handler(vector):
    return 0x2000 + 16 * vector


class Bench:
    def __init__(self, *lines, sr=0x2700, logged=True, start=START):
        self.flat, self.memory = flat_memory.create(logged)
        self.bus = self.flat.bus
        self.state = self.bus.cpu
        for vector in range(2, 64):
            self.poke(4 * vector, handler(vector).to_bytes(4))
            self.poke(handler(vector), 8 * NOP)
        self.poke(start, assemble_binary("".join(f" {line}\n" for line in lines), start).data + 4 * NOP)
        self.cpu = Registers(self.state, self.word)
        self.cpu.sr, self.cpu.usp, self.cpu.ssp, self.cpu.pc = sr, USP, SSP, start

    def poke(self, address, data):
        self.memory[address : address + len(data)] = data

    def word(self, address):
        return int.from_bytes(self.memory[address & 0xFFFFFF :][:2])

    def long(self, address):
        return (self.word(address) << 16) | self.word(address + 2)

    def advance(self, ipl=0, clocks=0):
        """Returns the clocks taken."""
        self.began, self.flat.cycles = self.cpu.clock, 0
        self.state.ipl, self.state.deadline = ipl, self.began + clocks
        build.library().function(run.advance)(self.state)
        return self.cpu.clock - self.began

    def reset(self):
        build.library().function(run.reset)(self.state)

    @property
    def log(self):
        return self.flat.log[: self.flat.cycles]

    @property
    def cycles(self):
        """The last advance, two clocks to a character: n idle, p program read, r read, w write, i acknowledge."""
        pattern = ["n"] * ((self.cpu.clock - self.began) // 2)
        for entry in self.log:
            letter = {ACKNOWLEDGE: "i", PROGRAM: "p", WRITE: "w", 0: "r"}[entry.kind & (ACKNOWLEDGE | PROGRAM | WRITE)]
            at = (entry.clock - self.began) // 2
            pattern[at : at + 2] = letter, "-"
        return "".join(pattern)

    @property
    def frame(self):
        """The SR and PC on top of the supervisor's stack."""
        return self.word(self.cpu.ssp), self.long(self.cpu.ssp + 2)
