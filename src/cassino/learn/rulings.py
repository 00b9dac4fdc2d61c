"""Is this legal? The referee's ruling with its reason, and the house rules that would reverse it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from cassino.core.cards.move import Move, as_move
from cassino.core.cards.notation import parse_cards, parse_table
from cassino.core.cards.pack import HIGHEST_VALUE, cards_of, mask_of
from cassino.core.errors import IllegalMove, InvalidPosition, InvalidRules
from cassino.core.hand.position import Position
from cassino.core.referee.groups import count_groups
from cassino.core.rules.presets import PRESETS, Setting
from cassino.core.rules.switches import SWITCHES, Rules, setting_in_words, spelled
from cassino.core.rules.values import HIGH_ACE, values_for
from cassino.i18n.phrases import Phrase
from cassino.learn.rulings_reasons import why_legal

__all__ = ["Difference", "Ruling", "readings", "rule_on", "typed_position"]


@dataclass(frozen=True)
class Difference:
    """One switch that, changed alone, reverses a ruling."""

    switch: str
    value: Setting
    phrase: Phrase


@dataclass(frozen=True)
class Ruling:
    move: Move
    legal: bool
    code: str  # "legal", or the refusal's code
    reason: Phrase
    differences: tuple[Difference, ...]
    presets: tuple[str, ...]  # those that rule the other way

    def lines(self, lang: str) -> list[str]:
        verdict = Phrase("ruling.legal" if self.legal else "ruling.illegal")
        phrases = [Phrase("ruling.because", verdict=verdict, reason=self.reason)]
        change = "ruling.forbidden_by" if self.legal else "ruling.allowed_by"
        phrases += [Phrase(change, change=difference.phrase) for difference in self.differences]
        if self.presets:
            names = tuple(Phrase(f"preset.{name}") for name in self.presets)
            phrases.append(
                Phrase("ruling.illegal_under" if self.legal else "ruling.legal_under", names=names)
            )
        return [phrase.text(lang) for phrase in phrases]

    def to_json(self, lang: str) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "legal": self.legal,
            "code": self.code,
            "reason": self.reason.text(lang),
            "differences": [
                {"switch": each.switch, "value": each.value, "text": each.phrase.text(lang)}
                for each in self.differences
            ],
            "presets": list(self.presets),
        }


def typed_position(rules: Rules, hand: str, table: str) -> Position:
    """Seat 0's turn, with the other hands unknown. Four seats only if a build's owner needs them."""
    loose, builds = parse_table(table)
    others = 3 if any(build["owner"] > 1 for build in builds) else 1
    return Position.from_json(
        {"hands": [parse_cards(hand), *[[]] * others], "table": loose, "builds": builds}, rules
    )


def rule_on(position: Position, move: Move | str) -> Ruling:
    """Rules for the seat to move. Text that is no move raises `UnreadableMove`."""
    move = as_move(move)
    refusal = _refusal(position, move)
    legal = refusal is None
    reason = refusal.phrase if refusal else why_legal(position, move)
    differences = list(_differences(position, move, legal))
    if not legal and _partner_could_back(position, move):
        if position.rules.backing == "partner":
            reason = Phrase("ruling.on_partner", value=move.value)
        else:
            differences.append(
                _difference("backing", "partner", Phrase("ruling.if_partner", value=move.value))
            )
    return Ruling(
        move=move,
        legal=legal,
        code=refusal.code if refusal else "legal",
        reason=reason,
        differences=tuple(differences),
        presets=tuple(name for name in PRESETS if _reverses(position, Rules.preset(name), move, legal)),
    )


def readings(played: int, taken: int) -> list[Move]:
    """What a player might mean by these hand cards and table items, whether or not it is legal."""
    if not played:
        return []
    if not taken:
        return [Move("trail", played)]
    capture = Move("capture", played, taken)
    if played.bit_count() > 1:
        return [capture]
    items = played | taken
    values = [value for value in range(1, HIGHEST_VALUE + 1) if count_groups(items, value, value == HIGH_ACE)]
    return [capture, *(Move("build", played, taken, value) for value in values)]


def _refusal(position: Position, move: Move) -> IllegalMove | None:
    try:
        position.check(move)
    except IllegalMove as refusal:
        return refusal
    return None


def _difference(switch: str, value: Setting, effect: Phrase) -> Difference:
    title = Phrase(f"switch.{switch}")
    return Difference(
        switch,
        value,
        Phrase("ruling.switch", title=title, switch=switch, value=spelled(value), effect=effect),
    )


def _differences(position: Position, move: Move, legal: bool) -> Iterator[Difference]:
    for switch, values in SWITCHES.items():
        for value in values:
            change: dict[str, Any] = {switch: value}
            try:
                rules = replace(position.rules, **change)
            except InvalidRules:
                continue
            if _reverses(position, rules, move, legal):
                yield _difference(switch, value, setting_in_words(switch, value))


def _reverses(position: Position, rules: Rules, move: Move, legal: bool) -> bool:
    """Whether other rules decide otherwise. Rules under which this table could not arise allow nothing."""
    unbuildable = any(
        rules.builds == "off" or (rules.builds == "single" and build.multiple) for build in position.builds
    )
    if rules == position.rules or (unbuildable and not legal):
        return False
    try:
        return (_refusal(Position.from_json(position.to_json(), rules), move) is None) != legal
    except InvalidPosition:
        return False


def _partner_could_back(position: Position, move: Move) -> bool:
    """Whether a refused build lacks only a card in the hand of a partner whose cards were not given."""
    if (
        move.verb != "build"
        or not 0 < move.value <= HIGHEST_VALUE
        or position.turn
        or any(position.hands[1:])
    ):
        return False
    if position.players > 2 and not position.partnerships:
        return False
    backers = values_for(position.rules).backers[move.value] & mask_of(position.view(0).unseen)
    cards = {
        "hands": [position.hands[0], [], cards_of(backers)[:1], []],
        "table": position.table,
        "builds": [build.to_json() for build in position.builds],
    }
    return _refusal(Position.from_json(cards, replace(position.rules, backing="partner")), move) is None
