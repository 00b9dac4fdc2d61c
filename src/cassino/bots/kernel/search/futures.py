"""What the coach needs beyond a move's margin: where the cards end up, and what a draw was worth."""

from ctypes import c_double, c_int64

from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.instructions import copy_record, lowest, size
from cassino.bots.kernel.compiler.jit import entry, inner
from cassino.bots.kernel.layout import (
    QUICK_LIMIT,
    RULES,
    SEATS,
    STATE,
    WORK,
    Array,
    Record,
)
from cassino.bots.kernel.network.layers import NETWORK
from cassino.bots.kernel.network.passes import play
from cassino.bots.kernel.network.rating import rate_moves
from cassino.bots.kernel.rules.chance import below, shuffle_stock
from cassino.bots.kernel.rules.duties import joined
from cassino.bots.kernel.rules.moves import list_moves
from cassino.bots.kernel.rules.play import side_of
from cassino.bots.kernel.rules.scoring import margin


@inner
def _likeliest(state: Record, rules: Record, network: Record, work: Record) -> int:
    """The move that the network prefers, from the knowledge of the seat to play."""
    if list_moves(state, rules, work, QUICK_LIMIT) == 1:
        return work.moves[0]
    return work.moves[rate_moves(state, rules, network, work)]


@entry(ArrayOf(STATE), int, RULES, NETWORK, WORK, ArrayOf(c_int64, 2), ArrayOf(STATE))
def play_to_end(
    deals: Array, move: int, rules: Record, network: Record, work: Record, lines: Array, ends: Array
) -> None:
    """Plays the move, and the rest of the hand, in each deal.

    `ends[deal]` is the final state. `lines[deal]` gets as many of the moves as it has room for.
    """
    for deal in range(len(deals)):
        state = ends[deal]
        copy_record(state, deals[deal])
        turns = 0
        while state.live:
            chosen = _likeliest(state, rules, network, work) if turns else move
            if turns < len(lines[deal]):
                lines[deal][turns] = chosen
            play(state, rules, chosen)
            turns += 1


@inner
def _redraw(state: Record, work: Record, fresh: int) -> None:
    """Gives each of these hand cards the same chance as any card of the stock to be where it is."""
    stock, owed = state.stock, work.points
    for seat in range(SEATS):
        cards = state.hands[seat] & fresh
        state.hands[seat] ^= cards
        owed[seat] = size(cards)
        while cards:
            stock[state.stock_count] = lowest(cards)
            state.stock_count += 1
            cards &= cards - 1
    for seat in range(SEATS - 1, -1, -1):
        for _ in range(owed[seat]):
            place = below(work, state.stock_count)
            state.stock_count -= 1
            state.hands[seat] |= 1 << stock[place]
            stock[place] = stock[state.stock_count]


@inner
def _look_ahead(
    state: Record, rules: Record, network: Record, work: Record, rounds: int, sums: Array
) -> None:
    """Plays some rounds, and adds to `sums` the margin that each side expects in the one after."""
    for _ in range(rounds * rules.players):
        if state.live:
            play(state, rules, _likeliest(state, rules, network, work))
    waiting = (1 << rules.sides) - 1
    while waiting and state.live:
        side = side_of(rules, state.turn)
        list_moves(state, rules, work, QUICK_LIMIT)
        best = rate_moves(state, rules, network, work)
        if waiting >> side & 1:
            sums[side] += work.values[best]
            waiting ^= 1 << side
        play(state, rules, work.moves[best])
    for side in range(rules.sides):
        if waiting >> side & 1:
            sums[side] += margin(state, rules, work, side)


@entry(STATE, int, RULES, NETWORK, WORK, int, int, ArrayOf(c_double), ArrayOf(c_double))
def weigh_draw(
    start: Record,
    fresh: int,
    rules: Record,
    network: Record,
    work: Record,
    samples: int,
    rounds: int,
    as_drawn: Array,
    redrawn: Array,
) -> None:
    """Adds up, by side, the worth of a state over shuffles of its stock.

    `as_drawn` takes the hands as they are. `redrawn` first puts the `fresh` cards back and draws again, in
    the same shuffles.
    """
    pool = start.live & ~joined(start.hands)
    state = work.state
    for _ in range(samples):
        seed = work.random
        for again in range(2 if fresh else 1):
            work.random = seed
            copy_record(state, start)
            shuffle_stock(state, work, pool, start.stock_count)
            if again:
                _redraw(state, work, fresh)
            _look_ahead(state, rules, network, work, rounds, redrawn if again else as_drawn)
