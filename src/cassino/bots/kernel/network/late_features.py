"""More facts for the last plays, when the unseen cards are few enough to ask what each of them could take."""

from cassino.bots.kernel.compiler.instructions import highest, lowest, quotient, size
from cassino.bots.kernel.compiler.jit import inner
from cassino.bots.kernel.layout import LATE_CARDS, NOBODY, PRIZES, SPADES, Record
from cassino.bots.kernel.network import rows
from cassino.bots.kernel.network.features import note
from cassino.bots.kernel.network.passes import chances
from cassino.bots.kernel.rules.duties import (
    capturers,
    cards_in,
    groups_among,
    joined,
    open_values,
    takers_of,
    untouched,
    whole_ranks,
)
from cassino.bots.kernel.rules.groups import pack
from cassino.bots.kernel.rules.play import next_seat, side_of
from cassino.bots.kernel.rules.scoring import card_points

_MOST_HELD = 4


@inner
def _haul(state: Record, rules: Record, work: Record, card: int, takeable: int) -> int:
    """About the most that a card could take."""
    values = rules.takes[card] & takeable
    if not values:
        return state.table & ~rules.valued & 15 << (card & ~3)
    value = highest(values)
    alone = state.table & rules.equals[value]
    lower = state.table & rules.valued & (1 << 4 * min(value - 1, 13)) - 1 & ~alone
    return alone | state.build_cards[value] | (pack(rules, work, lower, value) if size(lower) > 1 else 0)


@inner
def _able(state: Record, rules: Record, cards: int, table: int, built: int) -> int:
    """Those of the cards that could capture from these loose cards and builds."""
    able = whole_ranks(table & ~rules.valued) | takers_of(rules, groups_among(state, rules, table, built))
    return cards & able


@inner
def _price(rules: Record, cards: int) -> int:
    """A haul in one of 24 classes: 1 to 6 cards beside the one played, and 0 to 3 points."""
    return 4 * (min(max(size(cards) - 1, 1), 6) - 1) + min(card_points(rules, cards), 3)


@inner
def describe_late(state: Record, rules: Record, work: Record) -> None:
    """Adds to `describe_outcome`: each reply that an unseen rank allows, and what it would leave this hand."""
    seat = state.turn
    side, rival = side_of(rules, seat), next_seat(rules, seat)
    hand = state.hands[seat]
    unseen = state.live & ~hand
    everything = state.table | cards_in(state, state.built)
    takeable = open_values(state, rules)
    able = capturers(state, rules, hand, takeable)
    left = min(size(state.live), LATE_CARDS - 1)
    all_chances, held = max(chances(state, rival, unseen), 1), size(state.hands[rival]) or rules.hand_size

    # 1. The next seat's replies.
    safe, threats, hopes, ranks = able, 0, 0, unseen
    while ranks:
        cards = ranks & 15 << (lowest(ranks) & ~3)
        ranks ^= cards
        card = lowest(cards & PRIZES or cards)
        eighths = quotient(8 * held * chances(state, rival, cards), all_chances)
        odds = (eighths >= 2) + (eighths >= 4) + (eighths >= 8)
        haul = _haul(state, rules, work, card, takeable)
        if haul:
            threats += eighths
            still = _able(state, rules, hand, state.table & ~haul, untouched(state, state.built, haul))
            safe &= still if eighths else safe
            note(work, rows.THEIR_HAUL + 24 * odds + _price(rules, haul | 1 << card))
            outcome = 3 if haul == everything else min(size(still), 2)
            note(work, rows.THEIR_LEAVINGS + 12 * odds + 3 * outcome + min(size((haul | cards) & SPADES), 2))
        else:
            then = _able(state, rules, hand, state.table | 1 << card, state.built)
            hopes += then != able
            fate = 2 if hand & whole_ranks(cards) else then != able
            worth = 2 if card_points(rules, cards) else cards & SPADES != 0
            note(work, rows.THEIR_TRAIL + 18 * odds + 6 * fate + 2 * worth + (size(cards) > 1))

    # 2. This hand's own cards.
    holding, cards = min(size(hand), _MOST_HELD), hand
    for _ in range(holding):
        card = lowest(cards)
        cards &= cards - 1
        twins = min(size(unseen & whole_ranks(1 << card)), 2)
        paired = size(hand & whole_ranks(1 << card)) > 1
        if able >> card & 1:
            haul = _haul(state, rules, work, card, takeable)
            hold = 2 if safe >> card & 1 else 0 if twins else 1
            note(work, rows.OWN_HAUL + 24 * hold + _price(rules, haul | 1 << card))
            kind = 4 * hold + 2 * paired + (haul == everything)
            note(work, rows.OWN_TAKER + 12 * (holding - 1) + kind)
        else:
            takers = _able(state, rules, unseen, state.table | 1 << card, state.built)
            fresh = min(size(takers & ~_able(state, rules, unseen, state.table, state.built)), 2)
            worth = 2 if card_points(rules, 1 << card) else SPADES >> card & 1
            note(work, rows.OWN_TRAIL + 18 * worth + 6 * twins + 2 * fresh + paired)

    # 3. Who is likely to capture last, and what is then still to be won.
    last = state.last_capturer != NOBODY and side_of(rules, state.last_capturer) == side
    note(work, rows.LAST_WORD + 18 * left + 9 * last + 3 * min(size(able), 2) + min(size(safe), 2))
    note(work, rows.LAST_THREAT + 12 * left + 6 * last + min((threats + 3) // 4, 5))
    note(work, rows.LAST_HOPE + 4 * left + min(hopes, 3))
    note(work, rows.LEFT_LYING + 4 * min(size(everything), 11) + min(card_points(rules, everything), 3))
    own = state.captured[side]
    others = joined(state.captured) ^ own
    note(work, rows.OWN_CARDS + min(size(own), 27))
    note(work, rows.OTHERS_CARDS + min(size(others), 27))
    note(work, rows.BOTH_SPADES + 8 * min(size(own & SPADES), 7) + min(size(others & SPADES), 7))
