"""Has Numba write LLVM code for each function, and links it into one module.

Left to itself Numba would optimise and assemble every function, and again inside each of its callers, which
takes most of its time. This uses its private parts, so `pyproject.toml` bounds its version.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from cassino.bots.kernel.compiler.calls import RESERVED_SLOTS, Module, Signature, named
from cassino.bots.kernel.compiler.memory import type_of

# Without Numba's runtime there is no reference counting, and code that allocates does not compile.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    typed_passes.NativeLowering,
)
_RESULTS = {types.int64: "q", types.float64: "d", types.boolean: "?", types.none: ""}
_taught: list[object] = []


class _Draft(JITCodeLibrary):  # type: ignore[misc]
    """One function's LLVM code, kept as it was written, and the libraries that it calls."""

    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self.texts: list[str] = []
        self.callees: dict[Any, None] = {}
        self.description: Any = None

    def add_ir_module(self, module: Any) -> None:
        # Nothing reads the account of an error, and its addresses would need a linker in WebAssembly.
        for value in module.global_values:
            if value.name.startswith(".const.picklebuf"):
                value.initializer = value.value_type(None)
        self.texts.append(str(module))

    def add_linking_library(self, library: object) -> None:
        self.callees[library] = None


class _Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        manager = PassManager("draft")
        for each in _PASSES:
            manager.add_pass(each)
        manager.finalize()
        return [manager]


@cache
def _draft(function: Callable[..., Any], kinds: tuple[Any, ...]) -> _Draft:
    draft, flags = _Draft(function.__qualname__), compiler.Flags()
    cpu_target.options.parse_as_flags(flags, _OPTIONS)
    flags.no_compile = True
    contexts = cpu_target.typing_context, cpu_target.target_context
    draft.description = _Pipeline(*contexts, draft, kinds, None, flags, {}).compile_extra(function).fndesc
    return draft


def teach(name: Callable[..., Any], function: Callable[..., Any]) -> None:
    """Lets kernel code call the function by this object. Any whole number or truth is passed as 64 bits."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = name

        def generic(self, given: Sequence[Any], _: object) -> Any:
            whole = types.Integer, types.Boolean
            kinds = tuple(types.int64 if isinstance(k, whole) else types.unliteral(k) for k in given)
            return _draft(function, kinds).description.restype(*kinds)

    def lower(context: Any, builder: Any, signature: Any, values: Sequence[Any]) -> Any:
        draft = _draft(function, signature.args)
        context.add_linking_libs([draft])
        return context.call_internal(builder, draft.description, signature, values)

    infer_global(name, types.Function(Typing))
    lower_builtin(name, types.VarArg(types.Any))(lower)
    _taught.append(name)


def write(
    entries: Mapping[Callable[..., Any], Sequence[Any]], report: Callable[[float], object] = float
) -> Module:
    """The LLVM code of these functions, each for its parameters, and of all that they call.

    `report` is told roughly what share is written, after each of them.
    """
    with global_compiler_lock:
        drafts = {}
        for function, parameters in entries.items():
            drafts[function] = _draft(function, tuple(map(type_of, parameters)))
            report(min(_draft.cache_info().currsize / len(_taught), 1.0))
        context = llvm.create_context()
        whole = llvm.parse_assembly("", context)
        for text in _texts(list(drafts.values()), set()):
            whole.link_in(llvm.parse_assembly(text, context))
        for function, draft in drafts.items():
            door = _door(function.__name__, whole.get_function(draft.description.mangled_name))
            whole.link_in(llvm.parse_assembly(door, context))
    signatures = {
        function.__name__: Signature(_RESULTS[draft.description.restype], [*map(named, entries[function])])
        for function, draft in drafts.items()
    }
    return Module(signatures, whole.as_bitcode())


def _texts(libraries: Sequence[Any], seen: set[Any]) -> Iterator[str]:
    """Callers come first, since the linker drops those of Numba's own functions that nothing calls yet."""
    for library in libraries:
        if library not in seen:
            seen.add(library)
            if isinstance(library, _Draft):
                yield from library.texts
                yield from _texts(list(library.callees), seen)
            else:
                yield str(library._get_module_for_linking())


def _door(name: str, function: Any) -> str:
    """A function that calls an entry with one parameter from each slot.

    The entry's first parameters say where its result and its error go: into the reserved slots.
    """
    kinds = [str(parameter.type) for parameter in function.arguments]
    loaded = range(RESERVED_SLOTS, len(kinds))
    lines = [f"%slot{at} = getelementptr i64, ptr %slots, i32 {at}" for at in range(len(kinds))]
    lines += [f"%value{at} = load {kinds[at]}, ptr %slot{at}" for at in loaded]
    values = [f"ptr %slot{at}" for at in range(RESERVED_SLOTS)] + [f"{kinds[at]} %value{at}" for at in loaded]
    lines += [f'%status = call i32 @"{function.name}"({", ".join(values)})', "ret i32 %status"]
    body = "\n".join(lines)
    return f"""
        declare i32 @"{function.name}"({", ".join(kinds)})
        define i32 @{name}(ptr %slots) "wasm-export-name"="{name}" {{ {body} }}
    """
