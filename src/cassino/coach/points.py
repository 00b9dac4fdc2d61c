"""What is worth points to a side. It is all read from the referee's count."""

from collections.abc import Sequence
from functools import lru_cache

from cassino.bots.baselines import goal_of
from cassino.core.cards.pack import bits_of, mask_of
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.core.referee.state import State
from cassino.core.rules.awards import Award, awards_of, side_tallies
from cassino.core.rules.scoring import Count, count_hand
from cassino.core.rules.switches import Rules


def wants_few(rules: Rules) -> bool:
    """Whether the fewest points win."""
    return goal_of(rules) < 0


def margin_of(rules: Rules, points: Sequence[float], side: int) -> float:
    """How far a side is ahead of the mean of the others. Where the fewest points win, fewer is ahead."""
    lead = points[side] - (sum(points) - points[side]) / (len(points) - 1)
    return -lead if wants_few(rules) else lead


def final_margin(position: Position, seat: int) -> float:
    points = position.count().points
    return margin_of(position.rules, points, seat % len(points))


def piles_of(view: View) -> list[int]:
    """What each side has captured."""
    return [sum(mask_of(view.captured[seat]) for seat in side) for side in view.sides]


def count_of(view: View, piles: Sequence[int], sweeps: Sequence[int] = ()) -> Count:
    """This hand's count, if the sides were to end it with these piles and sweeps."""
    sides = [[side] for side in range(len(piles))]
    tallies = side_tallies(sides, piles, sweeps or [0] * len(piles), None)
    return count_hand(view.rules, tallies, view.began, piles)


def game_winners(view: View, count: Count) -> tuple[int, ...]:
    """The sides that have won a game to a target, if this hand is counted so."""
    if view.target is None:
        return ()
    terms = Terms(view.rules, view.players, view.partnerships, view.target)
    return Scoreboard(terms, view.totals).after(count).winners


@lru_cache(maxsize=64)
def prizes(view: View, side: int) -> int:
    """The cards that score for a side by themselves, whatever else it wins."""
    awards = [award for award in awards_of(view.rules) if not award.contest]
    piles = [0] * len(view.sides)
    for award in awards:
        piles[side] |= award.cards
    scored = dict(count_of(view, piles).scores[side].items)
    cards = 0
    for award in awards:
        cards |= award.cards if award.name in scored else 0
    return cards


def sweeps_score(view: View, side: int) -> bool:
    """Whether a sweep is worth anything to a side in this hand."""
    nothing = [0] * len(view.sides)
    return count_of(view, nothing, [each == side for each in range(len(nothing))]).points[side] > 0


def is_sure(view: View, award: Award, won: int) -> bool:
    """Whether the side wins a contest outright with these cards, whichever opponent takes all the rest."""
    piles = piles_of(view)
    piles[view.side] |= won
    rest = award.cards & ~sum(piles)
    for rival in set(range(len(piles))) - {view.side}:
        scores = count_of(view, [pile | rest * (side == rival) for side, pile in enumerate(piles)]).scores
        is_first = award.leaders([score.tally for score in scores]) == (view.side,)
        if not is_first or award.name not in dict(scores[view.side].items):
            return False
    return True


def stand_in(view: View) -> State:
    """A state that the referee can move in, with the unseen cards laid out in order in the hidden places."""
    unseen = bits_of(mask_of(view.unseen))
    hands = [
        mask_of(view.hand) if seat == view.seat else sum(unseen.pop() for _ in range(count))
        for seat, count in enumerate(view.hand_counts)
    ]
    return State(
        rules=view.rules,
        partnerships=view.partnerships,
        dealer=view.dealer,
        turn=view.turn,
        hands=tuple(hands),
        table=mask_of(view.table),
        builds=view.builds,
        stock=tuple(unseen[: view.stock_count]),
        captured=tuple(map(mask_of, view.captured)),
        sweeps=view.sweeps,
        last_capturer=view.last_capturer,
        covered=mask_of(view.covered),
        began=view.began,
        counted_out=view.counted_out,
    )
