"""Does a run go on alike on another computer? same_everywhere.py save FOLDER here, and then check FOLDER there."""

import json
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

from amiga import Amiga
from amiga.media.filesystem import disk_for_program
from amiga.media.identify import open_file
from amiga.media.source import Builder

WORKLOADS = Path(__file__).parents[1] / "benchmarks" / "workloads"
FRAMES = 150


def machines(folder: Path) -> Iterator[tuple[str, Amiga]]:
    """Between them they use every drawing stage, the mixer, the drive and DOS."""
    for game in ("defender", "bugs"):
        amiga = Amiga(game)
        amiga.run(frames=150)
        amiga.joystick.press("fire")
        yield game, amiga
    loading = Amiga(disk_for_program(open_file("bugs"), ()), video="ntsc")
    loading.run(frames=20)
    yield "loading", loading
    for name in ("audio", "bobs", "copper", "ham", "hires", "vectors"):
        (rom := folder / f"{name}.rom").write_bytes(Builder().binary(WORKLOADS / f"{name}.s").data)
        yield name, Amiga(rom=rom)


def checksums(state: Path) -> dict[str, int]:
    amiga, pictures = Amiga.from_state(state), 0
    for _ in range(FRAMES):
        amiga.run(frames=1)
        pictures = zlib.crc32(amiga.screen, pictures)
    return {"pictures": pictures, "sound": zlib.crc32(amiga.audio.tobytes()), "memory": zlib.crc32(amiga.memory[:])}


def save(folder: Path) -> None:
    folder.mkdir()
    for name, amiga in machines(folder):
        amiga.run(frames=10)
        amiga.step_slot(12345)  # inside a line, and most likely inside an instruction
        amiga.save_state(state := folder / f"{name}.state")
        state.with_suffix(".json").write_text(json.dumps(checksums(state)))


def check(folder: Path) -> None:
    states = sorted(folder.glob("*.state"))
    wrong = [state.stem for state in states if checksums(state) != json.loads(state.with_suffix(".json").read_text())]
    print(f"{len(states) - len(wrong)} of {len(states)} states go on to the same pictures, sound and memory", *wrong)
    sys.exit(bool(wrong or not states))


if __name__ == "__main__":
    {"save": save, "check": check}[sys.argv[1]](Path(sys.argv[2]))
