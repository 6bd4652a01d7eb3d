"""Unpacking gzip, ZIP, LHA and DMS into memory, within the size limit."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any

from amiga.errors import UnusableFileError
from amiga.host.files import SIZE_LIMIT, check_size

MOST_MEMBERS = 10_000

_GZIP = b"\x1f\x8b"
_DMS = b"DMS!"
_DMS_FLAGS, _DMS_ENCRYPTED = slice(8, 12), 1 << 1
_ZIP = (b"PK\x03\x04", b"PK\x05\x06", b"PK00PK")
_LHA = re.compile(rb"..(-l[hz][0-9a-z]-)", re.DOTALL)
_LHA_END = b"\0"
_UNPACKED = "unpacks to something"


def is_compressed(data: bytes) -> bool:
    """Whether the data is a single packed file."""
    return data.startswith((_GZIP, _DMS))


def decompress(data: bytes) -> bytes:
    content = _gunzip(data) if data.startswith(_GZIP) else _undms(data)
    check_size(len(content), _UNPACKED)
    return content


def is_archive(data: bytes) -> bool:
    return data.startswith(_ZIP) or bool(_LHA.match(data))


def read_archive(data: bytes) -> dict[str, bytes]:
    """The files of a ZIP or LHA archive by path, without the ones that macOS adds."""
    files = {}
    for name, content in (_unzip if data.startswith(_ZIP) else _unlha)(data):
        path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))
        if path.name and not path.name.startswith("._") and not {"..", "__MACOSX"} & set(path.parts):
            files[str(path)] = content
    return dict(sorted(files.items()))


@contextmanager
def _unpacking(kind: str) -> Iterator[None]:
    """The libraries meet damage with errors of many classes, most of them undocumented."""
    try:
        yield
    except UnusableFileError:
        raise
    except Exception as error:
        raise UnusableFileError(f"is a damaged or truncated {kind}") from error


def _check_sizes(sizes: list[int]) -> None:
    if len(sizes) > MOST_MEMBERS:
        raise UnusableFileError(f"holds more than the limit of {MOST_MEMBERS:,} files")
    check_size(sum(sizes), _UNPACKED)


def _gunzip(data: bytes) -> bytes:
    import zlib

    with _unpacking("gzip file"):
        stream = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)  # unlike the gzip module, lets stray bytes follow
        content = stream.decompress(data, SIZE_LIMIT + 1)
        if not stream.eof and len(content) <= SIZE_LIMIT:
            raise EOFError
    return content


def _unzip(data: bytes) -> Iterator[tuple[str, bytes]]:
    import zipfile

    encrypted = 1
    with _unpacking("ZIP archive"), zipfile.ZipFile(BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_sizes([member.file_size for member in members])
        for member in members:
            if member.flag_bits & encrypted:
                raise UnusableFileError("is a ZIP archive with a password; unpack it first")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UnusableFileError("is a ZIP archive packed with a method other than deflate; unpack it first")
            with archive.open(member) as file:
                yield member.filename, file.read(member.file_size)


def _unlha(data: bytes) -> Iterator[tuple[str, bytes]]:
    from lhafile import LhaFile

    with _unpacking("LHA archive"):
        archive = LhaFile(BytesIO(data[: _lha_end(data)] + _LHA_END))
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_sizes([member.file_size for member in members])
        for member in members:
            yield member.filename, archive.read(member.filename)


def _lha_end(data: bytes) -> int:
    """Where the last member ends. lhafile wants just the end mark there, but downloads often have more or less."""
    from lhafile import LhaFile

    sizes = []

    def look_at(position: int) -> None:
        header = _LHA.match(data, position)
        if header and header[1] not in LhaFile.SUPPORTED_COMPRESS_TYPE:
            raise UnusableFileError(f"is an LHA archive packed with the method {header[1].decode()}; unpack it first")
        if not header and data[position : position + 1] in (_LHA_END, b""):
            raise StopIteration(position)

    def after_member(_: None, position: int, _size: int, member: Any) -> None:
        sizes.append(member.file_size)
        if len(sizes) > MOST_MEMBERS:
            _check_sizes(sizes)
        look_at(position)

    try:
        look_at(0)
        LhaFile(BytesIO(data + _LHA_END), callback=after_member)
    except StopIteration as end:
        return int(end.value)
    raise EOFError


def _undms(data: bytes) -> bytes:
    import shutil
    import subprocess
    import tempfile

    if int.from_bytes(data[_DMS_FLAGS]) & _DMS_ENCRYPTED:
        raise UnusableFileError("is a DMS archive with a password; unpack it first")
    program = shutil.which("xdms")
    if program is None:
        raise UnusableFileError("is a DMS archive, which needs the xdms program (apt install xdms, brew install xdms)")
    with tempfile.TemporaryFile() as archive:
        archive.write(data)
        archive.seek(0)
        command = [program, "u", "stdin", "+stdout"]
        with subprocess.Popen(command, stdin=archive, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as xdms:
            assert xdms.stdout and xdms.stderr
            image = xdms.stdout.read(SIZE_LIMIT + 1)
            xdms.stdout.close()  # ends a run that has more to write
            complaint = " ".join(xdms.stderr.read().decode("latin-1").split())
    if xdms.returncode and len(image) <= SIZE_LIMIT:
        raise UnusableFileError(f"is a DMS archive that xdms cannot unpack: {complaint or 'it is damaged'}")
    return image
