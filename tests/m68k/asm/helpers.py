import pytest

from m68k.asm import AssemblyError, assemble


def source(*lines):
    return "\n".join(lines)


def code(*lines, files=None):
    """The first section of the lines, in hex."""
    return assemble(source(*lines), files).sections[0].data.hex()


def errors(*lines, files=None):
    with pytest.raises(AssemblyError) as caught:
        assemble(source(*lines), files)
    return [str(message) for message in caught.value.messages]


def error(*lines, files=None):
    (message,) = errors(*lines, files=files)
    return message
