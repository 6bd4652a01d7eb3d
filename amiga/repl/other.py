"""The commands for help and for leaving."""

from amiga.debugger import SYNTAX, DebuggerError
from amiga.repl.session import Session
from amiga.repl.table import COMMANDS, Arguments, find, group

command = group("Other")


@command("help h", "[COMMAND]")
def _help(session: Session, arguments: Arguments) -> str:
    """List the commands, or explain one with examples. `help expressions` tells what a number can be."""
    if arguments.choice("expressions", "expression"):
        return SYNTAX
    if arguments.words:
        return find(arguments.word()).help
    lines, commands = [], [command for name, command in COMMANDS.items() if name == command.names[0]]
    for title in ("Running", "Stopping", "Looking", "Changing", "Other"):
        lines.append(f"{title}:")
        lines += (
            f"  {' '.join(c.names):20} {c.summary.partition('. ')[0].rstrip('.')}" for c in commands if c.group == title
        )
    return "\n".join([*lines, "help COMMAND gives examples. Enter repeats a step or a listing; Ctrl-C breaks a run."])


@command("play")
def _play(session: Session, arguments: Arguments) -> None:
    """Go back to `amiga play`."""
    arguments.done()
    if not session.can_resume:
        raise DebuggerError("the debugger was not entered from amiga play; use go")
    session.finished = session.resuming = True


@command("quit q x exit")
def _quit(session: Session, arguments: Arguments) -> None:
    """Leave the debugger."""
    arguments.done()
    session.finished = True
