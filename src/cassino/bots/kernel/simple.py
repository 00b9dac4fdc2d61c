"""A fresh deal, and the players that need no network: `builder` and `random`."""

from cassino.bots.kernel.chance import below, shuffle_stock
from cassino.bots.kernel.duties import loose_sums, pips
from cassino.bots.kernel.jit import entry, inner
from cassino.bots.kernel.layout import BUILD, CAPTURE, CARDS, MOST_PER_VALUE, NOBODY, SPADES, Record
from cassino.bots.kernel.machine import lowest, size
from cassino.bots.kernel.moves import list_moves
from cassino.bots.kernel.play import card_points, deal_round, is_sweep, lift_builds, play

POINT = 20  # worth is counted in twentieths of a point
_SCRAMBLE = 0x2545F4914F6CDD1D


@inner
def _is_clean(rules: Record, table: int) -> bool:
    cards = table
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        others = table ^ 1 << card
        if others >> (card & ~3) & 15:
            return False
        if rules.valued >> card & 1 and loose_sums(others & rules.valued) >> pips(card) & 1:
            return False
    return True


@inner
def deal(state: Record, rules: Record, work: Record) -> None:
    lift_builds(state, CARDS)
    for seat in range(4):
        state.hands[seat] = state.captured[seat] = state.sweeps[seat] = 0
    for index in range(len(state.passed)):
        state.passed[index] = 0
    state.turn, state.dealer, state.last_capturer = 0, rules.players - 1, NOBODY
    shuffle_stock(state, work, CARDS, 52)
    deal_round(state, rules)
    pool = CARDS & ~(state.hands[0] | state.hands[1] | state.hands[2] | state.hands[3])
    while True:
        shuffle_stock(state, work, pool, size(pool) - 4)
        state.table = pool & ~state.live
        if not rules.clean_opening or _is_clean(rules, state.table):
            return


@inner
def worth(rules: Record, cards: int) -> int:
    return 4 * size(cards & CARDS) + 3 * size(cards & SPADES) + POINT * card_points(rules, cards)


@inner
def builder_rank(state: Record, rules: Record, move: int) -> int:
    """Highest for the capture of most worth, then the biggest build, then the cheapest trail."""
    if move & CAPTURE:
        return 1000 + worth(rules, move) + POINT * is_sweep(state, rules, move)
    return size(move & CARDS) if move & BUILD else -worth(rules, move)


@inner
def builder_move(state: Record, rules: Record, work: Record) -> int:
    """The listed move that `builder` would play. A hash of the position settles ties, as if by lot."""
    best, highest = 0, -1 << 30
    for index in range(work.move_count):
        lot = (work.moves[index] ^ state.live * _SCRAMBLE) * _SCRAMBLE >> 48 & 0xFFFF
        rank = builder_rank(state, rules, work.moves[index]) << 16 | lot
        if rank > highest:
            best, highest = work.moves[index], rank
    return best


@entry
def random_hands(rules: Record, work: Record, hands: int) -> int:
    """Plays hands at random, listing every legal move each turn. Returns the number of moves."""
    state = work.state
    moves = 0
    for _ in range(hands):
        deal(state, rules, work)
        while state.live:
            play(state, rules, work.moves[below(work, list_moves(state, rules, work, MOST_PER_VALUE))])
            moves += 1
    return moves
