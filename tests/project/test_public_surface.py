"""The public names and flags. `public_surface.txt` pins them, so that none changes by accident.

To change one on purpose, run `python -m tests.project.test_public_surface` and review the change.
"""

import inspect
from importlib import import_module
from pathlib import Path

import typer

from cassino.cli.app import app

PINNED = Path(__file__).with_name("public_surface.txt")
MODULES = [
    "",
    ".bots",
    ".arena",
    ".envs",
    ".envs.batch",
    ".envs.gymnasium",
    ".envs.pettingzoo",
    ".envs.openspiel",
]
CONSTRUCTED = {
    "Batch",
    "CassinoEnv",
    "Game",
    "Player",
    "Pool",
}  # the classes that programs call; the rest come from methods

# What the package's own layers ask of exported classes. The manual does not offer these.
INTERNAL = {
    "Game": "copy",
    "Hand": "copy earlier play replay replay_line undo view",
    "Position": "count read",
    "Scoreboard": "after after_hand after_resigning blank from_json is_level_at_target"
    " setup through to_json verdict view",
    "View": "began situation",
}


def parameters(function):
    """Names and kinds, with `=` where there is a default."""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls")
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=")


def members(path, kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("cassino")]
    names = {name for base in own for name in [*vars(base), *vars(base).get("__annotations__", ())]}
    for name in names:
        if not name.startswith("_") and name not in INTERNAL.get(kind.__name__, "").split():
            member = getattr(kind, name, None)
            yield f"{path}.{name}{parameters(member) if inspect.isroutine(member) else ''}"


def python_names():
    for module in (import_module(f"cassino{suffix}") for suffix in MODULES):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path + (parameters(thing) if inspect.isfunction(thing) or name in CONSTRUCTED else "")
            if inspect.isclass(thing):
                yield from members(path, thing)


def flags():
    group = typer.main.get_command(app)
    of_admin = {f"admin {name}": command for name, command in group.commands["admin"].commands.items()}
    for name, command in {"": group, **group.commands, **of_admin}.items():
        for parameter in command.params:
            for flag in [*parameter.opts, *parameter.secondary_opts]:
                yield " ".join(["$ cassino", *name.split(), flag])


def surface():
    return sorted({*python_names(), *flags()})


def test_the_public_surface_is_the_pinned_one():
    assert surface() == PINNED.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", encoding="utf-8")
