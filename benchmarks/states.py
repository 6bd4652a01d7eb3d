"""The CPU time of cloning, saving and loading a machine: medians, for `defender` at frame 150."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from amiga import Amiga

RUNS = 51


def report(name: str, job: Callable[[], object]) -> None:
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    print(f"{name:32}{1000 * statistics.median(times):6.1f} ms")


def main() -> None:
    amiga, kept = Amiga("defender"), []
    amiga.run(150)
    report("clone, each kept", lambda: kept.append(amiga.clone()))
    kept.clear()
    report("clone, each dropped", amiga.clone)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "state")
        report("save_state", lambda: amiga.save_state(path))
        report("from_state", lambda: Amiga.from_state(path))
        print(f"{'file':32}{path.stat().st_size // 1024:6} KB")


if __name__ == "__main__":
    main()
