"""The prompt on a terminal, with history and completion."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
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
    def __init__(self, amiga: Amiga, player: "Player | None") -> None:
        self._player = player
        self._session: PromptSession[str] = PromptSession(
            "(amiga) ", history=_history(), completer=Completions(amiga), complete_style=CompleteStyle.READLINE_LIKE
        )

    def _keep_window_alive(self, context: InputHookContext) -> None:
        while self._player and not context.input_is_ready():
            self._player.idle()
            if self._player.closed and not self._session.app.is_done:
                self._session.app.exit(exception=EOFError)
                return
            time.sleep(_TICK)

    def read(self) -> str | None:
        """None at the end of input. Ctrl-C only drops what has been typed."""
        while True:
            try:
                return self._session.prompt(inputhook=self._keep_window_alive if self._player else None)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return None
