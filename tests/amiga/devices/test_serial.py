from tests.amiga.devices.rig import Rig

OVRUN, RBF, TBE, TSRE, RXD = 0x8000, 0x4000, 0x2000, 0x1000, 0x0800
COUNT = """
	moveq	#0,d0
again	btst	#5,serdatr(a6)
	beq.s	again
	or.w	#$100,d0
	move.w	d0,serdat(a6)
	addq.b	#1,d0
	bra.s	again"""


def test_a_byte_takes_ten_bit_times():
    assert len(Rig("\tpoke\t368,serper" + COUNT).run(50).serial.output) == 50 * 313 * 227 // 3690 + 1


def test_nothing_is_lost_when_the_guest_sends_faster_than_the_ring_holds():
    rig = Rig("\tpoke\t0,serper" + COUNT)
    output = rig.run(10).serial.read() + rig.run(10).serial.read()
    assert len(output) > 20_000
    assert output == rig.serial.output == bytes(n % 256 for n in range(len(output)))


def test_serdatr_shows_the_buffer_and_the_shifter_emptying():
    status = "\tlog\tserdatr(a6)\n\tlines\t10\n"
    code = "\tpoke\t226,serper\n\tpoke\t$141,serdat\n\tpoke\t$142,serdat\n\tlines\t5\n" + 3 * status
    assert Rig(code).run().log == [RXD, RXD | TBE, RXD | TBE | TSRE]


def test_bytes_for_a_slow_guest_wait_until_it_has_read_the_last():
    rig = Rig("\tpoke\t30,serper\nagain\tlines\t9\n\tlog\tserdatr(a6)\n\tpoke\t$800,intreq\n\tbra.s\tagain")
    rig.run().serial.send(bytes(range(256)))
    assert [word & (OVRUN | 0x1FF) for word in rig.run(9).log if word & RBF] == list(range(0x100, 0x200))


def test_bytes_that_do_not_wait_overrun_until_rbf_is_cleared():
    rig = Rig("\tpoke\t30,serper\n\tlines\t9\n\tlog\tserdatr(a6)\n\tpoke\t$800,intreq\n\tlog\tserdatr(a6)")
    rig.serial.send(b"abc", wait=False)
    assert [word & (OVRUN | RBF | 0xFF) for word in rig.run().log] == [OVRUN | RBF | ord("c"), ord("c")]


def test_reading_keeps_only_the_end_of_what_has_been_read(monkeypatch):
    monkeypatch.setattr("amiga.devices.serial._KEPT", 100)
    rig = Rig("\tpoke\t0,serper" + COUNT)
    first = rig.run().serial.read()
    assert rig.serial.output == first[-100:]
    output = first + rig.run(2).serial.read()
    assert output == bytes(n % 256 for n in range(rig.state.peripherals.uart.sent))


def test_going_back_leaves_unread_bytes_unread():
    rig = Rig("\tpoke\t368,serper" + COUNT)
    first, snapshot = rig.run().serial.read(), rig.run().snapshot()
    rig.run().restore(snapshot)
    assert first + rig.serial.read() == rig.serial.output != first
    assert rig.fork().serial.read() == b""
