"""The object that `amiga run --json` prints. Its two texts wait in temporary files, so they may have any length."""

import json
import shutil
import sys
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Self

from amiga.host.files import MB
from amiga.results.outcome import outcome

if TYPE_CHECKING:
    from amiga import Amiga, Stop
    from amiga.results.verdict import Verdict


class JsonOutcome:
    def __init__(self, amiga: "Amiga") -> None:
        self._amiga = amiga
        self._texts = {name: SpooledTemporaryFile(MB, "w+", encoding="ascii") for name in ("output", "serial")}  # noqa: SIM115
        self.add_output(amiga.output)  # a saved state brings some
        self.add_serial(amiga.serial.output.decode("latin-1"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for text in self._texts.values():
            text.close()

    def add_output(self, text: str) -> None:
        """Without zero bytes, as in `Amiga.output`."""
        self._texts["output"].write(json.dumps(text.replace("\0", ""))[1:-1])

    def add_serial(self, text: str) -> None:
        self._texts["serial"].write(json.dumps(text)[1:-1])

    def print(self, stop: "Stop", status: int, verdict: "Verdict") -> None:
        whole = outcome(self._amiga, stop, verdict)
        fields = {name: value for name, value in whole.items() if name not in self._texts}
        print(json.dumps({"status": status} | fields, indent=2).removesuffix("\n}"), end="")
        for name, text in self._texts.items():
            print(f',\n  "{name}": "', end="")
            text.seek(0)
            shutil.copyfileobj(text, sys.stdout)
            print('"', end="")
        print("\n}", flush=True)
