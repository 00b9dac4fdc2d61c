"""Imagines the hidden cards, in proportion to how well they explain the play so far.

A Markov chain holds one whole story of the hand: who was given each card, and when. A step swaps two
cards' places in it. A story in which some move was illegal is never accepted, and the others are weighed
by how likely a good player would have been to make the moves that were made.
"""

import math

from cassino.bots.kernel.compiler.calls import ArrayOf
from cassino.bots.kernel.compiler.instructions import copy_record, size
from cassino.bots.kernel.compiler.jit import entry, inner
from cassino.bots.kernel.compiler.portable_math import log
from cassino.bots.kernel.layout import NOBODY, RULES, STATE, STORY, WORK, Array, Record
from cassino.bots.kernel.network.layers import NETWORK
from cassino.bots.kernel.rules.chance import any_card, below, fraction, shuffle_stock
from cassino.bots.kernel.rules.duties import joined
from cassino.bots.kernel.search.clues import explain, faults, log_chance

_FAULT = -30.0
_MOST_REPAIRS = 20_000
# Shares of a player's moves that grab, each with its chance before any play is seen.
_STYLES = ((0.0, 0.65), (0.3, 0.1), (0.65, 0.08), (0.98, 0.17))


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
def _step(story: Record, rules: Record, network: Record, work: Record, viewer: int, weigh: int) -> None:
    """One Metropolis step. Without `weigh` only contradictions count, and `fit` holds only those."""
    hands = story.clues[story.clue_count].state.hands
    held = joined(hands) ^ hands[viewer]
    if not held:
        return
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
    slack = -log(fraction(work))
    touched = 1 << seat | (0 if story.holder[one] == NOBODY else 1 << story.holder[one])
    if rules.partner_backs:
        touched |= touched << 2 | touched >> 2
    for index in range(start, stop):
        clue = story.clues[index]
        clue.trial = clue.fit
        if touched >> clue.state.turn & 1:
            clue.trial = _FAULT * faults(clue, rules)
            slack += clue.trial - clue.fit
    for index in range(stop - 1, start - 1, -1):
        clue = story.clues[index]
        if weigh and slack > 0 and touched >> clue.state.turn & 1:
            if clue.weighed:
                explain(story, clue, rules, network, work)
            likelihood = log_chance(clue, rules, story.styles[clue.state.turn])
            clue.trial += likelihood
            slack += likelihood
    if slack > 0:
        for index in range(start, stop):
            story.clues[index].fit = story.clues[index].trial
    else:
        _swap(story, one, other)


@inner
def _contradictions(story: Record, rules: Record) -> int:
    """Counts them, and makes them all that `fit` holds."""
    total = 0
    for index in range(story.clue_count):
        count = faults(story.clues[index], rules)
        story.clues[index].fit = _FAULT * count
        total += count
    return total


@inner
def _draw_style(story: Record, rules: Record, work: Record, seat: int) -> None:
    """A Gibbs step: picks how the seat plays, given the story."""
    highest = -math.inf
    for style, prior in _STYLES:
        fit = log(prior) - log(-log(fraction(work)))
        for index in range(story.clue_count):
            if story.clues[index].state.turn == seat:
                fit += log_chance(story.clues[index], rules, style)
        if fit > highest:
            story.styles[seat], highest = style, fit


@inner
def _weigh_all(story: Record, rules: Record, network: Record, work: Record) -> None:
    for index in range(story.clue_count):
        if story.clues[index].weighed:
            explain(story, story.clues[index], rules, network, work)
    for seat in range(rules.players if story.learns_styles else 0):
        _draw_style(story, rules, work, seat)
    _contradictions(story, rules)
    for index in range(story.clue_count):
        clue = story.clues[index]
        clue.fit += log_chance(clue, rules, story.styles[clue.state.turn])


@entry(STORY, RULES, NETWORK, WORK, int, int, int, ArrayOf(STATE))
def imagine(
    story: Record,
    rules: Record,
    network: Record,
    work: Record,
    viewer: int,
    settling: int,
    stride: int,
    deals: Array,
) -> None:
    """Fills `deals` with states that fit the story, `stride` steps of the chain apart.

    The first `settling` strides give none.
    """
    # 1. Stir the story, heeding only the rules, until nothing is contradicted.
    steps = 0
    while _contradictions(story, rules) or steps < 100 + 40 * size(story.shown):
        for _ in range(100):
            _step(story, rules, network, work, viewer, 0)
        steps += 100
        if steps > _MOST_REPAIRS:
            break

    # 2. Let it settle under the players' choices, then deal from it.
    now = story.clues[story.clue_count].state
    for index in range(-settling, len(deals)):
        if index == -settling or story.learns_styles:
            _weigh_all(story, rules, network, work)
        for _ in range(stride):
            _step(story, rules, network, work, viewer, 1)
        if index >= 0:
            deal = deals[index]
            copy_record(deal, now)
            shuffle_stock(deal, work, story.unseen & ~joined(now.hands), now.stock_count)
            for seat in range(rules.players):
                story.style_sums[seat] += story.styles[seat]
                if seat != viewer and fraction(work) < story.styles[seat]:
                    deal.grabbers |= 1 << seat
