"""`amiga asm`: assemble and link."""

import gc
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    EXECUTABLE = "exe"
    OBJECT = "object"
    BINARY = "binary"
    ADF = "adf"


_BY_SUFFIX = {".o": Format.OBJECT, ".obj": Format.OBJECT, ".adf": Format.ADF}
_BY_SUFFIX |= dict.fromkeys((".bin", ".raw", ".rom"), Format.BINARY)


def _number(text: str) -> int:
    try:
        return int(text.replace("$", "0x", 1), 0)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a number such as 4096, $1000 or 0x1000") from None


def _pairs(texts: list[str] | None, default: str | None = None) -> dict[str, str]:
    pairs = {}
    for text in texts or ():
        name, equals, value = text.partition("=")
        if not equals and default is None:
            raise typer.BadParameter(f"{text!r} is not of the form NAME=DIR")
        pairs[name] = value or default or "."
    return pairs


def _boot_disk(program: bytes, name: str, folder: Path) -> bytes:
    from amiga.media.filesystem import disk_for_program
    from amiga.media.hunks import read_executable
    from amiga.media.program import Program

    return disk_for_program(Program(name, program, read_executable(program), folder)).to_adf()


def asm(
    sources: Annotated[list[Path], typer.Argument(help="Sources and object files; the program starts in the first.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")],
    output_format: Annotated[
        Format | None,
        typer.Option(
            "--format",
            "-f",
            case_sensitive=False,
            help="By default told from the output's name (.o, .bin, .rom, .adf), else an executable.",
        ),
    ] = None,
    include: Annotated[
        list[Path] | None, typer.Option("--include", "-I", metavar="DIR", help="A folder to search for includes.")
    ] = None,
    assign: Annotated[
        list[str] | None, typer.Option(metavar="NAME=DIR", help="The folder that stands for a volume such as df0.")
    ] = None,
    define: Annotated[
        list[str] | None, typer.Option("--define", "-D", metavar="NAME[=N]", help="Define a symbol, by default as 1.")
    ] = None,
    library: Annotated[
        list[Path] | None, typer.Option("--library", "-l", metavar="FILE", help="Objects to link only where needed.")
    ] = None,
    origin: Annotated[str, typer.Option(metavar="ADDRESS", help="Where a raw binary runs, unless it has org.")] = "0",
    map_file: Annotated[Path | None, typer.Option("--map", metavar="FILE", help="Write the linker's map.")] = None,
    strip: Annotated[bool, typer.Option("--strip", help="Leave out symbols and line numbers.")] = False,
) -> None:
    """Assemble Devpac sources and link them."""
    from amiga.errors import UnusableFileError
    from amiga.media.hostfile import naming, write_atomically
    from amiga.media.hunks import write_executable, write_object
    from amiga.media.source import Builder

    gc.disable()  # what a build makes lives to its end, so scanning it is wasted time
    kind = output_format or _BY_SUFFIX.get(output.suffix.lower(), Format.EXECUTABLE)
    if kind in (Format.OBJECT, Format.BINARY) and (len(sources) > 1 or library or map_file):
        raise typer.BadParameter(f"the {kind} format is not linked: it takes one source, and no --library or --map")
    defines = {name: _number(value) for name, value in _pairs(define, default="1").items()}
    builder = Builder(include or (), _pairs(assign), defines)

    results = {}
    if kind == Format.OBJECT:
        results[output] = write_object(builder.module(sources[0]), debug=not strip)
    elif kind == Format.BINARY:
        results[output] = builder.binary(sources[0], _number(origin)).data
    else:
        linker = builder.link(sources, library or ())
        if map_file:
            results[map_file] = linker.map_text().encode()
        program = write_executable(linker.executable, debug=not strip)
        results[output] = _boot_disk(program, sources[0].stem, sources[0].parent) if kind == Format.ADF else program

    for warning in builder.warnings:
        typer.echo(warning, err=True)
    for path in results:
        if builder.has_read(path):
            raise UnusableFileError(f"{path}: is one of the program's own files, so it is not overwritten")
    for path, data in results.items():
        with naming(path):
            write_atomically(path, data)
