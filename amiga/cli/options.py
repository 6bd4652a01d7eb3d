"""The options that describe a machine, shared by the commands that start one."""

import functools
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from amiga.cli.parameters import Command, flag, number_option, path_option
from amiga.cli.progress import progress_bar
from amiga.cli.terminal import tell
from amiga.errors import UnusableFileError

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.input_scripts import InputScript
    from amiga.saves.disk_box import DiskBox

_EXTERNAL_DRIVES = 3

FILE_HELP = (
    "FILE is a disk, an executable, a Devpac source, a saved state or a bundled name. ARGS are the program's arguments."
)

script_option = path_option("--input", "script_file", metavar="SCRIPT", help="An input script to play.")


def with_file(command: Command) -> Command:
    return click.argument("file", required=False)(click.argument("args", metavar="[-- ARGS]", nargs=-1)(command))


@dataclass
class MachineOptions:
    rom: Path | None = None
    ext_rom: Path | None = None
    chip_kb: int = 512
    slow_kb: int = 512
    fast_kb: int = 0
    ntsc: bool = False
    ram_seed: int | None = None
    disk: tuple[Path, ...] = ()
    include: tuple[Path, ...] = ()
    assign: tuple[str, ...] = ()
    keep_writes: bool = False

    def keywords(self) -> dict[str, Any]:
        """The arguments of `Amiga`."""
        keywords = dict(vars(self), disks=self.disk, assign=volumes(self.assign))
        del keywords["disk"], keywords["ntsc"]
        return keywords | {"video": "ntsc" if self.ntsc else "pal"}

    def prepare(self) -> None:
        """Check the options, and compile the core if this is its first use."""
        from amiga.runtime.arena import Configuration
        from amiga.runtime.build import compile_core

        try:
            Configuration(self.chip_kb, self.slow_kb, self.fast_kb)
        except ValueError as error:
            raise click.BadParameter(f"--{str(error).replace('_', '-')}") from None
        if len(self.disk) > _EXTERNAL_DRIVES:
            raise click.BadParameter(f"there are only {_EXTERNAL_DRIVES} more drives", param_hint="--disk")
        with progress_bar("Compiling the emulator, once") as report:
            compile_core(report)

    def start(self, file: str | None, args: tuple[str, ...] = ()) -> "Amiga":
        from amiga import Amiga
        from amiga.media.state_header import is_state

        if file == "" or (file is None and self.rom is None):
            raise click.BadParameter("give a file to run, or a bare-metal --rom")
        self.prepare()
        if file is None or not is_state(file):
            amiga = Amiga(file, args=args, **self.keywords())
            if args and (file is None or 0 in amiga.given_disks):
                raise click.BadParameter("only a program takes arguments, not a disk or a ROM")
            return amiga
        if args or self != MachineOptions(keep_writes=self.keep_writes):
            raise click.BadParameter("a saved state brings its own machine, disks and arguments")
        amiga = Amiga.from_state(file, keep_writes=self.keep_writes)
        if self.keep_writes:
            tell(*(f"the guest may change files in {folder}" for folder in amiga.host_folders))
            if any(drive.disk for drive in amiga.drives):
                tell("a state's disks have no files to keep writes in: use --save-disk or save a state")
        return amiga

    @contextmanager
    def disks(self, amiga: "Amiga", file: str | None) -> Iterator["DiskBox"]:
        """The disks of a machine from `start`. With --keep-writes, those that the guest changed are then saved."""
        from amiga.saves.disk_box import DiskBox

        box = DiskBox(amiga, [file, *self.disk], self.keep_writes)
        try:
            yield box
        finally:
            if self.keep_writes:
                box.save_changes()

    def check_outputs(self, outputs: Iterable[Path | None], inputs: Iterable[Path | str | None]) -> None:
        """Refuse, before a run, outputs that cannot be written or that would take the place of its own files."""
        from amiga.host.outputs import check_writable

        taken = {Path(path).resolve() for path in (*inputs, self.rom, self.ext_rom, *self.disk) if path}
        for path in filter(None, outputs):
            check_writable(path)
            if path.resolve() in taken:
                raise UnusableFileError(f"{path}: is another of this run's files, so it is not overwritten")
            taken.add(path.resolve())


def read_script(path: Path | None) -> "InputScript":
    from amiga.input_scripts import InputScript

    return InputScript.read(path) if path else InputScript()


def volumes(assigns: tuple[str, ...]) -> dict[str, Path]:
    pairs = [assign.partition("=") for assign in assigns]
    if not all(name and folder for name, _, folder in pairs):
        raise click.BadParameter("takes NAME=DIR", param_hint="--assign")
    return {name.removesuffix(":"): Path(folder).expanduser() for name, _, folder in pairs}


def with_machine_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the fields of `MachineOptions` as options, in place of its first parameter."""

    @path_option("--rom", help="A Kickstart, AROS or bare-metal ROM instead of the built-in one.")
    @path_option("--ext-rom", help="An extension ROM, at $E00000.")
    @number_option("--chip-kb", default=MachineOptions.chip_kb, help="Chip RAM.")
    @number_option("--slow-kb", default=MachineOptions.slow_kb, help="Slow RAM, at $C00000.")
    @number_option("--fast-kb", default=MachineOptions.fast_kb, help="Fast RAM, on a Zorro II board.")
    @flag("--ntsc", help="An NTSC machine instead of a PAL one.")
    @number_option("--ram-seed", least=0, help="Fill the RAM with noise from this seed.")
    @path_option("--disk", multiple=True, help="A disk for the next of DF1 to DF3.")
    @path_option(
        "--include", "-I", metavar="DIR", multiple=True, help="A folder in which sources and DOS look for files."
    )
    @click.option("--assign", metavar="NAME=DIR", multiple=True, help="A volume name for a folder.")
    @flag("--keep-writes", help="Let the guest change your files.")
    @functools.wraps(command)
    def wrapper(**given: Any) -> None:
        command(MachineOptions(**{field.name: given.pop(field.name) for field in fields(MachineOptions)}), **given)

    return wrapper
