import random
import struct

import pytest

from amiga.media.filesystem import Volume, VolumeEditor
from amiga.media.filesystem.editor import EntryInTheWayError, NotValidatedError, VolumeFullError
from tests.amiga.media.filesystem.audit import audit

# The first three share a slot of the hash table.
NAMES = ["file_1a", "file_24", "file_5u", "été", "Größe", "x" * 30, *(f"name number {n}" for n in range(25))]
SIZES = [0, 1, 487, 488, 489, 512, 1024, 72 * 488, 72 * 488 + 1, 72 * 512, 72 * 512 + 1, 150_000]
BITMAP_FLAG, REAL_ENTRY, NEXT_LINK, KIND, FIRST_DATA_BLOCK = 78, 117, 118, 127, 77


def patched(image, block, changes, checksum=5):
    longs = list(struct.unpack_from(">128I", image, 512 * block))
    for index, value in changes.items():
        longs[index] = value % 2**32
    longs[checksum] = (longs[checksum] - sum(longs)) % 2**32
    return image[: 512 * block] + struct.pack(">128I", *longs) + image[512 * (block + 1) :]


def image_with(files, dos_type=0):
    editor = VolumeEditor.blank("Work", dos_type)
    for path, data in files.items():
        editor.add(path, data)
    return editor.image()


def change_at_random(editor, model, rng):
    """The model has each file's content by its path, and None for a directory."""
    directory = rng.choice(["", "", *(f"{path}/" for path, data in model.items() if data is None)])
    new = directory + (name := rng.choice(NAMES))
    path, action = (
        rng.choice([*model] or [""]),
        rng.choice(["create"] * 3 + ["write", "resize", "describe", "move", "delete"]),
    )
    parent, _, leaf = path.rpartition("/")
    if action == "create" and new not in model:
        editor.create(editor.find(directory), name, is_dir := rng.random() < 0.1)
        return model | {new: None if is_dir else b""}
    if action == "write" and (old := model.get(path)) is not None:
        offset, data = rng.choice([len(old), rng.randint(0, len(old) + 600)]), rng.randbytes(rng.choice(SIZES))
        editor.write(editor.find(path), offset, data)
        return model | {path: old[:offset].ljust(offset, b"\0") + data + old[offset + len(data) :]}
    if action == "resize" and (old := model.get(path)) is not None:
        editor.resize(editor.find(path), size := rng.choice(SIZES))
        return model | {path: old[:size].ljust(size, b"\0")}
    if action == "describe" and path:
        editor.describe(editor.find(path), rng.getrandbits(8), "c" * rng.choice([0, 1, 79]), (9000, 1, 2))
    inside = [other for other in model if f"{other}/".startswith(f"{path}/")]
    if action == "move" and path and new not in model and not new.startswith(f"{path}/"):
        editor.rename(editor.find(parent), leaf, editor.find(directory), name)
        return {new + other[len(path) :] if other in inside else other: data for other, data in model.items()}
    if action == "delete" and len(inside) == 1:
        editor.delete(editor.find(parent), leaf)
        return {other: data for other, data in model.items() if other != path}
    return model


@pytest.mark.parametrize("dos_type", range(6))
def test_every_field_stays_right_through_random_changes(dos_type, seed=0, rounds=25):
    rng, image, model, trusted = random.Random(dos_type + 6 * seed), image_with({}, dos_type), {}, b""
    for minute in range(rounds):
        editor, changed = VolumeEditor(image, (0, minute, 0), trusted), model
        try:
            for _ in range(12):
                changed = change_at_random(editor, changed, rng)
        except VolumeFullError:
            continue
        image, model, trusted = editor.image(), changed, editor.trusted
        assert audit(image) == model
    volume = Volume(image)
    assert {path: None if entry.is_dir else volume.read(entry) for path, entry in volume.walk()} == model


@pytest.mark.parametrize(("dos_type", "most"), [(0, 1731 * 488), (1, 1731 * 512), (5, 1730 * 512)])
def test_a_disk_fills_to_its_last_block(dos_type, most):
    assert Volume(image_with({"big": bytes(most)}, dos_type)).free_blocks == 0
    with pytest.raises(VolumeFullError):
        image_with({"big": bytes(most + 1)}, dos_type)


@pytest.mark.parametrize("dos_type", [1, 5])
@pytest.mark.parametrize(("first", "second"), [("real", "link"), ("link", "real")])
def test_a_file_lives_until_its_last_hard_link_goes(dos_type, first, second):
    image = image_with({"real": b"data", "link": b""}, dos_type)
    real, link = (Volume(image).find(name).block for name in ("real", "link"))
    editor = VolumeEditor(patched(patched(image, link, {KIND: -4, REAL_ENTRY: real}), real, {NEXT_LINK: link}))
    editor.delete(editor.root, first)
    assert audit(editor.image()) == {second: b"data"}
    editor.delete(editor.root, second)
    assert audit(editor.image()) == {}


def test_a_directory_cannot_be_moved_into_itself():
    editor = VolumeEditor(image_with({"a/b/file": b""}))
    with pytest.raises(EntryInTheWayError):
        editor.rename(editor.root, "a", editor.find("a/b"), "a")


@pytest.mark.parametrize("damage", ["all free", "not valid", "gone"])
def test_a_wrong_bitmap_costs_no_file(damage):
    image = image_with({"old": b"o" * 5000})
    image = {
        "all free": patched(image, 881, dict.fromkeys(range(1, 56), -1), checksum=0),
        "not valid": patched(patched(image, 881, dict.fromkeys(range(1, 56), 0), checksum=0), 880, {BITMAP_FLAG: 0}),
        "gone": image[: 881 * 512] + b"\1" * 512 + image[882 * 512 :],
    }[damage]
    editor = VolumeEditor(image)
    editor.add("new", b"n" * 5000)
    assert audit(editor.image()) == {"old": b"o" * 5000, "new": b"n" * 5000}


def test_blocks_that_the_bitmap_keeps_outside_any_file_are_left_alone():
    editor = VolumeEditor(patched(image_with({}), 881, dict.fromkeys(range(28, 56), 0), checksum=0))
    editor.add("new", b"n" * 5000)
    assert max(editor.changes()) == 881


def test_a_damaged_disk_without_a_valid_bitmap_is_not_written():
    image = image_with({"dir/file": b"data"})
    image = patched(patched(image, Volume(image).find("dir").block, {0: 99}), 880, {BITMAP_FLAG: 0})
    with pytest.raises(NotValidatedError):
        VolumeEditor(image)


def test_a_block_that_two_files_share_stays_while_one_of_them_does():
    image = image_with({"a": b"shared", "b": b"other!"}, dos_type=1)
    a, b = (Volume(image).find(name).block for name in "ab")
    editor = VolumeEditor(patched(image, b, {FIRST_DATA_BLOCK: a + 1}))
    editor.delete(editor.root, "a")
    editor = VolumeEditor(editor.image(), trusted=editor.trusted)
    editor.add("new", b"n" * 5000)
    assert editor.read(editor.find("b")) == b"shared"
