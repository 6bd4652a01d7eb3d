"""The packets that programs send to the file system and the console themselves."""

from collections.abc import Sequence

from amiga.system.codes import DOSFALSE, DOSTRUE, DosError, Error
from amiga.system.dos import DosCall
from amiga.system.gate import function
from amiga.system.guest import signed
from amiga.system.library import handles, locks
from amiga.system.structures import DosPacket, from_bptr, to_bptr

ACTION_MORE_CACHE = 18
ACTION_WAIT_CHAR = 20
ACTION_DISK_INFO = 25
ACTION_FLUSH = 27
ACTION_INHIBIT = 31
ACTION_READ = 82
ACTION_WRITE = 87
ACTION_SCREEN_MODE = 994
ACTION_SEEK = 1008
ACTION_IS_FILESYSTEM = 1027

TRANSFERS = {ACTION_READ: handles.Read, ACTION_WRITE: handles.Write, ACTION_SEEK: handles.Seek}
# The file system has no cache and leaves the drives alone, so these are done as soon as they are asked for.
GRANTED = (ACTION_MORE_CACHE, ACTION_FLUSH, ACTION_INHIBIT, ACTION_IS_FILESYSTEM)


def _act(dos: DosCall, port: int, action: int, arguments: Sequence[int]) -> tuple[int, int]:
    """dp_Res1 and dp_Res2."""
    try:
        if action in TRANSFERS:
            return TRANSFERS[action](dos, to_bptr(arguments[0]), arguments[1], arguments[2]), 0
        if port == dos.session.console_port and action in (ACTION_SCREEN_MODE, ACTION_WAIT_CHAR):
            return -(action == ACTION_SCREEN_MODE or bool(dos.state.input)), 0
        if port == dos.session.file_port and action == ACTION_DISK_INFO:
            return -locks.Info(dos, 0, from_bptr(arguments[0])), 0
        if port == dos.session.file_port and action in GRANTED:
            return DOSTRUE, 0
    except DosError as error:
        return -1 if action in TRANSFERS else DOSFALSE, error.code
    return DOSFALSE, Error.ACTION_NOT_KNOWN


@function()
def ServePacket(dos: DosCall, port: int, address: int) -> None:
    """For the handler's task."""
    packet = DosPacket(dos.memory, address)
    arguments = [signed(dos.memory.read_long(packet.dp_Arg1 + 4 * index)) for index in range(3)]
    packet.dp_Res1, packet.dp_Res2 = _act(dos, port, packet.dp_Type, arguments)


@function()
def DoPkt(dos: DosCall, port: int, action: int, first: int, second: int, third: int) -> int:
    result, error = _act(dos, port, action, (first, second, third))
    dos.set_error(error)
    return result
