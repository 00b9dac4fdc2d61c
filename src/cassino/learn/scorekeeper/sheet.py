"""A score sheet: who plays, on what terms, and what each side counted after each hand."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from cassino.core.errors import CassinoError
from cassino.core.game.terms import Terms
from cassino.core.rules.seating import MOST_PLAYERS
from cassino.core.rules.switches import Rules
from cassino.i18n.phrases import Phrase, listed
from cassino.i18n.text import printable

FORMAT_VERSION: Final = 2
MAX_HANDS = 200
MAX_NAME = 40


class Sheet(BaseModel):
    """The stored form, in the browser and in `cassino score --sheet`. It holds counts, never scores."""

    model_config = ConfigDict(frozen=True)

    version: Literal[1, 2] = FORMAT_VERSION
    preset: str = "strict"
    switches: dict[str, str | bool | int] = {}
    players: int = 2
    partnerships: bool | None = None
    target: int | None = None
    hands: int | None = None
    names: list[str] = Field(default=[], max_length=MOST_PLAYERS)
    first_dealer: int = 0
    entries: list[list[dict[str, int | None]]] = Field(default=[], max_length=MAX_HANDS)

    def terms(self) -> Terms:
        rules = Rules.preset(self.preset, **self.switches)
        terms = Terms(rules, self.players, self.partnerships, self.target, self.hands)
        if not 0 <= self.first_dealer < self.players:
            raise CassinoError("no_such_player", name=str(self.first_dealer + 1))
        return terms

    def agreeing(
        self, preset: str, switches: Mapping[str, str], target: int | None, hands: int | None
    ) -> Self:
        """The sheet with whichever of these terms are given. A new preset drops the old switches."""
        rules = Rules.preset(preset or self.preset, **{**({} if preset else self.switches), **switches})
        length = {} if target is None and hands is None else {"target": target, "hands": hands}
        return self.model_copy(update={"preset": rules.name, "switches": rules.changes(), **length})

    def name(self, seat: int) -> str:
        """The name given for a seat, which may be empty."""
        return printable(self.names[seat][:MAX_NAME]).strip() if seat < len(self.names) else ""

    def player(self, seat: int, lang: str) -> str:
        """What to call a seat: numbered if it has no name, or shares one."""
        name = self.name(seat)
        if name and sum(self.name(other) == name for other in range(self.players)) == 1:
            return name
        return Phrase("keeper.namesake" if name else "keeper.player", name=name, number=seat + 1).text(lang)

    def sides(self, lang: str) -> list[str]:
        """Each side's name. Partners of one name are a team of that name."""
        return [
            self.name(side[0])
            if len(side) > 1 and self.name(side[0]) == self.name(side[1]) != ""
            else listed([self.player(seat, lang) for seat in side], lang)
            for side in self.terms().sides
        ]

    def dealer(self, hands_played: int) -> int:
        return (self.first_dealer + hands_played) % self.players

    def with_entries(self, entries: Sequence[list[dict[str, int | None]]]) -> Self:
        if len(entries) > MAX_HANDS:
            raise CassinoError("sheet_full", limit=MAX_HANDS)
        return self.model_copy(update={"entries": list(entries)})
