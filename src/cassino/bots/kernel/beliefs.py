"""Imagines the hidden cards, in proportion to how well they explain the play so far.

A Markov chain holds one whole story of the hand: who was given each card, and when. A step swaps two
cards' places in it. A story in which some move was illegal is never accepted, and the others are weighed
by how likely a good player would have been to make the moves that were made.
"""

import math

import numpy as np

from cassino.bots.kernel.chance import any_card, below, fraction, shuffle_stock
from cassino.bots.kernel.duties import (
    backs,
    builds_of,
    capturers,
    open_values,
    trailable,
    untouched,
    values_of,
)
from cassino.bots.kernel.jit import entry, inner
from cassino.bots.kernel.layout import BUILD, CAPTURE, NOBODY, STATE, VALUE_SHIFT, VALUES, Array, Record
from cassino.bots.kernel.machine import copy_record, lowest, size
from cassino.bots.kernel.moves import list_moves
from cassino.bots.kernel.network import rate_moves
from cassino.bots.kernel.simple import QUICK_LIMIT

MOST_CLUES = 2 * 52 + VALUES  # a refusal before each play, and every build inherited
# A move was played; partner could not back a build; a build was there when the story began; nothing to learn.
PLAYED, REFUSED, INHERITED, SILENT = range(4)

CLUE = np.dtype(
    [
        ("state", STATE),  # just before it, with the story's hands
        ("kind", np.int64),
        ("move", np.int64),
        ("weighed", np.int64),  # whether the player's choice counts, or only its legality
        ("fit", np.float64),  # the log of its likelihood
        ("trial", np.float64),
    ],
    align=True,
)

STORY = np.dtype(
    [
        ("clue_count", np.int64),  # one more entry holds the present
        ("unseen", np.int64),
        ("shown", np.int64),  # cards that the other seats have played
        ("temperature", np.float64),  # how far, in points, a player strays from the best move
        ("whim", np.float64),  # the share of moves that nothing explains
        ("holder", np.int64, 52),
        ("first", np.int64, 52),  # the first and last clue at which a card was held
        ("last", np.int64, 52),
        ("clues", CLUE, MOST_CLUES + 1),
    ],
    align=True,
)

_FAULT = -30.0
_UNBACKED = -5.0
_MOST_REPAIRS = 20_000


@inner
def _faults(clue: Record, rules: Record) -> int:
    """How many of the story's cards contradict the clue."""
    state, move = clue.state, clue.move
    seat = state.turn
    hand = state.hands[seat]
    value = move >> VALUE_SHIFT & 31
    partners = state.hands[seat ^ 2] & rules.takers[value] if rules.partner_backs else 0
    if clue.kind != PLAYED:
        return size(partners) if clue.kind == REFUSED else 0
    guarded = builds_of(state, rules, seat, rules.partner_backs) & values_of(rules, hand)
    if not move & (BUILD | CAPTURE):
        able = capturers(state, rules, hand, open_values(state, rules))
        return 0 if trailable(rules, hand, able, guarded) & move else max(size(able), 1)
    owed = untouched(state, guarded, move)
    if move & BUILD:
        owed |= 0 if partners else 1 << value
    elif size(move & hand) == 1 and rules.takes[lowest(move & hand)] & guarded & ~owed:
        return 0
    return 0 if backs(rules, hand & ~move, owed) else 1


@inner
def _likelihood(story: Record, clue: Record, rules: Record, network: Record, work: Record) -> float:
    """The log of the chance that a player with the story's hand makes the clue's move."""
    state = clue.state
    if clue.kind == INHERITED:
        backing = state.hands[state.turn] | (state.hands[state.turn ^ 2] if rules.partner_backs else 0)
        return 0.0 if backing & rules.takers[clue.move >> VALUE_SHIFT & 31] else _UNBACKED
    if not clue.weighed:
        return 0.0
    count = list_moves(state, rules, work, QUICK_LIMIT)
    if count == 1:
        return 0.0
    best = work.values[rate_moves(state, rules, network, work)]
    total = chosen = 0.0
    for index in range(count):
        odds = math.exp((work.values[index] - best) / story.temperature)
        total += odds
        if work.moves[index] == clue.move:
            chosen = odds
    return math.log((1 - story.whim) * chosen / total + story.whim / count)


