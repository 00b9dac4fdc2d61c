"""The `builder` baseline's choice, for the seats of a playout that are expected to grab."""

from cassino.bots.kernel.compiler.instructions import size
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import BUILD, CAPTURE, CARDS, SCRAMBLE, SPADES, Record
from cassino.bots.kernel.rules.play import is_sweep
from cassino.bots.kernel.rules.scoring import card_points

POINT = 20  # worth is counted in twentieths of a point


@inner
def worth(rules: Record, cards: int) -> int:
    return 4 * size(cards & CARDS) + 3 * size(cards & SPADES) + POINT * card_points(rules, cards)


@inner
def builder_rank(state: Record, rules: Record, move: int) -> int:
    """Highest for the capture of most worth, then the biggest build, then the cheapest trail.

    Where the lowest wins: the capture of least worth, then the dearest trail, then the smallest build.
    """
    if move & CAPTURE:
        return 10_000 + rules.goal * (
            worth(rules, move) + POINT * rules.sweep_points * is_sweep(state, rules, move)
        )
    return rules.goal * (size(move & CARDS) if move & BUILD else -worth(rules, move))


@inner
def builder_move(state: Record, rules: Record, work: Record) -> int:
    """The listed move that `builder` would play. A hash of the position settles ties, as if by lot."""
    best, highest = 0, -1 << 30
    for index in range(work.move_count):
        lot = (work.moves[index] ^ state.live * SCRAMBLE) * SCRAMBLE >> 48 & 0xFFFF
        rank = builder_rank(state, rules, work.moves[index]) << 16 | lot
        if rank > highest:
            best, highest = work.moves[index], rank
    return best
