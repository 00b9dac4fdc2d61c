"""The three simplest players. They need no compiling, and the others are measured against them."""

import secrets
from collections.abc import Iterable
from random import Random

from cassino.bots.candidates import candidates
from cassino.core.cards.move import Build, Move
from cassino.core.cards.pack import ALL_CARDS, SPADES, mask_of
from cassino.core.hand.view import View
from cassino.core.rules.awards import award_named, points_of_cards
from cassino.core.rules.endings import ending_of, sweeps_are_closed
from cassino.core.rules.switches import Rules


def worth(rules: Rules, cards: int) -> float:
    """A rough price for a mask of cards: 0.2 each, 0.15 more for a spade, and their own points."""
    spades = (cards & SPADES).bit_count()
    return (4 * cards.bit_count() + 3 * spades + 20 * points_of_cards(rules, cards)) / 20


def goal_of(rules: Rules) -> int:
    """1 where points are wanted, and -1 where the fewest win."""
    return 1 if ending_of(rules).best((1, 0)) == (0,) else -1


def gathered(builds: Iterable[Build], move: Move) -> int:
    """Every card that a move touches, those inside builds too."""
    used = move.builds
    return move.played | move.taken & ALL_CARDS | sum(b.mask for b in builds if b.value in used)


def _gain(view: View, capture: Move) -> float:
    cleared = capture.taken & ALL_CARDS == mask_of(view.table) and len(capture.builds) == len(view.builds)
    scores = {
        "final_play": not view.stock_count and sum(view.hand_counts) == capture.played.bit_count(),
        "while_stock": view.stock_count > 0,
        "every": True,
        "none": False,
    }[view.rules.sweeps]
    is_sweep = cleared and scores and not sweeps_are_closed(view.rules, view.totals)
    sweep_points = is_sweep * award_named(view.rules, "sweeps").points
    return worth(view.rules, gathered(view.builds, capture)) + sweep_points


def lots(seed: int, view: View) -> Random:
    """Random numbers that follow from a seed and a view alone."""
    return Random(f"{seed} {view.hand} {view.table} {view.builds} {view.stock_count}")


class RandomBot:
    """Any legal move, uniformly."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def choose(self, view: View) -> Move:
        return self._random.choice(candidates(view))


class GreedyBot:
    """The capture of most worth, else the trail of least. It never builds. Ties are settled by lot.

    Where the fewest points win: the capture of least worth, else the trail of most. It captures even then,
    since two that never did would never end their game.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._seed = secrets.randbits(64) if seed is None else seed

    def choose(self, view: View) -> Move:
        ranks = {move: self._rank(view, move) for move in candidates(view)}
        top = max(ranks.values())
        best = [move for move, rank in ranks.items() if rank == top]
        return best[0] if len(best) == 1 else lots(self._seed, view).choice(best)

    def _rank(self, view: View, move: Move) -> tuple[int, float]:
        goal = goal_of(view.rules)
        if move.verb == "capture":
            return 2, goal * _gain(view, move)
        if move.verb == "trail":
            return 0, -goal * worth(view.rules, move.played)
        return self._rank_build(view, move, goal)

    def _rank_build(self, view: View, move: Move, goal: int) -> tuple[int, float]:
        return -3, 0


class BuilderBot(GreedyBot):
    """As `greedy`, but when it cannot capture it makes the build with most cards."""

    def _rank_build(self, view: View, move: Move, goal: int) -> tuple[int, float]:
        return goal, goal * gathered(view.builds, move).bit_count()
