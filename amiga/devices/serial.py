"""The far end of the serial cable."""

from typing import NamedTuple

import numpy as np

from amiga.core.paula import uart
from amiga.core.peripherals_state import SERIAL_RING
from amiga.devices.inputs import Device, Feed, Link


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
        self._output, self._read, self._drained = bytearray(), 0, link.state.peripherals.uart.sent

    @property
    def output(self) -> bytes:
        """Everything that the guest has sent."""
        self.drain()
        return bytes(self._output)

    def read(self) -> bytes:
        """What the guest has sent since the last call."""
        self.drain()
        start, self._read = self._read, len(self._output)
        return bytes(self._output[start:])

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
        self._output, self._read = bytearray(snapshot.output), len(snapshot.output)
        self._drained = self._link.state.peripherals.uart.sent
        self._feed.restore(snapshot.waiting)

    def _do_send(self, data: bytes, wait: bool) -> None:
        self._feed.extend(byte | (uart.PATIENT if wait else 0) for byte in data)
        self._link.call(uart.expect_input)
