import random
import shutil
import subprocess
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amiga import UnusableFileError
from amiga.media.archives import decompress, read_archive
from amiga.media.archives.codes import crc16
from tests.amiga.media.archives.packers import CYLINDER, MODES, DmsPacker, dms_archive, dms_header, dms_records, lh1
from tests.amiga.media.samples import damaged, lha_archive


def mixture(size):
    """Noise, runs and repeats. Five cylinders of it have enough symbols for the adaptive code to halve its counts."""
    generator, data = random.Random(1), b"    "
    while len(data) < size:
        start = max(0, len(data) - generator.choice([2, 200, 3000, 15000]))
        data += generator.randbytes(generator.randrange(150)) + data[start : start + generator.randrange(70)]
        if generator.random() < 0.1:
            data += generator.choice([b"\0", b"\x90"]) * generator.choice([5, 254, 300])
    return data[:size]


IMAGE = mixture(6 * CYLINDER)
RECORDS = dms_records(IMAGE)


@cache
def packed(mode):
    return dms_archive(IMAGE, mode)


@cache
def lharc():
    return lha_archive({"old/data": IMAGE}, b"-lh1-", lh1)


def whole(image):
    return image.ljust(80 * CYLINDER, b"\0")


def test_the_checksum_has_its_published_check_value():
    assert crc16(b"123456789") == 0xBB3D


@pytest.mark.parametrize("mode", MODES)
def test_dms_unpacks_in_every_mode(mode):
    assert decompress(packed(mode)) == whole(IMAGE)


@pytest.mark.skipif(not shutil.which("xdms"), reason="xdms, which checks the tests' packers, is not installed")
@pytest.mark.parametrize("mode", MODES)
def test_xdms_reads_the_samples_alike(mode):
    assert subprocess.run(["xdms", "u", "stdin", "+stdout"], input=packed(mode), capture_output=True).stdout == IMAGE


def test_lharcs_adaptive_method_unpacks():
    assert read_archive(lharc()) == {"old/data": IMAGE}


@pytest.mark.skipif(not shutil.which("lhasa"), reason="lhasa, which checks the tests' packer, is not installed")
def test_lhasa_reads_the_sample_alike(tmp_path):
    (tmp_path / "a.lzh").write_bytes(lharc())
    assert subprocess.check_output(["lhasa", "pq", tmp_path / "a.lzh"]) == IMAGE


def test_cylinders_go_where_their_numbers_say():
    archive = dms_header() + b"".join([RECORDS[4], RECORDS[0], RECORDS[1], RECORDS[3], RECORDS[5]])
    assert decompress(archive) == whole(IMAGE[: 2 * CYLINDER] + bytes(CYLINDER) + IMAGE[3 * CYLINDER :])


@pytest.mark.parametrize(("number", "size"), [(0, CYLINDER), (0, 1024), (80, 300), (0xFFFF, 300), (0xFFFF, 5000)])
def test_adverts_banners_and_descriptions_are_no_part_of_the_disk(number, size):
    advert = DmsPacker("simple").record(number, b"x" * size)
    assert decompress(dms_header() + advert + b"".join(RECORDS)) == whole(IMAGE)


def test_the_parts_of_a_disk_may_be_joined_and_a_bulletin_boards_text_may_follow():
    parts = [dms_header(2), *RECORDS[:3], dms_header(5), *RECORDS[3:], b"TRY OUR BOARD"]
    assert decompress(b"".join(parts)) == whole(IMAGE)


def test_a_disk_may_have_more_than_80_cylinders():
    assert (
        decompress(dms_header(81) + DmsPacker("simple").record(81, b"x" * CYLINDER))[81 * CYLINDER :] == b"x" * CYLINDER
    )


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (dms_header()[:30], "header is cut short"),
        (dms_header(), "cannot be read|without a cylinder"),
        (dms_header(flags=2), "with a password"),
        (dms_header() + RECORDS[0][:-1], "cylinder 0 fails its checksum"),
        (dms_header() + RECORDS[0] + RECORDS[1][:9], "from cylinder 1 on"),
        (dms_header() + RECORDS[0] + b"x" + RECORDS[1], "from cylinder 1 on"),
        (dms_header() + DmsPacker("simple").record(0, bytes(2 * CYLINDER)), "high-density"),
        (dms_header() + dms_records(IMAGE[: 2 * CYLINDER], "heavy2")[1], "cylinder 1 unpacks wrongly"),
        (dms_header() + DmsPacker("simple").record(0, bytes(CYLINDER)) * 3000, "limit of 32 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_dms_archive_that_cannot_be_trusted_is_refused_with_the_cause(archive, cause):
    with pytest.raises(UnusableFileError, match=cause):
        decompress(archive)


@settings(max_examples=40)
@given(st.data())
def test_a_damaged_lharc_member_is_refused_or_whole(data):
    content = IMAGE[:600]
    archive = lha_archive({"a": content}, b"-lh1-", lh1)
    try:
        files = read_archive(archive[:7] + data.draw(damaged(archive[7:])))
    except UnusableFileError:
        return
    assert set(files.values()) <= {content}
