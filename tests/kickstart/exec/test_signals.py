"""Signals that cause exceptions, and the semaphores that are message ports."""

from tests.kickstart.test_exec import SPAWN

# The handler reports its signals and its data, and spoils every register.
HANDLER = """
Handler: REPORT d0
 REPORT a1
 and.l Again,d0
 movem.l Spoilt,d1-d7/a0-a6
 rts
Again: dc.l -1
Spoilt: dcb.l 14,-1
"""
INSTALL = """
 move.l ThisTask(a6),a4
 move.l #Handler,TC_EXCEPTCODE(a4)
 move.l #77,TC_EXCEPTDATA(a4)
"""
EXCEPT = " move.l #$30000,d0\n move.l d0,d1\n CALL SetExcept\n"


def signal(bits):
    return f" move.l a4,a1\n move.l #{bits},d0\n CALL Signal\n"


def test_a_signal_that_came_before_causes_its_exception_at_once(guest):
    code = f"{INSTALL} moveq #5,d5\n{signal(0x50000)} REPORT #1\n{EXCEPT} REPORT d5\n REPORT TC_SIGRECVD(a4)"
    assert guest.run(code, HANDLER) == [1, 0x10000, 77, 5, 0x40000]


def test_the_handler_chooses_which_signals_cause_exceptions_again(guest):
    code = f"{INSTALL}{EXCEPT} move.l #$20000,Again\n{signal(0x30000) * 2} REPORT TC_SIGEXCEPT(a4)"
    assert guest.run(code, HANDLER) == [0x30000, 77, 0x20000, 77, 0x20000]


def test_an_exception_waits_for_permit(guest):
    code = f"{INSTALL}{EXCEPT} CALL Forbid\n{signal(0x10000)} REPORT #1\n CALL Permit\n REPORT #2"
    assert guest.run(code, HANDLER) == [1, 0x10000, 77, 2]


def test_a_wait_goes_on_after_an_exception(guest):
    code = f"{INSTALL}{EXCEPT} lea Child,a2\n moveq #-1,d2\n bsr Spawn\n move.l #$40000,d0\n CALL Wait\n REPORT d0"
    child = f"Child: move.l 4.w,a6\n move.l Parent,a4\n{signal(0x10000)} REPORT #1\n{signal(0x40000)} bra.s *\n"
    assert guest.run(code + "\n lea Task,a1\n CALL RemTask", HANDLER + child + SPAWN) == [0x10000, 77, 1, 0x40000]


def test_bids_for_a_message_semaphore_are_replied_in_turn(guest):
    bid = " lea Semaphore,a0\n lea {},a1\n move.l a2,MN_REPLYPORT(a1)\n CALL Procure\n REPORT d0\n"
    vacate = " lea Semaphore,a0\n CALL Vacate\n move.l a2,a0\n CALL GetMsg\n REPORT d0\n"
    code = " CALL CreateMsgPort\n move.l d0,a2\n lea Semaphore+MP_MSGLIST,a0\n NEWLIST a0\n"
    code += "".join(bid.format(0x70000 + 32 * index) for index in range(3)) + vacate * 3 + bid.format(0x70000)
    data = "Semaphore: dcb.b LN_SIZE,0\n dc.b PA_IGNORE\n dcb.b MP_SIZE-MP_SIGBIT,0\n dc.w -1"
    assert guest.run(code, data) == [1, 0, 0, 0x70020, 0x70040, 0, 1]
