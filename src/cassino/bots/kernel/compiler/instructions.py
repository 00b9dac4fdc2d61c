"""Processor instructions that Numba does not offer: bit counts, record copies and vectors.

LLVM splits a vector into whatever registers the processor has. Nothing is fused or reordered,
so every processor computes the same numbers.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from cassino.bots.kernel.compiler.memory import ArrayType

_FLOAT = ir.FloatType()
_SHORT = ir.IntType(16)
_INDEX = ir.IntType(32)
_WORD = ir.IntType(64)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int, whole: bool = False) -> None:
        self.lanes, self.whole = lanes, whole
        super().__init__(f"Vector({lanes}, {whole})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, ir.VectorType(_SHORT if kind.whole else _FLOAT, kind.lanes))


def _instruction(signature: Callable[..., Any], emit: Callable[..., Any]) -> Any:
    """An intrinsic of one to three arguments: `signature` types it, `emit(builder, *values)` writes it."""

    def generate(context: Any, builder: Any, typed: Any, values: Any) -> Any:
        operands = [
            builder.extract_value(value, 0) if isinstance(kind, ArrayType) else value
            for kind, value in zip(typed.args, values, strict=True)
        ]
        result = emit(builder, *operands)
        return context.get_dummy_value() if typed.return_type == types.void else result

    by_arity = {
        1: lambda _, a: (signature(a), generate),
        2: lambda _, a, b: (signature(a, b), generate),
        3: lambda _, a, b, c: (signature(a, b, c), generate),
    }
    return intrinsic(by_arity[signature.__code__.co_argcount])


def _row(builder: Any, floats: Any, row: Any, vector: Any) -> Any:
    return builder.gep(builder.bitcast(floats, vector.as_pointer()), [row])


def _spread(builder: Any, number: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, vector.count)(None))


def _where_positive(builder: Any, gate: Any, vector: Any) -> Any:
    zero = vector.type(None)
    return builder.select(builder.fcmp_ordered(">", gate, zero), vector, zero)


def _dot(builder: Any, left: Any, right: Any) -> Any:
    vector = builder.fmul(left, right)
    while half := vector.type.count // 2:
        low, high = (
            builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, half)(list(range(at, at + half))))
            for at in (0, half)
        )
        vector = builder.fadd(low, high)
    return builder.extract_element(vector, _INDEX(0))


def _positive_bits(builder: Any, vector: Any) -> Any:
    """Bit n: lane n of these 64 whole numbers is above zero. Sixteen at a time suits every processor."""
    bits = _WORD(0)
    for at in range(0, _WORD.width, _SHORT.width):
        lanes = ir.VectorType(_INDEX, _SHORT.width)(list(range(at, at + _SHORT.width)))
        part = builder.shuffle_vector(vector, vector, lanes)
        signs = builder.bitcast(builder.icmp_signed(">", part, part.type(None)), _SHORT)
        bits = builder.or_(bits, builder.shl(builder.zext(signs, _WORD), _WORD(at)))
    return bits


def _copy_record(_: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, typed: Any, values: Any) -> Any:
        cgutils.raw_memcpy(builder, *values, _WORD(ctypes.sizeof(target.layout)), 1)
        return context.get_dummy_value()

    return types.void(target, target), generate


def loader(lanes: int, whole: bool = False) -> Any:
    """Makes `load(floats, row)`, which reads a flat array as rows of `lanes` numbers, a power of two.

    They are floats or, if `whole`, 16-bit integers.
    """
    vector = ir.VectorType(_SHORT if whole else _FLOAT, lanes)
    return _instruction(
        lambda floats, row: _Vector(lanes, whole)(floats, types.int64),
        lambda builder, floats, row: builder.load(_row(builder, floats, row, vector), align=4),
    )


size = _instruction(lambda bits: types.int64(types.int64), lambda builder, bits: builder.ctpop(bits))
lowest = _instruction(
    lambda bits: types.int64(types.int64), lambda builder, bits: builder.cttz(bits, cgutils.false_bit)
)
highest = _instruction(
    lambda bits: types.int64(types.int64),
    lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, cgutils.false_bit)),
)
# Of small numbers, neither negative. It is several times as quick as `//`.
quotient = _instruction(
    lambda a, b: types.int64(types.int64, types.int64),
    lambda builder, a, b: builder.zext(
        builder.udiv(builder.trunc(a, _INDEX), builder.trunc(b, _INDEX)), _WORD
    ),
)
float_bits = _instruction(
    lambda number: types.int64(types.float64), lambda builder, number: builder.bitcast(number, ir.IntType(64))
)
from_bits = _instruction(
    lambda bits: types.float64(types.int64), lambda builder, bits: builder.bitcast(bits, ir.DoubleType())
)
# `math.sqrt` is a call to the system's library in some versions of Numba, and WebAssembly has none.
square_root = _instruction(
    lambda number: number(number),
    lambda builder, number: builder.call(
        builder.module.declare_intrinsic("llvm.sqrt", [number.type]), [number]
    ),
)
copy_record = intrinsic(_copy_record)
store = _instruction(
    lambda floats, row, vector: types.void(floats, types.int64, vector),
    lambda builder, floats, row, vector: builder.store(
        vector, _row(builder, floats, row, vector.type), align=4
    ),
)
add = _instruction(
    lambda left, right: left(left, left),
    lambda builder, a, b: builder.add(a, b) if a.type.element == _SHORT else builder.fadd(a, b),
)
as_floats = _instruction(
    lambda vector: _Vector(vector.lanes)(vector),
    lambda builder, vector: builder.sitofp(vector, ir.VectorType(_FLOAT, vector.type.count)),
)
positive_bits = _instruction(lambda vector: types.int64(vector), _positive_bits)
scale = _instruction(
    lambda vector, factor: vector(vector, types.float32),
    lambda builder, vector, factor: builder.fmul(vector, _spread(builder, factor, vector.type)),
)
where_positive = _instruction(lambda gate, vector: gate(gate, gate), _where_positive)
dot = _instruction(lambda left, right: types.float32(left, left), _dot)
