"""The options that describe a machine, shared by the commands that start one."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from amiga.cli.progress import progress_bar

if TYPE_CHECKING:
    from amiga import Amiga

File = Annotated[
    str | None,
    typer.Argument(help="A disk, an executable, a Devpac source or a bundled name.", show_default=False),
]
GuestArguments = Annotated[
    list[str] | None, typer.Argument(metavar="[-- ARGS]", help="The program's arguments.", show_default=False)
]


@dataclass
class MachineOptions:
    rom: Annotated[
        Path | None, typer.Option(help="A Kickstart, AROS or bare-metal ROM instead of the built-in one.")
    ] = None
    ext_rom: Annotated[Path | None, typer.Option(help="An extension ROM, at $E00000.")] = None
    chip_kb: Annotated[int, typer.Option(help="Chip RAM.")] = 512
    slow_kb: Annotated[int, typer.Option(help="Slow RAM, at $C00000.")] = 512
    fast_kb: Annotated[int, typer.Option(help="Fast RAM, on a Zorro II board.")] = 0
    video: Annotated[str, typer.Option(metavar="pal|ntsc", help="The video standard.")] = "pal"
    ram_seed: Annotated[int | None, typer.Option(min=0, help="Fill the RAM with noise from this seed.")] = None
    disk: Annotated[list[Path] | None, typer.Option(help="A disk for the next of DF1 to DF3.")] = None
    include: Annotated[
        list[Path] | None, typer.Option("--include", "-I", help="A folder in which sources and DOS look for files.")
    ] = None
    assign: Annotated[list[str] | None, typer.Option(metavar="NAME=DIR", help="A volume name for a folder.")] = None
    keep_writes: Annotated[bool, typer.Option("--keep-writes", help="Let the guest change your files.")] = False

    def keywords(self) -> dict[str, Any]:
        """The arguments of `Amiga`."""
        keywords = dict(vars(self), disks=self.disk or (), include=self.include or (), video=self.video.lower())
        del keywords["disk"]
        return keywords | {"assign": volumes(self.assign)}

    def start(self, file: str | None, args: list[str] | None = None) -> "Amiga":
        from amiga import Amiga, UnusableFileError
        from amiga.core.build import compile_core

        if file is None and self.rom is None:
            raise typer.BadParameter("give a file to run, or a bare-metal --rom")
        with progress_bar("Compiling the emulator, once") as report:
            compile_core(report)
        try:
            return Amiga(file, args=args or (), **self.keywords())
        except UnusableFileError:
            raise
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None


def volumes(assigns: list[str] | None) -> dict[str, Path]:
    pairs = [assign.partition("=") for assign in assigns or ()]
    if not all(name and folder for name, _, folder in pairs):
        raise typer.BadParameter("takes NAME=DIR", param_hint="--assign")
    return {name.removesuffix(":"): Path(folder).expanduser() for name, _, folder in pairs}


def with_machine_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the fields of `MachineOptions` as options, in place of its first parameter."""
    shared = inspect.signature(MachineOptions).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    @functools.wraps(command)
    def wrapper(**given: Any) -> None:
        command(MachineOptions(**{name: given.pop(name) for name in shared}), **given)

    wrapper.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *shared.values())}
    return wrapper
