"""What an award that can win the game adds to a move's value at first sight."""

from cassino.bots.kernel.compiler.instructions import size
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import GAME_WORTH, Record
from cassino.bots.kernel.rules.duties import builds_of, cards_in, joined

# How nearly a card is the side's own: 1 once it has taken it, and -1 once another has.
IN_OWN_BUILD, IN_HAND, LOOSE = 0.6, 0.3, -0.3


@inner
def urgency(state: Record, rules: Record, side: int) -> float:
    """What the game adds to the value of a move just placed: the network knows only the hand's points."""
    if state.counted_out:
        return GAME_WORTH
    theirs = joined(state.captured) ^ state.captured[side]
    built = cards_in(state, builds_of(state, rules, state.turn, 1))
    total = 0.0
    for index in range(rules.award_count):
        cards = rules.awards[index].cards
        grip = size(cards & state.captured[side]) - size(cards & theirs)
        grip += IN_OWN_BUILD * size(cards & built) + IN_HAND * size(cards & state.hands[state.turn])
        total += rules.awards[index].urgency * (grip + LOOSE * size(cards & state.table))
    return total
