"""PySDL2, imported without its announcement of where it found SDL."""

import warnings

with warnings.catch_warnings(action="ignore"):
    import sdl2

__all__ = ["last_error", "sdl2"]


def last_error() -> str:
    return str(sdl2.SDL_GetError().decode(errors="replace"))
