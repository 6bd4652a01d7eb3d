"""Prints the CPU time that it takes to assemble and link 20,000 lines, none of them blank or a comment."""

import random
import time

from amiga.media.linker import Linker
from m68k.asm import assemble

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


if __name__ == "__main__":
    seeded = random.Random(1)
    source = "".join(routine(number, seeded) for number in range(ROUTINES))
    start = time.process_time()
    Linker([assemble(source)])
    print(f"{source.count(chr(10)):,} lines in {time.process_time() - start:.2f} s")
