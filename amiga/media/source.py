"""Builds programs from assembler sources and object files, with the system includes as the last include folder."""

import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from amiga.host.files import PathLike, naming, printable, read_bytes
from amiga.host.names import is_visible_in
from amiga.host.paths import ROMS
from amiga.media.absolute import LOADER, fixed_hunks, for_loader, is_absolute
from amiga.media.hunks import Executable, is_object, read_objects
from amiga.media.linker import BuildError, Linker
from amiga.media.powerpacker import unpack
from m68k.asm import AssemblyError, Binary, SourceFiles, SourceSettings, assemble, assemble_binary
from m68k.asm.lines import checksum, split_lines
from m68k.module import Export, Module

SYSTEM_INCLUDES = ROMS / "include"

# What programs take from Commodore's amiga.lib, besides the library offsets.
_ADDRESSES = {"_AbsExecBase": 4, "_custom": 0xDFF000, "_intena": 0xDFF09A, "_ciaa": 0xBFE001, "_ciab": 0xBFD000}


class Builder:
    """`include` lists folders to search, and `assign` maps volume names to folders. `listed` keeps the lines.

    Its methods raise BuildError, or UnusableFileError for a file that cannot be read. `warnings` gathers theirs,
    `printed` the lines that the sources print, and `modules` what the sources gave.
    """

    def __init__(
        self,
        include: Sequence[PathLike] = (),
        assign: Mapping[str, PathLike] | None = None,
        settings: SourceSettings | None = None,
        listed: bool = False,
    ) -> None:
        volumes = {name: Path(folder) for name, folder in (assign or {}).items()}
        self._files = SourceFiles(map(Path, include), volumes, unpack, [SYSTEM_INCLUDES], is_visible_in)
        self._files.search.allow(ROMS)  # the bundled sources share files across their folders
        self._settings, self._listed = settings, listed
        self.warnings: list[str] = []
        self.printed: list[str] = []
        self.modules: list[Module] = []

    def binary(self, path: PathLike, origin: int = 0) -> Binary:
        """One source as a memory image."""
        with self._reporting():
            binary = assemble_binary(Path(path), origin, self._files, settings=self._settings, listed=self._listed)
        self._accept(binary.module)
        return binary

    def module(self, path: PathLike) -> Module:
        """One source as a module to be linked later."""
        with self._reporting():
            module = self._accept(self._assemble(Path(path), external=lambda name: True))
        if is_absolute(module):
            raise BuildError(f"{path}: uses org, so it cannot be an object file: make an executable or a raw binary")
        return module

    def link(self, paths: Sequence[PathLike], libraries: Sequence[PathLike] = ()) -> Linker:
        """Links sources and object files. The errors of all the sources are reported together."""
        objects = {path: self._objects_in(path) for path in map(Path, paths)}
        sources = [path for path in objects if not objects[path]]
        for path in sources:
            self._files.search.allow(path.parent)
        drafts: dict[Path, Module] = {}
        if len(objects) > 1 or libraries:
            for path in sources:
                with suppress(AssemblyError):
                    drafts[path] = self._assemble(path, external=lambda name: True)
        supplied = [module for path in libraries for module in self._objects_in(Path(path), required=True)]
        exported = {name for module in chain(drafts.values(), supplied, *objects.values()) for name in module.exports}
        errors = []
        for path in sources:
            try:
                # A draft took every undefined name for an import. If that was wrong, the assembler says why.
                module = drafts.get(path)
                if module is None or not (module.linkable or module.imports() <= exported):
                    with self._reporting():
                        module = self._assemble(path, exported.__contains__)
                objects[path] = [self._accept(module)]
            except BuildError as error:
                errors += error.messages
        if errors:
            raise BuildError(*errors)
        modules = list(chain(*objects.values()))
        fixed = {}
        if any(map(is_absolute, modules)):
            if len(modules) > 1:
                raise BuildError(f"{next(filter(is_absolute, modules)).name}: uses org, so it must be the only module")
            fixed = fixed_hunks(modules[0])
            modules = [
                replace(assemble(LOADER, SourceFiles(system=[SYSTEM_INCLUDES])), constants={}),
                for_loader(modules[0]),
            ]
        linker = Linker(modules, chain(supplied, self._amiga_lib()))
        linker.executable.fixed = fixed
        return linker

    def executable(self, paths: Sequence[PathLike]) -> Executable:
        """Assembles and links. The assembler's warnings become Python's, and what a source prints goes to stderr."""
        try:
            executable = self.link(paths).executable
        finally:
            for line in self.printed:
                print(line, file=sys.stderr)
        for warning in self.warnings:
            warnings.warn(warning, stacklevel=2)
        return executable

    @property
    def files_read(self) -> tuple[Path, ...]:
        return tuple(self._files.contents)

    def _objects_in(self, path: Path, required: bool = False) -> list[Module]:
        """The modules of an object file; none for a source."""
        with naming(path):
            data = read_bytes(path)
            self._files.contents[path] = data
            return read_objects(data) if required or is_object(data) else []

    def _assemble(self, path: Path, external: Callable[[str], bool]) -> Module:
        return assemble(path, self._files, external=external, settings=self._settings, listed=self._listed)

    def _accept(self, module: Module) -> Module:
        self.warnings += map(printable, module.warnings)
        self.printed += map(printable, module.printed)
        self.modules.append(module)
        return module

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except AssemblyError as error:
            self.printed += map(printable, error.printed)
            raise BuildError(*map(str, error.messages)) from None

    def _amiga_lib(self) -> Iterator[Module]:
        """A stand-in for the constants of amiga.lib, which the linker reads only if it lacks a symbol."""
        constants = dict(_ADDRESSES)
        for path in sorted(SYSTEM_INCLUDES.glob("*/*_lib.i")):
            constants |= assemble(path, SourceFiles(system=[SYSTEM_INCLUDES])).constants
        yield from (Module("amiga.lib", exports={name: Export(None, value)}) for name, value in constants.items())


def source_checksum(content: bytes) -> int:
    """What `Executable.checksums` has for a source file with these bytes."""
    return checksum(split_lines(unpack(content)))


def build_sources(
    paths: Sequence[PathLike],
    include: Sequence[PathLike] = (),
    assign: Mapping[str, PathLike] | None = None,
    defines: Mapping[str, int] | None = None,
    dialect: str | None = None,
    strict: bool = False,
) -> Executable:
    """Assembles and links. The program starts at the first section of the first file that holds code."""
    return Builder(include, assign, SourceSettings(defines or {}, dialect, strict)).executable(paths)
