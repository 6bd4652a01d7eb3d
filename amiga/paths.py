"""Where the bundled 68000 sources and the user's cache are."""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent

# A wheel carries roms/ inside the package; a checkout has it alongside.
ROMS = _PACKAGE / "roms" if (_PACKAGE / "roms").is_dir() else _PACKAGE.parent / "roms"


def cache_folder() -> Path:
    """The folder for what can be built again: the compiled core and the assembled ROM."""
    return platformdirs.user_cache_path("amiga-ocs", appauthor=False, ensure_exists=True)
