"""Runs the kernel's WebAssembly module inside Pyodide.

The module shares Python's own memory, so a record or an array is passed by its address and never copied.
"""

import ctypes
import json
from pathlib import Path
from typing import Any

from cassino.bots.kernel.compiler.calls import Signature, call

MODULE = Path(__file__).with_name("kernel.wasm")  # The site's builder puts it there.
MANIFEST = "cassino"  # the custom section that lists the entries and holds the constants
IMPORTS = ("__linear_memory", "__memory_base", "__stack_pointer")

_STACK_BYTES = 1 << 18
_ALIGNMENT = 64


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
        stack_pointer = wasm.Global.new(to_js({"value": "i32", "mutable": True}), base)
        imports = dict(zip(IMPORTS, (pyodide_js._module.memory, base, stack_pointer), strict=True))
        exports = wasm.Instance.new(compiled, to_js({"env": imports})).exports
        self._entries = {
            name: (getattr(exports, name), Signature(*signature))
            for name, signature in manifest["entries"].items()
        }

    def call(self, entry: str, *arguments: Any) -> Any:
        return call(*self._entries[entry], arguments)
