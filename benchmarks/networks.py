"""The networks alone, with no search, on mirrored deals inside the kernel: quick enough to see 0.02 points.

`duel FILE` sets the shipped weights against a file's. `exploit` trains a player against the frozen shipped
network, and what it gains shows how much room that leaves.
"""

import argparse
import math
from ctypes import c_double

import numpy as np

from cassino import Rules
from cassino.bots import weights
from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.jit import entry
from cassino.bots.kernel.layout import QUICK_LIMIT, RULES, WORK
from cassino.bots.kernel.network.layers import NETWORK
from cassino.bots.kernel.network.passes import play
from cassino.bots.kernel.network.rating import rate_moves
from cassino.bots.kernel.rules.dealing import deal
from cassino.bots.kernel.rules.moves import list_moves
from cassino.bots.kernel.rules.play import side_of
from cassino.bots.kernel.rules.scoring import margin
from cassino.bots.packed_rules import pack_rules
from cassino.bots.packing import workspace
from cassino.bots.training import self_play
from cassino.bots.training.courses import Course

GAMES = [
    (Rules(), 2),
    (Rules(), 4),
    (Rules.preset("classic", sweeps="every"), 2),
    (Rules.preset("royal"), 2),
    (Rules.preset("dominican"), 2),
    (Rules.preset("classic"), 4),
    (Rules(), 5),
    (Rules(), 6),
    (Rules.preset("classic"), 6),
    (Rules(high_cards="either"), 2),
    (Rules.preset("danish", high_cards="either"), 2),
    (Rules(build_duty="none"), 2),
    (Rules.preset("classic", build_duty="none"), 2),
]


@entry(RULES, NETWORK, NETWORK, WORK, ArrayOf(c_double))
def mirrored(rules, first, second, work, margins):
    state = work.state
    for index in range(len(margins)):
        seed = work.random
        for side in range(rules.sides):
            work.random = seed
            deal(state, rules, work, rules.players - 1)
            while state.live:
                count = list_moves(state, rules, work, QUICK_LIMIT)
                network = first if side_of(rules, state.turn) == side else second
                play(state, rules, work.moves[0 if count == 1 else rate_moves(state, rules, network, work)])
            margins[index] += margin(state, rules, work, side) / rules.sides


def duel(rules, players, first, second, deals):
    margins = np.zeros(deals)
    mirrored(pack_rules(rules, players, players == 4), first, second, workspace(2026), margins)
    return f"{margins.mean():+.3f} ± {1.96 * margins.std() / math.sqrt(deals):.3f}"


def exploiter(players, frozen, hands):
    """The frozen network's own weights, after learning from so many hands of `strict` against it."""
    name, rules = weights.families(Rules(), players)[-1], pack_rules(Rules(), players, players == 4)
    task = self_play.Task(
        name,
        Course(hands, learning_rate=5e-4),
        rival=bytes(frozen.network(Rules(), players)),
        game=bytes(rules),
    )
    return self_play.as_network(self_play.run_course(task, frozen.unrounded(name), np.random.default_rng(1)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["duel", "exploit"])
    parser.add_argument("file", nargs="?", default=weights.SHIPPED)
    parser.add_argument("--deals", type=int, default=40_000)
    parser.add_argument("--hands", type=int, default=800_000, help="that the exploiter learns from")
    parser.add_argument("--players", type=int, choices=[2, 4], default=2, help="4 are partnerships")
    options = parser.parse_args()
    other, players = weights.load(options.file), options.players
    if options.what == "exploit":
        networks = exploiter(players, other, options.hands), other.network(Rules(), players)
        print("exploiter v frozen (strict):", duel(Rules(), players, *networks, options.deals))
        return
    for rules, players in GAMES:
        networks = (each.network(rules, players) for each in (weights.shipped(), other))
        print(f"{rules}, {players} players:", duel(rules, players, *networks, options.deals), flush=True)


if __name__ == "__main__":
    main()
