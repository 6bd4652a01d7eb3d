import random

import numpy as np
import pytest

from amiga.media.adf import RawTrack
from amiga.media.disk import Disk
from amiga.media.mfm import decode_track
from tests.amiga.devices.floppy import ADF, READ, WRITE, motor_on, transfer
from tests.amiga.devices.rig import BUFFER, Rig

SYNC = "0100010010001001"


def cells(data):
    return "".join(map(str, np.unpackbits(np.frombuffer(data, np.uint8))))


def run(code, disk, frames=16):
    rig = Rig(code)
    rig.drives.insert(disk)
    return rig.run(frames)


@pytest.mark.parametrize("track", [0, 1, 6, 159])
@pytest.mark.parametrize("wordsync", [False, True])
def test_dma_reads_every_sector_of_the_track_under_the_head(track, wordsync):
    rig = run(motor_on(track) + transfer(READ | 7000, wordsync), Disk.from_adf(ADF))
    sectors = decode_track(rig.chip[BUFFER : BUFFER + 14000], 8 * 14000, track)
    found = {sector.number: sector.data for sector in sectors if sector}
    assert b"".join(found[number] for number in range(11)) == ADF[5632 * track :][:5632]
    assert not rig.chip[BUFFER + 14000 :][:16].any()


def test_a_word_takes_112_slots():
    stamp = "\tlogb\tciatodmid(a4)\n\tlogb\tciatodlow(a4)\n"
    code = motor_on(0) + "\tmove.b\t#0,ciatodlow(a4)\n" + transfer(READ | 2270) + stamp
    high, low = run(code, Disk.from_adf(ADF)).log
    assert 256 * high + low == pytest.approx(10 * 112, abs=2)


@pytest.mark.parametrize("length", [1031, 99_999, 110_003])
def test_wordsync_finds_the_word_at_any_bit_and_realigns_on_every_turn(length):
    noise = "".join(random.Random(length).choices(["10", "1000"], k=length))
    for place in (0, 5, length - 9):
        loop = (SYNC + noise)[:length]
        track = np.packbits([int(cell) for cell in loop[-place:] + loop[:-place]]).tobytes()
        words = (length - 16) // 16
        disk = Disk.from_tracks([RawTrack(track, length)])
        rig = run(motor_on(0) + transfer(READ | (words + 9), True), disk, 32)
        assert cells(rig.chip[BUFFER:][: 2 * words]) == loop[16:][: 16 * words]
        assert loop[16:128] in cells(rig.chip[BUFFER + 2 * words :][:18])[:128]


def test_the_sync_word_interrupts_without_dma():
    code = motor_on(0) + "\tpoke\t$4489,dsksync\nagain\tawait\t$1000\n\tlog\tdskbytr(a6)\n\tbra.s\tagain"
    rig = run(code, Disk.from_adf(ADF), 2)
    before = len(rig.log)
    assert len(rig.run(10).log) - before == 22


def test_dskbytr_hands_out_each_byte_once():
    code = motor_on(0) + "\tmove.w\t#2999,d1\npoll\tmove.w\tdskbytr(a6),d0\n\tbpl.s\tpoll\n\tlog\td0\n\tdbf\td1,poll"
    disk = Disk.from_adf(ADF)
    read = bytes(word & 0xFF for word in run(code, disk).log[2:])
    assert len(read) == 2998
    assert cells(read) in 2 * cells(disk.mfm[0, :12668])


def test_one_write_to_dsklen_starts_nothing():
    code = motor_on(0) + "\tmove.l\t#BUFFER,dskpt(a6)\n\tpoke\t$8210,dmacon\n\tpoke\t$8100,dsklen\n"
    assert not run(code, Disk.from_adf(ADF), 2).chip[BUFFER:][:512].any()


def test_without_a_disk_a_plain_read_ends_and_a_synchronised_one_waits():
    assert Rig(transfer(READ | 100) + "\tlog\t#1\n" + transfer(READ | 100, True) + "\tlog\t#2").run(12).log == [1]


@pytest.mark.parametrize("protected", [False, True])
def test_dma_writes_a_track_unless_the_disk_is_protected(protected):
    disk, other = Disk.from_adf(ADF), Disk.from_adf(ADF[::-1])
    disk.write_protected = protected
    rig = Rig(motor_on(3) + transfer(WRITE | 6334) + "\tmove.b\t#$ff,ciaprb(a4)")
    rig.chip[BUFFER:][:12668] = other.mfm[3, :12668]
    rig.drives.insert(disk)
    written = ADF[: 3 * 5632] + ADF[::-1][3 * 5632 : 4 * 5632] + ADF[4 * 5632 :]
    assert rig.run(12).drives[0].disk.sectors() == (ADF if protected else written)
    assert disk.sectors() == ADF


def test_the_index_hole_sets_cia_b_s_flag_five_times_a_second():
    code = motor_on(0) + "again\tbtst\t#4,ciaicr(a4)\n\tbeq.s\tagain\n\tlog\t#1\n\tbra.s\tagain"
    assert len(run(code, Disk.from_adf(ADF), 51).log) == 5
