"""Compiles the LLVM code that Numba made of the kernel's entries again, for WebAssembly."""

from collections.abc import Mapping
from typing import Any

import llvmlite.binding as llvm

TRIPLE = "wasm32-unknown-unknown"
# Chrome 91, Firefox 89 and Safari 16.4 have all of these.
FEATURES = "+simd128,+bulk-memory,+bulk-memory-opt,+nontrapping-fptoint,+sign-ext,+mutable-globals"


def object_file(entries: Mapping[str, Any]) -> bytes:
    """One position-independent object, which exports each compiled entry as `status = name(slots)`."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        cpu="mvp", features=FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    whole = _retargeted(llvm.parse_assembly(""), machine)
    for name, compiled in entries.items():
        # Unlike `inspect_llvm`, this is there for code that came from the cache too.
        module = _retargeted(compiled.library._get_module_for_linking().clone(), machine)
        door = _door(name, module.get_function(compiled.fndesc.mangled_name))
        module.link_in(_retargeted(llvm.parse_assembly(door), machine))
        whole.link_in(module)
    # Whatever no door reaches is then dropped, such as the wrappers that CPython calls.
    for value in *whole.functions, *whole.global_variables:
        if not value.is_declaration and value.name not in entries:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = False  # the kernel's loops are too short to gain
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(whole, builder)
    return bytes(machine.emit_object(whole))


def _retargeted(module: Any, machine: Any) -> Any:
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    return module


def _door(name: str, function: Any) -> str:
    """A function that calls an entry with one parameter from each 8-byte slot.

    The entry's first two parameters say where its result and its error go: into the first two slots.
    """
    kinds = [str(parameter.type) for parameter in function.arguments]
    lines = [f"%slot{at} = getelementptr i64, ptr %slots, i32 {at}" for at in range(len(kinds))]
    lines += [f"%value{at} = load {kinds[at]}, ptr %slot{at}" for at in range(2, len(kinds))]
    values = ["ptr %slot0", "ptr %slot1", *(f"{kinds[at]} %value{at}" for at in range(2, len(kinds)))]
    lines += [f'%status = call i32 @"{function.name}"({", ".join(values)})', "ret i32 %status"]
    body = "\n".join(lines)
    return f"""
        declare i32 @"{function.name}"({", ".join(kinds)})
        define i32 @{name}(ptr %slots) "wasm-export-name"="{name}" {{ {body} }}
    """
