"""The window itself: a picture, scaled to any size in its own shape."""

import os
import sys
from typing import TYPE_CHECKING

import numpy as np

from amiga.errors import UnusableFileError
from amiga.window.sdl import last_error, sdl2

if TYPE_CHECKING:
    from amiga.runtime.arena import Picture

_INVISIBLE = (b"offscreen", b"dummy", b"evdev")
"""Drivers that SDL falls back on when it finds no display."""


class NoDisplayError(UnusableFileError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"cannot open a window ({cause}): `amiga run` needs none, and has --screenshot and --video")


class Display:
    def __init__(self, width: int, height: int) -> None:
        if sys.platform == "linux" and not ({"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"} & os.environ.keys()):
            sdl2.SDL_SetHint(sdl2.SDL_HINT_VIDEODRIVER, b"x11,KMSDRM")  # Wayland's library would complain aloud
        failed = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO)
        if failed or (sdl2.SDL_GetCurrentVideoDriver() in _INVISIBLE and "SDL_VIDEODRIVER" not in os.environ):
            raise NoDisplayError("there is no display")
        sdl2.SDL_SetHint(sdl2.SDL_HINT_RENDER_SCALE_QUALITY, b"linear")
        place, flags = sdl2.SDL_WINDOWPOS_CENTERED, sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI
        self._window = sdl2.SDL_CreateWindow(b"Amiga", place, place, width, height, flags)
        self._renderer = self._window and sdl2.SDL_CreateRenderer(self._window, -1, 0)
        if not self._renderer:
            raise NoDisplayError(last_error())
        sdl2.SDL_RenderSetLogicalSize(self._renderer, width, height)
        sdl2.SDL_StopTextInput()  # or an input method would take keys for itself
        self.is_visible = sdl2.SDL_GetCurrentVideoDriver() not in _INVISIBLE
        self._texture, self._title = None, ""
        self._picture: Picture | None = None

    def show(self, picture: "Picture") -> None:
        shown, self._picture = self._picture, np.array(picture, np.uint8, order="C")
        if shown is None or shown.shape != picture.shape:
            rows, columns, _ = picture.shape
            if self._texture:
                sdl2.SDL_DestroyTexture(self._texture)
            kind, access = sdl2.SDL_PIXELFORMAT_RGB24, sdl2.SDL_TEXTUREACCESS_STREAMING
            self._texture = sdl2.SDL_CreateTexture(self._renderer, kind, access, columns, rows)
        elif np.array_equal(shown, picture):
            return
        self.redraw()

    def redraw(self) -> None:
        sdl2.SDL_RenderClear(self._renderer)
        if self._picture is not None:
            sdl2.SDL_UpdateTexture(self._texture, None, self._picture.ctypes.data, self._picture.strides[0])
            sdl2.SDL_RenderCopy(self._renderer, self._texture, None, None)
        sdl2.SDL_RenderPresent(self._renderer)

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            sdl2.SDL_SetWindowTitle(self._window, title.encode(errors="replace"))

    @property
    def fullscreen(self) -> bool:
        return bool(sdl2.SDL_GetWindowFlags(self._window) & sdl2.SDL_WINDOW_FULLSCREEN)

    @fullscreen.setter
    def fullscreen(self, wanted: bool) -> None:
        sdl2.SDL_SetWindowFullscreen(self._window, sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP if wanted else 0)
