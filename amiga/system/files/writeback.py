"""Putting what a guest has written through DOS into the sectors of its floppy. Other files keep their blocks."""

import struct
from io import BytesIO
from typing import Any

from amitools.fs.ADFSVolume import ADFSVolume
from amitools.fs.blkdev.ADFBlockDevice import ADFBlockDevice
from amitools.fs.FSError import FSError
from amitools.fs.FSString import FSString
from amitools.fs.MetaInfo import MetaInfo
from amitools.fs.TimeStamp import TimeStamp

from amiga.errors import UnusableFileError
from amiga.media.adf import ADF_BYTES
from amiga.media.disk import Disk
from amiga.media.mfm import SECTOR_BYTES, SECTORS
from amiga.system.codes import DosError
from amiga.system.files.namespace import Mounts
from amiga.system.files.sources import Info, Parts, floppy
from amiga.system.files.volumes import FileNode, MountedVolume

TRACK_BYTES = SECTORS * SECTOR_BYTES


def with_changes(disk: Disk, mounts: Mounts) -> Disk:
    source = floppy(disk)
    if not source or not (mount := mounts.volumes.get(source.key)) or not mount.root.children:
        return disk
    before = disk.sectors()[:ADF_BYTES].ljust(ADF_BYTES, b"\0")
    device = ADFBlockDevice(None, fobj=BytesIO(before))
    try:
        device.open()
        target = ADFSVolume(device)
        target.open()
        _update(MountedVolume(mount, source), mount.root, (), target.get_root_dir())
        target.close()
    except (FSError, DosError, ValueError, IndexError, struct.error) as error:
        raise UnusableFileError(f"the files that the guest wrote cannot be put on the disk: {error}") from None

    tracks = disk.tracks()
    for number, start in enumerate(range(0, ADF_BYTES, TRACK_BYTES)):
        if (track := bytes(device.data[start : start + TRACK_BYTES])) != before[start : start + TRACK_BYTES]:
            tracks[number] = track
    return Disk.from_tracks(tracks, disk.name)


def _update(volume: MountedVolume, node: FileNode, path: Parts, directory: Any) -> None:
    """Bring a directory that is still where it was up to date."""
    in_place = {
        name: child
        for name, child in node.children.items()
        if child and child.origin == (*path, name) and child.info == volume.source.info(child.origin)
    }
    for entry in list(directory.get_entries()):
        name = entry.name.get_unicode_name()
        if name in in_place and entry.is_dir():
            _update(volume, in_place[name], (*path, name), entry)
        elif name in node.children and name not in in_place:
            entry.delete(all=True, update_ts=False)
    for name in node.children:
        if name not in in_place:
            _add(volume, (*path, name), directory)


def _add(volume: MountedVolume, path: Parts, directory: Any) -> None:
    if not (info := volume.info(path)):
        return
    name, options = FSString(path[-1]), {"meta_info": _details(info), "update_ts": False}
    if info.is_dir:
        made = directory.create_dir(name, **options)
        for child in volume.names(path):
            _add(volume, (*path, child), made)
    else:
        directory.create_file(name, volume.read(path, 0, info.size), **options)


def _details(info: Info) -> Any:
    return MetaInfo(info.protection, TimeStamp(*info.date), FSString(info.comment))
