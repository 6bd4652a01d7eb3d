import struct
from itertools import cycle

import numpy as np
import pytest

from amiga import Amiga
from amiga.errors import UnusableFileError
from amiga.media.rom import parse_rom, read_rom
from tests.amiga.guests import rom_image
from tests.amiga.media.samples import disk_image, kickstart, noise, program

KB = 1024
SMALL = kickstart()
LARGE = kickstart(512 * KB, (40, 63))


def swapped(data):
    return np.frombuffer(data, np.uint16).byteswap().tobytes()


def every_other(data, width, first):
    return np.frombuffer(data, f"u{width}")[first::2].tobytes()


@pytest.mark.parametrize("data", [SMALL, SMALL * 2, SMALL * 4, swapped(SMALL), swapped(SMALL * 2)], ids=range(5))
def test_every_form_of_a_256_kb_rom_gives_the_same_image(data):
    rom = parse_rom(data)
    assert rom.image == SMALL * 2
    assert (rom.size, rom.version, rom.title, rom.checksum_ok) == (256 * KB, (34, 5), "Kickstart 1.3", True)


def test_a_512_kb_rom_is_taken_as_it_is_and_a_patch_shows_in_its_checksum():
    assert parse_rom(LARGE).image == parse_rom(swapped(LARGE)).image == LARGE
    assert not parse_rom(LARGE[:-1] + bytes([LARGE[-1] ^ 1])).checksum_ok


@pytest.mark.parametrize("start", [0xF80008, 0xFC0008, 0x000008])
def test_a_small_bare_metal_image_answers_wherever_its_reset_vector_points(start):
    rom = parse_rom(struct.pack(">II", 0x80000, start) + b"\x60\xfe\x01")
    assert (len(rom.image), rom.version) == (512 * KB, None)
    assert rom.image[start % (512 * KB) :][:4] == b"\x60\xfe\x01\xff"


def test_an_amiga_forever_rom_needs_the_right_key_beside_it(tmp_path):
    key, path = noise(1426, 7), tmp_path / "amiga-os-130.rom"
    path.write_bytes(b"AMIROMTYPE1" + bytes(a ^ b for a, b in zip(SMALL, cycle(key))))
    with pytest.raises(UnusableFileError, match=r"amiga-os-130.rom: .*rom\.key is not in the same folder"):
        read_rom(path)
    (tmp_path / "ROM.KEY").write_bytes(key[::-1])
    with pytest.raises(UnusableFileError, match="does not fit"):
        read_rom(path)
    (tmp_path / "ROM.KEY").write_bytes(key)
    assert read_rom(path).image == SMALL * 2


@pytest.mark.parametrize("order", [bytes, swapped])
@pytest.mark.parametrize(("width", "first"), [(2, 0), (2, 1), (1, 0), (1, 1)])
def test_half_of_a_split_pair_is_named_as_such(width, first, order):
    with pytest.raises(UnusableFileError, match="one half"):
        parse_rom(order(every_other(LARGE, width, first)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SMALL[:100_000], "truncated"),
        (LARGE[: 256 * KB], "truncated"),
        (LARGE + SMALL, "at most 512 KB"),
        (b"Dear reader, this is no ROM.", "not a ROM"),
        (bytes(256 * KB), "not a ROM"),
        (b"\x11", "not a ROM"),
        (program(), "not a ROM"),
        (disk_image(), "not a ROM"),
    ],
    ids=range(8),
)
def test_what_is_no_whole_rom_is_refused(data, cause):
    with pytest.raises(UnusableFileError, match=cause):
        parse_rom(data)


@pytest.mark.parametrize("size", [0, 120, 128, 4096, 200_000])
def test_the_interrupts_of_a_short_bare_metal_rom_work(tmp_path, size):
    code = "\tmove.l\t#.blank,$6c.w\n\tmove.w\t#$c020,$9a(a6)\n\tstop\t#$2000\n.blank\tmoveq\t#77,d5\n"
    (tmp_path / "short.rom").write_bytes(rom_image(code).rstrip(b"\xff").ljust(size, b"\0"))
    amiga = Amiga(rom=tmp_path / "short.rom")
    amiga.run(3)
    assert amiga.cpu.d[5] == 77
