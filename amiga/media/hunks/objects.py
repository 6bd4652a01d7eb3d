"""Object files. A file may hold several units, as amiga.lib does. Base-relative data and commons are not read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from amiga.errors import UnusableFileError
from amiga.media.hunks.blocks import (
    KINDS,
    MEMORY_FLAGS,
    WITHOUT_FLAGS,
    HunkType,
    Stream,
    check_memory_size,
    contents_block,
    debug_blocks,
    list_block,
    longs,
    name_field,
    relocation_block,
    source_lines,
)
from amiga.media.hunks.notes import notes_block, notes_on, read_notes, take_notes
from m68k.module import Export, Module, Reference, Section, SectionKind

_EXT_DEF, _EXT_ABS = 1, 2
_EXT_REFS = {4: 129, 2: 131, 1: 132}  # by width
_PC_RELATIVE = {4: False, 2: None, 1: None}  # what the original kinds of reference mean, by width
_EXT_MEANINGS = {kind: (width, _PC_RELATIVE[width]) for width, kind in _EXT_REFS.items()}
_EXT_MEANINGS |= {136: (4, True), 138: (2, False), 139: (1, False)}  # EXT_RELREF32, EXT_ABSREF16, EXT_ABSREF8
_EXT_KIND_SHIFT = 24
_RELOCATIONS = {4: HunkType.RELOC32, 2: HunkType.RELOC16, 1: HunkType.RELOC8}
_RELOCATION_WIDTHS: dict[int, int] = {block: width for width, block in _RELOCATIONS.items()}


def is_object(data: bytes) -> bool:
    return data.startswith(longs(HunkType.UNIT))


def _add_references(
    section: Section, offsets: tuple[int, ...], target: int | str, width: int, pc_relative: bool | None
) -> None:
    if max(offsets, default=0) + width > len(section.data):
        raise UnusableFileError("is damaged: a reference lies outside its section")
    section.references += [Reference(offset, width, target, pc_relative) for offset in offsets]


def _read_externals(stream: Stream, module: Module) -> None:
    while header := stream.number():
        kind, length = divmod(header, 1 << _EXT_KIND_SHIFT)
        name = stream.name(length)
        if kind in (_EXT_DEF, _EXT_ABS):
            value = int.from_bytes(stream.take(4), signed=True)
            module.exports[name] = Export(len(module.sections) - 1 if kind == _EXT_DEF else None, value)
        elif kind in _EXT_MEANINGS:
            _add_references(module.sections[-1], stream.numbers(stream.number()), name, *_EXT_MEANINGS[kind])
        else:
            raise UnusableFileError(f"refers to a symbol in a way that is not supported (type {kind})")


def _read_attachment(stream: Stream, block: int, module: Module) -> None:
    section = module.sections[-1]
    if block in _RELOCATION_WIDTHS:
        width = _RELOCATION_WIDTHS[block]
        for target, offsets in stream.relocations():
            _add_references(section, offsets, target, width, _PC_RELATIVE[width])
    elif block == HunkType.EXT:
        _read_externals(stream, module)
    elif block == HunkType.SYMBOL:
        section.labels.update(stream.symbols())
    elif block == HunkType.DEBUG:
        section.lines += source_lines(content := stream.counted())
        take_notes(read_notes(content), section, module)
    else:
        raise stream.unexpected(block)


def read_objects(data: bytes) -> list[Module]:
    if not is_object(data):
        raise UnusableFileError("is not an object file")
    stream, modules = Stream(data), []
    name, total_size, ended = "", 0, True
    while stream.remaining:
        identifier = stream.number()
        block = identifier & WITHOUT_FLAGS
        if block == HunkType.UNIT:
            modules.append(Module(stream.name(), linkable=True))
        elif block == HunkType.NAME:
            name = stream.name()
        elif block in KINDS:
            memory, flagged = stream.memory(identifier), stream.number()
            size = 4 * (flagged & WITHOUT_FLAGS)
            check_memory_size(total_size := total_size + size)
            section = Section(name, KINDS[block], stream.memory(flagged) if flagged > WITHOUT_FLAGS else memory)
            section.data += bytes(size) if section.kind == SectionKind.BSS else stream.take(size)
            modules[-1].sections.append(section)
            name, ended = "", False
        elif block == HunkType.END:
            ended = True
        elif modules[-1].sections:
            _read_attachment(stream, block, modules[-1])
        elif block == HunkType.DEBUG:
            stream.counted()
        else:
            raise stream.unexpected(identifier)
    if not ended:
        raise UnusableFileError("is truncated: its last hunk has no end")
    for module in modules:
        targets = (reference.target for section in module.sections for reference in section.references)
        if any(isinstance(target, int) and target >= len(module.sections) for target in targets):
            raise UnusableFileError("is damaged: a relocation refers to a section that does not exist")
    return modules


def _section_blocks(module: Module, index: int, debug: bool) -> Iterator[bytes]:
    section = module.sections[index]
    yield longs(HunkType.NAME) + name_field(section.name)
    yield contents_block(section.kind, section.data, len(section.data), MEMORY_FLAGS[section.memory])
    groups: dict[int, dict[int | str, list[int]]] = {width: defaultdict(list) for width in _RELOCATIONS}
    for offset, width, target, _ in section.references:
        groups[width][target].append(offset)
    externals = []
    for width, group in groups.items():
        yield relocation_block(_RELOCATIONS[width], {key: group[key] for key in group if isinstance(key, int)})
        for target, offsets in group.items():
            if isinstance(target, str):
                externals.append(
                    name_field(target, _EXT_REFS[width] << _EXT_KIND_SHIFT) + longs(len(offsets), *offsets)
                )
    for name, (home, value) in module.exports.items():
        if (home or 0) == index:
            externals.append(
                name_field(name, (_EXT_ABS if home is None else _EXT_DEF) << _EXT_KIND_SHIFT) + longs(value)
            )
    yield list_block(HunkType.EXT, externals)
    if debug:
        yield debug_blocks(section.labels, section.lines)
        yield notes_block(notes_on(section, None if index else replace(module, constants=module.used_constants())))
    yield longs(HunkType.END)


def write_object(module: Module, debug: bool = True) -> bytes:
    blocks = (block for index in range(len(module.sections)) for block in _section_blocks(module, index, debug))
    return longs(HunkType.UNIT) + name_field(module.name) + b"".join(blocks)
