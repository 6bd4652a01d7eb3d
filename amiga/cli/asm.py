"""`amiga asm`: assemble and link."""

import gc
import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

import click

from amiga.cli.options import MachineOptions, define_option, defined, dialect_option, volumes
from amiga.cli.parameters import PATH, flag, path_option, typed_number

if TYPE_CHECKING:
    from amiga.media.filesystem.bootdisk import ProgramDisk
    from amiga.media.source import Builder


class Format(StrEnum):
    EXECUTABLE = "exe"
    OBJECT = "object"
    BINARY = "binary"
    ADF = "adf"


_BY_SUFFIX = {".o": Format.OBJECT, ".obj": Format.OBJECT, ".adf": Format.ADF}
_BY_SUFFIX |= dict.fromkeys((".bin", ".raw", ".rom"), Format.BINARY)


def _executable(path: Path) -> bytes:
    """The file if it is one already, or else nothing."""
    from amiga.host.files import naming, read_bytes
    from amiga.media.hunks import read_executable
    from amiga.media.hunks.blocks import HunkType

    with naming(path):
        data = read_bytes(path) if path.is_file() and path.stat().st_size else b""
        if not data.startswith(HunkType.HEADER.to_bytes(4)):
            return b""
        read_executable(data)
    return data


def _boot_disk(builder: "Builder", name: str, program: bytes, source: Path, also: tuple[Path, ...]) -> "ProgramDisk":
    from amiga.media.filesystem.bootdisk import pack_program
    from amiga.media.hunks import read_executable
    from amiga.media.program import Program

    packed = pack_program(Program(name, program, read_executable(program), source.parent), also=also)
    builder.warnings += packed.warnings
    return packed


@click.command()
@click.argument("sources", type=PATH, nargs=-1, required=True)
@path_option("--output", "-o", required=True, help="The file to write.")
@click.option(
    "--format",
    "-f",
    "output_format",
    type=click.Choice([kind.value for kind in Format], case_sensitive=False),
    help="By default told from the output's name (.o, .bin, .rom, .adf), else an executable.",
)
@path_option("--include", "-I", metavar="DIR", multiple=True, help="A folder to search for includes.")
@click.option("--assign", metavar="NAME=DIR", multiple=True, help="The folder that stands for a volume such as df0.")
@define_option
@dialect_option
@flag("--strict", help="Refuse every extension: whatever Devpac itself does not accept.")
@path_option("--library", "-l", multiple=True, help="Objects to link only where needed.")
@click.option("--origin", metavar="ADDRESS", default="0", help="Where a raw binary runs, unless it has org.")
@path_option(
    "--pack", metavar="PATH", multiple=True, help="A file or folder for the disk that the program does not name."
)
@path_option("--map", "map_file", help="Write the linker's map.")
@path_option("--listing", "-L", "listing_file", help="Write each line with its bytes and its 68000 clock cycles.")
@path_option("--depfile", help="Write the files that the output depends on, as a rule for make.")
@flag("--strip", help="Leave out symbols and line numbers.")
def asm(
    sources: tuple[Path, ...],
    output: Path,
    output_format: str | None,
    include: tuple[Path, ...],
    assign: tuple[str, ...],
    define: tuple[str, ...],
    dialect: str | None,
    strict: bool,
    library: tuple[Path, ...],
    origin: str,
    pack: tuple[Path, ...],
    map_file: Path | None,
    listing_file: Path | None,
    depfile: Path | None,
    strip: bool,
) -> None:
    """Assemble Devpac or vasm sources and link them.

    SOURCES are sources and object files. The program starts in the first. For a disk, one executable will do.
    """
    from amiga.host.files import printable
    from amiga.host.outputs import is_stream, write_file
    from amiga.media.hunks import write_executable, write_object
    from amiga.media.source import Builder
    from amiga.saves.guard import OutputGuard, Precious
    from m68k.asm import SourceSettings

    gc.disable()  # what a build makes lives to its end, so scanning it is wasted time
    kind = output_format or _BY_SUFFIX.get(output.suffix.lower(), Format.EXECUTABLE)
    if kind in (Format.OBJECT, Format.BINARY) and (len(sources) > 1 or library or map_file):
        raise click.BadParameter(f"the {kind} format is not linked: it takes one source, and no --library or --map")
    if pack and kind != Format.ADF:
        raise click.BadParameter("is for a disk", param_hint="--pack")
    if strict and dialect == "vasm":
        raise click.BadParameter("keeps a source to Devpac, so it cannot go with --dialect vasm", param_hint="--strict")
    builder = Builder(include, volumes(assign), SourceSettings(defined(define), dialect, strict), bool(listing_file))
    others = [path for path in (map_file, listing_file, depfile) if path]
    to_stderr = any(map(is_stream, [output, *others]))

    reports, packed = [], None
    ready = _executable(sources[0]) if kind == Format.ADF and len(sources) == 1 and not (library or others) else b""
    try:
        if kind == Format.OBJECT:
            data = write_object(builder.module(sources[0]), debug=not strip)
        elif kind == Format.BINARY:
            data = builder.binary(sources[0], typed_number(origin)).data
        elif ready:
            data = ready
        else:
            linker = builder.link(sources, library)
            reports += [(map_file, linker.map_text().encode(errors="replace"))] if map_file else []
            data = write_executable(linker.executable, debug=not strip)
        if kind == Format.ADF:
            packed = _boot_disk(builder, sources[0].name if ready else sources[0].stem, data, sources[0], pack)
            data = packed.disk.to_adf()
    finally:
        for line in builder.printed:
            click.echo(line, err=to_stderr)
    for warning in builder.warnings:
        click.echo(warning, err=True)

    inputs = [*(sources if ready else builder.files_read), *(packed.host_files if packed else ())]
    if listing_file:
        from amiga.media.listing import listing

        MachineOptions().prepare()  # the clocks come from the emulator's own processor
        reports.append((listing_file, listing(builder.modules).encode(errors="replace")))
    if depfile:
        from amiga.media.listing import make_rule

        reports.append((depfile, os.fsencode(make_rule(output, inputs))))
    guard = OutputGuard(inputs)
    guard.claim(output, [Precious.DISK] if packed else [Precious.EXECUTABLE, Precious.ROM])
    for path in others:
        guard.claim(path)
    for path, content in (output, data), *reports:
        write_file(path, content)
    for name, size in packed.sizes.items() if packed else ():
        click.echo(printable(f"{output}: packed {name}, {size:,} bytes"), err=to_stderr)
