"""Functions on the list of devices, volumes and assigns."""

from collections.abc import Iterator

from amiga.system import device_list, streams
from amiga.system.codes import DosError, Error
from amiga.system.device_list import DLT_DEVICE, DLT_DIRECTORY, DLT_VOLUME
from amiga.system.dos import DosCall
from amiga.system.files.namespace import MAX_NAME
from amiga.system.files.sources import fold
from amiga.system.gate import function
from amiga.system.structures import DeviceList, DevProc

LDF_OF_TYPE = {DLT_DEVICE: 1 << 2, DLT_VOLUME: 1 << 3, DLT_DIRECTORY: 1 << 4}
LDF_ALL = sum(LDF_OF_TYPE.values())


@function()
def LockDosList(dos: DosCall) -> int:
    device_list.update(dos)
    return device_list.head(dos).address


def _chosen(dos: DosCall, start: int, flags: int) -> Iterator[DeviceList]:
    nodes = device_list.entries(dos, start)
    return (node for node in nodes if LDF_OF_TYPE.get(node.dl_Type, LDF_OF_TYPE[DLT_DIRECTORY]) & flags)


@function()
def NextDosEntry(dos: DosCall, entry: int, flags: int) -> int:
    return next((node.address for node in _chosen(dos, DeviceList(dos.memory, entry).dl_Next, flags)), 0)


def _named(dos: DosCall, start: int, name: str | None, flags: int) -> int:
    first = device_list.head(dos)
    nodes = _chosen(dos, first.dl_Next if start == first.address else start, flags)
    return next((node.address for node in nodes if name is None or fold(dos.bcpl_text(node.dl_Name)) == fold(name)), 0)


@function()
def FindDosEntry(dos: DosCall, entry: int, name: int, flags: int) -> int:
    """The search includes the entry given."""
    return _named(dos, entry, dos.text(name) if name else None, flags)


@function()
def MakeDosEntry(dos: DosCall, name: int, kind: int) -> int:
    text = dos.text(name)[:MAX_NAME]
    node = DeviceList(dos.memory, dos.allocate_vector(DeviceList.SIZE + len(text) + 2))
    node.dl_Type, node.dl_Name = kind, node.address + DeviceList.SIZE
    dos.put_bcpl_text(node.dl_Name, text, len(text) + 2)
    return node.address


@function()
def FreeDosEntry(dos: DosCall, entry: int) -> None:
    if entry not in dos.session.assign_nodes.values():
        dos.free_vector(entry)


@function()
def AddDosEntry(dos: DosCall, entry: int) -> bool:
    """A volume may have the name of anything else."""
    node, not_volumes = DeviceList(dos.memory, entry), LDF_ALL & ~LDF_OF_TYPE[DLT_VOLUME]
    if node.dl_Type != DLT_VOLUME and _named(dos, LockDosList(dos), dos.bcpl_text(node.dl_Name), not_volumes):
        raise DosError(Error.OBJECT_EXISTS)
    device_list.link(dos, node)
    return True


@function()
def RemDosEntry(dos: DosCall, entry: int) -> bool:
    for name, address in dos.session.assign_nodes.items():
        if address == entry:
            dos.files.assign(name, None)
    return device_list.unlink(dos, DeviceList(dos.memory, entry))


@function()
def GetDeviceProc(dos: DosCall, name: int, last: int) -> int:
    """No assign has a second directory to go on to."""
    if last:
        raise DosError(Error.NO_MORE_ENTRIES)
    text = dos.text(name)
    found = DevProc(dos.memory, dos.allocate_vector(DevProc.SIZE))
    if handle := streams.stream(text):
        found.dvp_Port = dos.session.console_port * handle.is_console
    else:
        place = dos.place(text[: text.find(":") + 1])
        found.dvp_Port, found.dvp_Lock = dos.session.file_port, dos.new_lock(place)
        found.dvp_DevNode = device_list.volume_node(dos, place)
    return found.address


@function()
def FreeDeviceProc(dos: DosCall, address: int) -> None:
    if address:
        dos.free_vector(DevProc(dos.memory, address).dvp_Lock)
        dos.free_vector(address)
