"""Rules as the API writes them."""

from typing import Any

from cassino.core.rules.switches import Rules


def rules_json(rules: Rules) -> dict[str, Any]:
    return {"preset": rules.name, "switches": rules.switches(), "changes": rules.changes()}
