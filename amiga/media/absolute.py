"""Makes a program with `org` loadable. Its fixed parts travel as one image, which a loader copies into place."""

from dataclasses import replace

from amiga.host.paths import ROMS
from amiga.media.hunks import Hunk
from amiga.media.linker import BuildError
from m68k.module import Export, Module, Section, SectionKind, memory_image

LOADER = ROMS / "loader" / "absolute.s"


def is_absolute(module: Module) -> bool:
    return any(section.origin is not None and section.data for section in module.sections)


def fixed_hunks(module: Module) -> dict[int, Hunk]:
    """The names and lines of the fixed parts, by origin."""
    return {
        section.origin: Hunk(
            section.kind,
            size=len(section.data),
            symbols=section.labels,
            lines=section.lines,
            local_labels=section.local_labels,
            macro_lines=section.macro_lines,
        )
        for section in module.sections
        if section.origin is not None and section.data
    }


def for_loader(module: Module) -> Module:
    """The module with the image in place of its fixed parts, and with the exports that the loader needs."""
    fixed = [section for section in module.sections if section.origin is not None]
    if any(section.references for section in fixed):
        raise BuildError(f"{module.name}: the part after org cannot refer to relocatable code or imports")
    try:
        address, image = memory_image(fixed)
    except ValueError as error:
        raise BuildError(f"{module.name}: {error}") from None
    code = [index for index, section in enumerate(module.sections) if section.has_instructions]
    if not code:
        raise BuildError(f"{module.name}: has no instructions to start at: make it a raw binary")
    origin = module.sections[code[0]].origin
    exports = {
        "org_image": Export(len(module.sections), 0),
        "org_address": Export(None, address),
        "org_size": Export(None, len(image)),
        "org_entry": Export(code[0], 0) if origin is None else Export(None, origin),
    }
    sections = [section if section.origin is None else Section("") for section in module.sections]
    return replace(
        module, sections=[*sections, Section("", SectionKind.DATA, data=image)], exports=module.exports | exports
    )
