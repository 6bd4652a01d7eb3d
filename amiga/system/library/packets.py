"""The packets that programs send to the file system and the console themselves."""

from collections.abc import Callable, Sequence

from amiga.system import streams
from amiga.system.codes import DOSFALSE, DOSTRUE, Action, DosError, Error
from amiga.system.dos import DosCall
from amiga.system.gate import function
from amiga.system.guest import signed
from amiga.system.library import handles, locks
from amiga.system.state import SHELL_WINDOW, Errand
from amiga.system.structures import DosPacket, from_bptr, to_bptr

TRANSFERS: dict[int, Callable[..., int]] = {
    Action.READ: handles.Read,
    Action.WRITE: handles.Write,
    Action.SEEK: handles.Seek,
}
# The file system has no cache and leaves the drives alone, so these are done as soon as they are asked for.
GRANTED = (Action.MORE_CACHE, Action.FLUSH, Action.INHIBIT, Action.IS_FILESYSTEM)


def act(dos: DosCall, port: int, action: int, arguments: Sequence[int]) -> tuple[int, int]:
    """dp_Res1 and dp_Res2."""
    try:
        if action in TRANSFERS:
            return TRANSFERS[action](dos, to_bptr(arguments[0]), arguments[1], arguments[2]), 0
        for number, window in dos.session.windows.items():
            if port == window.port and action != Action.END:
                return dos.ask(Errand(number, action, tuple(arguments)))
        if port == dos.session.console_port and action == Action.DISK_INFO and dos.session.errand_routine:
            return dos.ask(*streams.opening_shell_window(dos), Errand(SHELL_WINDOW, action, tuple(arguments)))
        if port == dos.session.console_port and action in (Action.SCREEN_MODE, Action.WAIT_CHAR):
            return -(action == Action.SCREEN_MODE or bool(dos.state.input)), 0
        if port == dos.session.file_port and action == Action.DISK_INFO:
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
    packet.dp_Res1, packet.dp_Res2 = act(dos, port, packet.dp_Type, arguments)


@function()
def DoPkt(dos: DosCall, port: int, action: int, first: int, second: int, third: int) -> int:
    result, error = act(dos, port, action, (first, second, third))
    dos.set_error(error)
    return result
