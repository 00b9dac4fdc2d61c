import importlib
import sys

import pytest


@pytest.mark.parametrize(("module", "library"), [("pettingzoo", "gymnasium"), ("openspiel", "pyspiel")])
def test_an_environment_without_its_library_says_what_to_install(module, library, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, f"cassino.envs.{module}", raising=False)
    with pytest.raises(ImportError, match=r"pip install.*\[rl\]"):
        importlib.import_module(f"cassino.envs.{module}")
