"""Where jobs run. A job that kills its process, or never ends, costs only its own result."""

import multiprocessing
import os
import signal
import time
import warnings
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait

from amiga.batch.job import Job, Report, failure, perform
from amiga.errors import UnusableFileError
from amiga.host.messages import tell_warning

_BASE_SECONDS, _SECONDS_A_FRAME = 120, 0.1
"""A job's time limit, far beyond what any guest needs."""
_CONNECT_SECONDS = 10
_MOST_ON_WINDOWS = 60
"""It cannot wait for many more pipes at once."""


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that starts inside stays so. Ctrl-C is for the parent, which ends its workers."""
    with ExitStack() as stack:
        with suppress(ValueError):  # only the main thread may
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass that on
    warnings.showwarning = tell_warning
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        while True:
            connection.send(perform(connection.recv()))


class _Worker:
    def __init__(self) -> None:
        self.connection, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("spawn").Process(target=_serve, args=(far_end,), daemon=True)
        with _deaf_to_ctrl_c():
            self._process.start()
        far_end.close()
        self.ended = False

    def give(self, job: Job) -> None:
        self._job, self.deadline = job, time.monotonic() + _BASE_SECONDS + _SECONDS_A_FRAME * job.settings.frames
        with suppress(ConnectionError):  # `collect` reports it
            self.connection.send(job)

    def collect(self) -> Report | None:
        """The job's report, once there is one."""
        try:
            if self.connection.poll():
                return Report(*self.connection.recv())
            if time.monotonic() < self.deadline:
                return None
            cause = "took too long"
        except (EOFError, ConnectionError):
            self._process.join()
            cause = f"ended its process, with status {self._process.exitcode}"
        self.end()
        return failure(self._job, f"the run {cause}")

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()
        self.ended = True


def run_locally(jobs: Sequence[Job], count: int | None) -> Generator[Report]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(count or cores, _MOST_ON_WINDOWS) if os.name == "nt" else count or cores
    waiting = deque(jobs)
    workers: list[_Worker] = []
    try:
        while waiting or workers:
            while waiting and len(workers) < count:
                workers.append(_Worker())
                workers[-1].give(waiting.popleft())
            wait([worker.connection for worker in workers], timeout=1)
            for worker in workers:
                if report := worker.collect():
                    if waiting and not worker.ended:
                        worker.give(waiting.popleft())
                    else:
                        worker.end()
                    yield report
            workers = [worker for worker in workers if not worker.ended]
    finally:
        for worker in workers:
            worker.end()


def run_on_cluster(jobs: Sequence[Job], address: str) -> Generator[Report]:
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise UnusableFileError("--scheduler needs Dask: pip install distributed") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnusableFileError(f"{address}: no Dask scheduler answers ({error})") from None
    with client:
        running = dict(zip(client.map(perform, jobs, pure=False), jobs, strict=True))
        for future in as_completed(running, loop=client.loop):
            job = running.pop(future)
            try:
                report = future.result()
            except Exception as error:
                report = failure(job, f"{type(error).__name__}: {error}")
            future.release()
            yield report
