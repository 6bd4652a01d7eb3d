"""An animated GIF, encoded as it comes: each frame is the rectangle that changed, with a palette of its own.

Pillow's own writer would hold every frame until the end.
"""

from typing import IO, TYPE_CHECKING

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from amiga.media.pictures import screen_image

if TYPE_CHECKING:
    from amiga.devices.audio import Samples
    from amiga.runtime.arena import Picture

_TICKS_A_SECOND = 100
_SHORTEST, _LONGEST = 2, 0xFFFF
"""A frame's delay in ticks. Viewers slow a shorter one down, so one NTSC frame in six is left out."""
_PALETTE_SIZE = 256
_TRAILER = b";"


class Gif:
    def __init__(self, file: IO[bytes], rate: int) -> None:
        self._rate, self._samples, self._ticks_written = rate, 0, 0
        self._file = file
        self._written: Image.Image | None = None
        self._waiting: Picture | None = None
        """The picture whose time on the screen is not known yet."""

    def add(self, screen: "Picture", samples: "Samples") -> None:
        if self._waiting is not None and self._delay >= _SHORTEST and not np.array_equal(screen, self._waiting):
            self._write(self._waiting)
        self._waiting = screen
        self._samples += len(samples)

    def finish(self) -> None:
        assert self._waiting is not None
        self._write(self._waiting)
        self._file.write(_TRAILER)

    @property
    def _delay(self) -> int:
        return self._samples * _TICKS_A_SECOND // self._rate - self._ticks_written

    def _write(self, screen: "Picture") -> None:
        image, delay = screen_image(screen), min(max(self._delay, _SHORTEST), _LONGEST)
        if self._written is None:
            box = (0, 0, *image.size)
            self._file.writelines(GifImagePlugin.getheader(Image.new("P", image.size), info={"loop": 0})[0])
        else:
            box = ImageChops.difference(image, self._written).getbbox() or (0, 0, 1, 1)
        part, milliseconds = _indexed(image.crop(box)), delay * 1000 // _TICKS_A_SECOND
        self._file.writelines(GifImagePlugin.getdata(part, box[:2], duration=milliseconds, include_color_table=True))
        self._written, self._ticks_written = image, self._ticks_written + delay


def _indexed(image: Image.Image) -> Image.Image:
    """Exact up to 256 colours. HAM pictures and long copper gradients lose some."""
    nibbles = np.asarray(image).astype(np.uint16) >> 4
    colours = (nibbles[..., 0] << 8) | (nibbles[..., 1] << 4) | nibbles[..., 2]
    used = np.flatnonzero(np.bincount(colours.ravel()))
    if len(used) > _PALETTE_SIZE:
        return image.quantize(_PALETTE_SIZE, dither=Image.Dither.NONE)
    indices = np.zeros(used[-1] + 1, np.uint8)
    indices[used] = np.arange(len(used))
    indexed = Image.fromarray(indices[colours])
    indexed.putpalette((17 * ((used[:, None] >> np.array([8, 4, 0])) & 15)).astype(np.uint8).tobytes())
    return indexed
