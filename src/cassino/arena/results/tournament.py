"""What a match or a tournament showed."""

import csv
import dataclasses
import io
import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from cassino.arena.results import report
from cassino.arena.results.bars import chart
from cassino.arena.results.deal import DealResult, Timing
from cassino.arena.results.figures import MatchFigures, Standing
from cassino.arena.results.statistics import per_hand, share
from cassino.core.game.terms import Terms
from cassino.i18n.phrases import Phrase

_FORMAT = {"format": "cassino-arena-results", "version": 1}
_DATE = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d+", re.IGNORECASE)
_COLUMNS = (
    *("bot", "opponent", "deals", "margin", "margin_low", "margin_high", "wins", "draws", "losses"),
    *("forfeits", "wall_seconds_a_move", "cpu_seconds_a_move"),
)


@dataclass(frozen=True)
class Match(MatchFigures):
    """Two bots' result, from the first one's side. `margin` is in points a hand, and a draw is half a win."""

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        return {
            "names": list(self.names),
            "deals": self.deals,
            "margin": self.margin.to_json(),
            "win_rate": self.win_rate.to_json(),
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "times": [dataclasses.asdict(timing) for timing in self.times],
            "forfeits": [forfeit.to_json(lang) for forfeit in self.forfeits],
        }

    def text(self, lang: str = "en") -> str:
        return report.of_match(self, lang)

    def __str__(self) -> str:
        return self.text()


class Tournament:
    """A round robin: `matches` in the order of entry, and `standings` best first."""

    def __init__(self, names: Sequence[str], terms: Terms, seed: int, results: Iterable[DealResult]) -> None:
        self.names, self.terms, self.seed = tuple(names), terms, seed
        # Sorted, so that no sum depends on the order in which workers finished.
        self._deals: dict[tuple[str, str], list[DealResult]] = {
            pair: [] for pair in itertools.permutations(names, 2)
        }
        for result in sorted(results, key=lambda result: result.deal):
            first, second = (names[index] for index in result.pair)
            self._deals[first, second].append(result)
            self._deals[second, first].append(result.swapped())
        self.matches = tuple(self.between(*pair) for pair in itertools.combinations(names, 2))
        self.standings = tuple(sorted(map(self._standing, names), key=lambda row: -row.margin.mean))

    def between(self, bot: str, opponent: str) -> Match:
        """The match of two names, from `bot`'s side."""
        deals = self._deals[bot, opponent]
        wins, losses = sum(deal.wins for deal in deals), sum(deal.losses for deal in deals)
        own, other = (Timing.pooled(deal.times[index] for deal in deals) for index in (0, 1))
        return Match(
            names=(bot, opponent),
            terms=self.terms,
            seed=self.seed,
            deals=len(deals),
            margin=per_hand([deal.points for deal in deals], [deal.hands for deal in deals]),
            win_rate=share([deal.share for deal in deals]),
            wins=wins,
            draws=2 * len(deals) - wins - losses,
            losses=losses,
            times=(own, other),
            forfeits=tuple(forfeit for deal in deals for forfeit in deal.forfeits),
        )

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        return _FORMAT | {
            "terms": self.terms.to_json(),
            "seed": self.seed,
            "matches": [match.to_json(lang) for match in self.matches],
            "standings": [standing.to_json() for standing in self.standings],
        }

    def to_csv(self) -> str:
        """A row for each bot against each opponent."""
        sheet = io.StringIO()
        rows = csv.writer(sheet)
        rows.writerow(_COLUMNS)
        for pair in self._deals:
            match = self.between(*pair)
            margin = (value and round(value, 4) for value in match.margin.to_json().values())
            forfeits = sum(forfeit.bot == pair[0] for forfeit in match.forfeits)
            times = ("" if t is None else f"{t:.6f}" for t in (match.times[0].wall, match.times[0].cpu))
            counts = (match.wins, match.draws, match.losses, forfeits)
            rows.writerow([*map(_as_text, pair), match.deals, *margin, *counts, *times])
        return sheet.getvalue()

    def to_svg(self, lang: str = "en") -> str:
        bars = [(standing.name, standing.margin) for standing in self.standings]
        return chart(bars, Phrase("arena.chart_title").text(lang))

    def text(self, lang: str = "en") -> str:
        return self.matches[0].text(lang) if len(self.names) == 2 else self._table(lang)

    def __str__(self) -> str:
        return self.text()

    def _table(self, lang: str) -> str:
        return report.of_tournament(self.standings, self.matches, self.between, lang)

    def _standing(self, name: str) -> Standing:
        # Every pair meets the same deals, so a bot's matches are pooled deal by deal.
        matches = [self._deals[name, other] for other in self.names if other != name]
        deals = list(zip(*matches, strict=True))
        everything = list(itertools.chain(*matches))
        return Standing(
            name=name,
            margin=per_hand(
                [sum(result.points for result in deal) for deal in deals],
                [sum(result.hands for result in deal) for deal in deals],
            ),
            win_rate=share([fmean(result.share for result in deal) for deal in deals]),
            time=Timing.pooled(result.times[0] for result in everything),
            forfeits=sum(forfeit.bot == name for result in everything for forfeit in result.forfeits),
        )


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number, a date or a truth."""
    plain = name[0].isalpha() and name.lower() not in ("true", "false") and not _DATE.fullmatch(name)
    return name if plain else f"'{name}"
