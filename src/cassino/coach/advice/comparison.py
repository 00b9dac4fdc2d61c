"""The real reason: where the points go after each of two moves, in the same deals."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from cassino.bots import analysis
from cassino.bots.search.numbers import variance
from cassino.coach.advice.imagining import Sample, samples_of
from cassino.coach.advice.reasons import Explanation, explain
from cassino.coach.points import stand_in, wants_few
from cassino.coach.stakes import GAME, LEFTOVERS, Result, Stake, result_of, stakes_of
from cassino.coach.wording import move_in_words, sampled
from cassino.core.cards.move import Move
from cassino.core.cards.pack import mask_of
from cassino.core.game.hand import Hand
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.rules.awards import award_named
from cassino.core.rules.endings import ending_of
from cassino.i18n.phrases import Phrase

MOST_ROUNDS = 2
CLEAR = 2.5  # standard errors by which a difference stands out
LEAST_POINTS = 0.2
SMALL = 0.7  # points: while a difference may be larger, more deals are played to see it
LEAST_SHARE = 0.08
LEFTOVERS_SHARE = 0.3
MOST_EXACT_REASONS = 2


class Difference(NamedTuple):
    """One quantity after each of two moves, ready for a sentence about either."""

    key: str
    stake: object
    better: object
    worse: object

    def of_better(self, worse: Move) -> Phrase:
        other = Phrase("coach.other.move", move=move_in_words(worse))
        return Phrase(self.key, stake=self.stake, here=self.better, there=self.worse, other=other)

    def of_worse(self) -> Phrase:
        """It does not name the better move, which a puzzle keeps to itself."""
        other = Phrase("coach.other.best")
        return Phrase(self.key, stake=self.stake, here=self.worse, there=self.better, other=other)


class Comparison:
    """A better and a worse move, played to the end in as many deals as it takes to see what parts them."""

    def __init__(self, view: View, better: Move, worse: Move) -> None:
        self.view = view
        self.rows: tuple[list[Sample], list[Sample]] = [], []
        for number in range(MOST_ROUNDS):
            for row, move in zip(self.rows, (better, worse), strict=True):
                row += samples_of(view, move, number)
            measured = {stake: self._measure(stake) for stake in stakes_of(view.rules)}
            ranked = sorted(measured, key=lambda stake: (not _decides(view, stake), -measured[stake][0]))
            clear = [stake for stake in ranked if self._stands_out(stake, *measured[stake])]
            if clear or all(gain + error <= SMALL for gain, error in measured.values()):
                break
        self.stake = clear[0] if clear else None

    def gains(self, stake: Stake) -> list[float]:
        """What the better move gains in a stake, deal by deal."""
        better, worse = (_leads(self.view, stake, [sample.result for sample in row]) for row in self.rows)
        return [first - second for first, second in zip(better, worse, strict=True)]

    def differences(self) -> Iterator[Difference]:
        if analysis.is_for_game(self.view) and self._stands_out(GAME, *self._measure(GAME)):
            who, *shares = self._clearest(GAME)
            yield Difference(f"coach.real.{who}_game", None, *map(sampled, shares))
        if (stake := self.stake) is None:
            return
        who, first, second = self._clearest(stake)
        if stake.is_counted:
            yield Difference(f"coach.real.{who}_points", stake.name, f"{first:.1f}", f"{second:.1f}")
        else:
            yield Difference(f"coach.real.{who}", stake.name, sampled(first), sampled(second))
        if award_named(self.view.rules, stake.award).cards and self.view.rules.leftovers == "last_capturer":
            _, first, second = self._clearest(LEFTOVERS)
            if (second - first if wants_few(self.view.rules) else first - second) >= LEFTOVERS_SHARE:
                yield Difference("coach.real.own", LEFTOVERS.name, sampled(first), sampled(second))

    def _measure(self, stake: Stake) -> tuple[float, float]:
        """The mean gain, and its standard error."""
        gains = self.gains(stake)
        return fmean(gains), math.sqrt(variance(gains) / len(gains))

    def _stands_out(self, stake: Stake, gain: float, error: float) -> bool:
        if gain < max(LEAST_POINTS, CLEAR * error):
            return False
        _, first, second = self._clearest(stake)
        return abs(first - second) >= (0.1 if stake.is_counted else LEAST_SHARE)

    def _clearest(self, stake: Stake) -> tuple[str, float, float]:
        """The side's share of a stake after each move, or the opponents' if that differs clearly more."""

        def means(who: int) -> list[float]:
            taken = [[sample.result[stake][who] for sample in row] for row in self.rows]
            return [fmean(row if stake.is_counted else [*map(bool, row)]) for row in taken]

        own, theirs = means(0), means(1)
        if abs(theirs[0] - theirs[1]) > 1.5 * abs(own[0] - own[1]):
            return "theirs", theirs[0], theirs[1]
        return "own", own[0], own[1]


def contrast(view: View, better: Move, worse: Move, is_exact: bool) -> tuple[Explanation, Explanation]:
    """Two moves explained. The first reason of each is what lies between them."""
    first, second = explain(view, better), explain(view, worse)
    found = (
        _solved_differences(view, better, worse)
        if is_exact
        else [*Comparison(view, better, worse).differences()]
    )
    if not found:
        return first.led_by(worse), second.led_by(better, cons=(Phrase("coach.real.spread"),))
    return (
        first.led_by(worse, pros=tuple(difference.of_better(worse) for difference in found)),
        second.led_by(better, cons=tuple(difference.of_worse() for difference in found)),
    )


@lru_cache(maxsize=4)
def played_out(view: View, move: Move) -> Hand:
    """The move, then best play to the end. The other seat must hold every unseen card."""
    hand, for_game = Hand(Position(stand_in(view))), analysis.is_for_game(view)
    hand.play(move)
    while not hand.position.is_over:
        hand.play(analysis.evaluate(hand.position.view(hand.position.turn), for_game=for_game).best)
    return hand


def _leads(view: View, stake: Stake, results: Sequence[Result]) -> list[float]:
    """A stake's part of the margin, in each result."""
    goal, rivals = -1 if wants_few(view.rules) else 1, len(view.sides) - 1
    return [goal * (own - theirs / rivals) for own, theirs in (result[stake] for result in results)]


