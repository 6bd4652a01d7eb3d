"""Tells a loop that waits from one that works."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from m68k.disassembler import Instruction, disassemble
from m68k.instructions import CONDITIONS

_REGISTER = re.compile(r"(?<![$\w])[da][0-7]\b")
_SPELLING = re.compile(r"\(pc\)$|\.[wl]$|^-(?=\()|\+$")
_BRANCHES = {f"b{condition}" for condition in CONDITIONS}
_TESTS = {"tst", "btst", "cmp", "cmpa", "cmpi", "cmpm"}
_LOADS = {"move", "movea", "moveq", "lea", "clr"}
_NOT_FOLLOWED = ("bsr", "jsr", "jmp", "rt", "trap", "db", "exg", "movem", "link", "unlk", "pea", "dc")
_FLAGS, _WAY_OUT = "ccr", "way out"


class _Flow(NamedTuple):
    """Between registers, operands in memory and the flags."""

    sources: set[str]
    targets: set[str]


def _flows(instruction: Instruction) -> Iterator[_Flow]:
    name, operands = instruction.mnemonic.partition(".")[0], instruction.operands
    if name in _BRANCHES:
        yield _Flow({_FLAGS}, {_WAY_OUT})
    elif operands and name != "bra":
        things = [_SPELLING.sub("", operand) for operand in operands]
        target, is_test = things[-1], name in _TESTS
        read = things[:-1] if name in _LOADS else things
        keeps_flags = name[1:] in CONDITIONS or (not is_test and re.fullmatch(r"a\d", target))
        sources = {*read, *_REGISTER.findall(" ".join(read))}
        yield _Flow(sources, (set() if is_test else {target}) | (set() if keeps_flags else {_FLAGS}))
        for operand in operands:
            if operand.endswith("+") or operand.startswith("-("):
                yield _Flow(pointer := set(_REGISTER.findall(operand)), pointer)


def only_waits(loop: bytes, address: int) -> bool:
    """Whether nothing that one round leaves for the next has a say in its branches, so that it cannot end itself."""
    flows, offset = list[_Flow](), 0
    while offset < len(loop):
        instruction = disassemble(loop[offset:], address + offset)
        if instruction.mnemonic.startswith(_NOT_FOLLOWED):
            return False
        flows += _flows(instruction)
        offset += instruction.length
    changing = {target for flow in flows for target in flow.targets}
    for sources, targets in flows:
        if not (sources & changing):
            changing -= targets
        elif _WAY_OUT in targets:
            return False
        else:
            changing |= targets
    return True
