"""Builds the kernel's WebAssembly module. It needs Numba, and no other tool."""

import json
from pathlib import Path
from typing import Any

from numba import types

from cassino.bots.evaluator import NativeEvaluator
from cassino.bots.kernel import cache, jit
from cassino.bots.levels import rehearse
from cassino.bots.wasm import retarget, sections
from cassino.bots.wasm.runtime import ARRAY, MANIFEST, RECORD

_NUMBERS = {types.int64: "q", types.float64: "d", types.boolean: "?", types.none: ""}


class _Witness(NativeEvaluator):
    """Notes the entries that are called, each as it was compiled for those arguments."""

    def __init__(self) -> None:
        super().__init__()
        self.compiled: dict[str, Any] = {}

    def call(self, entry: str, *arguments: Any) -> Any:
        result = super().call(entry, *arguments)
        self.compiled[entry] = jit.entries()[entry].overloads[tuple(map(jit.type_of, arguments))]
        return result


def build() -> bytes:
    """A module of every entry that `rehearse` calls. It describes itself to `runtime.WasmEvaluator`."""
    witness = _Witness()
    rehearse(witness)
    signatures = {name: compiled.signature for name, compiled in witness.compiled.items()}
    entries = {
        name: [_NUMBERS[each.return_type], [*map(_kind, each.args)]] for name, each in signatures.items()
    }
    key = repr((entries, [source.read_bytes() for source in sorted(Path(__file__).parent.glob("*.py"))]))
    if module := cache.read(key):
        return module
    code, constants = sections.split(retarget.object_file(witness.compiled))
    manifest = json.dumps({"entries": entries, "constants": constants.hex()})
    module = code + sections.custom_section(MANIFEST, manifest.encode())
    cache.write(key, module)
    return module


def _kind(argument: Any) -> str:
    if isinstance(argument, types.Record):
        return RECORD
    return ARRAY if isinstance(argument, types.Array) else _NUMBERS[argument]
