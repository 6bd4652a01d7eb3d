"""From a running machine to a WAV file and a film."""

import tempfile
import wave
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, TYPE_CHECKING, Protocol, Self

from amiga.errors import UnusableFileError
from amiga.host.files import PathLike, naming
from amiga.host.outputs import check_writable, is_stream, write_file

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.devices.audio import Samples
    from amiga.runtime.arena import Picture


_LONGEST_WAV = (1 << 30) - 16
"""Samples. The format counts bytes in 32 bits."""


class Encoder(Protocol):
    """It is made from a file to write to and the rate of the sound."""

    def add(self, screen: "Picture", samples: "Samples") -> None:
        """One picture, and the sound for as long as it shows."""

    def finish(self) -> None: ...


class _Wav:
    def __init__(self, file: IO[bytes], rate: int) -> None:
        self._writer = wave.open(file, "wb")  # noqa: SIM115
        self._writer.setparams((2, 2, rate, 0, "NONE", ""))

    def add(self, screen: "Picture", samples: "Samples") -> None:
        if self._writer.tell() + len(samples) > _LONGEST_WAV:
            raise UnusableFileError("is full: a WAV file holds 4 GB")
        self._writer.writeframesraw(samples.tobytes())

    def finish(self) -> None:
        self._writer.close()


def _film(path: PathLike) -> Callable[[IO[bytes], int], Encoder]:
    suffix = Path(path).suffix.lower()
    with naming(path):
        if suffix == ".gif":
            from amiga.capture.gif import Gif

            return Gif
        if suffix != ".mp4":
            raise UnusableFileError("is not the name of a film: end it with .gif or .mp4")
        try:
            from amiga.capture.mp4 import Mp4
        except ImportError:
            raise UnusableFileError("MP4 needs PyAV: pip install av, or use a .gif") from None
        return Mp4


class Capture:
    """Call `add` after each frame or, without `video`, as seldom as you like. The files are written on leaving `with`.

    Until then they grow in nameless files beside them. It takes the machine's sound as it comes, so `Amiga.audio` stays
    empty.
    """

    def __init__(self, amiga: "Amiga", wav: PathLike | None = None, video: PathLike | None = None) -> None:
        self._amiga = amiga
        self._encoders: dict[PathLike, Encoder] = {}
        self._endings = ExitStack()
        makers = [*([(wav, _Wav)] if wav else []), *([(video, _film(video))] if video else [])]
        for path, _ in makers:
            check_writable(path)
        if makers:
            self._endings.enter_context(amiga.sound.keeping())
        for path, make in makers:
            with naming(path):
                folder = None if is_stream(path) else Path(path).resolve().parent
                draft = self._endings.enter_context(tempfile.TemporaryFile(dir=folder))  # noqa: SIM115
                self._encoders[path] = make(draft, amiga.sound.rate)
            self._endings.callback(self._finish, path, draft)
            amiga.sound.clear()

    def add(self) -> None:
        if self._encoders:
            screen, samples = self._amiga.screen, self._amiga.sound.take()
            for path, encoder in self._encoders.items():
                with naming(path):
                    encoder.add(screen, samples)

    def _finish(self, path: PathLike, draft: IO[bytes]) -> None:
        with naming(path):
            self._encoders[path].finish()
            draft.seek(0)
        write_file(path, draft)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._endings:
            self.add()
