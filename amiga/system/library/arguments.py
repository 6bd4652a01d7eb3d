"""ReadArgs and its relatives, and the objects of AllocDosObject."""

from collections.abc import Callable

from amiga.system import streams
from amiga.system.arguments import Value, find_option, parse_arguments, parse_template, read_item
from amiga.system.codes import DosError, Error
from amiga.system.dos import DosCall
from amiga.system.gate import function
from amiga.system.guest import LONG_MASK, signed
from amiga.system.structures import (
    CommandLineInterface,
    CSource,
    DosPacket,
    ExAllControl,
    FileHandle,
    FileInfoBlock,
    RDArgs,
    StandardPacket,
    chain,
)

RDAF_NOPROMPT = 1 << 2
ITEM_EQUAL, ITEM_ERROR, ITEM_NOTHING, ITEM_UNQUOTED, ITEM_QUOTED = range(-2, 3)
MAX_TEMPLATE = 4096
LINK = 4

DOS_FILEHANDLE, DOS_EXALLCONTROL, DOS_FIB, DOS_STDPKT, DOS_CLI, DOS_RDARGS = range(6)
OBJECT_SIZES = {
    DOS_FILEHANDLE: FileHandle.SIZE,
    DOS_EXALLCONTROL: ExAllControl.SIZE,
    DOS_FIB: FileInfoBlock.SIZE,
    DOS_STDPKT: StandardPacket.SIZE,
    DOS_CLI: CommandLineInterface.SIZE,
    DOS_RDARGS: RDArgs.SIZE,
}


def _next_line(dos: DosCall, address: int) -> tuple[str, Callable[[int], object]]:
    """The rest of the line in a CSource or else in the input, and a way to use up some of it."""
    source = CSource(dos.memory, address)
    if not (address and source.CS_Buffer):
        handle = dos.handle_at(dos.process.pr_CIS)
        if not handle.buffer:
            streams.await_input(dos, handle)
        return streams.peek_line(dos, handle).decode("latin-1"), lambda count: streams.read_buffered(dos, handle, count)

    def skip(count: int) -> None:
        source.CS_CurChr += count

    length = max(0, min(signed(source.CS_Length - source.CS_CurChr), streams.MAX_LINE))
    text = dos.read(source.CS_Buffer + source.CS_CurChr, length).decode("latin-1").partition("\0")[0]
    return "".join(text.partition("\n")[:2]), skip


@function()
def ReadArgs(dos: DosCall, template_address: int, array: int, given: int) -> int:
    if len(template := dos.text(template_address)) > MAX_TEMPLATE:
        raise DosError(Error.BAD_TEMPLATE)
    request = RDArgs(dos.memory, given)
    line, skip = _next_line(dos, given)
    may_prompt = not given or not (request.CS_Buffer or request.RDA_Flags & RDAF_NOPROMPT)
    for prompt in (template, (given and dos.text(request.RDA_ExtHelp)) or template):
        if may_prompt and line.strip() == "?":
            skip(len(line))
            streams.write_text(dos, dos.handle_at(dos.process.pr_COS), f"{prompt}: ")
            line, skip = _next_line(dos, given)
    try:
        values = parse_arguments(template, line)
    except DosError:
        skip(len(line))
        raise

    # One vector holds a link to those of earlier calls, an RDArgs if the caller gave none, and the values.
    size = len(_lay_out(template, values, 0)[1])
    vector = dos.allocate_vector(LINK + RDArgs.SIZE + size)
    entries, data = _lay_out(template, values, vector + LINK + RDArgs.SIZE)
    dos.write(vector + LINK + RDArgs.SIZE, data)
    for index, entry in entries.items():
        dos.memory.write_long(array + 4 * index, entry & LONG_MASK)
    request = RDArgs(dos.memory, given or vector + LINK)
    dos.memory.write_long(vector, request.RDA_DAList)
    request.RDA_DAList = vector
    skip(len(line))
    return request.address


def _lay_out(template: str, values: list[Value], start: int) -> tuple[dict[int, int], bytes]:
    """The entries of the caller's array, and the data at `start` that they point to."""
    data = bytearray()

    def store(value: Value) -> int:
        if isinstance(value, list):
            content = b"".join(store(item).to_bytes(4) for item in value) + bytes(4)
        elif isinstance(value, str):
            content = value.encode("latin-1") + bytes(4 - len(value) % 4)
        else:
            content = ((value or 0) & LONG_MASK).to_bytes(4)
        data.extend(content)
        return start + len(data) - len(content)

    entries = {
        index: value if option.has("ST") and isinstance(value, int) else store(value)
        for index, (option, value) in enumerate(zip(parse_template(template), values, strict=True))
        if value is not None
    }
    return entries, bytes(data)


@function()
def FreeArgs(dos: DosCall, address: int) -> None:
    if address:
        request = RDArgs(dos.memory, address)
        for vector in chain(dos.memory, request.RDA_DAList):
            dos.free_vector(vector)
        request.RDA_DAList = 0


@function(failure=-1)
def FindArg(dos: DosCall, template: int, keyword: int) -> int:
    return find_option(parse_template(dos.text(template)), dos.text(keyword))


@function(failure=ITEM_ERROR)
def ReadItem(dos: DosCall, buffer: int, room: int, source: int) -> int:
    line, skip = _next_line(dos, source)
    item = read_item(line)
    skip(item.end if item else len(line) - len(line.lstrip(" \t")))
    is_equals = item and not item.quoted and item.text == "="
    if not dos.put_text(buffer, item.text if item and not is_equals else "", room):
        return ITEM_ERROR
    return ITEM_NOTHING if not item else ITEM_EQUAL if is_equals else ITEM_QUOTED if item.quoted else ITEM_UNQUOTED


@function()
def AllocDosObject(dos: DosCall, kind: int) -> int:
    if kind not in OBJECT_SIZES:
        raise DosError(Error.BAD_NUMBER)
    address = dos.allocate_vector(OBJECT_SIZES[kind])
    if kind != DOS_STDPKT:
        return address
    message = StandardPacket(dos.memory, address)
    message.ln_Name = message.sp_Pkt
    DosPacket(dos.memory, message.sp_Pkt).dp_Link = address
    return message.sp_Pkt


@function()
def FreeDosObject(dos: DosCall, kind: int, address: int) -> None:
    dos.free_vector(DosPacket(dos.memory, address).dp_Link if address and kind == DOS_STDPKT else address)
