"""Comparing a screen with the picture that it should be."""

from pathlib import Path

import numpy as np
from PIL import Image

from amiga.media.pictures import save_image

_MARK = (255, 0, 255)
_DIMMING = 4


def compare(actual: Image.Image, path: Path, update: bool = False) -> str | None:
    """What is wrong, if anything. Pictures that show it lie beside the expected one until the screen is right."""
    actual_path, difference_path = path.with_suffix(".actual.png"), path.with_suffix(".diff.png")
    for leftover in (actual_path, difference_path):
        leftover.unlink(missing_ok=True)
    problem = _difference(actual, path, None if update else difference_path)
    if problem:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_image(actual, path if update else actual_path)
    return None if update or not problem else f"{problem}\nThe screen is {actual_path}"


def _difference(actual: Image.Image, path: Path, picture_path: Path | None) -> str | None:
    try:
        with Image.open(path) as stored:
            expected = stored.convert("RGB")
    except OSError as error:
        return f"there is no expected screen in {path}: {error.strerror or 'it is not a picture'}"
    if expected.size != actual.size:
        return f"the screen's size is {actual.size}, and that of {path} is {expected.size}"
    wrong = (np.asarray(expected) != np.asarray(actual)).any(axis=2)
    if not wrong.any():
        return None
    if picture_path:
        marked = np.where(wrong[..., None], _MARK, np.asarray(actual) // _DIMMING).astype(np.uint8)
        save_image(Image.fromarray(np.hstack([np.asarray(expected), np.asarray(actual), marked])), picture_path)
    y, x = np.argwhere(wrong)[0]
    return f"{wrong.sum()} pixels differ from {path}, the first at x={x}, y={y}\nThe difference is {picture_path}"
