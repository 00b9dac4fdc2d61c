"""What a hand is worth to a side: its margin or, where an award can win the game, mainly that chance."""

import math

from cassino.bots.kernel.duties import builds_of, cards_in
from cassino.bots.kernel.elementary import exp
from cassino.bots.kernel.jit import inner
from cassino.bots.kernel.layout import GAME_WORTH, NOBODY, Record
from cassino.bots.kernel.machine import size
from cassino.bots.kernel.scoring import margin, winner

MARGIN_SHARE = 0.05  # so that the margin still tells equal chances apart
HAND_SPREAD = 0.27  # the logistic scale of one hand's margin, as a share of the points in a hand
PLAYS = 48
# How nearly a card is the side's own: 1 once it has taken it, and -1 once another has.
IN_OWN_BUILD, IN_HAND, LOOSE = 0.6, 0.3, -0.3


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
    another_hand = min(max(0.5 + short / (2 * spread * math.sqrt(this_hand) + 0.01), 0.0), 1.0)
    later = max(another_hand, short * rules.sides / stakes.hand_points)

    # 3. The side's chance of finishing first. Sides that end level share it.
    spread = spread * math.sqrt(this_hand + later) + 0.01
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


@inner
def urgency(state: Record, rules: Record, side: int) -> float:
    """What the game adds to the value of a move just placed: the network knows only the hand's points."""
    if state.counted_out:
        return GAME_WORTH
    theirs = (state.captured[0] | state.captured[1] | state.captured[2] | state.captured[3]) ^ state.captured[
        side
    ]
    built = cards_in(state, builds_of(state, rules, state.turn, 1))
    total = 0.0
    for index in range(rules.award_count):
        cards = rules.awards[index].cards
        grip = size(cards & state.captured[side]) - size(cards & theirs)
        grip += IN_OWN_BUILD * size(cards & built) + IN_HAND * size(cards & state.hands[state.turn])
        total += rules.awards[index].urgency * (grip + LOOSE * size(cards & state.table))
    return total
