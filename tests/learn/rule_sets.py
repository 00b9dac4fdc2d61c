"""The rule sets that all content is checked under: every preset, every single switch, and random mixes."""

import random

from cassino import Rules
from cassino.core.rules.presets import PRESETS
from cassino.core.rules.switches import SWITCHES
from tests.core.samples import random_rules

_rng = random.Random(6)
RULE_SETS = [
    *map(Rules.preset, PRESETS),
    *(
        Rules.preset("strict", **{switch: value})
        for switch, values in SWITCHES.items()
        for value in values[1:8]
    ),
    *(random_rules(_rng) for _ in range(150)),
]
