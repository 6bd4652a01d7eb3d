"""Fixtures for testing Amiga programs with pytest. The emulator loads only when a test asks for one of them."""

import hashlib
import itertools
import os
import re
import textwrap
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from amiga import Amiga
    from amiga.debugger.calling import Call
    from amiga.debugger.coverage import Coverage

_UPDATE, _COVERAGE = "--update-screens", "--amiga-coverage"
_GATHERED: "pytest.StashKey[Coverage]" = pytest.StashKey()
_LONGEST_NAME = 100
_BEYOND_LATIN_1 = re.compile(r"[^\x00-\xff]")
_FAULTS = {"crash", "unsupported", "no-disk", "unusable"}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("amiga").addoption(
        _UPDATE, action="store_true", help="Save the Amiga's screens as the expected ones, instead of comparing."
    )
    parser.getgroup("amiga").addoption(
        _COVERAGE, type=Path, metavar="FILE", help="Save how often the Amiga programs' lines ran, for lcov."
    )


def pytest_configure(config: pytest.Config) -> None:
    if path := config.getoption(_COVERAGE):
        from amiga import UnusableFileError
        from amiga.debugger.coverage import Coverage
        from amiga.host.outputs import check_writable

        try:
            check_writable(path)
        except UnusableFileError as error:
            raise pytest.UsageError(str(error)) from None
        config.stash[_GATHERED] = Coverage()


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    """A worker of pytest-xdist has finished."""
    if counts := getattr(node, "workeroutput", {}).get(_COVERAGE):
        node.config.stash[_GATHERED].add(counts)


def pytest_sessionfinish(session: pytest.Session) -> None:
    config = session.config
    if coverage := config.stash.get(_GATHERED, None):
        if hasattr(config, "workeroutput"):
            config.workeroutput[_COVERAGE] = coverage.counts()
        else:
            coverage.save(config.invocation_params.dir / config.getoption(_COVERAGE))


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter, config: pytest.Config) -> None:
    if coverage := config.stash.get(_GATHERED, None):
        terminalreporter.write_line(f"{config.getoption(_COVERAGE)}: {coverage}")


@pytest.fixture
def boot_amiga(request: pytest.FixtureRequest, tmp_path: Path) -> Callable[..., "Amiga"]:
    """`boot_amiga(file, **options)` gives an `Amiga` at the first instruction of a program or a bootblock.

    `file` is looked for beside the test, then from pytest's root. Text of more than one line is a source itself.
    A disk under a `rom` of your own leaves the machine at power-on.
    """
    from amiga import Amiga, UnusableFileError

    folders, numbers = [request.path.parent, request.config.rootpath], itertools.count(1)

    def boot(file: str | Path, **options: Any) -> "Amiga":
        __tracebackhide__ = True
        text = ""
        if isinstance(file, str) and "\n" in file:
            text, file = file, tmp_path / f"source{next(numbers)}.s"
            file.write_bytes(_without_margin(text).encode("latin-1", "replace"))
            include = options.get("include", ())
            options["include"] = [*([include] if isinstance(include, str | os.PathLike) else include), folders[0]]
        else:
            file = next((folder / file for folder in folders if (folder / file).is_file()), file)
        try:
            if text:
                _check_characters(text, Path(file), options)
            amiga = Amiga(file, **options)
        except UnusableFileError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if coverage := request.config.stash.get(_GATHERED, None):
            if text:
                coverage.left_out.add(Path(file).resolve())
            counting = ExitStack()
            request.addfinalizer(counting.close)
            counting.enter_context(amiga.covering(coverage))
        if amiga.loads_program and (stop := amiga.run_to_entry()).reason != "until":
            pytest.fail(f"{file} did not start: {stop}")
        return amiga

    return boot


@pytest.fixture
def assert_screen(request: pytest.FixtureRequest) -> Callable[..., None]:
    """`assert_screen(amiga, name=None)` compares the screen with a picture in screens/ beside the test."""
    from amiga.media.pictures import screen_image
    from amiga.results.screen_comparison import compare

    test, numbers = ".".join(request.node.nodeid.split("::")[1:]), itertools.count(1)

    def check(amiga: "Amiga", name: str | None = None) -> None:
        __tracebackhide__ = True
        if (stop := amiga.run(frames=0)).reason in _FAULTS:
            pytest.fail(f"the screen is that of a program that has failed: {stop}")
        if name is None:
            name = test if (number := next(numbers)) == 1 else f"{test}-{number}"
        expected = request.path.parent / "screens" / request.path.stem / f"{_file_name(name.removesuffix('.png'))}.png"
        if problem := compare(screen_image(amiga.screen), expected, update=request.config.getoption(_UPDATE)):
            pytest.fail(f"{problem}\nIf the screen is right, run pytest {_UPDATE}")

    return check


@pytest.fixture
def assert_raster_lines() -> Callable[..., "Call"]:
    """`assert_raster_lines(amiga, routine, limit, **registers)` calls a routine, which must take no longer."""

    def check(amiga: "Amiga", routine: str | int, limit: float, **options: Any) -> "Call":
        __tracebackhide__ = True
        call = amiga.call(routine, **options)
        if call.lines > limit:
            pytest.fail(f"{routine} took {call.lines:.2f} raster lines ({call.cycles} clocks), more than {limit}")
        return call

    return check


def _without_margin(text: str) -> str:
    """A triple-quoted source is indented like the test. If its lines begin at several depths, the least has labels."""
    flush = textwrap.dedent(text)
    return flush if text.startswith("\n") and re.search(r"^[ \t]+\S", flush, re.MULTILINE) else text


def _check_characters(text: str, file: Path, options: dict[str, Any]) -> None:
    """A character outside Latin-1 is harmless only if the program is the same whatever stands for it."""
    from amiga import UnusableFileError
    from amiga.media.source import build_sources

    if _BEYOND_LATIN_1.search(text):
        programs = []
        for_a_source = {name: options[name] for name in options.keys() & {"include", "assign", "defines", "dialect"}}
        for stand_in in "!?":
            file.write_bytes(_BEYOND_LATIN_1.sub(stand_in, _without_margin(text)).encode("latin-1"))
            programs.append(build_sources([file], **for_a_source))
        if programs[0] != programs[1]:
            raise UnusableFileError("a string in the source has a character outside Latin-1, which an Amiga lacks")


def _file_name(name: str) -> str:
    """Different names give different files, whatever characters a test's parameters have."""
    plain = re.sub(r"[^\w.-]+", "_", name, flags=re.ASCII)[:_LONGEST_NAME]
    return plain if plain == name else f"{plain}{hashlib.sha256(ascii(name).encode()).hexdigest()[:8]}"