@inner
def _swap(story: Record, one: int, other: int) -> None:
    """Exchanges where two cards came from. Doing it twice undoes it."""
    for swapped in range(2):
        for card in (one, other):
            seat = story.holder[card]
            if seat != NOBODY:
                for index in range(story.first[card], story.last[card] + 1):
                    story.clues[index].state.hands[seat] ^= 1 << card
        if not swapped:
            story.holder[one], story.holder[other] = story.holder[other], story.holder[one]
            story.first[one], story.first[other] = story.first[other], story.first[one]


@inner
def _step(story: Record, rules: Record, network: Record, work: Record, held: int, weigh: int) -> None:
    """One Metropolis step. Without `weigh` only contradictions count, and `fit` holds only those."""
    one = any_card(work, held if below(work, 4) else held | story.shown)
    seat = story.holder[one]
    if story.unseen >> one & 1 and below(work, 4):
        other = any_card(work, story.unseen)
        if story.holder[other] == seat:
            return
    else:
        other = any_card(work, (held | story.shown) & ~(1 << one) or held)
    first, last = story.first, story.last
    if story.holder[other] == seat:
        start, stop = min(first[one], first[other]), max(first[one], first[other])
        if stop > min(last[one], last[other]):
            return
    elif story.shown & (1 << one | 1 << other):
        return
    else:
        start, stop = min(first[one], first[other]), story.clue_count

    _swap(story, one, other)
    # The likelihood is at most 1, so a story can be dropped as soon as it has lost too much.
    slack = -math.log(fraction(work))
    touched = 1 << seat | (0 if story.holder[one] == NOBODY else 1 << story.holder[one])
    if rules.partner_backs:
        touched |= touched << 2 | touched >> 2
    for index in range(start, stop):
        clue = story.clues[index]
        clue.trial = clue.fit
        if touched >> clue.state.turn & 1:
            clue.trial = _FAULT * _faults(clue, rules)
            slack += clue.trial - clue.fit
    for index in range(stop - 1, start - 1, -1):
        clue = story.clues[index]
        if weigh and slack > 0 and touched >> clue.state.turn & 1:
            likelihood = _likelihood(story, clue, rules, network, work)
            clue.trial += likelihood
            slack += likelihood
    if slack > 0:
        for index in range(start, stop):
            story.clues[index].fit = story.clues[index].trial
    else:
        _swap(story, one, other)


@entry
def imagine(
    story: Record, rules: Record, network: Record, work: Record, viewer: int, stride: int, deals: Array
) -> None:
    """Fills `deals` with states that fit the story, `stride` steps of the chain apart."""
    now = story.clues[story.clue_count].state
    for index in range(story.clue_count):
        story.clues[index].fit = _FAULT * _faults(story.clues[index], rules)
    # The chain runs unweighed (below -1) until nothing is contradicted, then settles (-1), then deals.
    stage = -_MOST_REPAIRS // stride - 2
    unweighed = 0
    while stage < len(deals):
        for _ in range(stride * (4 if stage == -1 else 1)):
            held = (now.hands[0] | now.hands[1] | now.hands[2] | now.hands[3]) ^ now.hands[viewer]
            if held:
                _step(story, rules, network, work, held, int(stage >= -1))
        if stage < -1:
            unweighed += stride
            fit = 0.0
            for index in range(story.clue_count):
                fit += story.clues[index].fit
            if stage == -2 or (fit == 0 and unweighed > 40 * size(story.shown) + 100):
                stage = -2
                for index in range(story.clue_count):
                    story.clues[index].fit += _likelihood(story, story.clues[index], rules, network, work)
        elif stage >= 0:
            copy_record(deals[stage], now)
            dealt = now.hands[0] | now.hands[1] | now.hands[2] | now.hands[3]
            shuffle_stock(deals[stage], work, story.unseen & ~dealt, now.stock_count)
        stage += 1
