"""What a hand is worth to a side: its margin or, where an award can win the game, mainly that chance."""

from cassino.bots.kernel.compiler.instructions import size, square_root
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.compiler.portable_math import exp
from cassino.bots.kernel.layout import GAME_WORTH, NOBODY, Record
from cassino.bots.kernel.rules.scoring import margin, winner

MARGIN_SHARE = 0.05  # so that the margin still tells equal chances apart
HAND_SPREAD = 0.27  # the logistic scale of one hand's margin, as a share of the points in a hand
PLAYS = 48


@inner
def outlook(state: Record, rules: Record, work: Record, stakes: Record, side: int, expected: float) -> float:
    """The worth of a state from which the side expects this final margin."""
    if not stakes.for_game:
        return expected
    # 1. Each side's total after this hand, sharing out the points to come so as to give that margin.
    gain = rules.goal * (expected - margin(state, rules, work, side))
    to_come = stakes.hand_points if state.live else 0.0
    for each in range(rules.sides):
        to_come = max(to_come - work.points[each], 0.0)
    totals = work.totals
    top = 0.0
    for each in range(rules.sides):
        totals[each] = rules.totals[each] + work.points[each] + (to_come - gain) / rules.sides
        totals[each] += gain if each == side else 0.0
        top = max(top, totals[each])

    # 2. How much play is left to upset those totals, in hands.
    this_hand = size(state.live) / PLAYS
    spread = HAND_SPREAD * stakes.hand_points
    short = rules.target - 0.5 - top
    another_hand = min(max(0.5 + short / (2 * spread * square_root(this_hand) + 0.01), 0.0), 1.0)
    later = max(another_hand, short * rules.sides / stakes.hand_points)

    # 3. The side's chance of finishing first. Sides that end level share it.
    spread = spread * square_root(this_hand + later) + 0.01
    best = totals[0]
    for each in range(rules.sides):
        best = totals[each] if rules.goal * (totals[each] - best) > 0 else best
    all_odds = 0.0
    for each in range(rules.sides):
        all_odds += exp(-abs(totals[each] - best) / spread)
    return GAME_WORTH * exp(-abs(totals[side] - best) / spread) / all_odds + MARGIN_SHARE * expected


@inner
def payoff(state: Record, rules: Record, work: Record, stakes: Record, side: int) -> float:
    """The worth of a finished hand."""
    ahead = margin(state, rules, work, side)
    won = winner(state, rules, work) if stakes.for_game else NOBODY
    if won != NOBODY:
        return GAME_WORTH * (won == side) + MARGIN_SHARE * ahead
    return outlook(state, rules, work, stakes, side, ahead)
