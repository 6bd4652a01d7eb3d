"""Compiles the core once and loads it from the user's cache ever after.

The CPU and the chipset are separate object files, compiled side by side in processes of their own so that numba
never enters the caller's. Each is keyed on its sources, numba's version and the host processor.
"""

import hashlib
import importlib.util
import os
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import m68k
from amiga.paths import cache_folder
from m68k.jit.unit import Library, Unit, host_cpu

Progress = Callable[[float], None]
"""Hears the share of a job that is done, from 0 to 1."""

_CORE, _M68K = Path(__file__).parent, Path(m68k.__file__).parent
_CPU_FILES = ("access.py", "cpu_unit.py", "flat_bus.py", "build.py")
_ROUGH_FUNCTION_COUNT = 400


def _unit(name: str) -> Unit:
    from amiga.core import access, bus, cpu_unit, probe_run, run

    slow_path = {access.slow_cycle: bus.bus_cycle, access.pass_slot: bus.pass_slot, access.reset_line: run.reset_line}
    if name == "cpu":
        return Unit(cpu_unit.ENTRIES, list(slow_path.values()), cpu_unit.BINDINGS | slow_path)
    return Unit([*run.ENTRIES, probe_run.run_probed, *slow_path.values()], cpu_unit.ENTRIES)


def _object_path(name: str, checked: bool) -> Path:
    sources = [*_M68K.glob("jit/*.py"), *_M68K.glob("cpu/**/*.py"), _M68K / "instructions.py"]
    sources += [path for path in _CORE.rglob("*.py") if name != "cpu" or path.name in _CPU_FILES]
    numba = importlib.util.find_spec("numba")
    assert numba and numba.origin
    key = hashlib.sha256(repr((host_cpu(), checked)).encode())
    for path in [Path(numba.origin).with_name("_version.py"), *sorted(sources)]:
        key.update(path.read_bytes())
    return cache_folder() / f"{name}-{key.hexdigest()[:24]}.o"


def _compile(name: str, checked: bool) -> None:
    """Write one object file, and a dot to standard output for each function on the way."""
    import filelock

    from m68k.jit.compiler import compile_unit

    path = _object_path(name, checked)
    with filelock.FileLock(path.with_suffix(".lock")):
        if not path.exists():
            data = compile_unit(_unit(name), checked, lambda done: print(end=".", flush=True))
            path.with_suffix(".part").write_bytes(data)
            path.with_suffix(".part").replace(path)


def _compile_all(names: list[str], checked: bool, progress: Progress) -> None:
    import subprocess
    import tempfile

    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [_M68K.parent, *filter(None, sys.path)]))}
    with tempfile.TemporaryFile() as dots, tempfile.TemporaryFile("w+") as errors:
        commands = ([sys.executable, "-P", "-m", __name__, name, str(int(checked))] for name in names)
        jobs = [subprocess.Popen(command, stdout=dots, stderr=errors, env=environment) for command in commands]
        try:
            while [job for job in jobs if job.poll() is None]:
                progress(min(os.fstat(dots.fileno()).st_size / _ROUGH_FUNCTION_COUNT, 0.95))
                time.sleep(0.05)
        finally:
            for job in jobs:
                job.kill()
        if any(job.returncode for job in jobs):
            errors.seek(0)
            raise RuntimeError(f"the core did not compile:\n{errors.read()}")
    progress(1)


def compile_core(progress: Progress = lambda share: None, checked: bool = False) -> list[Path]:
    """The core's object files, compiled now if the cache lacks them. A checked core tests every array index."""
    paths = {name: _object_path(name, checked) for name in ("cpu", "chipset")}
    if missing := [name for name, path in paths.items() if not path.exists()]:
        _compile_all(missing, checked, progress)
    return list(paths.values())


@cache
def library(checked: bool = False) -> Library:
    return Library(path.read_bytes() for path in compile_core(checked=checked))


if __name__ == "__main__":
    _compile(sys.argv[1], bool(int(sys.argv[2])))
