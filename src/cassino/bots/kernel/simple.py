"""A fresh deal, and the players that need no network: `builder` and `random`."""

from cassino.bots.kernel.chance import below, shuffle_stock
from cassino.bots.kernel.duties import equals, loose_sums, pips
from cassino.bots.kernel.jit import entry, inner
from cassino.bots.kernel.layout import BUILD, CAPTURE, CARDS, HIGH_ACE, MOST_PER_VALUE, NOBODY, SPADES, Record
from cassino.bots.kernel.machine import lowest, size
from cassino.bots.kernel.moves import list_moves
from cassino.bots.kernel.play import advance, deal_round, is_sweep, lift_builds
from cassino.bots.kernel.scoring import card_points

POINT = 20  # worth is counted in twentieths of a point
_SCRAMBLE = 0x2545F4914F6CDD1D


@inner
def is_clean(rules: Record, table: int) -> bool:
    cards = table
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        others = table ^ 1 << card
        values = 1 << pips(card) | (equals(rules, HIGH_ACE) >> card & 1) << HIGH_ACE
        if others >> (card & ~3) & 15:
            return False
        if rules.valued >> card & 1 and loose_sums(others & rules.valued) & values:
            return False
    return True


@inner
def _turn_four(state: Record, work: Record) -> int:
    """Moves four cards at random to the top of the stock, which stays evenly shuffled, and returns them."""
    stock = state.stock
    cards = 0
    for place in range(state.stock_count - 1, state.stock_count - 5, -1):
        other = below(work, place + 1)
        stock[place], stock[other] = stock[other], stock[place]
        cards |= 1 << stock[place]
    return cards


@inner
def deal(state: Record, rules: Record, work: Record) -> None:
    lift_builds(state, CARDS)
    for seat in range(4):
        state.hands[seat] = state.captured[seat] = state.sweeps[seat] = 0
    for index in range(len(state.passed)):
        state.passed[index] = 0
    state.turn, state.dealer, state.last_capturer = 0, rules.players - 1, NOBODY
    state.covered = state.counted_out = 0
    shuffle_stock(state, work, CARDS, size(CARDS))
    deal_round(state, rules)
    state.table = _turn_four(state, work)
    while rules.clean_opening and not is_clean(rules, state.table):
        if size(state.covered) < 4 * rules.covers:
            state.covered |= state.table
            state.stock_count -= 4
        state.table = _turn_four(state, work)
    state.stock_count -= 4
    state.live ^= state.table | state.covered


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
            advance(state, rules, work.moves[below(work, list_moves(state, rules, work, MOST_PER_VALUE))])
            moves += 1
    return moves
