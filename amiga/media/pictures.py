"""Pictures as files."""

import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from amiga.core.denise.state import NTSC_ROWS
from amiga.errors import UnusableFileError
from amiga.host.files import PathLike, naming
from amiga.host.outputs import write_file


def screen_image(screen: NDArray[np.uint8]) -> Image.Image:
    """A screen in its true proportions: a PAL line is two hires pixels high, and an NTSC line seven thirds."""
    rows, columns, _ = screen.shape
    height = 2 * rows if rows != NTSC_ROWS else 14 * rows // 12 * 2
    return Image.fromarray(screen).resize((columns, height), Image.Resampling.NEAREST)


def check_picture_name(path: PathLike) -> None:
    suffix = Path(path).suffix.lower()
    # Asking Pillow loads all its formats, which take 6 MB.
    if suffix != ".png" and Image.registered_extensions().get(suffix) not in Image.SAVE:
        with naming(path):
            raise UnusableFileError("is not the name of a picture file: end it with .png")


def save_image(image: Image.Image, path: PathLike) -> None:
    check_picture_name(path)
    data = io.BytesIO()
    data.name = Path(path).name  # given a name and no format, Pillow loads only the one that it needs
    with naming(path):
        image.save(data)
    write_file(path, data.getvalue())


def save_screen(screen: NDArray[np.uint8], path: PathLike) -> None:
    save_image(screen_image(screen), path)