def _decides(view: View, stake: Stake) -> bool:
    """Whether some side needs this very award to win the game."""
    began = view.began
    return began is not None and stake.award in ending_of(view.rules).held_to(began).values()


def _solved_differences(view: View, better: Move, worse: Move) -> list[Difference]:
    ends = [played_out(view, move).position for move in (better, worse)]
    results = [result_of(view, end.count(), [*map(mask_of, end.captured)]) for end in ends]

    def gain(stake: Stake) -> float:
        first, second = _leads(view, stake, results)
        return first - second

    stakes = [GAME] * analysis.is_for_game(view) + [*stakes_of(view.rules)]
    alike: dict[tuple[str, Phrase, Phrase], list[object]] = {}
    for stake in sorted((stake for stake in stakes if gain(stake) > 0), key=gain, reverse=True):
        first, second = (_fate(stake, *result[stake]) for result in results)
        key = "coach.real.solved_points" if stake.is_counted else "coach.real.solved"
        if stake.is_counted:  # two counts are never one sentence
            alike[key, first, second] = [stake.name]
        else:
            alike.setdefault((key, first, second), []).append(stake.name)
    found = [Difference(key, tuple(names), *fates) for (key, *fates), names in alike.items()]
    return found[:MOST_EXACT_REASONS]


def _fate(stake: Stake, own: float, theirs: float) -> Phrase:
    if stake.is_counted:
        return Phrase("coach.fate.score", own=own, theirs=theirs)
    who = "both" if own and theirs else "own" if own else "opponent" if theirs else "nobody"
    return Phrase(f"coach.fate.{who}")
