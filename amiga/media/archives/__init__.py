"""Unpacking gzip, ZIP, LHA and DMS into memory, within the size limit."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import PurePosixPath

from amiga.errors import UnusableFileError
from amiga.host.files import SIZE_LIMIT
from amiga.media.archives.limits import check_sizes, check_unpacked
from amiga.media.archives.marks import DMS, GZIP, LHA_HEADER, ZIP


def is_compressed(data: bytes) -> bool:
    """Whether the data is a single packed file."""
    return data.startswith((GZIP, DMS))


def decompress(data: bytes) -> bytes:
    content = _gunzip(data) if data.startswith(GZIP) else _undms(data)
    check_unpacked(len(content))
    return content


def is_archive(data: bytes) -> bool:
    return data.startswith(ZIP) or bool(LHA_HEADER.match(data))


def read_archive(data: bytes) -> dict[str, bytes]:
    """The files of a ZIP or LHA archive by path, without the ones that macOS adds."""
    files = {}
    for name, content in (_unzip if data.startswith(ZIP) else _unlha)(data):
        path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))
        if path.name and not path.name.startswith("._") and not ({"..", "__MACOSX"} & set(path.parts)):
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
        check_sizes([member.file_size for member in members])
        for member in members:
            if member.flag_bits & encrypted:
                raise UnusableFileError("is a ZIP archive with a password; unpack it first")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UnusableFileError("is a ZIP archive packed with a method other than deflate; unpack it first")
            with archive.open(member) as file:
                yield member.filename, file.read(member.file_size)


def _unlha(data: bytes) -> Iterator[tuple[str, bytes]]:
    from amiga.media.archives.lha import unpack_lha

    with _unpacking("LHA archive"):
        yield from unpack_lha(data)


def _undms(data: bytes) -> bytes:
    from amiga.media.archives.dms import unpack_dms

    return unpack_dms(data)
