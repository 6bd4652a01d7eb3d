"""The results of a run as JSON, as JUnit XML, and as pictures of what was wrong."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from amiga.conformance.runner import Result, colours_at
from amiga.conformance.suite import Evidence
from amiga.host.files import printable

if TYPE_CHECKING:
    from PIL.Image import Image

    from amiga.conformance.cpu_vectors import FileResult
    from amiga.conformance.suite import Pixels
    from amiga.runtime.arena import Picture

_EVIDENCE = {
    Evidence.HARDWARE: "real hardware",
    Evidence.CHANGELOG: "WinUAE's changelog",
    Evidence.MANUAL: "the manual",
    Evidence.WINUAE: "WinUAE",
    Evidence.VAMIGA: "vAmiga",
    Evidence.FSUAE: "FS-UAE",
}
_SHOWN_FAILURES = 5
_CELL_WIDTH, _CELL_HEIGHT, _MARGIN = 8, 16, 110


@dataclass
class Outcome:
    """One line of a report: a probe, or a file of CPU vectors."""

    chip: str
    part: str
    name: str
    problems: list[str]
    facts: dict[str, Any]


def probe_outcome(result: Result) -> Outcome:
    probe = result.probe
    facts = {
        "source": probe.source,
        "evidence": [name for kind, name in _EVIDENCE.items() if kind in probe.evidence],
        **({"citation": probe.citation} if probe.citation else {}),
        "ended_at": result.beam,
        "log": result.log,
    }
    return Outcome(probe.chip, probe.part, probe.name, list(map(str, result.differences)), facts)


def vector_outcome(result: "FileResult") -> Outcome:
    facts = {"cases": result.cases, "failed_cases": len(result.failures)}
    return Outcome("CPU", "vector files", result.name, result.failures[:_SHOWN_FAILURES], facts)


def passes(outcomes: Sequence[Outcome]) -> int:
    return sum(not outcome.problems for outcome in outcomes)


def explanation(outcome: Outcome) -> list[str]:
    """What was wrong, then where to look."""
    facts = ((name, value) for name, value in outcome.facts.items() if value and name != "log")
    context = [
        f"{name.replace('_', ' ')}: {', '.join(value) if isinstance(value, list) else value}" for name, value in facts
    ]
    return [*outcome.problems, "; ".join(context)]


def as_json(outcomes: Sequence[Outcome]) -> str:
    rows = [
        {"chip": row.chip, "part": row.part, "name": row.name, "passed": not row.problems, "problems": row.problems}
        | row.facts
        for row in outcomes
    ]
    return json.dumps({"passed": passes(outcomes), "total": len(outcomes), "results": rows}, indent=1) + "\n"


def as_junit(outcomes: Sequence[Outcome]) -> str:
    failures = len(outcomes) - passes(outcomes)
    suite = ElementTree.Element("testsuite", name="conformance", tests=str(len(outcomes)), failures=str(failures))
    for outcome in outcomes:
        group, name = printable(f"{outcome.chip}.{outcome.part}"), printable(outcome.name)
        case = ElementTree.SubElement(suite, "testcase", classname=group, name=name)
        if outcome.problems:
            lines = [printable(line) for line in explanation(outcome)]
            ElementTree.SubElement(case, "failure", message=lines[0]).text = "\n".join(lines)
    ElementTree.indent(suite)
    return ElementTree.tostring(suite, encoding="unicode", xml_declaration=True) + "\n"


def difference_picture(rows: "Sequence[Pixels]", screen: "Picture") -> "Image":
    """The screen, and under it each row of pixels enlarged: expected above actual, with a bar under wrong ones."""
    from PIL import Image, ImageDraw

    from amiga.media.pictures import screen_image

    whole, band = screen_image(screen), 4 * _CELL_HEIGHT
    width = max(whole.width, _MARGIN + _CELL_WIDTH * max(len(pixels.colours) for pixels in rows))
    image = Image.new("RGB", (width, whole.height + band * len(rows)))
    image.paste(whole)
    draw = ImageDraw.Draw(image)
    for number, pixels in enumerate(rows):
        top = whole.height + band * number
        for row, label in enumerate((f"line {pixels.line}, X=${pixels.x:X}", "expected", "actual")):
            draw.text((4, top + _CELL_HEIGHT * row + 2), label)
        for column, pair in enumerate(zip(pixels.colours, colours_at(screen, pixels), strict=True)):
            left, right = _MARGIN + _CELL_WIDTH * column, _MARGIN + _CELL_WIDTH * (column + 1) - 2
            for row, colour in enumerate(pair, start=1):
                y = top + _CELL_HEIGHT * row
                draw.rectangle((left, y, right, y + _CELL_HEIGHT - 2), f"#{colour:03x}")
            if pair[0] != pair[1]:
                draw.rectangle((left, top + 3 * _CELL_HEIGHT + 1, right, top + 3 * _CELL_HEIGHT + 4), "red")
    return image
