"""An emulation as plain values, and back: its record, memories, pictures, ROMs, disks, device queues and DOS."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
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
from amiga.system.files.mounts import Mounts
from amiga.system.guest import Halt
from amiga.system.host import DosHost
from amiga.system.plain import from_plain, to_plain
from amiga.system.state import DosState

Row = TypeVar("Row", KeyboardSnapshot, SerialSnapshot)

_MEMORIES = ("chip", "slow", "fast")
_COLOUR = np.dtype(">u2")


@dataclass(frozen=True)
class _SavedDisk:
    name: str
    write_protected: bool
    bits: list[int]
    cells: bytes
    left_off: tuple[int, ...] = ()
    origin: int = 0


def describe(emulation: Emulation) -> dict[str, Any]:
    arena, devices = emulation.arena, emulation.devices.snapshot()
    return {
        "configuration": asdict(arena.configuration),
        "rom": emulation.rom,
        "ext_rom": emulation.ext_rom,
        "expansion_rom": emulation.expansion_rom,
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
    with _naming_damage():
        return _rebuild(document, keep_writes, checked)


def relative_folders(document: Any) -> dict[str, str]:
    return from_plain(dict[str, str], document.get("relative_folders", {}))


def summarise(document: Any) -> tuple[dict[str, Any], Mounts]:
    """The main facts, and DOS's volumes."""
    with _naming_damage():
        dos = DosState() if document["dos"] is None else from_plain(DosState, document["dos"])
        disks = {unit: from_plain(_SavedDisk, disk) for unit, disk in enumerate(document["disks"]) if disk}
        facts = {
            "format": document["format"],
            "frame": from_plain(int, document["machine"]["frame"]),
            **asdict(from_plain(Configuration, document["configuration"])),
            "rom": "other" if document["dos"] is None or document.get("expansion_rom") else "built-in",
            "program": dos.program_name,
            "halted": from_plain(Halt, document["halt"]).message if document["halt"] else "",
            "disks": [{"drive": n, "name": it.name, "write_protected": it.write_protected} for n, it in disks.items()],
        }
    return facts, dos.mounts


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except UnusableFileError:
        raise
    except KeyError as error:
        raise UnusableFileError(f"is damaged: it lacks {error}") from None
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise UnusableFileError(f"is damaged: {str(error)[:200]}") from None


def _rebuild(document: Any, keep_writes: bool, checked: bool) -> Emulation:
    configuration = from_plain(Configuration, document["configuration"])
    rom, ext_rom = from_plain(bytes, document["rom"]), from_plain(bytes, document["ext_rom"] or b"") or None
    dos_host = None if document["dos"] is None else DosHost.from_state(document["dos"], keep_writes)
    expansion_rom = from_plain(bytes, document.get("expansion_rom") or b"") or None
    emulation = Emulation(configuration, rom, ext_rom, dos_host, checked, expansion_rom)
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
    emulation.halt = from_plain(Halt, document["halt"]) if document["halt"] else None
    return emulation


def _pictures(arena: Arena) -> NDArray[np.uint16]:
    """The shown part of both buffers."""
    words = arena.data[arena.state.denise.pictures :].view(np.uint16)[: 2 * PICTURE_WORDS]
    return words.reshape(2, ROWS, ROW_STRIDE)[:, :, :COLUMNS]


def _describe_disk(disk: Disk) -> Any:
    bits, cells, left_off = disk.bits.tolist(), disk.mfm.tobytes(), tuple(sorted(disk.left_off))
    return to_plain(_SavedDisk(disk.name, disk.write_protected, bits, cells, left_off, disk.origin))


def _rebuild_disk(values: Any) -> Disk:
    disk = from_plain(_SavedDisk, values)
    cells = np.frombuffer(_sized(disk.cells, TRACKS * TRACK_BYTES), np.uint8).reshape(TRACKS, TRACK_BYTES)
    bits = np.array(disk.bits, np.int64)
    return Disk(cells, bits, disk.name, disk.write_protected, frozenset(disk.left_off), disk.origin)


def _rebuild_devices(document: Any) -> DeviceSnapshot:
    disks = tuple(None if disk is None else _rebuild_disk(disk) for disk in document["disks"])
    return DeviceSnapshot(disks, _row(KeyboardSnapshot, document["keyboard"]), _row(SerialSnapshot, document["serial"]))


def _row(kind: type[Row], values: Any) -> Row:
    """A named tuple that is stored by its names."""
    return from_plain(kind, [values[name] for name in kind._fields])


def _sized(value: Any, size: int) -> bytes:
    if len(data := from_plain(bytes, value)) != size:
        raise ValueError(f"it has {len(data)} bytes in place of {size}")
    return data
