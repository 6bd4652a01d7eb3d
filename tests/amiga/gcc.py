"""Programs in C, for the tests that have gcc."""

import shutil
import subprocess

import pytest

GCC = shutil.which("m68k-linux-gnu-gcc")
RUNNABLE = ("-m68000", "-Wl,--emit-relocs")

needs_gcc = pytest.mark.skipif(not GCC, reason="m68k-linux-gnu-gcc is not installed")


def compiled(folder, text, *options, name="game"):
    (folder / f"{name}.c").write_text(text, encoding="utf-8")
    arguments = [GCC, "-nostdlib", "-static", *options, f"{name}.c", "-o", f"{name}.elf"]
    subprocess.run(arguments, cwd=folder, check=True, capture_output=True, timeout=60)
    return folder / f"{name}.elf"
