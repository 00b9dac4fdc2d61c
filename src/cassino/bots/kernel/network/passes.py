"""What each player has passed over in public, and so is unlikely to have held at the time.

`state.passed[DEPTH * seat + n]` is the cards that only the seat's `n` newest cards could be.
"""

from cassino.bots.kernel.compiler.instructions import size
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import BUILD, CAPTURE, Record
from cassino.bots.kernel.rules.duties import builds_of, open_values, takers_of, untouched, whole_ranks
from cassino.bots.kernel.rules.play import advance

DEPTH = 4


@inner
def note_passes(state: Record, rules: Record, move: int) -> None:
    """Brings `state.passed` up to date with a move that is about to be played."""
    seat, passed = state.turn, state.passed
    played = move & state.hands[seat]
    if size(state.live ^ played) == state.stock_count:
        for index in range(len(passed)):
            passed[index] = 0
        return
    if move & (BUILD | CAPTURE):
        theirs = state.built & ~builds_of(state, rules, seat, 1)
        ignored = takers_of(rules, untouched(state, theirs, move))
    else:
        ignored = takers_of(rules, open_values(state, rules)) | whole_ranks(state.table & ~rules.valued)
    first = DEPTH * seat
    for index in range(first, first + DEPTH):
        # A card that was passed over must be one of the newer ones, and now they are one fewer.
        if index + 1 < first + DEPTH and passed[index + 1] & played:
            passed[index] |= passed[index + 1]
        passed[index] |= ignored
    if state.stock_count and not rules.redeals:
        for index in range(first + DEPTH - 1, first, -1):
            passed[index] = passed[index - 1]
        passed[first] = 0


@inner
def play(state: Record, rules: Record, move: int) -> None:
    """Advances, and notes for the network what the move passed over."""
    note_passes(state, rules, move)
    advance(state, rules, move)


@inner
def chances(state: Record, seat: int, cards: int) -> int:
    """For each of the cards, how many of the seat's four could be it, added up."""
    total = DEPTH * size(cards)
    for index in range(DEPTH * seat, DEPTH * seat + DEPTH):
        total -= size(state.passed[index] & cards)
    return total
