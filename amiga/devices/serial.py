"""The far end of the serial cable."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from amiga.core.paula import uart
from amiga.core.ports.state import SERIAL_RING
from amiga.devices.inputs import Actions, Device, Feed, Link

_KEPT = 1 << 20
"""Of the bytes that `read` has returned."""


class SerialSnapshot(NamedTuple):
    output: bytes
    waiting: tuple[int, ...]


class Serial(Device):
    name = "serial"

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._feed = Feed(link.state.peripherals.serial_queue, link.state.attachments.serial_in)
        self._ring = np.zeros(SERIAL_RING, np.uint8)
        link.state.attachments.serial_out = self._ring.ctypes.data
        self._output = bytearray()
        self._read = self._drained = link.state.peripherals.uart.sent
        """How many of the bytes since power-on `read` has returned, and how many have reached `_output`."""

    @property
    def output(self) -> bytes:
        """What the guest has sent, but for what `read` has returned before the last megabyte."""
        self.drain()
        return bytes(self._output)

    def read(self) -> bytes:
        """What the guest has sent since the last call."""
        self.drain()
        unread = bytes(self._output[max(len(self._output) - (self._drained - self._read), 0) :])
        self._read = self._drained
        del self._output[:-_KEPT]
        return unread

    def send(self, data: bytes, wait: bool = True) -> None:
        """Send bytes at the guest's speed. Each waits until the last has been read, unless `wait` is false."""
        self._submit("send", bytes(memoryview(data)), wait)

    def drain(self) -> None:
        sent = self._link.state.peripherals.uart.sent
        if sent != self._drained:
            self._output += self._ring.take(np.arange(self._drained, sent) % SERIAL_RING).tobytes()
            self._drained = sent

    def snapshot(self) -> SerialSnapshot:
        return SerialSnapshot(self.output, self._feed.waiting())

    def restore(self, snapshot: SerialSnapshot) -> None:
        """Going back leaves unread what was unread. Bytes from a past that this machine has not run count as read."""
        sent = self._link.state.peripherals.uart.sent
        self._read = min(self._read, sent) if sent <= self._drained else sent
        self._output, self._drained = bytearray(snapshot.output), sent
        self._feed.restore(snapshot.waiting)

    @contextmanager
    def keeping_stream(self) -> Iterator[None]:
        kept = self._output, self._read, self._drained
        yield
        self._output, self._read, self._drained = kept
        self.drain()

    def actions(self) -> Actions:
        return {"send": self._do_send}

    def _do_send(self, data: bytes, wait: bool) -> None:
        self._feed.extend(byte | (uart.PATIENT if wait else 0) for byte in data)
        self._link.call(uart.expect_input)
