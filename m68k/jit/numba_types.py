"""Teaches numba our records, arrays and tables.

A record is a pointer and an array is a pointer with a length. Each field carries its own alias tag, so LLVM knows
that a store to emulated memory leaves the clock and the registers alone.
"""

import ctypes
import hashlib
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_origin

from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.core.typing import templates
from numba.extending import lower_builtin, models, register_model, typeof_impl

from m68k.jit.lanes import Lanes
from m68k.jit.records import Array, Record, Table, element_of

BYTE, INT = ir.IntType(8), ir.IntType(64)
POINTER = BYTE.as_pointer()
ARRAY = ir.LiteralStructType([POINTER, INT])


class Bounds:
    bounds = False
    """An index outside its array kills the process with an illegal instruction."""


class RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, record: type[Record]) -> None:
        self.record = record
        super().__init__(f"{record.__module__}.{record.__name__}")


class ArrayType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        self.item = RecordType(element) if issubclass(element, Record) else types.int64
        super().__init__(f"array of {element.__module__}.{element.__name__}")


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("lanes")


class Constant(types.Opaque):  # type: ignore[misc]
    """A Python object that exists only while compiling."""

    def __init__(self, value: Any) -> None:
        self.value = value
        super().__init__(f"constant {id(value)}")


register_model(RecordType)(lambda manager, kind: models.PrimitiveModel(manager, kind, POINTER))
register_model(ArrayType)(lambda manager, kind: models.PrimitiveModel(manager, kind, ARRAY))
register_model(Constant)(models.OpaqueModel)
imputils.lower_constant(Constant)(lambda context, builder, kind, value: context.get_dummy_value())


def numba_type(annotation: Any) -> Any:
    if annotation is None:
        return types.none
    if annotation in (int, bool):
        return types.int64 if annotation is int else types.boolean
    if annotation is Lanes:
        return LanesType()
    if get_origin(annotation) is tuple:
        return types.Tuple([numba_type(part) for part in get_args(annotation)])
    if issubclass(get_origin(annotation) or annotation, Array):
        return ArrayType(element_of(annotation))
    if issubclass(annotation, Record):
        return RecordType(annotation)
    raise TypeError(f"compiled code has no {annotation}")


def make_array(builder: Any, pointer: Any, length: Any) -> Any:
    array = builder.insert_value(ir.Constant(ARRAY, ir.Undefined), builder.bitcast(pointer, POINTER), 0)
    return builder.insert_value(array, length, 1)


def element_pointer(builder: Any, kind: ArrayType, array: Any, index: Any, count: Any = None) -> Any:
    """The address of `count` elements (one by default) from `index` on."""
    if Bounds.bounds:
        length, count = builder.extract_value(array, 1), INT(1) if count is None else count
        room = builder.sub(length, index)
        outside = builder.or_(builder.icmp_unsigned(">", index, length), builder.icmp_unsigned(">", count, room))
        with builder.if_then(outside, likely=False):
            builder.call(
                cgutils.get_or_insert_function(builder.module, ir.FunctionType(ir.VoidType(), []), "llvm.trap"), []
            )
    offset = builder.mul(index, INT(ctypes.sizeof(kind.element)), flags=["nsw"])
    return builder.gep(builder.extract_value(array, 0), [offset], inbounds=True)


def _tag(builder: Any, instruction: Any, name: str) -> Any:
    module = builder.module
    node = module.add_metadata([name, module.add_metadata(["m68k.jit"]), INT(0)])
    instruction.set_metadata("tbaa", module.add_metadata([node, node, INT(0)]))
    return instruction


def load(builder: Any, pointer: Any, kind: Any, tag: str) -> Any:
    return _tag(builder, builder.load(builder.bitcast(pointer, kind.as_pointer()), align=1), tag)


def store(builder: Any, pointer: Any, value: Any, tag: str) -> None:
    _tag(builder, builder.store(value, builder.bitcast(pointer, value.type.as_pointer()), align=1), tag)


