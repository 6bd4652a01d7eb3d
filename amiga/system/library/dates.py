"""Functions on dates."""

import re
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
NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
DTF_FUTURE = 1 << 1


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


@function()
def StrToDate(dos: DosCall, address: int) -> bool:
    request = DateTime(dos.memory, address)
    days, minutes, ticks = get_date(dos, address)
    try:
        if request.dat_StrDate:
            days = _day_number(dos.text(request.dat_StrDate).strip().lower(), request, today=dos.now()[0])
        if request.dat_StrTime:
            text = dos.text(request.dat_StrTime).strip()
            time = datetime.strptime(text, "%H:%M:%S" if text.count(":") == 2 else "%H:%M")
            minutes, ticks = 60 * time.hour + time.minute, TICKS_PER_SECOND * time.second
    except (ValueError, OverflowError):
        return False
    put_date(dos, address, (days, minutes, ticks))
    return True


def _day_number(text: str, request: DateTime, today: int) -> int:
    if text in NEAR_DAYS:
        return today + NEAR_DAYS[text]
    if text.title() in DAYS:
        ahead = (DAYS.index(text.title()) - EPOCH.weekday() - today) % 7
        return today + ((ahead or 7) if request.dat_Flags & DTF_FUTURE else ahead - 7)
    layout = FORMATS[request.dat_Format if request.dat_Format < len(FORMATS) else 0]
    parts = dict(zip(re.findall(r"[%{](\w)", layout), text.split("-"), strict=True))
    month = int(parts["m"]) if parts["m"].isdigit() else MONTHS.index(parts["m"].title()) + 1
    year = int(parts["y"])
    if year < 100:
        year = EPOCH.year + (year - EPOCH.year) % 100
    if (days := (datetime(year, month, int(parts["d"])) - EPOCH).days) < 0:
        raise ValueError(text)
    return days
