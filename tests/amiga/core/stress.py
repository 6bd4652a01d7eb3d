"""Runs hostile guests on the bounds-checked core, where an index outside its array kills the process.

python -m tests.amiga.core.stress FIRST_SEED LAST_SEED, or `planted` to see an overrun caught.
"""

import random
import sys

from amiga.core.state import FRAMES_DONE
from amiga.emulation import Emulation
from amiga.media.disk import Disk
from amiga.runtime.arena import Configuration
from m68k.asm import assemble_binary
from tests.amiga.core.chaos import Chaos

# Every exception lands here, and goes on at another place in the noise with the custom chips in reach.
_RESTART = """
	dc.w	$1111,$4ef9
	dc.l	restart
restart	move.b	#3,$bfe201
	move.b	#2,$bfe001
	lea	$80000,sp
	lea	8.w,a0
	moveq	#61,d0
.vector	move.l	#restart,(a0)+
	dbf	d0,.vector
	lea	$dff000,a5
	lea	$bfd000,a4
	move.w	6(a5),d0
	and.w	#$7ffe,d0
	lea	$1000,a0
	jmp	(a0,d0.w)
"""


def _scribbler(chance):
    """Random words to random custom and CIA registers, as fast as the CPU can."""
    lines = [_RESTART.split("\tlea\t$dff000")[0], "again:"]
    for _ in range(1500):
        value = chance.choice([0, 1, 0xFFFF, 0x8000 | chance.getrandbits(16), chance.getrandbits(16)])
        cia = chance.choice([0xBFD000, 0xBFE001]) + 0x100 * chance.randrange(1, 16)
        register = 0xDFF000 + chance.choice([chance.randrange(0, 0x200, 2), chance.randrange(0x20, 0xE0, 2)])
        lines += chance.choice(
            [[f"\tmove.w\t#{value},{register}"] * chance.randint(1, 2)] * 8
            + [
                [f"\tmove.b\t#{value & 0xFF},{cia}"],
                [f"\ttst.w\t{register}"],
                [f"\tclr.w\t{chance.getrandbits(23) * 2}"],
            ]
        )
    return "\n".join([*lines, "\tjmp\tagain"])


def _rom(seed):
    if seed % 3 == 0:
        chaos = Chaos(seed)
        chaos.wild = True
        return chaos.rom()
    source = _RESTART if seed % 3 == 1 else _scribbler(random.Random(seed))
    return assemble_binary(source, 0xFC0000).data.ljust(0x40000, b"\x18")


def _machine(seed):
    chance = random.Random(seed)
    sizes = chance.choice([256, 512, 1024]), chance.choice([0, 512]), chance.choice([0, 64])
    emulation = Emulation(Configuration(*sizes, chance.choice(["pal", "ntsc"])), _rom(seed), checked=True)
    emulation.arena.fill_ram(seed)
    emulation.devices.drives.insert(Disk.from_adf(chance.randbytes(901120)))
    return emulation


def _run(emulation, frames):
    emulation.state.control.last_frame = emulation.frame + frames
    while not (emulation.advance() & FRAMES_DONE) and not emulation.halt:
        pass


def main(arguments):
    if arguments == ["planted"]:
        emulation = _machine(0)
        emulation.state.map.chip.offset = emulation.state.bus.size  # DMA now reads past the end of memory
        _run(emulation, 8)
        return
    frames = 0
    for seed in range(*map(int, arguments)):
        emulation = _machine(seed)
        _run(emulation, 12)
        frames += emulation.frame
    print(frames)


if __name__ == "__main__":
    main(sys.argv[1:])
