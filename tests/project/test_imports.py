"""What importing costs, and what a missing extra says."""

import subprocess
import sys

import pytest


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)


def test_the_package_and_its_bots_import_only_the_standard_library():
    code = (
        "import sys; old = set(sys.modules); from cassino import Game, bots; print(*set(sys.modules) - old)"
    )
    loaded = {module.partition(".")[0] for module in python(code).stdout.split()}
    assert loaded - sys.stdlib_module_names == {"cassino"}


def test_the_command_line_starts_without_the_heavy_libraries():
    loaded = set(python("import sys, cassino.cli.app; print(*sys.modules)").stdout.split())
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "fastapi", "sqlalchemy", "distributed"}


@pytest.mark.parametrize(("module", "lacking"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")])
def test_a_missing_extra_says_how_to_install_it(module, lacking):
    result = python(f"import sys; sys.modules['{lacking}'] = None; import cassino.envs.{module}")
    assert 'pip install ".[rl]"' in result.stderr.splitlines()[-1]
