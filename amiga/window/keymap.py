"""The Amiga's keys and buttons for the host's. Keys go by position, whatever is printed on them."""

from string import ascii_lowercase, digits

from amiga.window.sdl import sdl2

_SAME_NAME = "space backspace tab return capslock lshift rshift lalt ralt up down left right help"
_BY_NAME = {
    **{name: name for name in (*ascii_lowercase, *digits, *_SAME_NAME.split())},
    **{f"f{number}": f"f{number}" for number in range(1, 11)},
    **{f"kp_{digit}": f"kp{digit}" for digit in digits},
    "grave": "`",
    "minus": "-",
    "equals": "=",
    "backslash": "\\",
    "leftbracket": "[",
    "rightbracket": "]",
    "semicolon": ";",
    "apostrophe": "'",
    "comma": ",",
    "period": ".",
    "slash": "/",
    "nonushash": "intl1",
    "nonusbackslash": "intl2",
    "escape": "esc",
    "delete": "del",
    "insert": "help",
    "lctrl": "ctrl",
    "rctrl": "ctrl",
    "lgui": "lamiga",
    "rgui": "ramiga",
    "application": "ramiga",
    "pageup": "lamiga",  # desktops keep the Windows keys for themselves
    "pagedown": "ramiga",
    "home": "kp(",
    "end": "kp)",
    "kp_divide": "kp/",
    "kp_multiply": "kp*",
    "kp_minus": "kp-",
    "kp_plus": "kp+",
    "kp_period": "kp.",
    "kp_enter": "enter",
}
_DIRECTIONS = ("up", "down", "left", "right")


def _by_code(prefix: str, by_name: dict[str, str]) -> dict[int, str]:
    return {getattr(sdl2, f"SDL_{prefix}_{name.upper()}"): meaning for name, meaning in by_name.items()}


KEYS = _by_code("SCANCODE", _BY_NAME)
JOYSTICK_KEYS = _by_code("SCANCODE", {name: name for name in _DIRECTIONS} | {"rctrl": "fire", "ralt": "fire"})
MOUSE_BUTTONS = _by_code("BUTTON", {name: name for name in ("left", "right", "middle")})
PAD_BUTTONS = _by_code(
    "CONTROLLER_BUTTON", {f"dpad_{name}": name for name in _DIRECTIONS} | {"a": "fire", "b": "fire2", "x": "fire3"}
)
PAD_AXES = {sdl2.SDL_CONTROLLER_AXIS_LEFTX: ("left", "right"), sdl2.SDL_CONTROLLER_AXIS_LEFTY: ("up", "down")}
