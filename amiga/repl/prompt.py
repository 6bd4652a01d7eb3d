"""The prompt on a terminal, with history and completion."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, DynamicCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.eventloop.inputhook import InputHookContext
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle

from amiga import Amiga
from amiga.repl.completion import completions

if TYPE_CHECKING:
    from amiga.window import Player

_TICK = 0.03


class Completions(Completer):
    def __init__(self, amiga: Amiga) -> None:
        self._amiga = amiga

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        start, choices = completions(self._amiga, document.text_before_cursor)
        return (Completion(choice, -len(start)) for choice in choices)


def _history() -> History:
    try:
        path = Path(platformdirs.user_state_dir("amiga-ocs", ensure_exists=True), "debugger-history")
        path.touch(0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


class Prompt:
    def __init__(
        self, amiga: Callable[[], Amiga], player: "Player | None", interrupts: Callable[[], bool] | None
    ) -> None:
        self._player, self._interrupts, self._typed = player, interrupts, ""
        self.was_interrupted = False
        """`interrupts` has ended the last `read`. The next goes on with what had been typed."""
        completer = DynamicCompleter(lambda: Completions(amiga()))
        self._session: PromptSession[str] = PromptSession(
            "(amiga) ", history=_history(), completer=completer, complete_style=CompleteStyle.READLINE_LIKE
        )

    def _wait(self, context: InputHookContext) -> None:
        app = self._session.app
        while not context.input_is_ready() and app.is_running and not app.is_done:
            if self._player:
                self._player.idle()
            if self._player and self._player.closed:
                app.exit(exception=EOFError)
            elif self._interrupts and self._interrupts():
                self.was_interrupted, self._typed = True, app.current_buffer.text
                app.exit(result="")
            else:
                time.sleep(_TICK)

    def read(self) -> str | None:
        """None at the end of input. Ctrl-C only drops what has been typed."""
        while True:
            typed, self._typed, self.was_interrupted = self._typed, "", False
            try:
                return self._session.prompt(
                    default=typed, inputhook=self._wait if self._player or self._interrupts else None
                )
            except KeyboardInterrupt:
                continue
            except EOFError:
                return None
