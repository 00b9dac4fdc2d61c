"""Reading the table: what a practised player would notice from this seat."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from cassino.coach.outlook import Outlook, prizes
from cassino.coach.reasons import safety
from cassino.coach.wording import kinds, prize_names
from cassino.core.cards.move import Build, Move, in_words
from cassino.core.cards.pack import RANK, bits_of, build_bit, build_values, cards_of, rank_mask
from cassino.core.hand.view import View
from cassino.core.referee.check import could_take
from cassino.core.referee.situation import Situation
from cassino.i18n.phrases import Phrase

SUMS_A_CARD = 3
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
    outlook = Outlook(view)
    topics = {
        "pairs": [*_pairs(outlook)] or [Note(Phrase("coach.read.no_pairs"))],
        "sums": [*_sums(outlook)] or [Note(Phrase("coach.read.no_sums"))],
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
    places = {2: ["opponent"], 3: ["next", "previous"], 4: ["next", "opposite", "previous"]}[view.players]
    return Phrase(f"coach.who.{places[(seat - view.seat) % view.players - 1]}")


def _pairs(outlook: Outlook) -> Iterator[Note]:
    for card in bits_of(outlook.hand):
        if same := sum({group for group in _few_groups(outlook, card) if group.bit_count() == 1}):
            yield Note(Phrase("coach.read.pair", card=in_words(card), cards=in_words(same)), card | same)


def _sums(outlook: Outlook) -> Iterator[Note]:
    for card in bits_of(outlook.hand):
        sums = [group for group in _few_groups(outlook, card) if group.bit_count() > 1]
        for group in sorted(sums, key=lambda group: _appeal(outlook, group), reverse=True)[:SUMS_A_CARD]:
            yield Note(Phrase("coach.read.sum", card=in_words(card), cards=in_words(group)), card | group)


def _few_groups(outlook: Outlook, card: int) -> Iterator[int]:
    return islice(outlook.groups(card), 200)  # a crowded table has thousands


def _appeal(outlook: Outlook, group: int) -> tuple[int, int]:
    return (group & prizes(outlook.rules)).bit_count(), group.bit_count()


def _build(outlook: Outlook, build: Build) -> Iterator[Note]:
    view, item = outlook.view, build_bit(build.value)
    value = build.value
    is_ours = build.owner in view.sides[view.side]
    if build.owner == view.seat:
        which = Phrase("coach.read.your_build", value=value)
    else:
        which = Phrase("coach.read.their_build", name=_who(view, build.owner), value=value)
    if is_ours and (safe := safety(outlook, build)):
        yield Note(Phrase("coach.read.build_safe", build=which, why=safe), item, 1.0)
    elif not is_ours and outlook.threatens(outlook.hand, build):
        takers = outlook.hand & outlook.takers(item)
        key = "coach.read.build_can_take" if takers else "coach.read.build_can_spoil"
        yield Note(Phrase(key, build=which, cards=in_words(takers)), item | takers)
    elif not set(outlook.rivals_before(build.owner)) - {view.seat}:
        key = "coach.read.build_survives" if is_ours else "coach.read.build_out_of_reach"
        yield Note(Phrase(key, build=which), item, 1.0)
    else:
        chance = outlook.survival(build)
        yield Note(
            Phrase("coach.read.build_chance", build=which, chance=outlook.percent(chance)), item, chance
        )


def _others(outlook: Outlook) -> Iterator[Note]:
    view = outlook.view
    for step in range(1, view.players):
        seat = (view.seat + step) % view.players
        if view.hand_counts[seat] and view.hand_counts[seat] == outlook.unseen.bit_count():
            yield Note(
                Phrase("coach.read.holds_exactly", name=_who(view, seat), cards=in_words(outlook.unseen))
            )
        elif view.hand_counts[seat]:
            yield from _clues(outlook, seat, _who(view, seat))


def _clues(outlook: Outlook, seat: int, name: Phrase) -> Iterator[Note]:
    promised = 0
    for build in outlook.builds:
        if build.owner == seat and (backers := outlook.values.backers[build.value] & outlook.unseen):
            promised |= backers
            is_shared = outlook.rules.backing == "partner" and outlook.view.partnerships
            key = "coach.read.aims_with_partner" if is_shared else "coach.read.aims"
            phrase = Phrase(
                key, name=name, value=build.value, cards=in_words(backers), count=backers.bit_count()
            )
            yield Note(phrase, build_bit(build.value))
    if lacked := _shown_lacking(outlook, seat):
        yield Note(Phrase("coach.read.lacked", name=name, cards=kinds(lacked)))
    for rank in sorted({RANK[card] for card in bits_of(outlook.unseen & ~promised)}):
        cards = rank_mask(rank) & outlook.unseen
        if (chance := outlook.chance([seat], cards.__and__)) >= LIKELY:
            values = {"cards": kinds(cards), "count": cards.bit_count(), "chance": outlook.percent(chance)}
            yield Note(Phrase("coach.read.likely", name=name, **values), chance=chance)


def _shown_lacking(outlook: Outlook, seat: int) -> int:
    """The unseen cards that the seat cannot have held when it last played, if that was a forced trail."""
    last = next((play for play in reversed(outlook.view.history) if play.seat == seat), None)
    if not last or last.move.verb != "trail" or outlook.rules.must_capture != "any":
        return 0
    then = Situation(outlook.rules, outlook.values, seat, None, 0, last.table_mask, last.builds_before, 0)
    return sum(card for card in bits_of(outlook.unseen) if could_take(then, card))


def _trails(view: View) -> Iterator[Note]:
    options = {card: view.options([card]) for card in view.hand}
    trails = [move for each in options.values() for move in each.moves]
    yield from (_trail(Outlook(view, move), move) for move in trails)
    if options and not trails and (refusal := options[view.hand[0]].refusal):
        yield Note(refusal.phrase)


def _trail(outlook: Outlook, move: Move) -> Note:
    card, rivals = move.played, outlook.next_rival()
    takers = outlook.takers(card) & outlook.unseen
    if not takers or not rivals:
        return Note(Phrase("coach.read.trail_safe", card=in_words(card)), card, 0.0)
    chance = outlook.chance(rivals, takers.__and__)
    phrase = Phrase(
        "coach.read.trail", card=in_words(card), cards=kinds(takers), chance=outlook.percent(chance)
    )
    before = Outlook(outlook.view)
    opened = sum(
        prize
        for prize in bits_of(before.table & prizes(outlook.rules))
        if outlook.takers(prize) & ~before.takers(prize) & outlook.unseen
    )
    if sweepers := outlook.sweepers():
        phrase = Phrase("coach.read.trail_sweep", trail=phrase, cards=kinds(sweepers))
    elif opened:
        phrase = Phrase("coach.read.trail_opens", trail=phrase, cards=prize_names(opened))
    return Note(phrase, card | opened, chance)


def _prizes(outlook: Outlook) -> Iterator[Note]:
    if hidden := outlook.unseen & prizes(outlook.rules):
        yield Note(Phrase("coach.read.prizes_out", cards=prize_names(hidden)))
