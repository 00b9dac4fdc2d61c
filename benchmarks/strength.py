"""The ladder of the computer players: mirrored deals, played through the referee by `cassino.arena`.

Outside the `timed` group every search has a fixed effort, so the margins are the same on any machine.
With no arguments this plays the quick groups. `--chart FILE` draws the matches that were played.
"""

import argparse
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from cassino import Rules, arena
from cassino.core.rules.presets import PRESETS

SEED = 2026  # no match on this seed was used for tuning
STRICT = Rules()
CLASSIC = Rules.preset("classic", sweeps="every")
COUNTER = "counter=benchmarks.yardsticks:Counter"
SAMPLER = "sampler=benchmarks.yardsticks:Sampler"
RELEASED = "released=benchmarks.released:Expert"
HURRIED = "expert@32"
LADDER = ("random", "novice", "regular", "strong", "expert@100")


class Pairing(NamedTuple):
    first: str
    second: str
    deals: int = 500
    rules: Rules = STRICT
    players: int = 2


GROUPS = {
    "baselines": [
        Pairing("greedy", "random", 1000),
        Pairing("builder", "random", 1000),
        Pairing("greedy", "random", rules=CLASSIC),
    ],
    "levels": [
        *(Pairing(higher, lower) for lower, higher in pairwise(LADDER)),
        *(Pairing(level, "builder") for level in LADDER[1:3]),
    ],
    "misere": [Pairing(higher, lower, 200, Rules.preset("misere")) for lower, higher in pairwise(LADDER)],
    "yardsticks": [
        Pairing(COUNTER, "greedy", 300, CLASSIC),
        Pairing(SAMPLER, COUNTER, 300, CLASSIC),
        Pairing("flat", "builder", 200),
        Pairing("expert@100", "flat", 200),
    ],
    "timed": [
        Pairing("expert@0.02s", f"{RELEASED}@0.02s", 1000),
        Pairing("expert@0.05s", f"{RELEASED}@0.05s", 1000, players=4),
    ],
    "sampler": [Pairing("expert@64", f"{SAMPLER}@400", 1000, CLASSIC)],
    "tables": [Pairing(HURRIED, "builder", 100, players=players) for players in (3, 4, 5, 6)],
    "variants": [
        *(Pairing(HURRIED, "builder", 100, Rules.preset(name)) for name in PRESETS),
        *(Pairing(HURRIED, "random", 50, Rules.preset(name)) for name in PRESETS),
    ],
}


def play(pairing: Pairing, workers: int | None = None) -> arena.Match:
    first, second, deals, rules, players = pairing
    table = {"rules": rules, "players": players}
    match = arena.match(first, second, **table, deals=deals, seed=SEED, workers=workers, start_limit=600)
    if match.forfeits:
        raise SystemExit(str(match))
    times = " and ".join(f"{1000 * timing.cpu:.1f}" for timing in match.times)
    print(
        f"{label(pairing, match)}: {match.margin} over {deals} deals, {times} ms of CPU a move",
        flush=True,
    )
    return match


def label(pairing: Pairing, match: arena.Match) -> str:
    table = "" if pairing.players == 2 else f", {pairing.players} players"
    return f"{' v '.join(match.names)} ({pairing.rules}{table})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=["baselines", "levels"], help=", ".join(GROUPS))
    parser.add_argument("--workers", type=int)
    parser.add_argument("--chart", type=Path)
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(sorted(unknown))}")
    bars = []
    for pairing in (pairing for group in options.groups for pairing in GROUPS[group]):
        match = play(pairing, options.workers)
        bars.append((label(pairing, match), match.margin))
    if options.chart:
        options.chart.write_text(arena.chart(bars, title="Margin in points a hand"), encoding="utf-8")


if __name__ == "__main__":
    main()
