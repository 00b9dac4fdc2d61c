"""Rules as the API writes them."""

from collections.abc import Mapping
from functools import lru_cache

from typing_extensions import TypedDict

from cassino.core.rules.switches import Rules


class TableRules(TypedDict):
    """Every switch, and the `changes` from the preset."""

    preset: str
    switches: Mapping[str, str | bool]
    changes: Mapping[str, str | bool]


@lru_cache(256)
def rules_json(rules: Rules) -> TableRules:
    return {"preset": rules.name, "switches": rules.switches(), "changes": rules.changes()}
