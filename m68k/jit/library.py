"""Loading object files. It needs llvmlite but not numba."""

import ctypes
from collections.abc import Callable, Iterable
from typing import Any, cast

import llvmlite.binding as llvm

from m68k.jit.functions import F, Function
from m68k.jit.imports import POINTER_PREFIX
from m68k.jit.records import Record
from m68k.jit.symbols import global_symbols
from m68k.jit.target import Target, host_target

_C_LIBRARY = {"memcpy": ctypes.memmove, "memmove": ctypes.memmove, "memset": ctypes.memset}


class LinkError(LookupError):
    """An object file needs a symbol that nothing supplies."""


class Library:
    """Object files, linked with each other and ready to call."""

    def __init__(self, objects: Iterable[bytes], target: Target | None = None) -> None:
        self._engines: list[Any] = []
        self.addresses: dict[str, int] = {
            name: ctypes.cast(function, ctypes.c_void_p).value or 0 for name, function in _C_LIBRARY.items()
        }
        pointers: list[tuple[str, int]] = []
        for data in objects:
            for name, address in self._load(data, target or host_target()).items():
                if name.startswith(POINTER_PREFIX):
                    pointers.append((name.removeprefix(POINTER_PREFIX), address))
                else:
                    self.addresses[name] = address
        _refuse({name for name, _ in pointers} - self.addresses.keys())
        for name, address in pointers:
            ctypes.c_void_p.from_address(address).value = self.addresses[name]

    def _load(self, data: bytes, target: Target) -> dict[str, int]:
        """The addresses of an object's symbols. llvmlite's own memory manager gives all its sections one mapping."""
        symbols = global_symbols(data)
        _refuse({name for name, defined in symbols.items() if not defined})
        empty = llvm.parse_assembly("")  # an engine starts from a module; left in, it would wake the code generator
        engine = llvm.create_mcjit_compiler(empty, target.machine(), use_lmm=True)
        engine.remove_module(empty)
        engine.add_object_file(llvm.ObjectFileRef.from_data(data))
        engine.finalize_object()
        self._engines.append(engine)
        return {name: engine.get_global_value_address(name) for name in symbols}

    def function(self, entry: F) -> F:
        """An entry of a unit as a callable that takes records and integers. A call releases the GIL."""
        function = cast(Function, entry)
        _refuse({function.symbol} - self.addresses.keys())
        *arguments, result = map(_ctype, function.python.__annotations__.values())
        prototype: Callable[[int], F] = ctypes.CFUNCTYPE(result, *arguments)  # type: ignore[assignment]
        call = prototype(self.addresses[function.symbol])
        call.library = self  # type: ignore[attr-defined]  # the code lives as long as the engines
        return call


def _refuse(unresolved: set[str]) -> None:
    if unresolved:
        raise LinkError(f"nothing defines {', '.join(sorted(unresolved))}")


def _ctype(annotation: Any) -> Any:
    if annotation is None:
        return None
    return ctypes.POINTER(annotation) if issubclass(annotation, Record) else {int: ctypes.c_int64}[annotation]
