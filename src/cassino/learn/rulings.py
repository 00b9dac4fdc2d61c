"""Is this legal? The referee's ruling with its reason, and the house rules that would reverse it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from cassino.core.cards.move import Move
from cassino.core.cards.pack import HIGHEST_VALUE
from cassino.core.errors import IllegalMove, InvalidPosition, InvalidRules, UnreadableMove
from cassino.core.hand.position import Position
from cassino.core.referee.groups import count_groups
from cassino.core.referee.reading import read_move
from cassino.core.referee.situation import Situation
from cassino.core.rules.presets import PRESETS, Setting
from cassino.core.rules.seating import PARTNERSHIP_PLAYERS
from cassino.core.rules.switches import PLAY_SWITCHES, SWITCHES, Rules, setting_in_words, spelled
from cassino.i18n.phrases import Phrase
from cassino.learn.layout import (
    may_count_on_partner,
    read_layout,
    unbuildable,
    warnings_about,
    with_partner_holding,
    with_proven_backing,
)
from cassino.learn.rulings_reasons import why_legal

__all__ = ["Difference", "Ruling", "readings", "rule_on", "typed_position"]

Verdict = Literal["legal", "on_partner", "illegal"]


@dataclass(frozen=True)
class Difference:
    """One switch that, changed alone, reverses a ruling."""

    switch: str
    value: Setting
    phrase: Phrase


@dataclass(frozen=True)
class Ruling:
    move: Move | None  # None if the words name cards that are not there
    verdict: Verdict
    code: str  # the verdict, or the refusal's code
    reason: Phrase
    differences: tuple[Difference, ...] = ()
    presets: tuple[str, ...] = ()  # those that rule the other way
    no_such_table: tuple[str, ...] = ()  # those of them under which this table cannot arise
    warnings: tuple[Phrase, ...] = ()

    @property
    def legal(self) -> bool:
        """Whether the player may make the move, if perhaps only by counting on their partner."""
        return self.verdict != "illegal"

    def lines(self, lang: str) -> list[str]:
        phrases = [Phrase("ruling.because", verdict=Phrase(f"ruling.{self.verdict}"), reason=self.reason)]
        change = "ruling.forbidden_by" if self.legal else "ruling.allowed_by"
        return [
            *(phrase.text(lang) for phrase in [*phrases, *self.warnings]),
            *(
                f"{Phrase(change, change=each.phrase).text(lang)} (--set {each.switch}={spelled(each.value)})"
                for each in self.differences
            ),
            *(phrase.text(lang) for phrase in self._under_presets()),
        ]

    def _under_presets(self) -> Iterator[Phrase]:
        reversing = [name for name in self.presets if name not in self.no_such_table]
        for key, names in [
            ("ruling.illegal_under" if self.legal else "ruling.legal_under", reversing),
            ("ruling.no_such_table", self.no_such_table),
        ]:
            if names:
                yield Phrase(key, names=tuple(Phrase(f"preset.{name}") for name in names))

    def to_json(self, lang: str) -> dict[str, Any]:
        return {
            "move": self.move and str(self.move),
            "legal": self.legal,
            "verdict": self.verdict,
            "code": self.code,
            "reason": self.reason.text(lang),
            "differences": [
                {"switch": each.switch, "value": each.value, "text": each.phrase.text(lang)}
                for each in self.differences
            ],
            "presets": list(self.presets),
            "no_such_table": list(self.no_such_table),
            "warnings": [warning.text(lang) for warning in self.warnings],
        }


def typed_position(rules: Rules, hand: str, table: str) -> Position:
    return read_layout(rules, hand, table).position


def rule_on(position: Position, move: Move | str, unsuited: int = 0) -> Ruling:
    """Rules for the seat to move. Text that is no move, or could be two, raises `UnreadableMove`."""
    warnings = tuple(warnings_about(position))
    if not isinstance(move, Move):
        try:
            move = read_move(move, _seen(position), unsuited)
        except UnreadableMove:
            raise
        except IllegalMove as absence:
            return Ruling(None, "illegal", absence.code, absence.phrase, warnings=warnings)
    verdict = _verdict(position, move)
    legal = verdict != "illegal"
    refusal = None if legal else _refusal(position, move)
    elsewhere = {name: _verdict_under(Rules.preset(name), position, move) for name in PRESETS}
    presets = tuple(name for name, other in elsewhere.items() if _reverses(other, legal))
    return Ruling(
        move,
        verdict,
        code=refusal.code if refusal else verdict,
        reason=refusal.phrase if refusal else _why_allowed(position, move, verdict),
        differences=tuple(_differences(position, move, legal)),
        presets=presets,
        no_such_table=tuple(name for name in presets if elsewhere[name] is None),
        warnings=warnings,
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
    values = [value for value in range(1, HIGHEST_VALUE + 1) if count_groups(items, value, True)]
    return [capture, *(Move("build", played, taken, value) for value in values)]


def _refusal(position: Position, move: Move) -> IllegalMove | None:
    try:
        position.check(move)
    except IllegalMove as refusal:
        return refusal
    return None


def _seen(position: Position) -> Situation:
    """The turn as the player sees it, free to count on a partner whose hand is not given."""
    view = position.view(position.turn)
    if may_count_on_partner(position):
        view = replace(view, partnerships=True, hand_counts=(len(view.hand),) * PARTNERSHIP_PLAYERS)
    return view.situation(hopeful=True)


def _verdict(position: Position, move: Move) -> Verdict:
    if not _refusal(with_proven_backing(position), move):
        return "legal"
    return "illegal" if _refusal(with_partner_holding(position, [move.value]), move) else "on_partner"


def _why_allowed(position: Position, move: Move, verdict: Verdict) -> Phrase:
    if verdict == "on_partner":
        return Phrase("ruling.partner_needed", value=move.value)
    if _refusal(position, move):
        return Phrase("ruling.partner_proven", value=move.value)
    return why_legal(position, move)


def _verdict_under(rules: Rules, position: Position, move: Move) -> Verdict | None:
    """None if this table cannot arise under those rules."""
    try:
        position = Position.from_json(position.to_json(), rules)
    except InvalidPosition:
        return None
    return None if unbuildable(position) else _verdict(position, move)


def _reverses(verdict: Verdict | None, legal: bool) -> bool:
    """Rules under which the table cannot arise allow nothing on it."""
    return (verdict in ("legal", "on_partner")) != legal


def _differences(position: Position, move: Move, legal: bool) -> Iterator[Difference]:
    if unbuildable(position):
        return
    for switch in PLAY_SWITCHES:
        for value in SWITCHES[switch]:
            change: dict[str, Any] = {switch: value}
            try:
                verdict = _verdict_under(replace(position.rules, **change), position, move)
            except InvalidRules:
                continue
            if verdict and _reverses(verdict, legal):
                effect = setting_in_words(switch, value)
                if verdict == "on_partner":
                    effect = Phrase("ruling.if_partner", value=move.value)
                yield Difference(
                    switch, value, Phrase("ruling.switch", title=Phrase(f"switch.{switch}"), effect=effect)
                )
