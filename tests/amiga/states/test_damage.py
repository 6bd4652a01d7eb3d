"""Damaged and forged states: each is refused in one line, or runs within the machine's memory."""

import copy
import ctypes
import hashlib
import io
import os
import struct
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amiga import Amiga, UnusableFileError
from amiga.core.state import Board
from amiga.states import container, document, fields, limits
from m68k.jit import Ints, Record, record
from m68k.jit.bounds import bound_of
from tests.amiga.guests import write_dos_disk
from tests.amiga.states.test_states import chaos_at_a_random_slot, run_slots


@pytest.fixture(scope="module")
def values(tmp_path_factory):
    amiga = Amiga(write_dos_disk(tmp_path_factory.mktemp("damage")))
    while not amiga._emulation.dos_host.to_state()["session"]["handles"]:
        amiga.run(1)
    return container.unpack(io.BytesIO(container.pack(document.describe(amiga._emulation))))


@pytest.fixture(scope="module")
def data(values):
    return container.pack(values)


def sealed(stream):
    return container.MAGIC + struct.pack(">II", 1, len(stream)) + hashlib.sha256(stream).digest() + stream


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"DOS\0" + data, "is not a saved state"),
        (lambda data: data[:20], "is cut short"),
        (lambda data: data[:-10], "is cut short: 10 bytes are missing"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "its checksum is wrong"),
        (lambda data: data[:19] + b"\x09" + data[20:], "of format 9"),
        (lambda data: data[:20] + b"\xff" + data[21:], "past a state's limits"),
        (lambda data: sealed(b"not zlib"), "does not unpack"),
        (lambda data: sealed(zlib.compress(b"[" * 100_000 + b"\0")), "cannot be read"),
        (lambda data: sealed(zlib.compress(b'{"$bytes":9}\0short')), "cannot be read"),
        (lambda data: sealed(zlib.compress(b"{}\0")), "it lacks 'configuration'"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(data, tmp_path, damage, cause):
    (tmp_path / "game.state").write_bytes(damage(data))
    with pytest.raises(UnusableFileError, match=f"game.state: .*{cause}"):
        Amiga.from_state(tmp_path / "game.state")


def test_a_state_that_unpacks_past_the_limit_is_refused(monkeypatch, data):
    monkeypatch.setattr(container, "SIZE_LIMIT", 2 * len(data))
    with pytest.raises(UnusableFileError, match="past a state's limits"):
        container.unpack(io.BytesIO(data))


@given(st.data())
def test_any_changed_byte_is_noticed(data, draws):
    at = draws.draw(st.integers(0, 80) | st.integers(0, len(data) - 1))
    with pytest.raises(UnusableFileError):
        container.unpack(io.BytesIO(data[:at] + bytes([data[at] ^ draws.draw(st.integers(1, 255))]) + data[at + 1 :]))


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.binary(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=150)
@given(st.data())
def test_junk_anywhere_in_a_state_gives_a_machine_or_one_line(values, draws):
    forged = parent = copy.copy(values)
    while True:
        key = draws.draw(st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent))))
        if not (isinstance(parent[key], dict | list) and parent[key] and draws.draw(st.integers(0, 3))):
            break
        parent[key] = copy.copy(parent[key])
        parent = parent[key]
    parent[key] = draws.draw(JUNK)
    try:
        emulation = document.rebuild(forged, keep_writes=False)
    except UnusableFileError as error:
        assert len(str(error).splitlines()) == 1
    else:
        run_slots(emulation, 500)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("bus.cpu.ir", 1 << 16),
        ("bus.line_start", 0),
        ("denise.drawing", 2),
        ("denise.line.change_count", 256),
        ("delayed.count", 24),
        ("peripherals.disk.source", 3),
        ("peripherals.disk.track", 168),
        ("peripherals.mixer.block_phase", -1),
    ],
)
def test_an_index_out_of_range_is_refused_by_name(values, path, value):
    forged = parent = values | {"machine": copy.deepcopy(values["machine"])}
    *way, name = f"machine.{path}".split(".")
    for step in way:
        parent = parent[step]
    parent[name] = value
    with pytest.raises(UnusableFileError, match=f"{path} cannot be {value}"):
        document.rebuild(forged, keep_writes=False)


def test_offsets_and_addresses_in_a_file_are_not_used(values):
    machine = copy.deepcopy(values["machine"])
    machine["bus"] |= {"read_pages": [1 << 40] * 256, "size": 1 << 40}
    machine["map"]["chip"], machine["denise"]["pictures"] = {"offset": 1 << 40}, 1 << 40
    machine["attachments"] = {"audio_out": 8}
    forged, honest = (document.rebuild(it, keep_writes=False) for it in (values | {"machine": machine}, values))
    assert forged.state.attachments.audio_out != 8
    assert bytes(forged.state)[: Board.control.offset] == bytes(honest.state)[: Board.control.offset]


def forge(*arguments):
    if os.name == "nt":
        pytest.skip("a forgery may kill its process, so each field gets a fork, which Windows lacks")
    command = [sys.executable, "-m", "tests.amiga.states.forge", *arguments]
    return subprocess.check_output(command, cwd=Path(__file__).parents[3], text=True)


def test_without_the_limits_the_checked_core_catches_a_forged_index():
    assert "change_count" in forge("1", "--plant", "--only", "change_count")


def test_forged_fields_that_are_admitted_stay_inside_the_checked_core():
    assert (
        forge("1", "--only", r"^(now|bus\.(cpu\.(clock|ir)|line_start)|denise\.(line\.|origin)|agnus\.fetched)") == ""
    )


def without_a_bound(record):
    """The saved 64-bit fields that have neither a range nor the word that any value is safe."""
    for name in fields.saved_fields(record):
        value = getattr(record, name)
        is_array = isinstance(value, ctypes.Array)
        if isinstance(item := value[0] if is_array else value, Record):
            yield from without_a_bound(item)
        elif (value._type_ is ctypes.c_int64 if is_array else type(item) is int) and not bound_of(type(record), name):
            yield name


def test_every_saved_integer_declares_its_bound():
    assert list(without_a_bound(Board())) == []


def test_a_forgotten_bound_is_noticed():
    @record
    class Newcomer(Record):
        index: int
        indices: Annotated[Ints, 2]
        held: Annotated[int, range(4)]

    assert list(without_a_bound(Newcomer())) == ["index", "indices"]


@pytest.mark.parametrize("seed", range(100, 120))
def test_the_limits_admit_every_slot_of_a_random_program(seed):
    emulation = chaos_at_a_random_slot(seed)
    for step in range(25):
        run_slots(emulation, 1 + step * step * 7)
        limits.check(emulation.state)
