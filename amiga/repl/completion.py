"""What may follow a part of a command line."""

import re
from collections.abc import Iterable

from amiga import Amiga
from amiga.debugger import CUSTOM_REGISTERS, REGISTER_PAIRS, DebuggerError, library_functions
from amiga.repl.table import COMMANDS, find


def _choices(amiga: Amiga, before: list[str]) -> Iterable[str]:
    try:
        command = find(before[0]) if before else COMMANDS["help"]
    except DebuggerError:
        return ()
    if command is COMMANDS["help"]:
        return (command.names[0] for command in COMMANDS.values())
    if before[-1].lower() == "call":
        return (name.partition(".")[2] for name in library_functions())
    variables = (name for debug in amiga.names.debug_infos for name in (*debug.variable_names, *debug.functions))
    return (
        *variables,
        *command.words,
        *amiga.names.symbols,
        *amiga.names.constants,
        *CUSTOM_REGISTERS,
        *REGISTER_PAIRS,
    )


def completions(amiga: Amiga, line: str) -> tuple[str, list[str]]:
    """The unfinished word at the end of a line, and the words that may take its place."""
    text = line.rpartition(";")[2]
    start = re.split(r"[^\w.]", text)[-1]
    choices = set(_choices(amiga, text[: len(text) - len(start)].split()))
    return start, sorted(choice for choice in choices if choice.lower().startswith(start.lower()))
