"""Functions on dates."""

from datetime import datetime, timedelta

from amiga.system.codes import TICKS_PER_SECOND
from amiga.system.dos import DosCall
from amiga.system.files.sources import Date
from amiga.system.gate import function
from amiga.system.structures import DateStamp as Stamp
from amiga.system.structures import DateTime

EPOCH = datetime(1978, 1, 1)
# Not strftime's, which follow the host's locale.
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
FORMATS = ("%d-{month}-%y", "%y-{month}-%d", "%m-%d-%y", "%d-%m-%y")


def get_date(dos: DosCall, address: int) -> Date:
    stamp = Stamp(dos.memory, address)
    return stamp.ds_Days, stamp.ds_Minute, stamp.ds_Tick


def put_date(dos: DosCall, address: int, date: Date) -> None:
    stamp = Stamp(dos.memory, address)
    stamp.ds_Days, stamp.ds_Minute, stamp.ds_Tick = date


def date_words(date: Date, form: int = 0) -> tuple[str, str, str]:
    """The day of the week, the date and the time. Raises OverflowError past the year 9999."""
    days, minutes, ticks = date
    moment = EPOCH + timedelta(days=days, minutes=minutes, seconds=ticks // TICKS_PER_SECOND)
    layout = FORMATS[form if form < len(FORMATS) else 0].format(month=MONTHS[moment.month - 1])
    return DAYS[moment.weekday()], moment.strftime(layout), moment.strftime("%H:%M:%S")


@function()
def DateStamp(dos: DosCall, address: int) -> int:
    put_date(dos, address, dos.now())
    return address


@function()
def CompareDates(dos: DosCall, first: int, second: int) -> int:
    one, other = get_date(dos, first), get_date(dos, second)
    return (one < other) - (one > other)


@function()
def DateToStr(dos: DosCall, address: int) -> bool:
    request = DateTime(dos.memory, address)
    try:
        words = date_words(get_date(dos, address), request.dat_Format)
    except OverflowError:
        return False
    for buffer, word in zip((request.dat_StrDay, request.dat_StrDate, request.dat_StrTime), words, strict=True):
        if buffer:
            dos.put_text(buffer, word)
    return True
