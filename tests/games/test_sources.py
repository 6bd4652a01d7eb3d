import pytest

from amiga.media.bundled import bundled_programs
from amiga.media.source import Builder
from m68k.asm import SourceSettings


@pytest.mark.parametrize("settings", [SourceSettings(strict=True), SourceSettings()], ids=["strict", "default"])
@pytest.mark.parametrize("game", bundled_programs())
def test_a_game_keeps_to_what_devpac_accepts_and_gives_no_warning(game, settings):
    builder = Builder(settings=settings)
    assert builder.link(sorted(bundled_programs()[game].glob("*.s"))).executable.hunks
    assert builder.warnings == []
