"""Turns a module of LLVM code into an object file, and runs one that is for this processor."""

import ctypes
import threading
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm

from cassino.bots.kernel.compiler.cache import cached
from cassino.bots.kernel.compiler.calls import Module, Signature, call, slots_of

_DOOR = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)  # it releases the GIL
_lock = threading.RLock()  # two threads must not compile or load the same code at once


def object_file(module: Module, machine: Any, vectorise: bool = False) -> Module:
    """Most of the kernel's loops are too short to gain if LLVM is told to `vectorise` them."""
    whole = llvm.parse_bitcode(module.code, llvm.create_context())
    whole.triple, whole.data_layout = machine.triple, str(machine.target_data)
    # LLVM may then inline freely, and drops whatever no entry reaches.
    for value in *whole.functions, *whole.global_variables:
        if not value.is_declaration and value.name not in module.signatures:
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = vectorise, False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(whole, builder)
    return module._replace(code=bytes(machine.emit_object(whole)))


class MachineCode:
    """Entries that this process can call. `write` gives their LLVM code, unless the cache knows the `key`."""

    def __init__(self, key: object, write: Callable[[], Module], vectorise: bool = False) -> None:
        with _lock:
            llvm.initialize_native_target()
            llvm.initialize_native_asmprinter()
            host = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
            module = cached((key, host), lambda: object_file(write(), _machine(*host), vectorise))
            self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine(*host))
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(module.code))
            self._engine.finalize_object()
            self._entries = {
                name: (_DOOR(self._engine.get_function_address(name)), signature)
                for name, signature in module.signatures.items()
            }

    def call(self, entry: str, *arguments: Any) -> Any:
        return call(*self._entries[entry], arguments)

    def partial(self, entry: str, *first: Any) -> Callable[..., Any]:
        """The entry, with its first arguments checked and packed once."""
        door, (result, parameters) = self._entries[entry]
        rest, slots = Signature(result, parameters[len(first) :]), slots_of(parameters[: len(first)], first)
        return lambda *arguments, _kept_alive=first: call(door, rest, arguments, slots)


def _machine(triple: str, cpu: str, features: str) -> Any:
    """Set as Numba sets its own."""
    target = llvm.Target.from_triple(triple)
    reloc = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(cpu, features, opt=3, reloc=reloc, codemodel="jitdefault", jit=True)
