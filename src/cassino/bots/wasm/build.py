"""Builds the kernel's WebAssembly module. It needs Numba, and no other tool."""

import json
from pathlib import Path

import llvmlite.binding as llvm

from cassino.bots.kernel import program
from cassino.bots.kernel.compiler.cache import cached
from cassino.bots.kernel.compiler.calls import Module
from cassino.bots.kernel.compiler.targets import object_file
from cassino.bots.wasm import sections
from cassino.bots.wasm.runtime import IMPORTS, MANIFEST
from cassino.core.errors import CassinoError

TRIPLE = "wasm32-unknown-unknown"
# Chrome 91, Firefox 89 and Safari 16.4 have all of these.
FEATURES = "+simd128,+bulk-memory,+bulk-memory-opt,+nontrapping-fptoint,+sign-ext,+mutable-globals"


def build() -> bytes:
    """A module of the search's entries. It describes itself to `runtime.WasmEvaluator`."""
    sources = [source.read_bytes() for source in sorted(Path(__file__).parent.glob("*.py"))]
    return cached(sources, lambda: retarget(program.llvm_code())).code


def retarget(module: Module) -> Module:
    """LLVM code as WebAssembly. One that needs more than the runtime supplies could never start."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        cpu="mvp", features=FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    code, constants, imports = sections.split(object_file(module, machine).code)
    if unknown := sorted(set(imports) - {f"env.{name}" for name in IMPORTS}):
        raise CassinoError("kernel_imports", names=unknown)
    manifest = json.dumps({"entries": module.signatures, "constants": constants.hex()})
    return module._replace(code=code + sections.custom_section(MANIFEST, manifest.encode()))
