"""Making and ending processes, and with the last of them the run."""

from dataclasses import replace

from amiga.system import leaks, loader
from amiga.system.codes import RETURN_ERROR, DosError, Error
from amiga.system.dos import CLEARED, DosCall
from amiga.system.guest import Halt, signed
from amiga.system.shortage import lacks_at_exit
from amiga.system.state import Allocation, Duties, Handle
from amiga.system.structures import (
    NT_MSGPORT,
    NT_PROCESS,
    SIGB_DOS,
    CommandLineInterface,
    List,
    MemList,
    MsgPort,
    Process,
    SegArray,
)

OWN_STACK = 400
"""What the ROM's part of a process needs, besides the stack of its program."""
COMMAND_NAME_ROOM = 104
CLI_TEXT_ROOM = 80
CLI_BYTES = CommandLineInterface.SIZE + COMMAND_NAME_ROOM + 3 * CLI_TEXT_ROOM
MAX_NAME = 64


def new_process(dos: DosCall, name: str, priority: int, stack: int, with_cli: bool = False) -> Process:
    """A process that is ready for AddTask. Exec frees it at its end, as its own memory list says."""
    if stack < 0:
        raise DosError(Error.NO_FREE_STORE)
    stack += -stack % 4
    name = name[:MAX_NAME]
    size = OWN_STACK + stack + Process.SIZE + SegArray.SIZE + CLI_BYTES * with_cli + len(name) + 1
    start, list_address = dos.allocate([Allocation(size, CLEARED), Allocation(MemList.SIZE, CLEARED)])
    process = Process(dos.memory, start + OWN_STACK + stack)
    process.ln_Type, process.ln_Pri, process.ln_Name = NT_PROCESS, priority, start + size - len(name) - 1
    dos.put_text(process.ln_Name, name)
    process.tc_SPLower = process.pr_StackBase = start
    process.tc_SPUpper = process.tc_SPReg = process.address
    process.pr_StackSize = stack

    owned = MemList(dos.memory, list_address)
    owned.ml_NumEntries, owned.me_Addr, owned.me_Length = 1, start, size
    List(dos.memory, process.tc_MemEntry).reset(only_node=list_address)
    List(dos.memory, process.pr_LocalVars).reset()

    port = MsgPort(dos.memory, process.pr_MsgPort)
    port.ln_Type, port.mp_SigBit, port.mp_SigTask = NT_MSGPORT, SIGB_DOS, process.address
    List(dos.memory, port.mp_MsgList).reset()
    process.pr_FileSystemTask, process.pr_ConsoleTask = dos.session.file_port, dos.session.console_port
    process.pr_SegList = process.address + Process.SIZE
    SegArray(dos.memory, process.pr_SegList).count = 4
    if with_cli:
        _add_cli(dos, process, process.pr_SegList + SegArray.SIZE)
    return process


def _add_cli(dos: DosCall, process: Process, address: int) -> None:
    cli = CommandLineInterface(dos.memory, address)
    process.pr_CLI = address
    numbers = {Process(dos.memory, other).pr_TaskNum for other in dos.session.jobs}
    process.pr_TaskNum = min(set(range(1, len(numbers) + 2)) - numbers)
    cli.cli_CommandName = address + CommandLineInterface.SIZE
    cli.cli_SetName = cli.cli_CommandName + COMMAND_NAME_ROOM
    cli.cli_Prompt = cli.cli_SetName + CLI_TEXT_ROOM
    cli.cli_CommandFile = cli.cli_Prompt + CLI_TEXT_ROOM
    cli.cli_FailLevel = RETURN_ERROR
    cli.cli_DefaultStack = dos.state.stack // 4


def new_shell(dos: DosCall, job: Duties, source: Handle | int, sink: Handle | int) -> int:
    """A shell in the caller's directory. It borrows a handle that is given by its address, and opens any other."""
    process = new_process(dos, "Initial CLI" if job.is_boot_shell else "Background CLI", 0, 0, with_cli=True)
    process.pr_CurrentDir = dos.new_lock(dos.current_directory)
    process.pr_CIS, process.pr_COS = (adopt(dos, job.owned, stream) for stream in (source, sink))
    cli = CommandLineInterface(dos.memory, process.pr_CLI)
    cli.cli_StandardInput = cli.cli_CurrentInput = process.pr_CIS
    cli.cli_StandardOutput = cli.cli_CurrentOutput = process.pr_COS
    dos.put_bcpl_text(cli.cli_SetName, dos.files.full_name(dos.current_directory), CLI_TEXT_ROOM)
    if not job.is_boot_shell:
        cli.cli_Background = -1
        if dos.cli:
            cli.cli_DefaultStack = dos.cli.cli_DefaultStack
    job.is_shell = True
    dos.session.jobs[process.address] = job
    return process.address


def cli_processes(dos: DosCall) -> dict[int, int]:
    """By their numbers."""
    return {number: task for task in dos.session.jobs if (number := Process(dos.memory, task).pr_TaskNum)}


def adopt(dos: DosCall, owned: list[int], stream: Handle | int) -> int:
    if isinstance(stream, int):
        return stream
    owned.append(dos.new_handle(replace(stream)))
    return owned[-1]


def release(dos: DosCall, owned: list[int]) -> None:
    """Close handles and give up locks, but for those that the program has dealt with itself."""
    while owned:
        if (address := owned.pop()) in dos.session.handles or address in dos.session.locks:
            dos.free_vector(address)


def end_process(dos: DosCall, job: Duties) -> None:
    session, process = dos.session, dos.process
    release(dos, [*job.owned, process.pr_CurrentDir] if job.owns_directory else job.owned)
    loader.unload(dos, job.segments)
    if job.reply:
        tell_parent(dos, job.reply, job.result)
    if job.is_boot_shell and dos.cli:
        dos.state.exit_code = signed(dos.cli.cli_ReturnCode)
    del session.jobs[process.address]

    # A process that has removed itself with RemTask never came here.
    queues = (dos.exec_base.TaskReady, dos.exec_base.TaskWait)
    if not any(task in session.jobs for queue in queues for task in List(dos.memory, queue).nodes()):
        dos.state.leaks = leaks.find(dos)
        dos.halt = ending(dos)


def tell_parent(dos: DosCall, reply: int, result: int) -> None:
    """The parent waits for the first of two longs to be set, and returns the second."""
    dos.memory.write_long(reply, 1)
    dos.memory.write_long(reply + 4, result)


def ending(dos: DosCall) -> Halt:
    state = dos.state
    if dos.session.wants_workbench:
        return Halt("unsupported", "the disk starts the Workbench, which the built-in ROM lacks: use --rom")
    if not dos.session.last_command and not state.program:
        message = "the disk has no commands in s/startup-sequence"
    else:
        message = f"{dos.session.last_command.removeprefix(':')} returned {state.exit_code or 0}"
    lacks = lacks_at_exit(state, dos.guest)
    return Halt("exit", message + lacks, lacking=bool(lacks))
