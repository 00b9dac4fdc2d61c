"""A position or a view drawn for a terminal or a notebook."""

from collections.abc import Sequence
from typing import NamedTuple

from cassino.core.cards.move import Build
from cassino.core.cards.pack import pretty
from cassino.i18n.phrases import Phrase

_CARD_STYLE = (
    "display:inline-block;min-width:1.9em;margin:2px;padding:.5em .2em;border:1px solid #888;"
    "border-radius:4px;text-align:center;font-weight:600"
)
_BUILD_STYLE = "display:inline-block;margin:2px;padding:0 .4em;border:1px dashed #888;border-radius:6px"


class Diagram(NamedTuple):
    hands: Sequence[Sequence[str | None]]  # None is a hidden card
    table: Sequence[str]
    builds: Sequence[Build]
    stock_count: int
    turn: int
    dealer: int
    captured: Sequence[Sequence[str]]
    covered: Sequence[str]

    def text(self) -> str:
        builds = [f"[{build.value}: {_text(build.cards)} @{build.owner}]" for build in self.builds]
        table = " ".join(filter(None, [_text(self.table), *builds]))
        rows = self._rows([_text(hand) for hand in self.hands], table)
        widths = [max(len(row[column]) for row in rows[:-1]) for column in range(2)]
        return "\n".join(
            f"{label:{widths[0]}}  {cards or '-':{widths[1]}}  {note}" for label, cards, note in rows
        )

    def html(self) -> str:
        builds = [
            f'<span style="{_BUILD_STYLE}"><b>{build.value}</b> {_html(build.cards)} @{build.owner}</span>'
            for build in self.builds
        ]
        rows = self._rows([_html(hand) for hand in self.hands], _html(self.table) + "".join(builds))
        cells = ("".join(f'<td style="text-align:left">{cell}</td>' for cell in row) for row in rows)
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"

    def _rows(self, hands: list[str], table: str) -> list[tuple[str, str, str]]:
        rows = []
        for seat, hand in enumerate(hands):
            notes = [Phrase("diagram.captured", count=len(self.captured[seat]))]
            notes += [Phrase("diagram.dealer")] * (seat == self.dealer)
            notes += [Phrase("diagram.turn")] * (seat == self.turn and bool(hand))
            rows.append((str(Phrase("diagram.seat", seat=seat)), hand, ", ".join(map(str, notes))))
        notes = [Phrase("diagram.stock", count=self.stock_count)]
        notes += [Phrase("diagram.covered", cards=_text(self.covered))] * bool(self.covered)
        return [*rows, (str(Phrase("diagram.table")), table, ", ".join(map(str, notes)))]


def _text(cards: Sequence[str | None]) -> str:
    return " ".join(pretty(card) if card else "??" for card in cards)


def _html(cards: Sequence[str | None]) -> str:
    drawn = []
    for card in cards:
        colours = (
            f"background:#fff;color:{'#c01c28' if card[1] in 'HD' else '#111'}" if card else "background:#357"
        )
        drawn.append(f'<span style="{_CARD_STYLE};{colours}">{pretty(card) if card else "&nbsp;"}</span>')
    return "".join(drawn)
