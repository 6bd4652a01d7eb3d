import os
import subprocess
import sys
import threading
import warnings
from pathlib import Path
from typing import NamedTuple

import pytest

import amiga
from amiga.cli import main

PATIENCE = 120
"""Seconds after which a process is killed, so that no test waits for ever."""


class Outcome(NamedTuple):
    status: int
    out: bytes
    err: str


@pytest.fixture
def command(tmp_path, monkeypatch, capsysbinary):
    """Runs `amiga` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["amiga", *map(str, words)])
        with warnings.catch_warnings(), pytest.raises(SystemExit) as ending:
            main()
        out, err = capsysbinary.readouterr()
        return Outcome(ending.value.code or 0, out, err.decode())

    return command


@pytest.fixture
def start(tmp_path):
    """Starts `amiga` as a process of its own, which ends with the test."""
    started, timers = [], []

    def start(*words, environment=(), **options):
        environment = os.environ | {"PYTHONPATH": str(Path(amiga.__file__).parents[1]), **dict(environment)}
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        arguments = [sys.executable, "-m", "amiga", *map(str, words)]
        started.append(subprocess.Popen(arguments, cwd=tmp_path, env=environment, **options))
        timers.append(threading.Timer(PATIENCE, started[-1].kill))
        timers[-1].start()
        return started[-1]

    yield start
    for timer in timers:
        timer.cancel()
    for process in started:
        with process:
            process.kill()
