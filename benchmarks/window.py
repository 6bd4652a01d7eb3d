"""The pace of `defender` in a window, and the share of a core that it takes."""

import time

from amiga import Amiga
from amiga.window import Player

FRAMES = 500


def play(player: Player, frames: int) -> None:
    for _ in range(frames):
        player.amiga.run(1)
        player.present()


def main() -> None:
    with Player(Amiga("defender"), "defender") as player:
        play(player, 100)
        start, cpu_start = time.monotonic(), time.process_time()
        play(player, FRAMES)
        seconds, cpu_seconds = time.monotonic() - start, time.process_time() - cpu_start
    print(f"{FRAMES / seconds:.2f} frames a second, {100 * cpu_seconds / seconds:.0f}% of a core")


if __name__ == "__main__":
    main()
