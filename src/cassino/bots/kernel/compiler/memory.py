"""Records and arrays as compiled code sees them: bare addresses, laid out as `ctypes` lays them out.

Numba's own records and arrays also allow negative indexes, slices and strides. That makes each access slower
to run, and several times slower to compile. No index is checked.
"""

import ctypes
import operator
from collections.abc import Sequence
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from cassino.bots.kernel.compiler.calls import ArrayOf

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_NUMBERS = {
    int: types.int64,
    float: types.float64,
    ctypes.c_bool: types.uint8,
    ctypes.c_int8: types.int8,
    ctypes.c_int16: types.int16,
    ctypes.c_int32: types.int32,
    ctypes.c_int64: types.int64,
    ctypes.c_uint64: types.uint64,
    ctypes.c_float: types.float32,
    ctypes.c_double: types.float64,
}


class RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, layout: Any) -> None:
        self.layout, self.fields = layout, dict(layout._fields_)
        super().__init__(layout.__name__)


class ArrayType(types.Type):  # type: ignore[misc]
    """An address, and a length in each dimension."""

    def __init__(self, item: Any, dimensions: int) -> None:
        self.item, self.dimensions = item, dimensions
        self.element = ArrayType(item, dimensions - 1) if dimensions > 1 else type_of(item)
        super().__init__(f"{item.__name__}[{dimensions}]")


@cache
def type_of(kind: Any) -> Any:
    """Numba's type for a field, or for a parameter of an entry."""
    if isinstance(kind, ArrayOf):
        return ArrayType(*kind)
    if issubclass(kind, ctypes.Array):
        return ArrayType(kind._type_, 1)
    return RecordType(kind) if issubclass(kind, ctypes.Structure) else _NUMBERS[kind]


@register_model(RecordType)
class _RecordModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: RecordType) -> None:
        super().__init__(manager, kind, _BYTE.as_pointer())


@register_model(ArrayType)
class _ArrayModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: ArrayType) -> None:
        lengths = [(f"length{axis}", types.int64) for axis in range(kind.dimensions)]
        super().__init__(manager, kind, [("start", types.voidptr), *lengths])


def _array(builder: Any, start: Any, lengths: Sequence[Any]) -> Any:
    array = ir.LiteralStructType([start.type, *[_WORD] * len(lengths)])(ir.Undefined)
    for place, part in enumerate([start, *lengths]):
        array = builder.insert_value(array, part, place)
    return array


def _read(context: Any, builder: Any, kind: Any, address: Any) -> Any:
    if issubclass(kind, ctypes.Array):
        return _array(builder, address, [_WORD(kind._length_)])
    if issubclass(kind, ctypes.Structure):
        return address
    return builder.load(builder.bitcast(address, context.get_value_type(type_of(kind)).as_pointer()))


def _write(builder: Any, address: Any, number: Any) -> None:
    builder.store(number, builder.bitcast(address, number.type.as_pointer()))


def _field(builder: Any, kind: RecordType, record: Any, name: str) -> Any:
    return builder.gep(record, [_WORD(getattr(kind.layout, name).offset)], inbounds=True)


def _element(builder: Any, kind: ArrayType, array: Any, index: Any) -> tuple[Any, list[Any]]:
    """Its address, and its lengths if it is an array too."""
    lengths = [builder.extract_value(array, 1 + axis) for axis in range(1, kind.dimensions)]
    for factor in _WORD(ctypes.sizeof(kind.item)), *lengths:
        index = builder.mul(index, factor, flags=["nsw"])
    return builder.gep(builder.extract_value(array, 0), [index], inbounds=True), lengths


def _get_field(context: Any, builder: Any, kind: RecordType, record: Any, name: str) -> Any:
    return _read(context, builder, kind.fields[name], _field(builder, kind, record, name))


def _set_field(context: Any, builder: Any, signature: Any, values: Sequence[Any], name: str) -> None:
    (kind, given), (record, number) = signature.args, values
    number = context.cast(builder, number, given, type_of(kind.fields[name]))
    _write(builder, _field(builder, kind, record, name), number)


def _get_element(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    kind = signature.args[0]
    address, lengths = _element(builder, kind, *values)
    return _array(builder, address, lengths) if lengths else _read(context, builder, kind.item, address)


def _set_element(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    _write(builder, _element(builder, signature.args[0], *values[:2])[0], values[2])
    return context.get_dummy_value()


def _length(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
    return builder.extract_value(values[0], 1)


class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, kind: RecordType, name: str) -> Any:
        return type_of(kind.fields[name]) if name in kind.fields else None


def _for_arrays(operation: Any, signature: Any, lower: Any) -> None:
    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Sequence[Any], _: object) -> Any:
            return signature(given[0]) if isinstance(given[0], ArrayType) else None

    infer_global(operation)(Typing)
    lower_builtin(operation, ArrayType, types.VarArg(types.Any))(lower)


infer_getattr(_Fields)
lower_getattr_generic(RecordType)(_get_field)
lower_setattr_generic(RecordType)(_set_field)
_for_arrays(operator.getitem, lambda array: array.element(array, types.int64), _get_element)
_for_arrays(operator.setitem, lambda array: types.none(array, types.int64, array.element), _set_element)
_for_arrays(len, lambda array: types.int64(array), _length)
