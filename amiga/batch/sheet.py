"""The contact sheet: one page with the last frame of every run. It has no script, and escapes all that it is given."""

import re
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from amiga.batch.job import Result

START = '<!DOCTYPE html>\n<meta name="generator" content="amiga batch">\n'
_HEAD = """<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'">
<meta name="viewport" content="width=device-width">
<title>amiga batch</title>
<style>
body { font: 14px system-ui, sans-serif; margin: 1.5em; background: #1c1c20; color: #ddd }
main { display: grid; gap: 1em; grid-template-columns: repeat(auto-fill, minmax(280px, 1fr)) }
figure { margin: 0; background: #2a2a30; border-top: 4px solid #4a4; overflow-wrap: anywhere }
figure.bad { border-color: #d44 }
figcaption { padding: .5em }
img { display: block; width: 100% }
pre { margin: .5em 0 0; max-height: 10em; overflow: auto; white-space: pre-wrap; color: #aaa }
</style>
"""
_IN_WORDS = {"frames": "ran to the end", "exit": "returned", "crash": "crashed", "no-disk": "did not boot"}
_CONSOLE_SEQUENCE = re.compile(r"(?:\x1b\[|\x9b)[ -?]*+[@-~]")
_SHOWN = 2000
"""Characters from the end of the output."""


def summary(results: Sequence[Result]) -> str:
    """Such as "12 files: 9 ran to the end, 2 returned, 1 crashed"."""
    counts = Counter(_IN_WORDS.get(result["reason"], result["reason"]) for result in results)
    reasons = ", ".join(f"{count} {reason}" for reason, count in counts.most_common())
    return f"{len(results)} file{'s' * (len(results) != 1)}: {reasons}"


def contact_sheet(results: Sequence[Result]) -> str:
    return f"{START}{_HEAD}<h1>{escape(summary(results))}</h1>\n<main>\n{''.join(map(_figure, results))}</main>\n"


def _figure(result: Result) -> str:
    good = result["reason"] in ("frames", "exit") and not result.get("exit_code")
    status = result.get("message") or f"ran {result.get('frame')} frames"
    output = _CONSOLE_SEQUENCE.sub("", str(result.get("output", "")))[-_SHOWN:]
    source = quote(str(result.get("screenshot") or ""), errors="replace")
    picture = source and f'<a href="{source}"><img src="{source}" alt="" loading="lazy"></a>'
    return (
        f'<figure class="{"good" if good else "bad"}">{picture}<figcaption>'
        f'<b title="{escape(result["file"])}">{escape(Path(result["file"]).name)}</b><br>{escape(str(status))}'
        f"{output and f'<pre>{escape(output)}</pre>'}</figcaption></figure>\n"
    )
