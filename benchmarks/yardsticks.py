"""`Counter` and `Sampler`: the method of the strongest public Cassino program, for two players.

They are written from a description of github.com/abartnof/cassino, and compiled on this project's kernel.
Enter them in the arena as `benchmarks.yardsticks:Counter` and `benchmarks.yardsticks:Sampler`.
"""

from ctypes import c_double, c_int64
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from cassino import Game, Move, Rules, View
from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.instructions import copy_record, lowest, size
from cassino.bots.kernel.compiler.jit import entry, inner
from cassino.bots.kernel.layout import CAPTURE, FRAME, RULES, STAKES, STATE, WORK, Array, Record, blank
from cassino.bots.kernel.network.passes import play
from cassino.bots.kernel.rules.chance import any_card, shuffle_stock
from cassino.bots.kernel.rules.duties import builds_of, untouched
from cassino.bots.kernel.rules.moves import list_moves
from cassino.bots.kernel.rules.play import is_sweep, place
from cassino.bots.kernel.search.builder import POINT, worth
from cassino.bots.kernel.search.endgame import solve_moves
from cassino.bots.packed_rules import pack_rules
from cassino.bots.packing import pack_view, unpack_move, workspace
from cassino.core.rules.dealing import HAND_SIZE

COUNTER_HANDS = 24
SURVIVING_BUILD = 0.8
SAMPLER_MOVES = 8
SAMPLER_DEALS = 32
PLAYOUT_HANDS = 4
ENDGAME_NODES = 300_000
LIMIT = 64


@inner
def _gain(state: Record, rules: Record, move: int) -> int:
    return worth(rules, move) + POINT * is_sweep(state, rules, move) if move & CAPTURE else 0


@inner
def _any_cards(work: Record, pool: int, count: int) -> int:
    cards = 0
    for _ in range(min(count, size(pool))):
        cards |= 1 << any_card(work, pool & ~cards)
    return cards


@entry(STATE, RULES, RULES, WORK, WORK, int)
def count_replies(
    state: Record, rules: Record, buildless: Record, work: Record, spare: Record, hands: int
) -> int:
    """Lists the moves in `work`, with `counter`'s value of each, and returns the index of the best."""
    seat = state.turn
    unseen = state.live & ~state.hands[seat]
    imagined = work.unions
    count = list_moves(state, rules, work, LIMIT)
    for index in range(hands):
        imagined[index] = _any_cards(work, unseen, size(state.hands[1 - seat]) or HAND_SIZE)
    after = spare.after
    best = 0
    for index in range(count):
        copy_record(after, state)
        place(after, rules, work.moves[index])
        after.turn = 1 - seat
        own_builds = builds_of(after, rules, seat, 0)
        total = 0.0
        for hand in range(hands):
            after.hands[1 - seat] = imagined[hand]
            reply = loss = 0
            for each in range(list_moves(after, buildless, spare, LIMIT)):
                gain = _gain(after, rules, spare.moves[each])
                if gain > loss:
                    reply, loss = spare.moves[each], gain
            total -= loss
            surviving = untouched(after, own_builds, reply)
            while surviving:
                total += SURVIVING_BUILD * worth(rules, after.build_cards[lowest(surviving)])
                surviving &= surviving - 1
        work.values[index] = _gain(state, rules, work.moves[index]) + total / hands
        if work.values[index] > work.values[best]:
            best = index
    return best


@entry(STATE, ArrayOf(c_int64), RULES, RULES, WORK, WORK, int, ArrayOf(c_double))
def sample_deals(
    start: Record,
    moves: Array,
    rules: Record,
    buildless: Record,
    work: Record,
    spare: Record,
    deals: int,
    totals: Array,
) -> None:
    """Adds up the worth that each move gains by the end of the present four-card deal."""
    seat = start.turn
    unseen = start.live & ~start.hands[seat]
    deal, state = spare.state, work.state
    for _ in range(deals):
        copy_record(deal, start)
        deal.hands[1 - seat] = _any_cards(work, unseen, size(start.hands[1 - seat]))
        shuffle_stock(deal, work, unseen & ~deal.hands[1 - seat], start.stock_count)
        seed = work.random
        for index in range(len(moves)):
            work.random = seed
            copy_record(state, deal)
            move = moves[index]
            while True:
                totals[index] += _gain(state, rules, move) * (1 if state.turn == seat else -1)
                play(state, rules, move)
                if not state.live or state.stock_count < start.stock_count:
                    break
                move = work.moves[count_replies(state, rules, buildless, work, spare, PLAYOUT_HANDS)]


class Counter:
    """Most worth taken, less the best immediate reply, plus most of the worth of builds that survive it."""

    def __init__(self, seed: int = 0) -> None:
        self.random = Random(seed)
        self.spare = blank(WORK)
        _compile(type(self))

    def choose(self, view: View) -> Move:
        if view.players != 2:
            raise ValueError("The yardsticks play two-player games only.")
        state = pack_view(view, view.unseen)
        rules = _packed(view.rules)
        work = workspace(self.random.getrandbits(64))
        count_replies(state, *rules, work, self.spare, COUNTER_HANDS)
        order = np.argsort(-np.asarray(work.values)[: work.move_count], kind="stable")
        return unpack_move(view, int(self.pick(state, np.asarray(work.moves)[order], rules, work)))

    def pick(self, state: Record, ranked: Array, rules: tuple[Record, Record], work: Record) -> np.int64:
        return np.int64(ranked[0])


class Sampler(Counter):
    """Plays `Counter`'s best moves to the end of the four-card deal, and solves the last deal."""

    def __init__(self, seed: int = 0, effort: int = SAMPLER_DEALS) -> None:
        self.deals = effort
        super().__init__(seed)

    def pick(self, state: Record, ranked: Array, rules: tuple[Record, Record], work: Record) -> np.int64:
        if not state.stock_count:
            frames, values = np.empty(2 * HAND_SIZE + 1, FRAME), np.empty(len(ranked))
            if solve_moves(state, ranked, rules[0], blank(STAKES), work, frames, ENDGAME_NODES, values):
                return np.int64(ranked[values.argmax()])
        moves = ranked[:SAMPLER_MOVES]
        totals = np.zeros(len(moves))
        if len(moves) > 1:
            sample_deals(state, moves, *rules, work, self.spare, self.deals, totals)
        return np.int64(moves[totals.argmax()])


@cache
def _packed(rules: Rules) -> tuple[Record, Record]:
    """The rules, and the same without building, which is enough to find a reply's captures."""
    return pack_rules(rules, 2, False), pack_rules(replace(rules, builds="off"), 2, False)


_compiled: set[type[Counter]] = set()


def _compile(kind: type[Counter]) -> None:
    """Plays one hand, so that no timed move has to wait for the compiler."""
    if kind not in _compiled:
        _compiled.add(kind)
        player, game = kind(), Game(Rules.preset("classic"), seed=0, hands=1)
        while not game.is_over:
            game.play(player.choose(game.view(game.turn)))
