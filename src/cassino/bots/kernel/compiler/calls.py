"""How Python calls an entry, as machine code and as WebAssembly alike: each argument in 8-byte slots."""

import ctypes
import json
import struct
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

RESERVED_SLOTS = 2  # for the result, and for Numba's account of an error
_NUMBERS = {int: "q", float: "d"}
_SUCCESS = (0, -2)  # Numba's statuses for a value and for None


class ArrayOf(NamedTuple):
    """A parameter that is an array of records or of C numbers, from `ctypes` or from NumPy."""

    item: Any
    dimensions: int = 1


class Signature(NamedTuple):
    """A number is named by its code in `struct`, a record by its class, and an array as `[8, 2]`:
    the size of an item, and the dimensions.
    """

    result: str
    parameters: Sequence[Any]


class Module(NamedTuple):
    """Entries at some stage of compiling. Each is exported as `status = name(slots)`."""

    signatures: dict[str, Signature]
    code: bytes

    def to_bytes(self) -> bytes:
        return json.dumps(self.signatures).encode() + b"\n" + self.code

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        signatures, _, code = stored.partition(b"\n")
        return cls({name: Signature(*each) for name, each in json.loads(signatures).items()}, code)


def named(parameter: Any) -> Any:
    """A parameter as a `Signature` lists it."""
    if isinstance(parameter, ArrayOf):
        return [ctypes.sizeof(parameter.item), parameter.dimensions]
    return _NUMBERS.get(parameter) or parameter.__name__


def call(
    door: Callable[[int], int], signature: Signature, arguments: Sequence[Any], first: bytes = b""
) -> Any:
    """`first` are the slots of any earlier arguments, which `signature` then leaves out."""
    filled = bytearray(8 * RESERVED_SLOTS) + first + slots_of(signature.parameters, arguments)
    if door(ctypes.addressof(ctypes.c_char.from_buffer(filled))) not in _SUCCESS:
        raise RuntimeError("The kernel raised an exception.")
    return struct.unpack_from(signature.result, filled)[0] if signature.result else None


def slots_of(parameters: Sequence[Any], arguments: Sequence[Any]) -> bytes:
    """Records and arrays go by address, so one of the wrong kind is refused here."""
    codes, values = "<", []
    for parameter, argument in zip(parameters, arguments, strict=True):
        if parameter in ("q", "d"):
            codes += parameter
            values.append(argument)
        elif parameter == type(argument).__name__:
            codes += "q"
            values.append(ctypes.addressof(argument))
        else:
            address, item_size, shape = _extent(argument)
            if parameter != [item_size, len(shape)]:
                raise TypeError(f"The kernel wants {parameter}, not {type(argument).__name__}.")
            codes += "q" * (1 + len(shape))
            values += address, *shape
    return struct.pack(codes, *values)


def _extent(array: Any) -> tuple[int, int, tuple[int, ...]]:
    """Its address, the size of an item, and its shape."""
    if isinstance(array, ctypes.Array | ctypes.Structure):
        return ctypes.addressof(array), *_item_size_and_shape(type(array))
    if not array.flags.c_contiguous:
        raise TypeError("The kernel wants a contiguous array.")
    return array.ctypes.data, array.itemsize, array.shape


@lru_cache(maxsize=1024)
def _item_size_and_shape(kind: Any) -> tuple[int, tuple[int, ...]]:
    if not issubclass(kind, ctypes.Array):
        return ctypes.sizeof(kind), ()
    item_size, shape = _item_size_and_shape(kind._type_)
    return item_size, (kind._length_, *shape)
