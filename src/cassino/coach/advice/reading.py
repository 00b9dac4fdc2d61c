"""Reading the table: what a practised player would notice from this seat."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import islice, takewhile
from operator import or_
from typing import Any, NamedTuple

from cassino.bots.candidates import MOST_LISTED
from cassino.coach.advice.imagining import imagined_states
from cassino.coach.advice.outlook import Outlook, outlook_of, shown_lacking
from cassino.coach.advice.reasons import safety
from cassino.coach.points import prizes, sweeps_score
from cassino.coach.wording import chance_in_words, kinds, move_in_words, prize_names
from cassino.core.cards.move import Build, Move, in_words
from cassino.core.cards.pack import RANK, bits_of, build_bit, build_values, cards_of, rank_mask
from cassino.core.hand.view import View
from cassino.core.referee.groups import count_groups, selections
from cassino.core.referee.situation import Situation
from cassino.i18n.phrases import Phrase

SUMS_A_CARD = 3
MOST_SUMS_WEIGHED = 200  # a crowded table has thousands
LIKELY = 0.6


class Note(NamedTuple):
    """One thing noticed, with the cards and builds that it is about."""

    phrase: Phrase
    items: int = 0
    chance: float | None = None

    def to_json(self, lang: str) -> dict[str, Any]:
        return {
            "text": self.phrase.text(lang),
            "cards": [*cards_of(self.items)],
            "builds": [*build_values(self.items)],
            "chance": None if self.chance is None else round(self.chance, 2),
        }


def read_table(view: View) -> dict[str, list[Note]]:
    """Notes by topic. A topic with nothing to say is left out."""
    outlook = outlook_of(view)
    topics = {
        "pairs": [*_pairs(view.situation())] or [Note(Phrase("coach.read.no_pairs"))],
        "sums": [*_sums(view)] or [Note(Phrase("coach.read.no_sums"))],
        "builds": [note for build in view.builds for note in _build(outlook, build)],
        "others": [*_others(outlook)] or [Note(Phrase("coach.read.no_clues"))],
        "trails": [*_trails(replace(view, turn=view.seat))],
        "prizes": [*_prizes(outlook)],
    }
    return {topic: notes for topic, notes in topics.items() if notes}


def _who(view: View, seat: int) -> Phrase:
    """Another seat, by where it sits."""
    if seat in view.sides[view.side]:
        return Phrase("coach.who.partner")
    if view.players == 2:
        return Phrase("coach.who.opponent")
    places = (seat - view.seat) % view.players
    place = {view.players / 2: "opposite", 1: "next", view.players - 1: "previous"}.get(places)
    return Phrase(f"coach.who.{place}") if place else Phrase("coach.who.later", count=places)


def _pairs(situation: Situation) -> Iterator[Note]:
    for card in bits_of(situation.hand):
        builds = [build for build in situation.builds if build.value in situation.values.in_hand[card]]
        if same := situation.equal_to(card) | sum(build_bit(build.value) for build in builds):
            yield Note(Phrase("coach.read.pair", card=in_words(card), cards=in_words(same)), card | same)


def _sums(view: View) -> Iterator[Note]:
    situation, scoring = view.situation(), prizes(view, view.side)
    for card in bits_of(situation.hand):
        sums = [group for value in situation.values.in_hand[card] for group in _adding_up(situation, value)]
        sums.sort(key=lambda group: ((group & scoring).bit_count(), group.bit_count()), reverse=True)
        for group in sums[:SUMS_A_CARD]:
            yield Note(Phrase("coach.read.sum", card=in_words(card), cards=in_words(group)), card | group)


def _adding_up(situation: Situation, value: int) -> Iterator[int]:
    parts = situation.parts(situation.summable(), value) & ~rank_mask(value)
    groups = islice(filter(None, selections(parts, 0, value, False)), MOST_SUMS_WEIGHED)
    return takewhile(lambda group: count_groups(group, value, False) == 1, groups)


def _build(outlook: Outlook, build: Build) -> Iterator[Note]:
    view, item, value = outlook.view, build_bit(build.value), build.value
    is_ours = build.owner in view.sides[view.side]
    if not is_ours:
        yield _own_reach(view, build)
    if outlook.is_crowded or not view.hand_counts[build.owner]:
        return
    rivals = outlook.rivals_before(build.owner)
    if build.owner == view.turn != view.seat or not rivals:
        if is_ours:
            yield Note(Phrase("coach.read.build_survives", value=value), item, 1.0)
    elif is_ours and (safe := safety(outlook, build)):
        yield Note(safe, item, 1.0)
    elif view.seat not in rivals or (len(rivals) > 1 and not _moves_using(view, item)):
        chance = 1 - outlook.risk(build)
        key = "coach.read.build_left" if build.owner == view.turn else "coach.read.build_chance"
        yield Note(Phrase(key, value=value, chance=chance_in_words(view, chance)), item, chance)


def _moves_using(view: View, item: int) -> list[Move]:
    """The seat's moves with an item, if it were its turn. On a crowded table: some of them."""
    moves = islice(replace(view, turn=view.seat).legal_moves(), MOST_LISTED)
    return [move for move in moves if move.taken & item]


