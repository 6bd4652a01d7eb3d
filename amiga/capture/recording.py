"""From a running machine to a WAV file and a film."""

import io
import wave
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self

from amiga.errors import UnusableFileError
from amiga.media.hostfile import PathLike, naming
from amiga.output_files import check_writable, write_file

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.core.hardware import Picture
    from amiga.devices.audio import Samples


class Encoder(Protocol):
    def add(self, screen: "Picture", samples: "Samples") -> None:
        """One picture, and the sound for as long as it shows."""

    def finish(self) -> bytes: ...


class _Wav:
    def __init__(self, rate: int) -> None:
        self._file = io.BytesIO()
        self._writer = wave.open(self._file, "wb")  # noqa: SIM115
        self._writer.setparams((2, 2, rate, 0, "NONE", ""))

    def add(self, screen: "Picture", samples: "Samples") -> None:
        self._writer.writeframesraw(samples.tobytes())

    def finish(self) -> bytes:
        self._writer.close()
        return self._file.getvalue()


def _film(path: PathLike, rate: int) -> Encoder:
    suffix = Path(path).suffix.lower()
    with naming(path):
        if suffix == ".gif":
            from amiga.capture.gif import Gif

            return Gif(rate)
        if suffix != ".mp4":
            raise UnusableFileError("is not the name of a film: end it with .gif or .mp4")
        try:
            from amiga.capture.mp4 import Mp4
        except ImportError:
            raise UnusableFileError("MP4 needs PyAV: pip install 'amiga-ocs[video]', or use a .gif") from None
        return Mp4(rate)


class Capture:
    """Call `add` after each frame or, without `video`, at least every 500. The files are written on leaving `with`.

    It takes the machine's sound as it comes, so `Amiga.audio` stays empty.
    """

    def __init__(self, amiga: "Amiga", wav: PathLike | None = None, video: PathLike | None = None) -> None:
        self._amiga = amiga
        self._encoders: dict[PathLike, Encoder] = {}
        if wav:
            self._encoders[wav] = _Wav(amiga.sound.rate)
        if video:
            self._encoders[video] = _film(video, amiga.sound.rate)
        for path in self._encoders:
            check_writable(path)
        if self._encoders:
            amiga.sound.clear()

    def add(self) -> None:
        if self._encoders:
            screen, samples = self._amiga.screen, self._amiga.sound.take()
            for encoder in self._encoders.values():
                encoder.add(screen, samples)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.add()
        for path, encoder in self._encoders.items():
            write_file(path, encoder.finish())
