"""Builds programs from assembler sources and object files, with the system includes as the last include folder."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from amiga.host.files import PathLike, naming, printable, read_bytes
from amiga.host.paths import ROMS
from amiga.media.absolute import LOADER, for_loader, is_absolute
from amiga.media.hunks import Executable, is_object, read_objects
from amiga.media.linker import BuildError, Linker
from amiga.media.powerpacker import unpack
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
        self._files = SourceFiles(map(Path, include), volumes, unpack, [SYSTEM_INCLUDES])
        self._defines = defines
        self.warnings: list[str] = []

    def binary(self, path: PathLike, origin: int = 0) -> Binary:
        """One source as a memory image."""
        with _reporting():
            binary = assemble_binary(Path(path), origin, self._files, self._defines)
        self.warnings += map(printable, binary.warnings)
        return binary

    def module(self, path: PathLike) -> Module:
        """One source as a module to be linked later."""
        module = self._accept(self._assemble(Path(path), external=lambda name: True))
        if is_absolute(module):
            raise BuildError(f"{path}: uses org, so it cannot be an object file: make an executable or a raw binary")
        return module

    def link(self, paths: Sequence[PathLike], libraries: Sequence[PathLike] = ()) -> Linker:
        """Links sources and object files. The errors of all the sources are reported together."""
        objects = {path: self._objects_in(path) for path in map(Path, paths)}
        sources = [path for path in objects if not objects[path]]
        drafts: dict[Path, Module] = {}
        if len(objects) > 1 or libraries:
            for path in sources:
                with suppress(BuildError):
                    drafts[path] = self._assemble(path, external=lambda name: True)
        supplied = [module for path in libraries for module in self._objects_in(Path(path), required=True)]
        exported = {name for module in chain(drafts.values(), supplied, *objects.values()) for name in module.exports}
        errors = []
        for path in sources:
            try:
                # A draft took every undefined name for an import. If that was wrong, the assembler says why.
                module = drafts.get(path)
                if module is None or not (module.linkable or module.imports() <= exported):
                    module = self._assemble(path, exported.__contains__)
                objects[path] = [self._accept(module)]
            except BuildError as error:
                errors += error.messages
        if errors:
            raise BuildError(*errors)
        modules = list(chain(*objects.values()))
        if any(map(is_absolute, modules)):
            if len(modules) > 1:
                raise BuildError(f"{next(filter(is_absolute, modules)).name}: uses org, so it must be the only module")
            modules = [assemble(LOADER, SourceFiles(system=[SYSTEM_INCLUDES])), for_loader(modules[0])]
        return Linker(modules, chain(supplied, self._amiga_lib()))

    def executable(self, paths: Sequence[PathLike]) -> Executable:
        """Assembles and links. The assembler's warnings become Python's."""
        executable = self.link(paths).executable
        for warning in self.warnings:
            warnings.warn(warning, stacklevel=2)
        return executable

    @property
    def files_read(self) -> tuple[Path, ...]:
        return tuple(self._files.contents)

    def has_read(self, path: Path) -> bool:
        """Whether the file went into what has been built."""
        return path.exists() and any(map(path.samefile, self._files.contents))

    def _objects_in(self, path: Path, required: bool = False) -> list[Module]:
        """The modules of an object file; none for a source."""
        with naming(path):
            data = read_bytes(path)
            self._files.contents[path] = data
            return read_objects(data) if required or is_object(data) else []

    def _assemble(self, path: Path, external: Callable[[str], bool]) -> Module:
        with _reporting():
            return assemble(path, self._files, self._defines, external)

    def _accept(self, module: Module) -> Module:
        self.warnings += map(printable, module.warnings)
        return module

    def _amiga_lib(self) -> Iterator[Module]:
        """A stand-in for the constants of amiga.lib, which the linker reads only if it lacks a symbol."""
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
    return Builder(include, assign).executable(paths)
