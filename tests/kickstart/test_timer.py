"""timer.device's unit that waits for a reading of the E-clock."""

import pytest

TICKS_PER_MILLISECOND = 709


@pytest.mark.parametrize("ticks", [-5000, 3000, 200_000, 1_500_000])
def test_waiting_for_the_e_clock_ends_when_it_reads_that_much(guest, ticks):
    now = " lea IOTV_TIME(a2),a0\n LINKLIB _LVOReadEClock,IO_DEVICE(a2)\n"
    code = f' OPENDEV "timer.device",UNIT_WAITECLOCK\n{now} REPORT IOTV_TIME+EV_LO(a2)\n'
    code += f" add.l #{ticks},IOTV_TIME+EV_LO(a2)\n COMMAND TR_ADDREQUEST\n{now} REPORT IOTV_TIME+EV_LO(a2)"
    before, after = guest.run(code, includes="devices/timer devices/timer_lib")
    assert 0 <= after - before - max(ticks, 0) < 2 * TICKS_PER_MILLISECOND
