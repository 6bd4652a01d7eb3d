"""Where the bundled 68000 sources are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

# A wheel carries roms/ inside the package; a checkout has it alongside.
ROMS = _PACKAGE / "roms" if (_PACKAGE / "roms").is_dir() else _PACKAGE.parent / "roms"
