"""An emulation as plain values, and back: its record, memories, pictures, ROMs, disks, device queues and DOS."""

from dataclasses import asdict
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from amiga.core.denise.state import COLUMNS, PICTURE_WORDS, ROW_STRIDE, ROWS
from amiga.core.ports.floppy_format import TRACK_BYTES, TRACKS
from amiga.devices import DeviceSnapshot
from amiga.devices.keyboard import KeyboardSnapshot
from amiga.devices.serial import SerialSnapshot
from amiga.emulation import Emulation
from amiga.errors import UnusableFileError
from amiga.media.disk import Disk
from amiga.runtime.arena import Arena, Configuration
from amiga.states import fields, limits
from amiga.system.guest import Halt
from amiga.system.host import DosHost

T = TypeVar("T")

_MEMORIES = ("chip", "slow", "fast")
_COLOUR = np.dtype(">u2")


def describe(emulation: Emulation) -> dict[str, Any]:
    arena, devices = emulation.arena, emulation.devices.snapshot()
    return {
        "configuration": asdict(arena.configuration),
        "rom": emulation.rom,
        "ext_rom": emulation.ext_rom,
        "machine": fields.read_machine(emulation.state),
        "memories": {name: arena.region(name).tobytes() for name in _MEMORIES},
        "pictures": _pictures(arena).astype(_COLOUR).tobytes(),
        "disks": [disk and _describe_disk(disk) for disk in devices.disks],
        "keyboard": devices.keyboard._asdict(),
        "serial": devices.serial._asdict(),
        "dos": emulation.dos_host and emulation.dos_host.to_state(),
        "halt": emulation.halt and asdict(emulation.halt),
    }


def rebuild(document: Any, keep_writes: bool, checked: bool = False) -> Emulation:
    try:
        return _rebuild(document, keep_writes, checked)
    except UnusableFileError:
        raise
    except KeyError as error:
        raise UnusableFileError(f"is damaged: it lacks {error}") from None
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise UnusableFileError(f"is damaged: {str(error)[:200]}") from None


def _rebuild(document: Any, keep_writes: bool, checked: bool) -> Emulation:
    settings = document["configuration"]
    defaults = asdict(Configuration())
    configuration = Configuration(**{name: _typed(settings.get(name, it), type(it)) for name, it in defaults.items()})
    rom, ext_rom = _typed(document["rom"], bytes), _typed(document["ext_rom"] or b"", bytes) or None
    dos_host = None if document["dos"] is None else DosHost.from_state(document["dos"], keep_writes)
    emulation = Emulation(configuration, rom, ext_rom, dos_host, checked)
    arena, state = emulation.arena, emulation.state
    fields.write_machine(state, document["machine"])
    for name in _MEMORIES:
        memory = arena.region(name)
        memory[:] = np.frombuffer(_sized(document["memories"][name], len(memory)), np.uint8)
    pictures = _pictures(arena)
    pictures[:] = np.frombuffer(_sized(document["pictures"], pictures.nbytes), _COLOUR).reshape(pictures.shape)
    emulation.devices.restore(_rebuild_devices(document))
    limits.check(state)
    arena.core.resume(state)
    if halt := document["halt"]:
        emulation.halt = Halt(**halt)
    return emulation


def _pictures(arena: Arena) -> NDArray[np.uint16]:
    """The shown part of both buffers."""
    words = arena.data[arena.state.denise.pictures :].view(np.uint16)[: 2 * PICTURE_WORDS]
    return words.reshape(2, ROWS, ROW_STRIDE)[:, :, :COLUMNS]


def _describe_disk(disk: Disk) -> dict[str, Any]:
    cells = disk.mfm.tobytes()
    return {"name": disk.name, "write_protected": disk.write_protected, "bits": disk.bits.tolist(), "cells": cells}


def _rebuild_disk(disk: Any) -> Disk:
    cells = np.frombuffer(_sized(disk["cells"], TRACKS * TRACK_BYTES), np.uint8).reshape(TRACKS, TRACK_BYTES)
    return Disk(cells, np.array(_numbers(disk["bits"]), np.int64), _typed(disk["name"], str), disk["write_protected"])


def _rebuild_devices(document: Any) -> DeviceSnapshot:
    keys, serial = document["keyboard"], document["serial"]
    changed_at = tuple((code, slot) for code, slot in map(_numbers, keys["changed_at"]))
    return DeviceSnapshot(
        tuple(None if disk is None else _rebuild_disk(disk) for disk in document["disks"]),
        KeyboardSnapshot(_numbers(keys["waiting"]), _numbers(keys["down"]), bool(keys["caps_lock"]), changed_at),
        SerialSnapshot(_typed(serial["output"], bytes), _numbers(serial["waiting"])),
    )


def _typed(value: Any, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"it has {type(value).__name__} in place of {kind.__name__}")
    return value


def _numbers(values: Any) -> tuple[int, ...]:
    return tuple(_typed(value, int) for value in _typed(values, list))


def _sized(data: Any, size: int) -> bytes:
    if len(_typed(data, bytes)) != size:
        raise ValueError(f"it has {len(data)} bytes in place of {size}")
    return bytes(data)
