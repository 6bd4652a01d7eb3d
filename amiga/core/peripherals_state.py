"""The state of Paula, the CIAs and what is plugged into them."""

from m68k.jit import Record, record


@record
class Peripherals(Record):
    adkcon: int


@record
class Attachments(Record):
    """Addresses of arrays that the host owns. They are no part of a snapshot."""

    unused: int