def _own_reach(view: View, build: Build) -> Note:
    item, value = build_bit(build.value), build.value
    moves = _moves_using(view, item)
    takers = sum({move.played for move in moves if move.verb == "capture" and move.played.bit_count() == 1})
    if takers:
        return Note(Phrase("coach.read.build_can_take", value=value, cards=in_words(takers)), item | takers)
    if moves:
        move = move_in_words(moves[0])
        return Note(Phrase("coach.read.build_can_spoil", value=value, move=move), item | moves[0].played)
    return Note(Phrase("coach.read.build_out_of_reach", value=value), item)


def _others(outlook: Outlook) -> Iterator[Note]:
    view = outlook.view
    for step in range(1, view.players):
        seat = (view.seat + step) % view.players
        name = _who(view, seat)
        if view.hand_counts[seat] and view.hand_counts[seat] == outlook.unseen.bit_count():
            yield Note(Phrase("coach.read.holds_exactly", name=name, cards=in_words(outlook.unseen)))
        elif view.hand_counts[seat]:
            yield from _clues(outlook, seat, name)


def _clues(outlook: Outlook, seat: int, name: Phrase) -> Iterator[Note]:
    view, unseen, promised = outlook.view, outlook.unseen, 0
    is_shared = view.rules.backing == "partner" and view.partnerships
    for build in view.builds:
        backers = view.situation().values.backers[build.value] & unseen
        if build.owner == seat and backers and not is_shared:
            promised |= backers
            values = {"value": build.value, "cards": in_words(backers), "count": backers.bit_count()}
            yield Note(Phrase("coach.read.aims", name=name, **values), build_bit(build.value))
    if lacked := shown_lacking(view, seat):
        yield Note(Phrase("coach.read.lacked", name=name, cards=kinds(lacked, unseen)))
    hands = [state.hands[seat] for state in imagined_states(view)]
    for rank in sorted({RANK[card] for card in bits_of(unseen & ~promised)}):
        cards = rank_mask(rank) & unseen
        if (chance := sum(bool(hand & cards) for hand in hands) / len(hands)) >= LIKELY:
            values = {"cards": kinds(cards, unseen), "count": cards.bit_count()}
            phrase = Phrase("coach.read.likely", name=name, chance=chance_in_words(view, chance), **values)
            yield Note(phrase, chance=chance)


def _trails(view: View) -> Iterator[Note]:
    options = {card: view.options([card]) for card in view.hand}
    trails = [move for each in options.values() for move in each.moves if move.verb == "trail"]
    for move in trails:
        yield from _trail(outlook_of(view, move), move.played)
    if options and not trails and (refusal := options[view.hand[0]].refusal):
        yield Note(refusal.phrase)


def _trail(outlook: Outlook, card: int) -> Iterator[Note]:
    view, rival, name = outlook.view, outlook.next_rival, in_words(card)
    if rival is None:
        return
    if not (takers := outlook.takers(card)):
        if outlook.is_untouchable([rival], card):
            yield Note(Phrase("coach.read.trail_safe", card=name), card, 0.0)
        elif outlook.is_out_of_reach([rival], lambda reach: reach.takes & card):
            yield Note(Phrase("coach.read.trail_built_on", card=name), card, 0.0)
        return
    chance = outlook.chance_to_take(rival, card)
    values = {"cards": kinds(takers, outlook.unseen), "chance": chance_in_words(view, chance)}
    yield Note(Phrase("coach.read.trail", card=name, **values), card, chance)
    side, before = rival % len(view.sides), outlook_of(view).singly(rival)
    opened = outlook.before.table & prizes(view, side)
    opened &= reduce(
        or_, (reach.takes & ~before[each].takes for each, reach in outlook.singly(rival).items())
    )
    if outlook.sweepers and sweeps_score(view, side):
        yield Note(
            Phrase("coach.read.trail_sweep", card=name, cards=kinds(outlook.sweepers, outlook.unseen)), card
        )
    elif opened:
        yield Note(Phrase("coach.read.trail_opens", card=name, cards=prize_names(opened)), card | opened)


def _prizes(outlook: Outlook) -> Iterator[Note]:
    view = outlook.view
    if hidden := outlook.unseen & reduce(or_, (prizes(view, side) for side in range(len(view.sides)))):
        yield Note(Phrase("coach.read.prizes_out", cards=prize_names(hidden)))
