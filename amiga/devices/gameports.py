"""Joysticks and mice. A port takes input from both, so each port has one of each."""

import operator
from typing import ClassVar

from amiga.core.ports import gameport
from amiga.core.ports.gameport import BUTTON_1, BUTTON_2, BUTTON_3, DOWN, LEFT, RIGHT, UP
from amiga.devices.inputs import Actions, Device, look_up

_DIRECTIONS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
_OPPOSITE = {UP: DOWN, DOWN: UP, LEFT: RIGHT, RIGHT: LEFT}
_LONGEST_MOVE = 1 << 31


class _Controller(Device):
    SWITCHES: ClassVar[dict[str, int]]

    def press(self, name: str) -> None:
        self._submit("press", name)

    def release(self, name: str) -> None:
        self._submit("release", name)

    @property
    def pressed(self) -> set[str]:
        return {name for name, switch in self.SWITCHES.items() if self._switches & switch}

    @property
    def _switches(self) -> int:
        return self._link.state.peripherals.gameports[self._unit].switches

    def actions(self) -> Actions:
        return {"press": self._do_press, "release": self._do_release}

    def _do_press(self, name: str) -> None:
        switch = look_up(self.SWITCHES, name, f"{self.name} button")
        self._link.call(gameport.set_switches, self._unit, (self._switches & ~_OPPOSITE.get(switch, 0)) | switch)

    def _do_release(self, name: str) -> None:
        switch = look_up(self.SWITCHES, name, f"{self.name} button")
        self._link.call(gameport.set_switches, self._unit, self._switches & ~switch)


class Joystick(_Controller):
    """Pushing the stick one way releases the opposite direction."""

    name = "joystick"
    SWITCHES: ClassVar = _DIRECTIONS | {"fire": BUTTON_1, "fire2": BUTTON_2, "fire3": BUTTON_3}


class Mouse(_Controller):
    name = "mouse"
    SWITCHES: ClassVar = {"left": BUTTON_1, "right": BUTTON_2, "middle": BUTTON_3}

    def move(self, right: int, down: int) -> None:
        """Move by so many counts. A long move takes a field for every hundred or so."""
        self._submit("move", operator.index(right), operator.index(down))

    def actions(self) -> Actions:
        return {"move": self._do_move} | super().actions()

    def _do_move(self, right: int, down: int) -> None:
        if max(abs(right), abs(down)) > _LONGEST_MOVE:
            raise ValueError(f"a mouse move is at most {_LONGEST_MOVE} counts")
        self._link.call(gameport.move_mouse, self._unit, right, down)
