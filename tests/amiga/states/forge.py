"""Forges one field of a state at a time, and runs each state that is admitted on the bounds-checked core.

`python -m tests.amiga.states.forge SEEDS` prints the forgeries that overran an array, crashed or hung. Each field is
tried in a process of its own.
"""

import argparse
import ctypes
import os
import random
import re
import resource
import signal
import tempfile
from pathlib import Path

from amiga import Amiga, UnusableFileError
from amiga.core.clock import NEVER
from amiga.core.paula.disk import READING
from amiga.core.ports.state import Queue
from amiga.states import container, document, fields, limits
from m68k.jit import Record
from tests.amiga.guests import write_dos_disk
from tests.amiga.states.test_states import chaos_at_a_random_slot, run_slots

_PATIENCE = 10


def places(record, path=""):
    """A name, a record or an array, and a key in it. Of a long array of numbers, only the first few."""
    for name in fields.saved_fields(record):
        value = getattr(record, name)
        if isinstance(value, Queue):
            continue  # loading counts these anew
        if isinstance(value, Record):
            yield from places(value, f"{path}{name}.")
        elif not isinstance(value, ctypes.Array):
            yield path + name, record, name
        else:
            for index in range(len(value) if len(value) <= 20 else 2):
                if isinstance(value[index], Record):
                    yield from places(value[index], f"{path}{name}[{index}].") if index < 2 else ()
                else:
                    yield f"{path}{name}[{index}]", value, index


def forgeries(value, now, chance):
    near = [value + step for step in (1, -1, 40, -40, 230, -230, 5000, -5000)]
    fixed = [0, 1, -1, 7, 13, 228, 255, 464, 512, 0xFFFF, 1 << 32, -1 << 40, NEVER, (1 << 63) - 1, -1 << 63]
    return dict.fromkeys([*near, *fixed, now, now + 300, chance.randrange(1 << 12)])


def try_field(emulation, holder, key, report, plant):
    state, snapshot, chance = emulation.state, emulation.snapshot(), random.Random(1)
    get, put = (getattr, setattr) if isinstance(key, str) else (type(holder).__getitem__, type(holder).__setitem__)
    original = get(holder, key)
    for value in [not original] if isinstance(original, bool) else forgeries(original, state.now, chance):
        emulation.restore(snapshot)
        put(holder, key, value)
        fields.derive_schedule(state)
        try:
            plant or limits.check(state)
        except UnusableFileError:
            continue
        os.write(report, f"{value}\n".encode())
        signal.alarm(_PATIENCE)
        emulation.arena.core.resume(state)
        state.control.last_frame = state.frame + 1
        emulation.arena.core.run(state)
        emulation.arena.picture()


def faults(emulation, only, plant):
    saved = document.describe(emulation)
    with tempfile.TemporaryFile() as file:
        file.write(container.pack(saved))
        file.seek(0)
        checked = document.rebuild(container.unpack(file), keep_writes=False, checked=True)
    for name, holder, key in places(checked.state):
        if re.search(only, name):
            source, report = os.pipe()
            if not (child := os.fork()):
                try:
                    try_field(checked, holder, key, report, plant)
                    os._exit(0)
                finally:
                    os._exit(1)
            os.close(report)
            with os.fdopen(source) as tried:
                values = tried.read().split()
            if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
                yield f"{name} = {values[-1]} (status {status})"


def inside_a_disk_read():
    with tempfile.TemporaryDirectory() as folder:
        emulation = Amiga(write_dos_disk(Path(folder)))._emulation
    while emulation.state.peripherals.disk.state != READING:
        run_slots(emulation, 20_011)
    return emulation


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="+", help='of random programs, or "disk" for a state inside a disk read')
    parser.add_argument("--only", default="", help="a pattern for the fields' names")
    parser.add_argument("--plant", action="store_true", help="refuse nothing, to see overruns noticed")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for seed in options.seeds:
        emulation = inside_a_disk_read() if seed == "disk" else chaos_at_a_random_slot(int(seed))
        for fault in faults(emulation, options.only, options.plant):
            print(f"{seed}: {fault}", flush=True)


if __name__ == "__main__":
    main()
