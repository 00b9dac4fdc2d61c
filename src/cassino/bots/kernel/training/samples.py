"""Plays hands, and records moves with the margins that they turned out to be worth."""

import math
from ctypes import c_double, c_float, c_int16, c_int64

from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.instructions import copy_record, size
from cassino.bots.kernel.compiler.jit import entry, inner
from cassino.bots.kernel.compiler.portable_math import log
from cassino.bots.kernel.layout import FRAME, QUICK_LIMIT, RULES, STAKES, STATE, WORK, Array, Record, record
from cassino.bots.kernel.network.features import describe_outcome, describe_turn
from cassino.bots.kernel.network.late_features import describe_late
from cassino.bots.kernel.network.layers import NETWORK
from cassino.bots.kernel.network.passes import play
from cassino.bots.kernel.network.rating import is_late, rate_moves
from cassino.bots.kernel.rules.chance import fraction
from cassino.bots.kernel.rules.dealing import deal
from cassino.bots.kernel.rules.moves import list_moves
from cassino.bots.kernel.rules.play import place, side_of
from cassino.bots.kernel.rules.scoring import margin
from cassino.bots.kernel.search.playouts import outcome_of

MOST_PLAYS = 50
MOST_COMPARED = 5
SAMPLE = record(
    "Sample",
    [
        ("target", c_float),  # the points that were still to come
        ("banked", c_float),
        ("best", c_float),  # the value of the best move, and of the one played
        ("chosen", c_float),
        ("seat", c_int16),
        (
            "rivals",
            c_int16,
        ),  # from this one on, the samples that are moves of one turn; 0 in all but the first
        ("count", c_int16),
        ("features", c_int16 * 117),
    ],
)
# How the search values moves, and its scratch space.
LESSON = record(
    "Lesson",
    [
        ("temperature", c_double),
        ("horizon", c_int64),
        ("decay", c_double),
        ("every_turn", c_int64),
        ("stakes", STAKES),
        ("state", STATE),
        ("moves", c_int64 * MOST_COMPARED),
    ],
)


@inner
def _explore(work: Record, temperature: float) -> int:
    """A move drawn in proportion to exp(value / temperature)."""
    chosen, highest = 0, -math.inf
    for index in range(work.move_count):
        noisy = work.values[index] - temperature * log(-log(fraction(work)))
        if noisy > highest:
            chosen, highest = index, noisy
    return chosen


@inner
def _record(sample: Record, state: Record, rules: Record, network: Record, work: Record, move: int) -> bool:
    """Notes what the network is told of a move. Returns False if it ends the hand, and is not asked."""
    after = work.after
    copy_record(after, state)
    place(after, rules, move)
    sample.seat, sample.rivals = state.turn, 1
    sample.banked = margin(after, rules, work, side_of(rules, state.turn))
    describe_turn(state, rules, work)
    describe_outcome(after, rules, work)
    if is_late(state, network):
        describe_late(after, rules, work)
    sample.count = min(work.feature_count, len(sample.features))
    for index in range(sample.count):
        sample.features[index] = work.features[index]
    return after.live != 0


@entry(RULES, NETWORK, NETWORK, int, WORK, int, float, float, ArrayOf(SAMPLE))
def self_play(
    rules: Record,
    network: Record,
    rival: Record,
    rival_seats: int,
    work: Record,
    hands: int,
    temperature: float,
    decay: float,
    samples: Array,
) -> int:
    """Plays hands, records each move with its TD(λ) target, and returns the number of samples.

    Bit s of `rival_seats`: seat s plays the rival network's best moves, and they are not recorded.
    """
    state = work.state
    count = 0
    for _ in range(hands):
        deal(state, rules, work, rules.players - 1)
        first, ends_hand = count, False
        while state.live:
            list_moves(state, rules, work, QUICK_LIMIT)
            if rival_seats >> state.turn & 1:
                play(state, rules, work.moves[rate_moves(state, rules, rival, work)])
                continue
            best = rate_moves(state, rules, network, work)
            chosen = _explore(work, temperature)
            sample = samples[count]
            count += 1
            sample.best, sample.chosen = work.values[best], work.values[chosen]
            ends_hand = not _record(sample, state, rules, network, work, work.moves[chosen])
            play(state, rules, work.moves[chosen])
        for seat in range(rules.players):
            outcome = margin(state, rules, work, side_of(rules, seat))
            for index in range(count - 1, first - 1, -1):
                sample = samples[index]
                if sample.seat == seat:
                    sample.target = outcome - sample.banked
                    # Counting from the best move takes the cost of exploring out of the target.
                    outcome = sample.best + decay * (outcome - sample.chosen)
        count -= ends_hand
    return count


@inner
def _shortlist(work: Record, moves: Array) -> int:
    """Fills `moves` with the best that the network can tell apart, and returns their number."""
    ceiling = math.inf
    for count in range(len(moves)):
        best = -math.inf
        for index in range(work.move_count):
            if best < work.values[index] < ceiling:
                best, moves[count] = work.values[index], work.moves[index]
        if best == -math.inf:
            return count
        ceiling = best
    return len(moves)


@entry(RULES, NETWORK, LESSON, WORK, int, ArrayOf(FRAME), ArrayOf(SAMPLE))
def study_endings(
    rules: Record, network: Record, lesson: Record, work: Record, hands: int, frames: Array, samples: Array
) -> int:
    """Plays hands, records each late turn's moves with the search's values, and returns the number of samples.

    The true deal is one draw from what the player should believe, so none needs to be imagined.
    """
    state = lesson.state
    count = 0
    for _ in range(hands):
        deal(state, rules, work, rules.players - 1)
        while state.live:
            list_moves(state, rules, work, QUICK_LIMIT)
            best = rate_moves(state, rules, network, work)
            late = lesson.every_turn or is_late(state, network)
            chosen = work.moves[_explore(work, lesson.temperature) if late else best]
            first = count
            for index in range(_shortlist(work, lesson.moves) if late else 0):
                sample, move = samples[count], lesson.moves[index]
                if _record(sample, state, rules, network, work, move):
                    worth = outcome_of(
                        state, move, rules, network, lesson.stakes, work, lesson.horizon, lesson.decay, frames
                    )
                    sample.target, sample.rivals = worth - sample.banked, 0
                    count += 1
                    samples[first].rivals = count - first
            play(state, rules, chosen)
    return count
