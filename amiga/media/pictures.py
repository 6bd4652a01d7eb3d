"""Pictures as files."""

import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from amiga.core.denise.state import NTSC_ROWS
from amiga.errors import UnusableFileError
from amiga.media.hostfile import PathLike, naming, write_atomically


def screen_image(screen: NDArray[np.uint8]) -> Image.Image:
    """A screen in its true proportions: a PAL line is two hires pixels high, and an NTSC line seven thirds."""
    rows, columns, _ = screen.shape
    height = 2 * rows if rows != NTSC_ROWS else 14 * rows // 12 * 2
    return Image.fromarray(screen).resize((columns, height), Image.Resampling.NEAREST)


def picture_format(path: PathLike) -> str:
    suffix = Path(path).suffix.lower()
    if suffix == ".png":  # asking Pillow would load all its formats, which take 6 MB
        return "PNG"
    kind = Image.registered_extensions().get(suffix)
    if kind not in Image.SAVE:
        with naming(path):
            raise UnusableFileError("is not the name of a picture file: end it with .png")
    return str(kind)


def save_image(image: Image.Image, path: PathLike) -> None:
    data, kind = io.BytesIO(), picture_format(path)
    with naming(path):
        image.save(data, kind)
        write_atomically(Path(path), data.getvalue())


def save_screen(screen: NDArray[np.uint8], path: PathLike) -> None:
    save_image(screen_image(screen), path)
