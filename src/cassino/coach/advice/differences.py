"""The figures behind a comparison: the stakes in which two moves differ most, put into sentences."""

from collections.abc import Iterator

from cassino.bots import analysis
from cassino.coach.advice.comparison import Comparison, Place
from cassino.coach.advice.reasons import Explanation, explain
from cassino.coach.stakes import GAME, Stake, stakes_of
from cassino.coach.wording import sampled
from cassino.core.hand.view import View
from cassino.core.rules.endings import ending_of
from cassino.i18n.phrases import Phrase

LEAST_POINTS = 0.2
LEAST_SHARE = 0.08
MOST_EXACT_REASONS = 2

Difference = tuple[Phrase, Phrase]  # as said of the better move, and of the worse


def contrast(comparison: Comparison) -> tuple[Explanation, Explanation]:
    """Both moves explained, each led by what lies between them."""
    view, better, worse = comparison.view, comparison.better, comparison.worse
    found = [*_solved(comparison)][:MOST_EXACT_REASONS] if comparison.is_exact else [*_sampled(comparison)]
    return (
        explain(view, better).led_by(worse, pros=tuple(first for first, _ in found)),
        explain(view, worse).led_by(better, cons=tuple(second for _, second in found)),
    )


def main_stake(comparison: Comparison) -> Stake | None:
    """The one that decides the game, or else gains most, of those that clearly gain."""
    clear = [stake for stake in stakes_of(comparison.view.rules) if _stands_out(comparison, stake)]
    return max(
        clear, key=lambda stake: (_decides(comparison.view, stake), _gain(comparison, stake)), default=None
    )


def _gain(comparison: Comparison, stake: Stake) -> float:
    return comparison.gain(Place(stakes=(stake,))).points


def _stands_out(comparison: Comparison, stake: Stake) -> bool:
    if not comparison.gain(Place(stakes=(stake,))).reaches(LEAST_POINTS):
        return False
    _, first, second = _clearest(comparison, stake)
    return abs(first - second) >= (0.1 if stake.is_counted else LEAST_SHARE)


def _clearest(comparison: Comparison, stake: Stake) -> tuple[str, float, float]:
    """The side's share of a stake after each move, or the opponents' if that differs clearly more."""
    own, theirs = comparison.shares(stake), comparison.shares(stake, of_others=True)
    if abs(theirs[0] - theirs[1]) > 1.5 * abs(own[0] - own[1]):
        return "theirs", *theirs
    return "own", *own


def _decides(view: View, stake: Stake) -> bool:
    """Whether some side needs this very award to win the game."""
    began = view.began
    return began is not None and stake.award in ending_of(view.rules).held_to(began).values()


def _both_ways(key: str, first: object, second: object, **values: object) -> Difference:
    return Phrase(key, here=first, there=second, **values), Phrase(key, here=second, there=first, **values)


def _sampled(comparison: Comparison) -> Iterator[Difference]:
    if analysis.is_for_game(comparison.view) and _stands_out(comparison, GAME):
        who, first, second = _clearest(comparison, GAME)
        yield _both_ways(f"coach.real.{who}_game", sampled(first), sampled(second))
    if stake := main_stake(comparison):
        who, first, second = _clearest(comparison, stake)
        if stake.is_counted:
            yield _both_ways(f"coach.real.{who}_points", f"{first:.1f}", f"{second:.1f}", stake=stake.name)
        else:
            yield _both_ways(f"coach.real.{who}", sampled(first), sampled(second), stake=stake.name)


def _solved(comparison: Comparison) -> Iterator[Difference]:
    stakes = [GAME] * analysis.is_for_game(comparison.view) + [*stakes_of(comparison.view.rules)]
    gains = {stake: _gain(comparison, stake) for stake in stakes}
    alike: dict[tuple[str, bool], list[object]] = {}
    counted = []
    for stake in sorted((stake for stake in stakes if gains[stake] > 0), key=lambda stake: -gains[stake]):
        own, theirs = comparison.shares(stake), comparison.shares(stake, of_others=True)
        who, (first, second) = ("own", own) if own[0] != own[1] else ("theirs", theirs)
        if stake.is_counted:
            key = f"coach.real.solved_{who}_points"
            counted.append(_both_ways(key, f"{first:g}", f"{second:g}", stake=stake.name))
        elif first != second:
            alike.setdefault((who, bool(first)), []).append(stake.name)
    for (who, gets), names in alike.items():
        here, there = (
            Phrase(f"coach.real.solved_{who}_{at}", stake=tuple(names)) for at in ("here", "there")
        )
        yield (here, there) if gets else (there, here)
    yield from counted
