"""Names of files on the host: which are hidden, and how to spell a guest's name so that every host takes it."""

import os
import re
import stat
from pathlib import Path

_UNFIT = re.compile(
    r"""[\0-\x1f<>:"/\\|?*]         # what Windows refuses
    | [. ]\Z                        # and what it drops
    | ^\.                           # what would be hidden
    | %(?=(?-i:[0-9A-F]{2}))        # what would read as an escape
    | ^(?=(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])\ *(?:\.|\Z)).  # Windows' devices
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPE = re.compile("%([0-9A-F]{2})")


def host_name(name: str) -> str:
    """One part of a guest's path as a plain, visible name on any host: "aux" is "%61ux", and "why?" is "why%3F"."""
    return _UNFIT.sub(lambda found: f"%{ord(found[0]):02X}", name)


def guest_name(name: str) -> str:
    """The reverse of `host_name`. A name that it would not have made stays as it is."""
    plain = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), name) if "%" in name else name
    return plain if plain is not name and host_name(plain) == name and not {"/", ":", "\0"} & set(plain) else name


def is_hidden(name: str, status: os.stat_result) -> bool:
    """By a leading dot, by Windows' attribute or by macOS's flag."""
    marked = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    return name.startswith(".") or bool(marked or getattr(status, "st_flags", 0) & stat.UF_HIDDEN)


def is_visible_in(path: Path, folder: Path) -> bool:
    """Whether a path exists in the folder, or is the folder, with nothing hidden on the way. Both are resolved."""
    if not path.is_relative_to(folder):
        return False
    way = [path, *path.parents][: len(path.parts) - len(folder.parts)]
    try:
        return not any(is_hidden(step.name, step.lstat()) for step in way)
    except (OSError, ValueError):
        return False
