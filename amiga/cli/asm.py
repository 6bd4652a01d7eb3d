"""`amiga asm`: assemble and link."""

import gc
from enum import StrEnum
from pathlib import Path

import click

from amiga.cli.parameters import PATH, flag, path_option


class Format(StrEnum):
    EXECUTABLE = "exe"
    OBJECT = "object"
    BINARY = "binary"
    ADF = "adf"


_BY_SUFFIX = {".o": Format.OBJECT, ".obj": Format.OBJECT, ".adf": Format.ADF}
_BY_SUFFIX |= dict.fromkeys((".bin", ".raw", ".rom"), Format.BINARY)
_SOURCE_SUFFIXES = (".s", ".asm", ".68k", ".i")


def _number(text: str) -> int:
    try:
        return int(text.replace("$", "0x", 1), 0)
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a number such as 4096, $1000 or 0x1000") from None


def _pairs(texts: tuple[str, ...], default: str | None = None) -> dict[str, str]:
    pairs = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals and default is None:
            raise click.BadParameter(f"{text!r} is not of the form NAME=DIR")
        if not name:
            raise click.BadParameter(f"{text!r} has no name")
        pairs[name] = value or default or "."
    return pairs


def _boot_disk(program: bytes, name: str, folder: Path) -> bytes:
    from amiga.media.filesystem import disk_for_program
    from amiga.media.hunks import read_executable
    from amiga.media.program import Program

    return disk_for_program(Program(name, program, read_executable(program), folder)).to_adf()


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
@click.option("--define", "-D", metavar="NAME[=N]", multiple=True, help="Define a symbol, by default as 1.")
@path_option("--library", "-l", multiple=True, help="Objects to link only where needed.")
@click.option("--origin", metavar="ADDRESS", default="0", help="Where a raw binary runs, unless it has org.")
@path_option("--map", "map_file", help="Write the linker's map.")
@flag("--strip", help="Leave out symbols and line numbers.")
def asm(
    sources: tuple[Path, ...],
    output: Path,
    output_format: str | None,
    include: tuple[Path, ...],
    assign: tuple[str, ...],
    define: tuple[str, ...],
    library: tuple[Path, ...],
    origin: str,
    map_file: Path | None,
    strip: bool,
) -> None:
    """Assemble Devpac sources and link them.

    SOURCES are sources and object files. The program starts in the first.
    """
    from amiga.errors import UnusableFileError
    from amiga.host.files import naming, write_atomically
    from amiga.media.hunks import write_executable, write_object
    from amiga.media.source import Builder
    from m68k.asm import SourceSettings

    gc.disable()  # what a build makes lives to its end, so scanning it is wasted time
    kind = output_format or _BY_SUFFIX.get(output.suffix.lower(), Format.EXECUTABLE)
    if kind in (Format.OBJECT, Format.BINARY) and (len(sources) > 1 or library or map_file):
        raise click.BadParameter(f"the {kind} format is not linked: it takes one source, and no --library or --map")
    for path in filter(None, (output, map_file)):
        if path.suffix.lower() in _SOURCE_SUFFIXES and path.exists():
            raise UnusableFileError(f"{path}: is named like a source, so it is not overwritten")
    if map_file and map_file.resolve() == output.resolve():
        raise click.BadParameter("names the output", param_hint="--map")
    defines = {name: _number(value) for name, value in _pairs(define, default="1").items()}
    builder = Builder(include, _pairs(assign), SourceSettings(defines))

    results = {}
    if kind == Format.OBJECT:
        results[output] = write_object(builder.module(sources[0]), debug=not strip)
    elif kind == Format.BINARY:
        results[output] = builder.binary(sources[0], _number(origin)).data
    else:
        linker = builder.link(sources, library)
        if map_file:
            results[map_file] = linker.map_text().encode()
        program = write_executable(linker.executable, debug=not strip)
        results[output] = _boot_disk(program, sources[0].stem, sources[0].parent) if kind == Format.ADF else program

    for warning in builder.warnings:
        click.echo(warning, err=True)
    for path in results:
        if builder.has_read(path):
            raise UnusableFileError(f"{path}: is one of the program's own files, so it is not overwritten")
    for path, data in results.items():
        with naming(path):
            write_atomically(path, data)
