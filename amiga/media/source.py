"""Builds programs from assembler sources and object files, with the system includes as the last include folder."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from amiga.media.hostfile import PathLike, naming, read_bytes
from amiga.media.hunks import Executable, is_object, read_objects
from amiga.media.linker import BuildError, Linker
from amiga.media.powerpacker import unpack
from amiga.paths import ROMS
from m68k.asm import AssemblyError, Binary, SourceFiles, assemble, assemble_binary
from m68k.module import Export, Module

SYSTEM_INCLUDES = ROMS / "include"

# What programs take from Commodore's amiga.lib, besides the library offsets.
_ADDRESSES = {"_AbsExecBase": 4, "_custom": 0xDFF000, "_intena": 0xDFF09A, "_ciaa": 0xBFE001, "_ciab": 0xBFD000}


class Builder:
    """`include` lists folders to search, `assign` maps volume names to folders, and `defines` gives symbols.

    Its methods raise BuildError, or UnusableFileError for a file that cannot be read. `warnings` gathers theirs.
    """

    def __init__(
        self,
        include: Sequence[PathLike] = (),
        assign: Mapping[str, PathLike] | None = None,
        defines: Mapping[str, int] | None = None,
    ) -> None:
        volumes = {name: Path(folder) for name, folder in (assign or {}).items()}
        self._files = SourceFiles([*map(Path, include), SYSTEM_INCLUDES], volumes, unpack)
        self._defines = defines
        self.warnings: list[str] = []

    def binary(self, path: PathLike, origin: int = 0) -> Binary:
        """One source as a memory image."""
        with _reporting():
            binary = assemble_binary(Path(path), origin, self._files, self._defines)
        self.warnings += binary.warnings
        return binary

    def modules(self, paths: Sequence[PathLike]) -> list[Module]:
        """The modules of sources and object files. The errors of all the sources are reported together."""
        modules, errors = [], []
        for path in map(Path, paths):
            try:
                modules += self._modules_in(path)
            except BuildError as error:
                errors += error.messages
        if errors:
            raise BuildError(*errors)
        return modules

    def link(self, modules: Sequence[Module], libraries: Sequence[PathLike] = ()) -> Linker:
        return Linker(modules, self._library_modules(libraries))

    def _modules_in(self, path: Path) -> list[Module]:
        with naming(path):
            if is_object(data := read_bytes(path)):
                return read_objects(data)
        with _reporting():
            module = assemble(path, self._files, self._defines)
        self.warnings += module.warnings
        if any(section.origin is not None for section in module.sections):
            raise BuildError(f"{path}: uses org, so it cannot be loaded just anywhere: make it a raw binary")
        return [module]

    def _library_modules(self, paths: Sequence[PathLike]) -> Iterator[Module]:
        """The given libraries, then a stand-in for amiga.lib. The linker reads them only if it lacks a symbol."""
        yield from self.modules(paths)
        constants = dict(_ADDRESSES)
        for path in sorted(SYSTEM_INCLUDES.glob("*/*_lib.i")):
            constants |= assemble(path, self._files).constants
        yield from (Module("amiga.lib", exports={name: Export(None, value)}) for name, value in constants.items())


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except AssemblyError as error:
        raise BuildError(*map(str, error.messages)) from None


def build_sources(
    paths: Sequence[PathLike], include: Sequence[PathLike] = (), assign: Mapping[str, PathLike] | None = None
) -> Executable:
    """Assembles and links. The program starts at the first section of the first file."""
    builder = Builder(include, assign)
    return builder.link(builder.modules(paths)).executable
