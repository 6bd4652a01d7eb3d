"""The Python examples run, on the pages whose examples name files of the reader's own."""

from pathlib import Path

import pytest

from amiga.media.filesystem import make_boot_disk
from m68k.asm import assemble_binary
from tests.amiga.debugger.test_docs import BLOCK, DOCS


@pytest.mark.parametrize("page", ["assembler.md", "files.md", "rom.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("inc").mkdir()
    Path("main.s").write_text(" jmp draw\n")
    Path("gfx.s").write_text("draw:: rts\n")
    code = assemble_binary("loop bra.s loop").data
    Path("game.dms").write_bytes(make_boot_disk({}, "echo hello"))  # told by its content
    names = {"executable": b"program", "module": b"music", "code": code, "payload": b""}

    examples = [text for language, text in BLOCK.findall((DOCS / page).read_text()) if language == "python"]
    assert examples
    for example in examples:
        exec(example, names)
