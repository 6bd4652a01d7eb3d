"""What goes into one object file, and how object files are loaded. Loading needs llvmlite but not numba."""

import ctypes
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, cast

import llvmlite.binding as llvm

from m68k.jit.functions import F, Function
from m68k.jit.records import Record


@dataclass(frozen=True)
class Unit:
    entries: Sequence[Any]
    """The functions that the host or another unit calls."""
    imports: Sequence[Any] = ()
    """Entries of other units: called, but not compiled here."""
    bindings: Mapping[Any, Any] = field(default_factory=dict)
    """The compiled function that stands for each `external` one."""


@cache
def host_cpu() -> tuple[str, str]:
    """The name and the features of the processor that code is compiled for."""
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = host_cpu()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, opt=2, reloc="pic", codemodel="small", jit=True)


class Library:
    """Object files, linked with each other and ready to call."""

    def __init__(self, objects: Iterable[bytes]) -> None:
        empty = llvm.parse_assembly("")  # an engine starts from a module; left in, it would wake the code generator
        self._engine = llvm.create_mcjit_compiler(empty, target_machine())
        self._engine.remove_module(empty)
        for data in objects:
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(data))
        self._engine.finalize_object()

    def function(self, entry: F) -> F:
        """An entry of a unit as a callable that takes records and integers. A call releases the GIL."""
        function = cast(Function, entry)
        *arguments, result = map(_ctype, function.python.__annotations__.values())
        prototype: Callable[[int], F] = ctypes.CFUNCTYPE(result, *arguments)  # type: ignore[assignment]
        call = prototype(self._engine.get_function_address(function.symbol))
        call.library = self  # type: ignore[attr-defined]  # the code lives as long as the engine
        return call


def _ctype(annotation: Any) -> Any:
    if annotation is None:
        return None
    return ctypes.POINTER(annotation) if issubclass(annotation, Record) else {int: ctypes.c_int64}[annotation]
