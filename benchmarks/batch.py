"""How much faster `amiga batch` is on two cores than on one, by the clock. Run it on an idle machine."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from amiga.media.identify import Program, open_file


def seconds(folder: Path, frames: int, jobs: int) -> float:
    options = ["--frames", str(frames), "--jobs", str(jobs), "--out", str(folder / "results"), "--fresh"]
    start = time.monotonic()
    subprocess.run([sys.executable, "-m", "amiga", "batch", str(folder / "files"), *options], check=True)
    return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=60, help="copies of defender")
    parser.add_argument("--frames", type=int, default=1000)
    options = parser.parse_args()
    game = open_file("defender")
    assert isinstance(game, Program)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "files").mkdir()
        for number in range(options.files):
            (folder / "files" / f"game{number}").write_bytes(game.data)
        seconds(folder, 0, 2)  # so that the core and the ROM are in the cache
        one, two = (seconds(folder, options.frames, jobs) for jobs in (1, 2))
    print(f"one process {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast")


if __name__ == "__main__":
    main()
