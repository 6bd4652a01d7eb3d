from hypothesis import given
from hypothesis import strategies as st

from amiga.system.codes import MODE_NEWFILE
from amiga.system.files.nodes import PIECE_BYTES, Content
from tests.amiga.system.rig import Rig

PLACES = st.integers(0, 3 * PIECE_BYTES) | st.sampled_from([0, PIECE_BYTES, 2 * PIECE_BYTES])


@given(st.lists(st.tuples(PLACES, st.none() | PLACES), max_size=8))
def test_content_is_like_bytes_and_its_earlier_values_stay(steps):
    values = [(Content(), b"")]
    for number, (place, size) in enumerate(steps, 1):
        content, old = values[-1]
        start, data = old[:place].ljust(place, b"\0"), bytes([number]) * (size or 0)
        new = (content.resized(place), start) if size is None else (content.written(place, data), start + data)
        values.append((new[0], new[1] + (b"" if size is None else old[place + size :])))
    assert all(
        content.read(0, 1 << 20) == data and content.read(4000, 200) == data[4000:4200] for content, data in values
    )


def test_a_snapshot_keeps_its_time_and_can_be_restored_again_and_again(tmp_path):
    rig = Rig(tmp_path)
    file = rig.Open("log", MODE_NEWFILE)
    rig.Write(file, b"one", 3)
    snapshot, state = rig.dos_host.snapshot(), rig.dos_host.to_state()
    for _ in range(2):
        assert rig.Write(file, b"two", 3) == 3 and rig.write("ram:new", b"") and rig.PutStr("text") == 0
        rig.dos_host.restore(snapshot)
        assert rig.dos_host.to_state() == state


def test_a_snapshot_weighs_what_has_changed_however_much_there_is(tmp_path):
    rig, weights = Rig(tmp_path), []
    file, snapshot = rig.Open("ram:big", MODE_NEWFILE), rig.dos_host.snapshot()
    for number in range(200):
        assert rig.write(f"ram:{number}", b"") and rig.Write(file, bytes(10_000), 10_000)
        snapshot, earlier = rig.dos_host.snapshot(snapshot), snapshot
        weights.append(snapshot.bytes_beyond(earlier))
    assert 10_000 < min(weights) <= max(weights) < 40_000
    assert snapshot.bytes_beyond(None) > 2_000_000 and rig.dos_host.snapshot(snapshot).bytes_beyond(snapshot) == 0
