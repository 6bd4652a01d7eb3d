"""How an object file reaches what lies outside it, at any distance.

Compact code can refer only to what lies within 128 MB on ARM, or 2 GB on x86, and a process may put the C library and
each unit anywhere. So an object has no undefined symbols. Each function from outside is a local one that jumps through
a pointer in the object's own data, and `Library` fills those pointers in.
"""

from typing import Any

import llvmlite.binding as llvm

POINTER_PREFIX = "import."
"""With a function's name, the symbol of its pointer."""

_IMPLIED = ("memcpy", "memmove", "memset")
"""What a code generator may call although no instruction names it."""

_JUMP = """
@"{pointer}" = dso_local global ptr null
define void @"{name}"(...) nounwind "thunk" {{
  %target = load ptr, ptr @"{pointer}"
  musttail call void (...) %target(...)
  ret void
}}
"""
_BZERO = """
define void @bzero(ptr %start, i64 %size) nounwind {
  %result = tail call ptr (ptr, i32, i64) @memset(ptr %start, i32 0, i64 %size)
  ret void
}
"""
"""Apple's name for a `memset` of zeros."""


def close(module: Any) -> None:
    """Define every function that an optimised module lacks."""
    lacking = [function.name for function in module.functions if function.is_declaration]
    names = dict.fromkeys([*_IMPLIED, *(name for name in lacking if not name.startswith("llvm."))])
    text = [_JUMP.format(name=name, pointer=POINTER_PREFIX + name) for name in names]
    if "-apple-" in module.triple:
        names["bzero"] = None
        text.append(_BZERO)
    jumps = llvm.parse_assembly("".join(text))
    jumps.triple, jumps.data_layout = module.triple, module.data_layout
    module.link_in(jumps)
    for name in names:
        module.get_function(name).linkage = "internal"
