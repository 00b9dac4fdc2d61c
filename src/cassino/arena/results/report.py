"""Results as plain text for a terminal."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.cells import cell_len

from cassino.arena.results.deal import Forfeit, Timing
from cassino.arena.results.figures import MatchFigures, Standing
from cassino.arena.results.statistics import Estimate
from cassino.i18n.phrases import Phrase

_FORFEITS_SHOWN = 3


def of_match(match: MatchFigures, lang: str) -> str:
    def say(key: str, **values: Any) -> str:
        return Phrase(key, **values).text(lang)

    first, second = match.names
    margin = match.margin
    if margin.low > 0 or margin.high < 0:
        verdict = say("arena.ahead", bot=first if margin.mean > 0 else second)
    else:
        verdict = say("arena.level")
    games = say("arena.games_value", wins=match.wins, draws=match.draws, losses=match.losses)
    rows = [
        [say("arena.margin"), say("arena.margin_value", margin=str(margin))],
        [say("arena.games"), games],
        [say("arena.win_rate"), _percent(match.win_rate)],
        *(
            [say("arena.time") if name == first else "", _time(name, timing).text(lang)]
            for name, timing in zip(match.names, match.times, strict=True)
        ),
    ]
    heading = [say("arena.versus", first=first, second=second), _conditions(match).text(lang)]
    return "\n".join([*heading, "", *_table(rows), "", verdict, *_forfeits(match.forfeits, lang)])


def of_tournament(
    ranking: Sequence[Standing],
    matches: Sequence[MatchFigures],
    between: Callable[[str, str], MatchFigures],
    lang: str,
) -> str:
    names = [standing.name for standing in ranking]
    columns = ("arena.margin", "arena.win_rate", "arena.time", "arena.cpu", "arena.forfeits")
    standings = [["", "", *(Phrase(key).text(lang) for key in columns)]]
    cross = [["", "", *(str(place) for place in range(1, len(names) + 1))]]
    for place, row in enumerate(ranking, 1):
        times = _duration(row.time.wall), _duration(row.time.cpu)
        standings.append(
            [str(place), row.name, str(row.margin), _percent(row.win_rate), *times, str(row.forfeits)]
        )
        margins = ("·" if name == row.name else str(between(row.name, name).margin) for name in names)
        cross.append([str(place), row.name, *margins])
    forfeits = [forfeit for match in matches for forfeit in match.forfeits]
    return "\n".join([
        _conditions(matches[0]).text(lang),
        "",
        *_table(standings),
        "",
        Phrase("arena.cross_table").text(lang),
        *_table(cross),
        *_forfeits(forfeits, lang),
    ])  # fmt: skip


def _conditions(match: MatchFigures) -> Phrase:
    terms = match.terms
    return Phrase(
        "arena.conditions",
        rules=str(terms.rules),
        table=Phrase("arena.partnerships" if terms.partnerships else "arena.players", count=terms.players),
        length=Phrase("arena.one_hand" if terms.hands else "arena.to_target", target=terms.target or 0),
        count=match.deals,
        seed=str(match.seed),
    )


def _forfeits(forfeits: Sequence[Forfeit], lang: str) -> list[str]:
    lines = []
    for bot in dict.fromkeys(forfeit.bot for forfeit in forfeits):
        own = [forfeit for forfeit in forfeits if forfeit.bot == bot]
        lines += ["", Phrase("arena.forfeited", bot=bot, count=len(own)).text(lang)]
        lines += [f"  {forfeit.message(lang)}" for forfeit in own[:_FORFEITS_SHOWN]]
    return lines


def _time(name: str, timing: Timing) -> Phrase:
    wall, cpu, longest = map(_duration, (timing.wall, timing.cpu, timing.longest))
    return Phrase("arena.time_value", bot=name, wall=wall, cpu=cpu, longest=longest)


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "?"
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def _percent(rate: Estimate) -> str:
    return f"{rate.mean:.1%} ({rate.low:.1%}–{rate.high:.1%})"


def _table(rows: list[list[str]]) -> list[str]:
    """Aligned columns, the first two flush left and the rest flush right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def pad(column: int, cell: str) -> str:
        space = " " * (widths[column] - cell_len(cell))
        return cell + space if column < 2 else space + cell

    return ["  ".join(pad(*cell) for cell in enumerate(row)).rstrip() for row in rows]
