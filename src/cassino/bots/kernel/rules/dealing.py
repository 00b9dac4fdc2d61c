"""A fresh deal, and hands played at random."""

from cassino.bots.kernel.compiler.instructions import lowest, size
from cassino.bots.kernel.compiler.jit import entry, inner
from cassino.bots.kernel.layout import CARDS, MOST_PER_VALUE, NOBODY, RULES, SEATS, WORK, Record
from cassino.bots.kernel.rules.chance import below, shuffle_stock
from cassino.bots.kernel.rules.duties import pips, table_sums
from cassino.bots.kernel.rules.moves import list_moves
from cassino.bots.kernel.rules.play import advance, deal_round, lift_builds, next_seat


@inner
def is_clean(rules: Record, table: int) -> bool:
    cards = table
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        others = table ^ 1 << card
        values = 1 << pips(card) | (rules.takes[card] if rules.two_valued >> card & 1 else 0)
        if others >> (card & ~3) & 15:
            return False
        if rules.valued >> card & 1 and table_sums(rules, others) & values:
            return False
    return True


@inner
def _turn_opening(state: Record, rules: Record, work: Record) -> int:
    """Moves an opening's cards at random to the top of the stock, which stays evenly shuffled."""
    stock = state.stock
    cards = 0
    for turned in range(rules.opening_size):
        place = state.stock_count - 1 - turned
        other = below(work, place + 1)
        stock[place], stock[other] = stock[other], stock[place]
        cards |= 1 << stock[place]
    return cards


@inner
def deal(state: Record, rules: Record, work: Record, dealer: int) -> None:
    lift_builds(state, CARDS)
    for seat in range(SEATS):
        state.hands[seat] = state.captured[seat] = state.sweeps[seat] = 0
    for index in range(len(state.passed)):
        state.passed[index] = 0
    state.turn, state.dealer, state.last_capturer = next_seat(rules, dealer), dealer, NOBODY
    state.covered = state.counted_out = 0
    shuffle_stock(state, work, CARDS, size(CARDS))
    deal_round(state, rules)
    state.table = _turn_opening(state, rules, work)
    while not rules.any_opening and not is_clean(rules, state.table):
        if size(state.covered) < rules.opening_size * rules.covers:
            state.covered |= state.table
            state.stock_count -= rules.opening_size
        state.table = _turn_opening(state, rules, work)
    state.stock_count -= rules.opening_size
    state.live ^= state.table | state.covered


@entry(RULES, WORK, int)
def random_hands(rules: Record, work: Record, hands: int) -> int:
    """Plays hands at random, listing every legal move each turn. Returns the number of moves."""
    state = work.state
    moves = 0
    for _ in range(hands):
        deal(state, rules, work, rules.players - 1)
        while state.live:
            advance(state, rules, work.moves[below(work, list_moves(state, rules, work, MOST_PER_VALUE))])
            moves += 1
    return moves
