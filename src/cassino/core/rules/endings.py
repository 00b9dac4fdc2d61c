"""How a game ends and who wins it. Each ending states only how it differs from the highest total's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from cassino.core.errors import CassinoError
from cassino.core.rules.awards import Award, Tally, award_named, awards_of, highest
from cassino.core.rules.switches import Rules

Shares = dict[str, list[int]]  # by award, each side's points
Pots = tuple[tuple[str, int], ...]  # an award's name, and the points that ties have carried over to it


class ScoreSoFar(NamedTuple):
    """The score that a hand began at, as far as the rules look at it."""

    totals: tuple[int, ...]
    target: int | None = None  # None unless the ending watches the score
    pots: Pots = ()


class Verdict(NamedTuple):
    """A side has won the game by the ending's own rule, whatever the totals say."""

    side: int
    award: str | None = None  # the one that decided it
    card: int = 0  # the card of that award, where its cards count in turn


@dataclass(frozen=True, kw_only=True)
class Ending:
    """What an ending does. With nothing set, the game is judged after a hand, and the highest total wins."""

    favours_lowest: bool = False
    counts_in_turn: bool = False  # awards are added one at a time, and the first side home wins
    stops_early: bool = False  # the game ends in mid-hand, when a side is home on sure points
    # By how far short of the target a side begins, the one award that it needs. An earlier one beats a later.
    needs: tuple[tuple[int, str], ...] = ()

    @property
    def watches_score(self) -> bool:
        """Whether a hand's play or count depends on the totals and the target."""
        return self.counts_in_turn or self.stops_early or bool(self.needs)

    def best(self, numbers: Sequence[int]) -> tuple[int, ...]:
        """The sides that these points or totals put first: several if they are level."""
        return highest([-number for number in numbers] if self.favours_lowest else numbers)

    def held_to(self, began: ScoreSoFar) -> dict[int, str]:
        """The sides that may score only one award in this hand, each with its name."""
        return {
            side: award
            for short, award in self.needs
            for side, total in enumerate(began.totals)
            if total + short == began.target
        }

    def early_shares(self, rules: Rules, tallies: Sequence[Tally], began: ScoreSoFar) -> Shares | None:
        """What is scored if the game stops here, in mid-hand. None if it goes on."""
        if not self.stops_early:
            return None
        shares = {
            award.name: [_sure_points(rules, award, tally, began.pots) for tally in tallies]
            for award in awards_of(rules)
        }
        totals = list(map(sum, zip(began.totals, *shares.values(), strict=True)))
        return None if _alone_at_target(totals, began.target) is None else shares

    def verdict(
        self,
        rules: Rules,
        tallies: Sequence[Tally],
        began: ScoreSoFar,
        shares: Shares,
        piles: Sequence[int] | None,
    ) -> Verdict | None:
        """Who a finished hand makes the winner, if the totals are not to be asked."""
        for side, name in self.held_to(began).items():
            if award_named(rules, name).leaders(tallies) == (side,):
                return Verdict(side, name)
        if not self.counts_in_turn:
            return None
        return _agreed({_first_home(rules, began, shares, each) for each in _piles(rules, tallies, piles)})


ENDINGS = {
    "highest": Ending(),
    "lowest": Ending(favours_lowest=True),
    "in_order": Ending(counts_in_turn=True),
    "count_out": Ending(stops_early=True),
    "dominican": Ending(needs=((3, "most_cards"), (1, "most_spades"), (2, "big_cassino"))),
}


def ending_of(rules: Rules) -> Ending:
    return ENDINGS[rules.ending]


def score_so_far(
    rules: Rules, totals: Sequence[int], target: int | None, pots: Pots = ()
) -> ScoreSoFar | None:
    """What a hand must know of the score; None where it is played and counted as any first hand is."""
    target = target if ending_of(rules).watches_score else None
    matters = target is not None or pots or (rules.sweep_limit != "none" and any(totals))
    return ScoreSoFar(tuple(totals), target, pots) if matters else None


def sweeps_are_closed(rules: Rules, totals: Sequence[int]) -> bool:
    """Whether the sweep limit keeps sweeps from scoring in a hand that began at these totals."""
    return rules.sweep_limit != "none" and max(totals, default=0) >= int(rules.sweep_limit)


def _alone_at_target(totals: Sequence[int], target: int | None) -> int | None:
    leader, *level = highest(totals)
    return leader if target is not None and not level and totals[leader] >= target else None


def _sure_points(rules: Rules, award: Award, tally: Tally, pots: Pots) -> int:
    count = int(getattr(tally, award.field))
    if award.contest:
        return (award.points + dict(pots).get(award.name, 0)) * (count >= award.majority)
    return 0 if award.can_be_lost(rules) else award.points * count


def _agreed(verdicts: set[Verdict | None]) -> Verdict | None:
    """What holds however the cards that count in turn were shared."""
    if len({verdict and verdict.side for verdict in verdicts}) > 1:
        raise CassinoError("aces_needed")
    verdict = verdicts.pop()
    if verdict and verdicts:
        awards = {each and each.award for each in verdicts}
        return Verdict(verdict.side, verdict.award if awards == {verdict.award} else None)
    return verdict


def _first_home(rules: Rules, began: ScoreSoFar, shares: Shares, piles: Sequence[int]) -> Verdict | None:
    totals = began.totals
    for award, card, points in _steps(rules, shares, piles):
        totals = tuple(map(sum, zip(totals, points, strict=True)))
        if (side := _alone_at_target(totals, began.target)) is not None:
            return Verdict(side, award, card)
    return None


def _steps(rules: Rules, shares: Shares, piles: Sequence[int]) -> list[tuple[str, int, list[int]]]:
    steps: list[tuple[str, int, list[int]]] = []
    for award in awards_of(rules):
        if award.in_turn:
            for card in award.in_turn:
                steps.append((award.name, card, [award.points * bool(pile & card) for pile in piles]))
        elif steps and steps[-1][0] == award.counted_with:
            name, _, points = steps.pop()
            steps.append((name, 0, list(map(sum, zip(points, shares[award.name], strict=True)))))
        else:
            steps.append((award.name, 0, shares[award.name]))
    return steps


def _piles(rules: Rules, tallies: Sequence[Tally], piles: Sequence[int] | None) -> Iterator[Sequence[int]]:
    """Each way in which the sides could hold the cards that count in turn, given those known to be theirs."""
    known = list(piles or [0] * len(tallies))
    unplaced: list[int] = []
    takers: list[int] = []
    for award in awards_of(rules):
        if award.in_turn:
            unplaced += (card for card in award.in_turn if not card & sum(known))
            for side, tally in enumerate(tallies):
                takers += [side] * (getattr(tally, award.field) - (known[side] & award.cards).bit_count())
    for cards in permutations(unplaced, min(len(takers), len(unplaced))):
        way = known[:]
        for side, card in zip(takers, cards, strict=False):
            way[side] |= card
        yield way
