"""Ending a process as a user would. On Windows only Ctrl-Break can be sent, and only to a whole group."""

import ctypes
import os
import signal
import subprocess

import pytest

if os.name == "nt":
    OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    ENDINGS = [signal.CTRL_BREAK_EVENT]
else:
    OWN_GROUP = {"process_group": 0}
    ENDINGS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]

sends_signals = pytest.mark.skipif(
    os.name == "nt" and not ctypes.windll.kernel32.GetConsoleCP(), reason="Ctrl-Break can be sent only in a console"
)


def interrupt_group(process):
    (os.kill if os.name == "nt" else os.killpg)(process.pid, ENDINGS[0])
