"""The options that describe a machine, shared by the commands that start one."""

import functools
import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from amiga.cli.progress import progress_bar
from amiga.cli.terminal import tell
from amiga.errors import UnusableFileError

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.disk_box import DiskBox
    from amiga.input_scripts import InputScript

_EXTERNAL_DRIVES = 3

File = Annotated[
    str | None,
    typer.Argument(help="A disk, an executable, a Devpac source, a saved state or a bundled name.", show_default=False),
]
GuestArguments = Annotated[
    list[str] | None, typer.Argument(metavar="[-- ARGS]", help="The program's arguments.", show_default=False)
]
ScriptFile = Annotated[Path | None, typer.Option("--input", metavar="SCRIPT", help="An input script to play.")]


@dataclass
class MachineOptions:
    rom: Annotated[
        Path | None, typer.Option(help="A Kickstart, AROS or bare-metal ROM instead of the built-in one.")
    ] = None
    ext_rom: Annotated[Path | None, typer.Option(help="An extension ROM, at $E00000.")] = None
    chip_kb: Annotated[int, typer.Option(help="Chip RAM.")] = 512
    slow_kb: Annotated[int, typer.Option(help="Slow RAM, at $C00000.")] = 512
    fast_kb: Annotated[int, typer.Option(help="Fast RAM, on a Zorro II board.")] = 0
    ntsc: Annotated[bool, typer.Option("--ntsc", help="An NTSC machine instead of a PAL one.")] = False
    ram_seed: Annotated[int | None, typer.Option(min=0, help="Fill the RAM with noise from this seed.")] = None
    disk: Annotated[list[Path] | None, typer.Option(help="A disk for the next of DF1 to DF3.")] = None
    include: Annotated[
        list[Path] | None, typer.Option("--include", "-I", help="A folder in which sources and DOS look for files.")
    ] = None
    assign: Annotated[list[str] | None, typer.Option(metavar="NAME=DIR", help="A volume name for a folder.")] = None
    keep_writes: Annotated[bool, typer.Option("--keep-writes", help="Let the guest change your files.")] = False

    def keywords(self) -> dict[str, Any]:
        """The arguments of `Amiga`."""
        keywords = dict(vars(self), disks=self.disk or (), include=self.include or (), assign=volumes(self.assign))
        del keywords["disk"], keywords["ntsc"]
        return keywords | {"video": "ntsc" if self.ntsc else "pal"}

    def prepare(self) -> None:
        """Check the options, and compile the core if this is its first use."""
        from amiga.core.build import compile_core
        from amiga.core.hardware import Configuration

        try:
            Configuration(self.chip_kb, self.slow_kb, self.fast_kb)
        except ValueError as error:
            raise typer.BadParameter(f"--{str(error).replace('_', '-')}") from None
        if len(self.disk or ()) > _EXTERNAL_DRIVES:
            raise typer.BadParameter(f"there are only {_EXTERNAL_DRIVES} more drives", param_hint="--disk")
        with progress_bar("Compiling the emulator, once") as report:
            compile_core(report)

    def start(self, file: str | None, args: list[str] | None = None) -> "Amiga":
        from amiga import Amiga
        from amiga.states.container import is_state

        if file is None and self.rom is None:
            raise typer.BadParameter("give a file to run, or a bare-metal --rom")
        self.prepare()
        if file is None or not is_state(file):
            return Amiga(file, args=args or (), **self.keywords())
        if args or self != MachineOptions(keep_writes=self.keep_writes):
            raise typer.BadParameter("a saved state brings its own machine, disks and arguments")
        amiga = Amiga.from_state(file, keep_writes=self.keep_writes)
        if self.keep_writes:
            tell(*(f"the guest may change files in {folder}" for folder in amiga.host_folders))
            if any(drive.disk for drive in amiga.drives):
                tell("a state's disks have no files to keep writes in: use --save-disk or save a state")
        return amiga

    @contextmanager
    def disks(self, amiga: "Amiga", file: str | None) -> Iterator["DiskBox"]:
        """The disks of a machine from `start`. With --keep-writes, those that the guest changed are then saved."""
        from amiga.disk_box import DiskBox

        box = DiskBox(amiga, [file, *(self.disk or ())], self.keep_writes)
        try:
            yield box
        finally:
            if self.keep_writes:
                box.save_changes()

    def check_outputs(self, outputs: Iterable[Path | None], inputs: Iterable[Path | str | None]) -> None:
        """Refuse, before a run, outputs that cannot be written or that would take the place of its own files."""
        from amiga.output_files import check_writable

        taken = {Path(path).resolve() for path in (*inputs, self.rom, self.ext_rom, *(self.disk or ())) if path}
        for path in filter(None, outputs):
            check_writable(path)
            if path.resolve() in taken:
                raise UnusableFileError(f"{path}: is another of this run's files, so it is not overwritten")
            taken.add(path.resolve())


def read_script(path: Path | None) -> "InputScript":
    from amiga.input_scripts import InputScript

    return InputScript.read(path) if path else InputScript()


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
