"""A batch's folder: results.jsonl, which grows a line at a time, the pictures, and at the end index.html."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from amiga.batch import sheet
from amiga.batch.job import Report, Result
from amiga.errors import UnusableFileError
from amiga.host.files import naming
from amiga.host.outputs import write_file

_LINE_START = b'{"file": '


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder, self._lines, self._sheet = folder, folder / "results.jsonl", folder / "index.html"
        self.was_finished = bool(_read_own(self._sheet, sheet.START.encode()))
        self.results: dict[str, Result] = {}
        """By file."""
        for line in _read_own(self._lines, _LINE_START).splitlines():
            with suppress(ValueError, TypeError, KeyError):  # an interruption may have cut the last line
                result = json.loads(line)
                if all(isinstance(result[name], str) for name in ("file", "key", "reason")):
                    self.results[result["file"]] = result

    def begin(self, stale: Iterable[str]) -> None:
        """Forget these files' results. There is no contact sheet until the batch is finished."""
        for file in stale:
            self.results.pop(file, None)
        with naming(self._folder):
            (self._folder / "screens").mkdir(parents=True, exist_ok=True)
            self._rewrite()
            self._sheet.unlink(missing_ok=True)

    def has_picture(self, result: Result) -> bool:
        return (self._folder / _picture_name(result["key"])).is_file()

    def add(self, report: Report) -> None:
        file, key = str(report.job.file), report.job.key
        result = {
            "file": file,
            "sha256": report.job.sha256 or None,
            **report.result,
            "screenshot": _picture_name(key) if report.picture else None,
            "pictures": [{"frame": frame, "file": _picture_name(f"{key}-{frame}")} for frame, _ in report.earlier],
            "key": key,
        }
        for frame, picture in report.earlier:
            write_file(self._folder / _picture_name(f"{key}-{frame}"), picture)
        if report.picture:
            write_file(self._folder / _picture_name(key), report.picture)
        with naming(self._lines), self._lines.open("ab") as lines:
            lines.write(_line(result))
        self.results[file] = result

    def finish(self, order: Iterable[str], passed_over: int) -> None:
        """Put these files last, in this order, and write the contact sheet."""
        for file in order:
            self.results[file] = self.results.pop(file)
        self._rewrite()
        page = sheet.contact_sheet(sheet.Results(self.results.values(), passed_over))
        write_file(self._sheet, page.encode(errors="replace"))

    def _rewrite(self) -> None:
        write_file(self._lines, b"".join(map(_line, self.results.values())))


def _picture_name(key: str) -> str:
    return f"screens/{key}.png"


def _line(result: Result) -> bytes:
    return json.dumps(result).encode() + b"\n"


def _read_own(path: Path, start: bytes) -> bytes:
    with naming(path):
        data = path.read_bytes() if path.exists() else b""
        if not start.startswith(data[: len(start)]):
            raise UnusableFileError("is not from an earlier batch, so it is not overwritten: choose another --out")
        return data
