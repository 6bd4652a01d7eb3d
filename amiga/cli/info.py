"""`amiga info`: what a file is and what it holds."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from amiga.cli.parameters import PATH, flag
from amiga.errors import UnusableFileError

if TYPE_CHECKING:
    from amiga.media.disk import Disk
    from amiga.media.filesystem import Entry, Volume
    from amiga.media.program import Program
    from amiga.media.rom import Rom

Facts = dict[str, Any]

_PROTECTION_LETTERS = "hsparwed"
_DENYING_BITS = 0x0F
_BOOT_STATES = {
    "dos": "bootable; starts AmigaDOS",
    "custom": "bootable; has its own loader",
    "bad checksum": "not bootable: the bootblock has no valid checksum",
    "not dos": 'not bootable: the bootblock does not start with "DOS"',
}


@click.command()
@click.argument("file", type=PATH)
@flag("--json", "as_json", help="Print one JSON object.")
def info(file: Path, as_json: bool) -> None:
    """Show what a file holds.

    FILE is a disk, an executable, an archive, a source, a ROM or a bundled name. It shows a disk's boot state and
    directory, a program's hunks and symbols, or a ROM's version.
    """
    from amiga.host.files import printable
    from amiga.media.disk import Disk
    from amiga.media.identify import Program, RomGivenError, open_file
    from amiga.media.rom import read_rom
    from amiga.media.state_header import is_state

    if is_state(file):
        raise UnusableFileError(printable(f"{file}: is a saved state: look into it with amiga debug"))
    try:
        found: Disk | Program | Rom = open_file(file)
    except RomGivenError:
        found = read_rom(file)
    if isinstance(found, Disk):
        facts, show = _disk_facts(found), _disk_lines
    elif isinstance(found, Program):
        facts, show = _program_facts(found), _program_lines
    else:
        facts, show = _rom_facts(found), _rom_lines
    click.echo(json.dumps(facts, indent=2) if as_json else "\n".join(map(printable, show(facts))))


def _disk_facts(disk: "Disk") -> Facts:
    from amiga.media.adf import RawTrack, used_tracks
    from amiga.media.filesystem import Volume, boot_state

    tracks, image = disk.tracks(), disk.sectors()
    tracks = tracks[: used_tracks(tracks)]
    try:
        volume = _volume_facts(Volume(image))
    except UnusableFileError:
        volume = None
    return {
        "kind": "disk",
        "name": disk.name,
        "cylinders": len(tracks) // 2,
        "raw_tracks": [number for number, track in enumerate(tracks) if isinstance(track, RawTrack)],
        "unformatted_tracks": [number for number, track in enumerate(tracks) if track is None],
        "boot": boot_state(image),
        "volume": volume,
    }


def _volume_facts(volume: "Volume") -> Facts:
    return {
        "name": volume.name,
        "file_system": "FFS" if volume.is_ffs else "OFS",
        "dos_type": volume.dos_type,
        "free_blocks": volume.free_blocks,
        "entries": [_entry_facts(path, entry) for path, entry in volume.walk()],
        "damaged_blocks": sorted(volume.damaged_blocks),
    }


def _entry_facts(path: str, entry: "Entry") -> Facts:
    from datetime import datetime, timedelta

    days, minutes, ticks = entry.date
    try:
        date = str(datetime(1978, 1, 1) + timedelta(days, ticks // 50, minutes=minutes))
    except OverflowError:
        date = None
    flags = f"{(entry.protection ^ _DENYING_BITS) & 0xFF:08b}"
    return {
        "path": path,
        "is_dir": entry.is_dir,
        "size": entry.size,
        "protection": "".join(on if bit == "1" else "-" for on, bit in zip(_PROTECTION_LETTERS, flags, strict=True)),
        "date": date,
        "comment": entry.comment,
    }


def _disk_lines(facts: Facts) -> Iterator[str]:
    yield f"{facts['name']}: disk, {facts['cylinders']} cylinders"
    for kind in "raw", "unformatted":
        if tracks := facts[f"{kind}_tracks"]:
            yield f"{kind} tracks: {_ranges(tracks)}"
    yield _BOOT_STATES[facts["boot"]]
    volume = facts["volume"]
    if volume is None:
        yield "no file system"
        return
    yield f'volume "{volume["name"]}": {volume["file_system"]}, {volume["free_blocks"]} blocks free'
    for entry in volume["entries"]:
        size = "dir" if entry["is_dir"] else f"{entry['size']:,}"
        comment = entry["comment"] and f"  ({entry['comment']})"
        yield f"{size:>10}  {entry['protection']}  {entry['date'] or '':19}  {entry['path']}{comment}"
    if volume["damaged_blocks"]:
        yield f"damaged blocks: {_ranges(volume['damaged_blocks'])}"


def _ranges(numbers: list[int]) -> str:
    present = set(numbers)
    firsts = (number for number in numbers if number - 1 not in present)
    lasts = (number for number in numbers if number + 1 not in present)
    return ", ".join(f"{a}" if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))


def _program_facts(program: "Program") -> Facts:
    folder = {} if isinstance(program.folder, Path) else program.folder
    return {
        "kind": "program",
        "name": program.name,
        "size": len(program.data),
        "overlaid": program.executable.overlay is not None,
        "hunks": [
            {
                "kind": hunk.kind.value,
                "memory": hunk.memory.value,
                "size": hunk.size,
                "relocations": sum(map(len, hunk.relocations.values())),
                "symbols": dict(sorted(hunk.symbols.items(), key=lambda symbol: symbol[1])),
            }
            for hunk in program.executable.hunks
        ],
        "files": {path: len(content) for path, content in folder.items() if path != program.name},
    }


def _program_lines(facts: Facts) -> Iterator[str]:
    yield f"{facts['name']}: {'overlaid ' * facts['overlaid']}executable, {facts['size']:,} bytes"
    for number, hunk in enumerate(facts["hunks"]):
        layout = "hunk {number}: {kind}, {size:,} bytes, {memory} memory, {relocations:,} relocations"
        yield layout.format(number=number, **hunk)
        yield from (f"  ${offset:06X}  {name}" for name, offset in hunk["symbols"].items())
    if facts["files"]:
        yield "with it in the archive:"
        yield from (f"{size:10,}  {path}" for path, size in facts["files"].items())


def _rom_facts(rom: "Rom") -> Facts:
    version = rom.version and "{}.{}".format(*rom.version)
    return {"kind": "rom", "title": rom.title, "version": version, "size": rom.size, "checksum_ok": rom.checksum_ok}


def _rom_lines(facts: Facts) -> Iterator[str]:
    yield f"{facts['title']}, {facts['size']:,} bytes"
    if facts["version"]:
        yield f"version {facts['version']}, checksum {'right' if facts['checksum_ok'] else 'wrong'}"
