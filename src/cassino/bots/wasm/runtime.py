"""Runs the kernel's WebAssembly module inside Pyodide.

The module shares Python's own memory, so a record or an array is passed by its address and never copied.
"""

import ctypes
import json
import math
import struct
from typing import Any

MANIFEST = "cassino"  # the custom section that lists the entries and holds the constants
RECORD, ARRAY = "record", "array"  # any other argument is a number, named by its code in `struct`

_STACK_BYTES = 1 << 18
_SLOT_BYTES = 8
_MOST_SLOTS = 256
_ALIGNMENT = 64
_SUCCESS = (0, -2)  # Numba's statuses for a value and for None


class WasmEvaluator:
    """The kernel as `build.build()` made it."""

    def __init__(self, module: bytes) -> None:
        import js
        import pyodide_js
        from pyodide.ffi import to_js

        wasm = js.WebAssembly
        compiled = wasm.Module.new(to_js(module))
        manifest = json.loads(wasm.Module.customSections(compiled, MANIFEST)[0].to_bytes())
        constants = bytes.fromhex(manifest["constants"])
        # The stack grows down from the constants.
        self._memory = ctypes.create_string_buffer(_STACK_BYTES + len(constants))
        base = (ctypes.addressof(self._memory) + _STACK_BYTES) // _ALIGNMENT * _ALIGNMENT
        ctypes.memmove(base, constants, len(constants))
        imports = {
            "__linear_memory": pyodide_js._module.memory,
            "__memory_base": base,
            "__stack_pointer": wasm.Global.new(to_js({"value": "i32", "mutable": True}), base),
        }
        exports = wasm.Instance.new(compiled, to_js({"env": imports})).exports
        self._entries = {
            name: (getattr(exports, name), *kinds) for name, kinds in manifest["entries"].items()
        }
        self._slots = ctypes.create_string_buffer(_MOST_SLOTS * _SLOT_BYTES)

    def call(self, entry: str, *arguments: Any) -> Any:
        function, result, kinds = self._entries[entry]
        codes = "<"
        values: list[Any] = []
        for kind, argument in zip(kinds, arguments, strict=True):
            parts = (
                _described(argument)
                if kind == ARRAY
                else [ctypes.addressof(argument) if kind == RECORD else argument]
            )
            codes += "d" if kind == "d" else "q" * len(parts)
            values += parts
        struct.pack_into(codes, self._slots, 2 * _SLOT_BYTES, *values)
        if function(ctypes.addressof(self._slots)) not in _SUCCESS:
            raise RuntimeError(f"The kernel's {entry} raised an exception.")
        return struct.unpack_from(result, self._slots)[0] if result else None


def _described(array: "ctypes.Array[Any]") -> list[int]:
    """An array as Numba passes it: no owners, then its count, item size, address, shape and strides."""
    kind: Any = type(array)
    shape, strides = [], []
    while issubclass(kind, ctypes.Array):
        shape.append(kind._length_)
        kind = kind._type_
        strides.append(ctypes.sizeof(kind))
    return [0, 0, math.prod(shape), strides[-1], ctypes.addressof(array), *shape, *strides]
