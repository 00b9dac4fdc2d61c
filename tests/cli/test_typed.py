"""Commands typed as people type them. The wordings of typed.json are model-written."""

import json
from pathlib import Path

import pytest

from cassino.cli.app import run

CASES = json.loads(Path(__file__).with_name("typed.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(" ".join(case["command"][:5])))
def test_a_typed_command_has_the_right_outcome(case, capsys):
    status = run(case["command"])
    said = capsys.readouterr()
    assert status == case.get("exit", 0), said
    assert case.get("says", "") in said.out
    if "totals" in case:
        assert json.loads(said.out)["totals"] == case["totals"]
