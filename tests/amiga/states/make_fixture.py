"""Writes the state file of the present format: `python -m tests.amiga.states.make_fixture`.

Run it once for each new format. The files of released formats stay as they are, to show that they still open.
"""

import tempfile
from pathlib import Path

from amiga import Amiga
from amiga.states.container import VERSION
from tests.amiga.guests import TONE, WRITER, write_dos_disk

_GREETING = '\tSTRING\t<"started",10>,d1\n\tDOS\tPutStr\n'
_NOISE = "\tlea\t$dff000,a6\n" + TONE.format(channel=0, period=400, volume=64).replace("$1000", "$70000")


def main():
    with tempfile.TemporaryDirectory() as folder:
        amiga = Amiga(write_dos_disk(Path(folder), _GREETING + _NOISE + WRITER))
    while not amiga.output:
        assert (stop := amiga.run(1)).reason == "frames", stop
    amiga.run(2)
    assert amiga.output == "started\n"
    amiga.save_state(Path(__file__).with_name(f"format-{VERSION}.state"))


if __name__ == "__main__":
    main()
