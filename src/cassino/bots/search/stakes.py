"""What a hand is played for: its margin or, where the ending can give the game for less, the game."""

from cassino.bots.kernel import layout
from cassino.bots.kernel.layout import Record, blank
from cassino.core.hand.view import View
from cassino.core.rules.awards import points_in_hand
from cassino.core.rules.endings import ScoreSoFar, ending_of
from cassino.core.rules.switches import Rules

DECIDER_URGENCY = 8.0  # in points: what an award that wins the game is worth to a player that does not search
SURE_URGENCY = 1.0  # and a sure point, in a race to count out


def turns_on_awards(view: View) -> bool:
    """Whether the game may go by who takes which award, or when, which only a finished hand can show."""
    if (target := _raced_target(view)) is None:
        return False
    is_close = _could_reach(view.rules, sorted(view.totals)[-2], target)
    return is_close or bool(ending_of(view.rules).held_to(ScoreSoFar(view.totals, target)))


def is_at_stake(view: View) -> bool:
    """Whether this hand could well end the game, under an ending where playing for that gains."""
    if (target := _raced_target(view)) is None:
        return False
    top = max(view.totals) + sum(points for _, points in view.pots)
    return (any(view.totals) and _could_reach(view.rules, top, target)) or turns_on_awards(view)


def pack_stakes(view: View, for_game: bool) -> Record:
    stakes = blank(layout.STAKES)
    stakes.for_game = for_game and is_at_stake(view)
    stakes.hand_points = max(points_in_hand(view.rules), 1)
    return stakes


def with_urgency(packed: Record, rules: Rules) -> Record:
    """The same rules, under which moves are rated higher for the cards that can win the game."""
    if not packed.decider_count and not packed.count_out:
        return packed
    urgent = packed.copy()
    urgent.urgent = True
    racing = packed.count_out and _could_reach(rules, max(packed.totals), packed.target)
    for award in urgent.awards[: urgent.award_count]:
        if award.decides_for:
            award.urgency = DECIDER_URGENCY / (award.cards.bit_count() // 2 + 1)
        elif racing and award.kind != layout.CONTEST:
            award.urgency = SURE_URGENCY * award.points
    return urgent


def _raced_target(view: View) -> int | None:
    """The target, if being first to it or taking one award can win the game."""
    ending = ending_of(view.rules)
    return view.target if ending.stops_early or ending.needs else None


def _could_reach(rules: Rules, total: int, target: int) -> bool:
    """Whether one hand could well bring a total to the target."""
    return total + points_in_hand(rules) > target
