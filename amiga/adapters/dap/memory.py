"""The editor's views of memory: bytes, and disassembly."""

import base64
from collections.abc import Collection, Iterator
from itertools import islice

from amiga import Amiga
from amiga.adapters.dap.places import Places
from amiga.adapters.dap.protocol import Body, RequestError, address_of, present, reference, request
from amiga.debugger import copper_instruction
from m68k.disassembler import LONGEST_INSTRUCTION

_MOST_INSTRUCTIONS = 10_000
_COPPER_INSTRUCTION = 4

Listed = tuple[int, int, str]
"""An instruction's address, length and text."""


class MemoryViews:
    def __init__(self, amiga: Amiga, places: Places, copper_addresses: Collection[int]) -> None:
        self._amiga, self._places, self._copper_addresses = amiga, places, copper_addresses
        self._addresses = range(len(amiga.memory))

    @request
    def read_memory(self, memory_reference: str, count: int, offset: int = 0) -> Body:
        start = address_of(memory_reference, offset)
        if min(start, count) < 0:
            raise RequestError("an address or a count cannot be negative")
        data = self._amiga.memory.read(start, len(self._addresses[start : start + count]))
        text = base64.b64encode(data).decode()
        return present(address=reference(start), data=text, unreadable_bytes=count - len(data) or None)

    @request
    def write_memory(self, memory_reference: str, data: str, offset: int = 0) -> Body:
        start, content = address_of(memory_reference, offset), base64.b64decode(data, validate=True)
        if not 0 <= start <= len(self._addresses) - len(content):
            raise RequestError("that is outside the 68000's 16 MB")
        self._amiga.patch(start, content)
        return present(bytes_written=len(content))

    @request
    def disassemble(
        self, memory_reference: str, instruction_count: int, offset: int = 0, instruction_offset: int = 0
    ) -> Body:
        """As a copper list if the reference came from the copper's frame."""
        if not 0 <= instruction_count <= _MOST_INSTRUCTIONS or abs(instruction_offset) > _MOST_INSTRUCTIONS:
            raise RequestError(f"at most {_MOST_INSTRUCTIONS} instructions are disassembled at a time")
        base = address_of(memory_reference)
        start = (base + offset) & ~1
        if base in self._copper_addresses:
            listing = self._copper_list(start + _COPPER_INSTRUCTION * instruction_offset)
        else:
            listing = self._code_around(start, instruction_offset)
        return {"instructions": [self._instruction(*listed) for listed in islice(listing, instruction_count)]}

    def _copper_list(self, address: int) -> Iterator[Listed]:
        read_word = self._amiga.memory.read_word
        while True:
            yield address, _COPPER_INSTRUCTION, copper_instruction(read_word(address), read_word(address + 2))
            address += _COPPER_INSTRUCTION

    def _code_around(self, anchor: int, first: int) -> Iterator[Listed]:
        """Code cannot be read backwards. But read from far enough before, it falls into step."""
        if first < 0:
            before = list(self._code(anchor + first * LONGEST_INSTRUCTION, anchor))
            yield from before[first:]
        yield from islice(self._code(anchor), max(first, 0), None)

    def _code(self, address: int, end: int | None = None) -> Iterator[Listed]:
        """Words that would swallow the start of a source line, or the end, are data."""
        amiga, table = self._amiga, self._amiga.names.table
        while end is None or address < end:
            length, text = 2, ""
            if address in self._addresses:
                [(instruction, remark)] = amiga.view.instructions(address, 1)
                line = table.line_at(address + instruction.length - 1)
                if (line and line.address > address) or (end is not None and address + instruction.length > end):
                    text = f"dc.w    ${amiga.memory.read_word(address):04x}"
                else:
                    length, text = instruction.length, f"{instruction} ; {remark}" if remark else str(instruction)
            yield address, length, text
            address += length

    def _instruction(self, address: int, length: int, text: str) -> Body:
        if address not in self._addresses:
            return present(
                address=reference(address) if address > 0 else "-1", instruction="", presentation_hint="invalid"
            )
        place = self._places.of_address(self._amiga, address)
        return present(
            address=reference(address),
            instruction=text,
            instruction_bytes=self._amiga.memory.read(address, length).hex(" ", -2).upper(),
            symbol=self._amiga.names.label(address),
            location=place.get("source"),
            line=place.get("line"),
        )
