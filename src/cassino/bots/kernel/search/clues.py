"""The public moves of a hand as evidence: how well a guess at the hidden cards explains each one."""

from cassino.bots.kernel.compiler.instructions import copy_record, lowest, size
from cassino.bots.kernel.compiler.jit import entry, inner
from cassino.bots.kernel.compiler.portable_math import exp, log
from cassino.bots.kernel.layout import (
    BUILD,
    CAPTURE,
    INHERITED,
    OWN_BUILD,
    PLAYED,
    QUICK_LIMIT,
    REFUSED,
    RULES,
    SILENT,
    STORY,
    VALUE_SHIFT,
    WORK,
    Record,
)
from cassino.bots.kernel.network.passes import note_passes
from cassino.bots.kernel.network.rating import rate_moves
from cassino.bots.kernel.rules.duties import (
    backs,
    builds_of,
    capturers,
    open_values,
    takers_of,
    trailable,
    untouched,
    values_of,
)
from cassino.bots.kernel.rules.moves import list_moves
from cassino.bots.kernel.search.builder import builder_move, builder_rank

_UNBACKED = -12.0


@inner
def faults(clue: Record, rules: Record) -> int:
    """How many of the story's cards contradict the clue."""
    state, move = clue.state, clue.move
    seat = state.turn
    hand = state.hands[seat]
    value = move >> VALUE_SHIFT & 31
    partners = state.hands[seat ^ 2] & rules.takers[value] if rules.partner_backs else 0
    guarded = builds_of(state, rules, seat, rules.partner_backs) & values_of(rules, hand)
    if clue.kind == REFUSED:
        # The player showed a card, and could no more back the build than their partner.
        missing = size(move & state.live & ~hand) if hand else 0
        return size(partners) + missing + backs(rules, hand & ~move, guarded | 1 << value)
    if clue.kind != PLAYED and clue.kind != OWN_BUILD:
        return 0
    due = state.built & values_of(rules, hand) if rules.at_once and clue.kind == PLAYED else 0
    if due and untouched(state, due, move) == due:
        return size(hand & takers_of(rules, due))
    if not move & (BUILD | CAPTURE):
        able = capturers(state, rules, hand, open_values(state, rules))
        return 0 if trailable(state, rules, hand, able, guarded) & move else max(size(able), 1)
    owed = untouched(state, guarded, move)
    if move & BUILD:
        owed |= 0 if partners else 1 << value
    elif size(move & hand) == 1 and rules.takes[lowest(move & hand)] & guarded & ~owed:
        return 0
    return 0 if backs(rules, hand & ~move, owed) else 1


@inner
def explain(story: Record, clue: Record, rules: Record, network: Record, work: Record) -> None:
    """Works out the chance of the clue's move from each kind of player."""
    state = clue.state
    count = list_moves(state, rules, work, QUICK_LIMIT)
    if count == 1:
        clue.careful = clue.grabbing = 1
        return
    best = work.values[rate_moves(state, rules, network, work)]
    top_rank = builder_rank(state, rules, builder_move(state, rules, work))
    all_odds = odds = all_grabs = grab = 0.0
    for index in range(count):
        each = exp((work.values[index] - best) / story.temperature)
        grabs = builder_rank(state, rules, work.moves[index]) == top_rank
        all_odds += each
        all_grabs += grabs
        if work.moves[index] == clue.move:
            odds, grab = each, grabs
    clue.careful = (1 - story.whim) * odds / all_odds + story.whim / count
    clue.grabbing = grab / all_grabs


@inner
def log_chance(clue: Record, rules: Record, style: float) -> float:
    """The log of the likelihood of a clue that has been explained."""
    state = clue.state
    if clue.kind == INHERITED:
        backing = state.hands[state.turn] | (state.hands[state.turn ^ 2] if rules.partner_backs else 0)
        return 0.0 if backing & rules.takers[clue.move >> VALUE_SHIFT & 31] else _UNBACKED
    return log(style * clue.grabbing + (1 - style) * clue.careful) if clue.weighed else 0.0


@entry(STORY, RULES, WORK)
def retrace(story: Record, rules: Record, work: Record) -> None:
    """Works out what had been passed over at each clue, and by now."""
    state = work.state
    for index in range(story.clue_count):
        clue = story.clues[index]
        copy_record(state, clue.state)
        if clue.kind in (PLAYED, OWN_BUILD, SILENT):
            note_passes(state, rules, clue.move)
        for place in range(len(state.passed)):
            story.clues[index + 1].state.passed[place] = state.passed[place]
