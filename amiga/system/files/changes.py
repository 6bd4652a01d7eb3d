"""What a guest has changed in an overlay, as a list that can be carried to another volume."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from amiga.system.codes import DosError, Error
from amiga.system.files.mounts import CAPACITY
from amiga.system.files.nodes import FileNode
from amiga.system.files.overlay import LayeredVolume
from amiga.system.files.sources import DAY_ZERO, MAX_DEPTH, Info, MountedVolume, Parts, find


class FileChange(NamedTuple):
    path: Parts
    info: Info | None
    """None if it has been deleted."""
    data: bytes | None = None
    """None if it is a directory, or if only its protection, comment or date has changed."""


def changes_in(overlay: LayeredVolume) -> list[FileChange]:
    """Deletions first, and a directory before its entries. A move is a deletion, and a copy of all that moved."""
    found = list(_changes_below(overlay, (), overlay.mount.root))
    return sorted(found, key=lambda change: change.info is not None)


def _changes_below(overlay: LayeredVolume, directory: Parts, node: FileNode) -> Iterator[FileChange]:
    for name, child in node.children.to_plain().items():
        path = (*directory, name)
        if not child:
            yield FileChange(path, None)
        elif child.origin != path:
            yield from _whole(overlay, path)
        else:
            if child.info != overlay.source.info(path):
                yield FileChange(path, child.info)
            yield from _changes_below(overlay, path, child)


def _whole(overlay: LayeredVolume, path: Parts) -> Iterator[FileChange]:
    if not (info := overlay.info(path)) or len(path) > MAX_DEPTH:
        return
    try:
        yield FileChange(path, info, None if info.is_dir else overlay.read(path, 0, CAPACITY))
    except DosError:
        return  # a file that was only moved, and that the guest cannot read either
    if info.is_dir:
        for name in overlay.names(path):
            yield from _whole(overlay, (*path, name))
        replaced = overlay.source.info(path)
        for entry in [(*path, name) for name in overlay.source.names(path)] if replaced and replaced.is_dir else ():
            if overlay.source.info(entry) and not overlay.info(entry):
                yield FileChange(entry, None)


def apply_changes(volume: MountedVolume, changes: Iterable[FileChange]) -> None:
    """Names match in any letter case. Directories are made as needed, and what is in the way goes."""
    for change in changes:
        path: Parts | None = ()
        for depth, name in enumerate(change.path, 1):
            if not change.info:
                path = None if path is None else find(volume, path, name)
            elif path is not None:
                path = _entry(volume, path, name, change.info.is_dir or depth < len(change.path))
        if path and not change.info:
            _remove(volume, path)
        elif path and change.info:
            _bring_up_to_date(volume, path, change, change.info)


def _bring_up_to_date(volume: MountedVolume, path: Parts, change: FileChange, info: Info) -> None:
    if change.data is not None:
        volume.resize(path, 0, info.date)
        volume.write(path, 0, change.data, info.date)
    if (now := volume.info(path)) and now != (wanted := replace(info, size=now.size)):
        volume.describe(path, wanted, info.date)


def _entry(volume: MountedVolume, directory: Parts, name: str, is_dir: bool) -> Parts:
    if len(directory) >= MAX_DEPTH:
        raise DosError(Error.TOO_MANY_LEVELS)
    if (path := find(volume, directory, name)) and (info := volume.info(path)):
        if info.is_dir == is_dir:
            return path
        _remove(volume, path)
    volume.create((*directory, name), is_dir, DAY_ZERO)
    return (*directory, name)


def _remove(volume: MountedVolume, path: Parts) -> None:
    if len(path) <= MAX_DEPTH and (info := volume.info(path)):
        for name in volume.names(path) if info.is_dir else ():
            _remove(volume, (*path, name))
        volume.delete(path, DAY_ZERO)
