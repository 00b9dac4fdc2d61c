"""Cards, moves and scores in colour, for `terminal` and `replay`."""

import re
from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from cassino.cli.common import console, language, say
from cassino.core.cards.move import Build
from cassino.core.cards.pack import pretty
from cassino.core.game.terms import Terms
from cassino.core.hand.history import Play
from cassino.core.rules.awards import AWARDS
from cassino.core.rules.endings import ending_of
from cassino.core.rules.scoring import Score
from cassino.core.rules.seating import Sides
from cassino.i18n.phrases import Phrase, listed


def coloured(words: str) -> Text:
    """Words in which the cards stand out."""
    text = Text(words)
    text.highlight_regex(r"(10|[2-9AJQK])[♥♦]", "bold red")
    text.highlight_regex(r"(10|[2-9AJQK])[♠♣]", "bold")
    text.highlight_regex(r"\[\d+[\]:]", "yellow")
    return text


def with_suit_signs(notation: str) -> str:
    return re.sub(r"\b[2-9ATJQK][SHDC]\b", lambda card: pretty(card[0]), notation)


def cards_text(cards: Sequence[str]) -> str:
    return " ".join(map(pretty, cards))


def table_text(loose: Sequence[str], builds: Sequence[Build], names: Sequence[str]) -> str:
    drawn = [
        say(
            "cli.game.multiple_build" if build.multiple else "cli.game.build",
            value=build.value,
            cards=cards_text(build.cards),
            owner=names[build.owner],
        )
        for build in builds
    ]
    return "  ".join(filter(None, [cards_text(loose), *drawn])) or say("cli.game.empty")


def play_text(play: Play, names: Sequence[str]) -> Text:
    return coloured(play.describe(names[play.seat]).text(language()))


def side_names(sides: Sides, names: Sequence[str]) -> list[str]:
    return [listed((names[seat] for seat in side), language()) for side in sides]


def standings(sides: Sequence[str], totals: Sequence[int]) -> str:
    return ", ".join(f"{side} {total}" for side, total in zip(sides, totals, strict=True))


def result_text(sides: Sequence[str], winners: Sequence[int]) -> str:
    if not winners:
        return Phrase("ending.game_unwon").text(language())
    key = "cli.game.winner" if len(winners) == 1 else "cli.game.level"
    return Phrase(key, sides=tuple(sides[side] for side in winners)).text(language())


def score_table(scores: Sequence[Score], sides: Sequence[str], totals: Sequence[int]) -> Table:
    table = Table("", show_edge=False)
    for side in sides:
        table.add_column(Text(side), justify="right")
    counts = [say("cli.game.counts", cards=score.tally.cards, spades=score.tally.spades) for score in scores]
    table.add_row(say("cli.game.captured"), *counts, style="dim", end_section=True)
    points = [dict(score.items) for score in scores]
    for item in (award.name for award in AWARDS if any(award.name in side for side in points)):
        table.add_row(say(f"score.{item}"), *(str(side.get(item, "")) for side in points))
    table.add_section()
    table.add_row(say("cli.game.this_hand"), *(str(score.total) for score in scores))
    table.add_row(say("cli.game.totals"), *map(str, totals), style="bold")
    return table


def show_notes(notes: Sequence[Phrase]) -> None:
    for note in notes:
        console.print(coloured(note.text(language())), style="cyan")


def terms_text(terms: Terms) -> str:
    if terms.hands is None:
        length = say("cli.game.to_target", rules=terms.rules, target=terms.target)
    else:
        length = say("cli.game.of_hands", rules=terms.rules, count=terms.hands)
    return f"{length} {say('table.lowest_wins')}" if ending_of(terms.rules).favours_lowest else length
