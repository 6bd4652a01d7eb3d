"""The examples run, on the pages about the commands, and those pages name every option and key."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from amiga.input_scripts import InputScript
from amiga.window.player import COMMANDS
from tests.amiga.debugger.test_docs import BLOCK, DOCS


@pytest.mark.parametrize("page", ["command-line.md", "play.md", "batch.md", "architecture.md"])
def test_the_examples_run(command, page):
    for language, text in BLOCK.findall((DOCS / page).read_text()):
        if language == "python":
            Path("example.py").write_text(text)
            runpy.run_path(str(Path("example.py").absolute()), run_name="__main__")
        elif language == "console":
            assert command(*shlex.split(text.removeprefix("$ amiga"))).status == 0
        elif language == "text":
            assert InputScript.parse(text).events


@pytest.mark.parametrize(("name", "page"), [("run", "command-line.md"), ("play", "play.md"), ("batch", "batch.md")])
def test_every_option_is_described(command, name, page):
    described = (DOCS / page).read_text() + (DOCS / "command-line.md").read_text()
    options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", command(name, "--help").out.decode(), re.MULTILINE)
    assert [option for option in options if option not in described] == ["--help"]


def test_every_key_of_the_window_is_described():
    rows = re.findall(r"^\| (\w(?:, \w)?) \|", (DOCS / "play.md").read_text(), re.MULTILINE)
    assert ", ".join(rows).split(", ") == list(COMMANDS)
