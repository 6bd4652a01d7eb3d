"""Times the whole `amiga asm` command on 20,000 lines, none of them blank or a comment."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 5
ROUTINES = 2_000


def routine(number: int, pick: random.Random) -> str:
    return f"""\
r{number}:  movem.l d0-d{pick.randrange(1, 8)}/a2,-(sp)  ; routine {number}
        lea     table{number}(pc),a{pick.randrange(7)}
        move.w  #COUNT{number}*2+{number},d{pick.randrange(8)}
.loop   move.l  {pick.randrange(999) * 2}(a0),{pick.randrange(60)}(a1,d1.w)
        add.l   #{pick.randrange(1 << 20)},r{pick.randrange(ROUTINES)}
        dbra    d0,.loop
        bsr     r{min(number + 1, ROUTINES - 1)}
        jmp     r{pick.randrange(ROUTINES)}
table{number} dc.w {",".join(f"${pick.randrange(1 << 16):x}" for _ in range(8))}
COUNT{number} equ {pick.randrange(999)}
"""


def timed(command: list[str | Path]) -> tuple[float, float]:
    """The command's CPU time and elapsed time."""
    before = os.times()
    subprocess.run(command, check=True)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return cpu, after.elapsed - before.elapsed


if __name__ == "__main__":
    seeded = random.Random(1)
    text = "".join(routine(number, seeded) for number in range(ROUTINES))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "big.s")
        source.write_text(text)
        times = [timed([sys.executable, "-m", "amiga", "asm", source, "-o", Path(folder, "big")]) for _ in range(RUNS)]
    cpu, elapsed = map(min, zip(*times, strict=True))
    print(f"{len(text.splitlines()):,} lines in {cpu:.2f} s of CPU time, {elapsed:.2f} s elapsed (best of {RUNS})")
