"""The count of a hand, from the awards in the rules' record, and who has then won the game."""

from cassino.bots.kernel.compiler.instructions import lowest, size
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import CONTEST, EACH_CARD, EACH_SWEEP, NOBODY, POINT_BITS, Record


@inner
def card_points(rules: Record, cards: int) -> int:
    """The points that cards carry by themselves."""
    points = 0
    for bit in range(POINT_BITS):
        points += size(cards & rules.point_cards[bit]) << bit
    return points


@inner
def lead(state: Record, rules: Record, side: int, among: int) -> int:
    """How many more of these cards a side has captured than its nearest rival."""
    rival = 0
    for other in range(rules.sides):
        rival = max(rival, size(state.captured[other] & among) if other != side else 0)
    return size(state.captured[side] & among) - rival


@inner
def _leaders(state: Record, rules: Record, among: int) -> int:
    """Bit s: side s has the most of these cards, and has some."""
    leaders, most = 0, 1
    for side in range(rules.sides):
        count = size(state.captured[side] & among)
        if count >= most:
            leaders, most = 1 << side | (leaders if count == most else 0), count
    return leaders


@inner
def _add_award(state: Record, rules: Record, award: Record, work: Record) -> None:
    if award.kind == CONTEST:
        leaders = _leaders(state, rules, award.cards)
        if award.sharers >> size(leaders) & 1:
            share = award.points if size(leaders) == 1 else award.points // size(leaders)
            leaders &= ~(award.barred | (award.decides_for if size(leaders) > 1 else 0))
            for side in range(rules.sides):
                work.points[side] += share * (leaders >> side & 1)
        return
    cancelled = state.sweeps[0] if rules.cancel_sweeps else 0
    for side in range(rules.sides if rules.cancel_sweeps else 0):
        cancelled = min(cancelled, state.sweeps[side])
    for side in range(rules.sides):
        if award.kind == EACH_CARD:
            count = size(state.captured[side] & award.cards)
        elif award.kind == EACH_SWEEP:
            count = state.sweeps[side] - cancelled
        else:
            count = state.last_capturer in (side, side + rules.sides)
        work.points[side] += 0 if award.barred >> side & 1 else award.points * count


@inner
def _sure_points(state: Record, rules: Record, side: int) -> int:
    """What no later play can take from the side."""
    pile = state.captured[side]
    points = card_points(rules, pile) + (
        0 if rules.cancel_sweeps else rules.sweep_points * state.sweeps[side]
    )
    for index in range(rules.award_count):
        award = rules.awards[index]
        if award.kind == CONTEST and 2 * size(pile & award.cards) > size(award.cards):
            points += award.points
    return points


@inner
def counts_out(state: Record, rules: Record, side: int) -> bool:
    """Whether the side alone is highest and at the target on sure points."""
    needed = rules.target
    for other in range(rules.sides):
        if other != side:
            needed = max(needed, rules.totals[other] + _sure_points(state, rules, other) + 1)
    return rules.totals[side] + _sure_points(state, rules, side) >= needed


@inner
def score(state: Record, rules: Record, work: Record) -> None:
    """Puts each side's points in `work.points`."""
    for side in range(rules.sides):
        work.points[side] = _sure_points(state, rules, side) if state.counted_out else 0
    for index in range(0 if state.counted_out else rules.award_count):
        _add_award(state, rules, rules.awards[index], work)


@inner
def margin(state: Record, rules: Record, work: Record, side: int) -> float:
    """How far a side's points are ahead of the mean of the others': fewer are ahead, where the lowest wins.

    Until the hand ends, no majority is counted.
    """
    points = work.points
    if not state.live:
        score(state, rules, work)
    total = 0
    for each in range(rules.sides):
        if state.live:
            points[each] = card_points(rules, state.captured[each]) + rules.sweep_points * state.sweeps[each]
        total += points[each]
    return rules.goal * (points[side] * rules.sides - total) / (rules.sides - 1)


@inner
def _home(rules: Record, work: Record) -> int:
    """The side that `work.points` alone puts first, if they bring any side to the target."""
    first, best, reached = NOBODY, -1 << 62, False
    for side in range(rules.sides):
        total = rules.totals[side] + work.points[side]
        reached |= total >= rules.target
        if rules.goal * total >= best:
            first, best = NOBODY if rules.goal * total == best else side, rules.goal * total
    return first if reached else NOBODY


@inner
def winner(state: Record, rules: Record, work: Record) -> int:
    """The side that a finished hand makes the winner of a game to a target, or nobody."""
    if not rules.target:
        return NOBODY
    for place in range(rules.decider_count):
        award = rules.awards[rules.deciders[place]]
        leaders = _leaders(state, rules, award.cards)
        if size(leaders) == 1 and leaders & award.decides_for:
            return lowest(leaders)
    score(state, rules, work)
    return _home(rules, work)
