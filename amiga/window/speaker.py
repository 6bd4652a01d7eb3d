"""Sound output, and the pace that keeps its queue short without letting it run dry."""

import time
from typing import TYPE_CHECKING

import numpy as np

from amiga.window.sdl import sdl2

if TYPE_CHECKING:
    from amiga.devices.audio import Samples

_LATENCY = 0.06
"""Seconds of sound to keep queued."""
_STRETCH = 0.02
"""How far the pace may depart from the host's clock to follow the sound card's."""
_HOPELESS = 0.1
"""Seconds of delay that are not made up for."""
_BUFFER_SAMPLES = 512
_SAMPLE_BYTES = 4


class Speaker:
    """Samples go out unchanged. Without a sound device it only keeps the pace."""

    def __init__(self, rate: int) -> None:
        self._rate, self._due, self._device = rate, 0.0, 0
        if not sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO):
            wanted = sdl2.SDL_AudioSpec(rate, sdl2.AUDIO_S16SYS, 2, _BUFFER_SAMPLES)
            self._device = sdl2.SDL_OpenAudioDevice(None, 0, wanted, None, 0)
        if self._device:
            sdl2.SDL_PauseAudioDevice(self._device, 0)

    @property
    def works(self) -> bool:
        return bool(self._device)

    @property
    def is_late(self) -> bool:
        """The next frame's sound should have been queued by now."""
        return time.monotonic() > self._due + _LATENCY / 3

    def play(self, samples: "Samples") -> None:
        """Queue a frame's sound, and return when it is time for the next."""
        samples = samples[-round(_LATENCY * self._rate) :]
        seconds = len(samples) / self._rate
        if self._device:
            queued = sdl2.SDL_GetQueuedAudioSize(self._device) / _SAMPLE_BYTES / self._rate
            if not queued:  # one gap is better than a crackle on every frame
                self._queue(np.zeros((round(_LATENCY * self._rate), 2), np.int16))
                self._due, queued = 0, _LATENCY
            if queued < _LATENCY + 2 * _HOPELESS:
                self._queue(samples)
            seconds *= 1 + _STRETCH * min(queued / _LATENCY - 1, 1)
        now = time.monotonic()
        self._due = (self._due if now - self._due < _HOPELESS else now) + seconds
        time.sleep(max(0, self._due - now))

    def _queue(self, samples: "Samples") -> None:
        sdl2.SDL_QueueAudio(self._device, samples.tobytes(), samples.nbytes)
