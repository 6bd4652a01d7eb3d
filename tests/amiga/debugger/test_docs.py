"""The tutorial's sessions give what it shows and its changes mend the program; the other pages' examples run."""

import re
import shutil

import pytest

from amiga import Amiga
from amiga.cli.terminal import echo
from amiga.repl import Repl, Session
from amiga.repl.table import COMMANDS
from tests.amiga.debugger.programs import RING

DOCS = RING.parents[1]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Where DOS puts the program, and at which moment of which frame it starts it, belong to the ROM.
INCIDENTAL = re.compile(
    r"\b[0-9A-F]{6}\b|frame \d+, line \d+|(?<=\d )\$[0-9A-F]{2}\b|slot \$[0-9A-F]{2}|\d+ lost|start \(.*|%[01]+  .*"
    r"|(?<=[ +])\d[\d,]*\.\d+%?|(?<=overran: ).*|frame \d+ overran.*|(?<=holds ).*,"
)


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RING.parent, ".", dirs_exist_ok=True)
    return tmp_path / RING.name


def sessions(page, source, capsys):
    """Follows the page. Gives each console block with what it really prints."""
    for language, text in BLOCK.findall(page):
        if language == "console":
            for line in text.splitlines():
                if line.startswith("$ amiga debug"):
                    print(line)
                    source = source.with_name(line.split()[-1])
                    repl = Repl(Session(Amiga(source.name), echo).__enter__())
                    repl.session.begin()
                elif line.startswith("(amiga) "):
                    print(line)
                    repl.execute(line.removeprefix("(amiga) "))
                    assert not repl.failed
            yield text, capsys.readouterr().out
        elif language == "diff":
            old, new = ("".join(line[1:] for line in text.splitlines(True) if line[0] != other) for other in "+-")
            assert source.read_text().count(old) == 1
            source.write_text(source.read_text().replace(old, new))
        else:
            exec(text, {})


def test_the_tutorial_finds_and_mends_its_bugs(source, capsys):
    page = (DOCS / "tutorial.md").read_text()
    for shown, printed in sessions(page, source, capsys):
        assert INCIDENTAL.sub("", printed).split() == INCIDENTAL.sub("", shown).split()
    assert all(sign in page for sign in ("while the blitter is busy", "42 bytes a row", "LATE by 40 lines"))
    assert all(sign in page for sign in ("past the end of ring", "> advance > wipe"))


def test_the_tutorials_checks_fail_on_the_programs_as_they_come(source):
    for language, text in BLOCK.findall((DOCS / "tutorial.md").read_text()):
        if language == "python":
            with pytest.raises(AssertionError):
                exec(text, {})


@pytest.mark.parametrize("page", ["debugger.md", "tracing.md"])
def test_the_python_examples_run(source, page):
    examples, names = [text for kind, text in BLOCK.findall((DOCS / page).read_text()) if kind == "python"], {}
    for example in examples:
        exec(example, names)
    assert names["amiga"].frame > 0


def test_the_manual_names_every_command():
    words = set(re.findall(r"`(\S+?)[` ]", (DOCS / "debugger.md").read_text()))
    assert {command.names[0] for command in COMMANDS.values()} <= words
