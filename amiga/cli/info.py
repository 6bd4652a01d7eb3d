"""`amiga info`: what a file is and what it holds."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from amiga.cli.parameters import PATH, flag
from amiga.host.files import printable

Facts = dict[str, Any]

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

    FILE is a disk, an executable, an archive, a source, a ROM, a saved state or a bundled name. It shows a disk's boot
    state and directory, a program's hunks and symbols, a ROM's version, or a state's disks and host folders.
    """
    from amiga.info import describe

    facts = describe(file)
    lines = {"disk": _disk_lines, "program": _program_lines, "rom": _rom_lines, "state": _state_lines}[facts["kind"]]
    click.echo(json.dumps(facts, indent=2) if as_json else "\n".join(map(printable, lines(facts))))


def _disk_lines(facts: Facts) -> Iterator[str]:
    yield f"{facts['name']}: disk, {facts['cylinders']} cylinders"
    for kind in "raw", "unformatted", "left_off":
        if tracks := facts[f"{kind}_tracks"]:
            yield f"{kind.replace('_', '-')} tracks: {_ranges(tracks)}"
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


def _program_lines(facts: Facts) -> Iterator[str]:
    yield f"{facts['name']}: {'overlaid ' * facts['overlaid']}executable, {facts['size']:,} bytes"
    for number, hunk in enumerate(facts["hunks"]):
        layout = "hunk {number}: {kind}, {size:,} bytes, {memory} memory, {relocations:,} relocations"
        yield layout.format(number=number, **hunk)
        yield from (f"  ${offset:06X}  {name}" for name, offset in hunk["symbols"].items())
    if facts["files"]:
        yield "with it in the archive:"
        yield from (f"{size:10,}  {path}" for path, size in facts["files"].items())


def _rom_lines(facts: Facts) -> Iterator[str]:
    yield f"{facts['title']}, {facts['size']:,} bytes"
    if facts["version"]:
        yield f"version {facts['version']}, checksum {'right' if facts['checksum_ok'] else 'wrong'}"


def _state_lines(facts: Facts) -> Iterator[str]:
    yield f"{facts['name']}: saved state of format {facts['format']}, at frame {facts['frame']:,}"
    memory = ", ".join(f"{size} KB {kind}" for kind in ("chip", "slow", "fast") if (size := facts[f"{kind}_kb"]))
    yield f"{facts['video'].upper()}, {memory}, {'the built-in ROM' if facts['rom'] == 'built-in' else 'its own ROM'}"
    if facts["program"]:
        yield f"program: {facts['program']}"
    if facts["halted"]:
        yield f"ended: {facts['halted']}"
    for disk in facts["disks"]:
        yield f"DF{disk['drive']}: {disk['name'] or 'a disk'}{', write-protected' * disk['write_protected']}"
    for folder in facts["folders"]:
        access = "the guest can read it" if folder["granted"] else "hidden, unless you name it with -I or --assign"
        yield f"{folder['volume']}: is the folder {folder['path']} ({access})"
