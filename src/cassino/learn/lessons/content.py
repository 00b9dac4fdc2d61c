"""Reading the data files, and the conditions and figures that fit their content to a rule set."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from cassino.core.rules.awards import points_in_hand
from cassino.core.rules.switches import Rules, spelled
from cassino.i18n.phrases import Phrase


@cache
def load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


def holds(condition: str | bool, rules: Rules) -> bool:
    """Whether the rules meet every term of a condition such as `builds=multiple|single ending!=lowest`."""
    if isinstance(condition, bool):
        return condition
    terms = (term.split("=") for term in condition.split())
    return all(
        (spelled(getattr(rules, switch.rstrip("!"))) in values.split("|")) != switch.endswith("!")
        for switch, values in terms
    )


def fitting(items: list[dict[str, Any]], rules: Rules) -> list[dict[str, Any]]:
    return [item for item in items if holds(item.get("when", True), rules)]


def phrase(key: str, rules: Rules) -> Phrase:
    """Any sentence may name the `target`, the `points` of a hand without sweeps, and the sweep `limit`."""
    return Phrase(key, target=rules.target, points=points_in_hand(rules), limit=rules.sweep_limit)
