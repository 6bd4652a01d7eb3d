"""The contact sheet: pictures of every run, by verdict. It has no script, and escapes all that it is given."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from amiga.batch.job import Result
from amiga.results.words import BY_REASON

START = '<!DOCTYPE html>\n<meta name="generator" content="amiga batch">\n'
_HEAD = """<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<meta name="viewport" content="width=device-width">
<title>amiga batch</title>
<style>
body { font: 14px system-ui, sans-serif; margin: 1.5em; background: #1c1c20; color: #ddd }
a { color: inherit }
h1 { font-size: 1.4em }
h2 { margin-top: 1.5em; color: var(--mark) }
nav a { margin-right: 1em }
section { --mark: #e66 }
#ran { --mark: #5b5 }
#blank, #stuck { --mark: #db4 }
#unsupported { --mark: #6ae }
#unusable, #unjudged { --mark: #999 }
.runs { display: grid; gap: 1em; grid-template-columns: repeat(auto-fill, minmax(320px, 1fr)); align-items: start }
figure { margin: 0; background: #2a2a30; border-top: 4px solid var(--mark); overflow-wrap: anywhere }
.pictures { display: grid; gap: 2px; grid-template-columns: 1fr 1fr }
.pictures a { position: relative }
.pictures span { position: absolute; right: 0; bottom: 0; padding: 0 .3em; font-size: 11px; background: #000a }
img { display: block; width: 100% }
figcaption { padding: .5em }
p { margin: .3em 0 0 }
small, pre { color: #aaa }
pre { margin: .5em 0 0; max-height: 10em; overflow: auto; white-space: pre-wrap }
</style>
"""
_GROUPS = ("crashed", "stuck", "blank", "unsupported", "unusable", "ran", "unjudged")
_WITHOUT_VERDICT = {**BY_REASON, "exit": "ran", "failed": "unusable"}
"""For the lines of release 0.1.0."""
_CONSOLE_SEQUENCE = re.compile(r"(?:\x1b\[|\x9b)[ -?]*+[@-~]")
_SHOWN = 2000
"""Characters from the end of the output."""


class Results(list[Result]):
    """The lines of a batch, with a count of the files that were no programs."""

    def __init__(self, lines: Iterable[Result], passed_over: int) -> None:
        super().__init__(lines)
        self.passed_over = passed_over


def summary(results: Sequence[Result]) -> str:
    """Such as "12 runs: 9 ran, 2 stuck, 1 crashed; 3 other files are no programs"."""
    counts = ", ".join(f"{count} {group}" for group, count in Counter(map(_group, results)).most_common())
    text = f"{len(results)} run{'s' * (len(results) != 1)}: {counts}"
    if retried := sum(bool(result.get("retry", {}).get("helped")) for result in results):
        text += f"; {retried} ran only with other memory"
    if others := results.passed_over if isinstance(results, Results) else 0:
        text += "; 1 other file is no program" if others == 1 else f"; {others} other files are no programs"
    return text


def contact_sheet(results: Sequence[Result]) -> str:
    groups = {name: members for name in _GROUPS if (members := [it for it in results if _group(it) == name])}
    links = "".join(f'<a href="#{name}">{name}</a>' for name in groups)
    sections = "".join(
        f'<section id="{name}"><h2>{name}: {len(members)}</h2>\n'
        f'<div class="runs">\n{"".join(map(_figure, members))}</div></section>\n'
        for name, members in groups.items()
    )
    return f"{START}{_HEAD}<h1>{escape(summary(results))}</h1>\n<nav>{links}</nav>\n{sections}"


def _group(result: Result) -> str:
    word = result.get("verdict") or _WITHOUT_VERDICT.get(result["reason"])
    return str(word) if word in _GROUPS else "unjudged"


def _figure(result: Result) -> str:
    file = Path(result["file"])
    shots = [(shot["file"], shot["frame"]) for shot in result.get("pictures", ())]
    shots += [(result["screenshot"], result.get("frame"))] if result.get("screenshot") else []
    why = result.get("why") or result.get("message") or f"ran {result.get('frame')} frames"
    paragraphs = "".join(f"<p>{escape(str(text))}</p>" for text in (why, _retry(result)) if text)
    output = _CONSOLE_SEQUENCE.sub("", str(result.get("output", "")))[-_SHOWN:].strip()
    return (
        f'<figure><div class="pictures">{"".join(_picture(*shot) for shot in shots)}</div><figcaption>'
        f'<span title="{escape(result["file"])}"><small>{escape(file.parent.name)}/</small><b>{escape(file.name)}</b>'
        f"</span>{paragraphs}<p><small>{escape(_evidence(result))}</small></p>"
        f"{output and f'<pre>{escape(output)}</pre>'}</figcaption></figure>\n"
    )


def _picture(file: str, frame: object) -> str:
    source = quote(str(file), errors="replace")
    return f'<a href="{source}"><img src="{source}" alt="" loading="lazy"><span>{escape(str(frame))}</span></a>'


def _evidence(result: Result) -> str:
    if not (evidence := result.get("evidence")):
        return ""
    count, change = evidence["pictures"], evidence["last_change"]
    facts = f"{count} picture{'s' * (count != 1)}", count and f"last change by frame {change}"
    return ", ".join(filter(None, (*facts, "sound" if evidence["sound"] else "silent")))


def _retry(result: Result) -> str:
    if not (retry := result.get("retry")):
        return ""
    options = " ".join(f"--{name.replace('_', '-')} {size}" for name, size in retry["options"].items())
    other = f"{retry['other']['verdict']}: {retry['other']['why']}"
    return f"It needed {options}. Without: {other}" if retry["helped"] else f"{options} did not help: {other}"
