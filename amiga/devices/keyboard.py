"""The keyboard, with the American layout."""

from collections.abc import Iterator
from typing import NamedTuple

from amiga.core.ports import keyboard
from amiga.core.ports.keyboard import KEY_UP, PACED
from amiga.devices.inputs import Actions, Device, Feed, Link, look_up

_ROWS = {
    0x00: ("`1234567890-=\\", "~!@#$%^&*()_+|"),
    0x10: ("qwertyuiop[]", "QWERTYUIOP{}"),
    0x20: ("asdfghjkl;'", 'ASDFGHJKL:"'),
    0x31: ("zxcvbnm,./", "ZXCVBNM<>?"),
}
_OTHER_KEYS = {
    0x0F: "kp0",
    0x1D: "kp1 kp2 kp3",
    0x2B: "intl1",
    0x2D: "kp4 kp5 kp6 intl2",
    0x3C: "kp. kp7 kp8 kp9 space backspace tab enter return esc del",
    0x4A: "kp-",
    0x4C: "up down right left f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 kp( kp) kp/ kp* kp+ help",
    0x60: "lshift rshift capslock ctrl lalt ralt lamiga ramiga",
}

KEYS = {
    **{legend: code for first, (row, _) in _ROWS.items() for code, legend in enumerate(row, first)},
    **{legend: code for first, row in _OTHER_KEYS.items() for code, legend in enumerate(row.split(), first)},
}
"""Raw key codes by legend."""

_SHIFT, _CAPS_LOCK = KEYS["lshift"], KEYS["capslock"]
_RESET_KEYS = {KEYS["ctrl"], KEYS["lamiga"], KEYS["ramiga"]}
_CONTROLS = {" ": "space", "\b": "backspace", "\t": "tab", "\n": "return", "\r": "return", "\x1b": "esc", "\x7f": "del"}
_CHORDS: dict[str, tuple[int, ...]] = {
    **{character: (KEYS[character],) for character in KEYS if len(character) == 1},
    **{character: (_SHIFT, code) for first, (_, row) in _ROWS.items() for code, character in enumerate(row, first)},
    **{character: (KEYS[legend],) for character, legend in _CONTROLS.items()},
}


class KeyboardSnapshot(NamedTuple):
    waiting: tuple[int, ...]
    down: tuple[int, ...]
    caps_lock: bool
    changed_at: tuple[tuple[int, int], ...]


class Keyboard(Device):
    """Keys queue up until the guest has acknowledged the ones before them. Ctrl with both Amiga keys resets."""

    name = "keyboard"

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._feed = Feed(link.state.peripherals.keyboard.queue, link.state.attachments.keys)
        self.restore(KeyboardSnapshot((), (), False, ()))

    def press(self, key: str) -> None:
        self._submit("press", key)

    def release(self, key: str) -> None:
        self._submit("release", key)

    def type(self, text: str) -> None:
        """Strike the keys for the text, slowly enough for a guest that looks at the keyboard every other frame."""
        self._submit("type", text)

    @property
    def pressed(self) -> set[str]:
        return {key for key, code in KEYS.items() if code in self._down}

    @property
    def waiting(self) -> int:
        """How many presses and releases the keyboard has yet to send."""
        queue = self._link.state.peripherals.keyboard.queue
        return queue.given - queue.taken

    def snapshot(self) -> KeyboardSnapshot:
        changed_at = tuple(self._changed_at.items())
        return KeyboardSnapshot(self._feed.waiting(), tuple(sorted(self._down)), self._caps_lock, changed_at)

    def restore(self, snapshot: KeyboardSnapshot) -> None:
        self._feed.restore(snapshot.waiting)
        self._down, self._caps_lock = set(snapshot.down), snapshot.caps_lock
        self._changed_at = dict(snapshot.changed_at)

    def actions(self) -> Actions:
        return {"press": self._do_press, "release": self._do_release, "type": self._do_type}

    def _do_press(self, key: str) -> None:
        self._move_key(key, down=True)

    def _do_release(self, key: str) -> None:
        self._move_key(key, down=False)

    def _move_key(self, key: str, down: bool) -> None:
        was_resetting = self._down >= _RESET_KEYS
        self._send(self._move(look_up(KEYS, key, "key"), down))
        if was_resetting != (self._down >= _RESET_KEYS):
            self._caps_lock = False
            self._link.call(keyboard.set_reset_line, not was_resetting)

    def _do_type(self, text: str) -> None:
        if strange := set(text) - _CHORDS.keys():
            raise ValueError(f"no key types {min(strange)!r}; the keyboard has ASCII's printable characters")
        self._send(code | PACED for character in text.replace("\r\n", "\n") for code in self._strike(character))

    def _strike(self, character: str) -> Iterator[int]:
        *shift, key = _CHORDS[character]
        chord = [code for code in shift if code not in self._down] + [key]
        yield from self._move(key, down=False)
        for code in chord:
            yield from self._move(code, down=True)
        for code in reversed(chord):
            yield from self._move(code, down=False)

    def _move(self, code: int, down: bool) -> Iterator[int]:
        """What the keyboard sends for it. A key that moves twice in one instant is given time to be seen."""
        if down == (code in self._down):
            return
        self._down ^= {code}
        if code == _CAPS_LOCK:  # reports its lamp: down when it lights, up when it goes out
            if not down:
                return
            down = self._caps_lock = not self._caps_lock
        now = self._link.state.now
        yield code | (0 if down else KEY_UP) | (PACED if self._changed_at.get(code) == now else 0)
        self._changed_at[code] = now

    def _send(self, codes: Iterator[int]) -> None:
        self._feed.extend(codes)
        self._link.call(keyboard.send_next)
