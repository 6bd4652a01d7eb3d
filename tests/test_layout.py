"""Rules of the source tree that import-linter cannot state."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(path.read_bytes())
    for package in ("amiga", "m68k")
    for path in (ROOT / package).rglob("*.py")
}


def imported_by(tree):
    """Late imports and those for typing count too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from (name if (name := f"{node.module}.{it.name}") in MODULES else node.module for it in node.names)
        elif isinstance(node, ast.Import):
            yield from (it.name for it in node.names)


def test_no_modules_import_each_other_in_a_circle():
    graph = {name: set(imported_by(tree)) & MODULES.keys() for name, tree in MODULES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_no_two_classes_have_one_name():
    names = Counter(node.name for tree in MODULES.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