def array_tag(kind: ArrayType) -> str:
    return f"array{ctypes.sizeof(kind.element)}"


def bits_of(ctype: Any) -> Any:
    return ir.IntType(8 * ctypes.sizeof(ctype))


@cache
def _fields(record: type[Record]) -> dict[str, Any]:
    return {field[0]: field[1] for field in record._fields_}


def _field_type(ctype: Any) -> Any:
    if issubclass(ctype, ctypes.Array):
        return ArrayType(ctype._type_)
    if issubclass(ctype, Record):
        return RecordType(ctype)
    return types.boolean if ctype is ctypes.c_bool else types.int64


def _field_pointer(builder: Any, kind: RecordType, value: Any, name: str) -> Any:
    return builder.gep(value, [INT(getattr(kind.record, name).offset)], inbounds=True)


@templates.infer_getattr
class _RecordFields(templates.AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, kind: RecordType, name: str) -> Any:
        return _field_type(_fields(kind.record)[name]) if name in _fields(kind.record) else None


def _get_field(context: Any, builder: Any, kind: RecordType, value: Any, name: str) -> Any:
    ctype, pointer = _fields(kind.record)[name], _field_pointer(builder, kind, value, name)
    if issubclass(ctype, ctypes.Array):
        return make_array(builder, pointer, INT(ctype._length_))
    if issubclass(ctype, Record):
        return pointer
    loaded = load(builder, pointer, bits_of(ctype), f"{kind}.{name}")
    return builder.icmp_unsigned("!=", loaded, BYTE(0)) if ctype is ctypes.c_bool else loaded


def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    kind, given = signature.args
    ctype = _fields(kind.record)[name]
    value = builder.zext(context.cast(builder, arguments[1], given, _field_type(ctype)), bits_of(ctype))
    store(builder, _field_pointer(builder, kind, arguments[0], name), value, f"{kind}.{name}")


def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    pointer = element_pointer(builder, kind, *arguments)
    if isinstance(kind.item, RecordType):
        return pointer
    return builder.zext(load(builder, pointer, bits_of(kind.element), array_tag(kind)), INT)


def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, (array, index, value) = signature.args[0], arguments
    narrow = builder.trunc(value, bits_of(kind.element))
    store(builder, element_pointer(builder, kind, array, index), narrow, array_tag(kind))
    return context.get_dummy_value()


def _array_operator(function: Any, integers: int, result: Callable[[ArrayType], Any], lower: Any) -> None:
    class Template(templates.AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: Any, keywords: Any) -> Any:
            if isinstance(arguments[0], ArrayType):
                return result(arguments[0])(arguments[0], *[types.int64] * integers)
            return None

    templates.infer_global(function)(Template)
    lower_builtin(function, ArrayType, *[types.int64] * integers)(lower)


imputils.lower_getattr_generic(RecordType)(_get_field)
imputils.lower_setattr_generic(RecordType)(_set_field)
_array_operator(operator.getitem, 1, lambda kind: kind.item, _get_item)
_array_operator(operator.setitem, 2, lambda kind: types.none, _set_item)
_array_operator(len, 0, lambda kind: types.int64, lambda _, builder, __, values: builder.extract_value(values[0], 1))


def _table_constant(context: Any, builder: Any, kind: ArrayType, table: Table) -> Any:
    data = bytes(table.elements)
    name = f"table.{hashlib.sha256(data).hexdigest()[:16]}"
    if name not in builder.module.globals:
        variable = ir.GlobalVariable(builder.module, ir.ArrayType(BYTE, len(data)), name)
        variable.initializer = ir.Constant(variable.value_type, bytearray(data))
        variable.global_constant, variable.linkage, variable.align = True, "linkonce_odr", 16
    return make_array(builder, builder.module.globals[name], INT(len(data) // ctypes.sizeof(kind.element)))


typeof_impl.register(Table)(lambda table, context: numba_type(table.array))
imputils.lower_constant(ArrayType)(_table_constant)
