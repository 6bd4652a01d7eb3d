import ast
from pathlib import Path

from amiga.runtime import build


def test_the_cpu_units_key_covers_every_file_of_ours_that_it_imports():
    root = build._CORE.parents[1]
    keyed = set(map(Path, build.sources_of("cpu")))
    imported = set()
    for source in keyed:
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                imported |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
            elif isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
    files = {root.joinpath(*name.split(".")).with_suffix(".py") for name in imported if name}
    assert root / "amiga" / "core" / "bus" / "fast_path.py" in files
    assert {file for file in files if file.exists()} <= keyed
