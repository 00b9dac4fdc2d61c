"""What a side has captured and scored, as the API writes it."""

from collections.abc import Sequence
from typing import cast

from typing_extensions import TypedDict

from cassino.core.cards.pack import CARD
from cassino.core.rules.awards import Tally, prizes_in
from cassino.core.rules.endings import Verdict
from cassino.core.rules.scoring import Score

# One field for each of a tally's, so that a new award needs no change here.
Counts = TypedDict("Counts", Tally.__annotations__ | {"prizes": int})  # type: ignore[misc]


class ScoreItem(TypedDict):
    name: str
    points: int


class ScoreJson(TypedDict):
    total: int
    items: Sequence[ScoreItem]
    counts: Counts


class VerdictJson(TypedDict):
    """A side that won by the ending's own rule, with the award and the card that decided it, if any."""

    side: int
    award: str | None
    card: str | None


def verdict_json(verdict: Verdict | None) -> VerdictJson | None:
    if verdict is None:
        return None
    return {
        "side": verdict.side,
        "award": verdict.award,
        "card": CARD[verdict.card] if verdict.card else None,
    }


def counts_json(tally: Tally) -> Counts:
    return cast(Counts, tally._asdict() | {"prizes": prizes_in(tally)})


def score_json(score: Score) -> ScoreJson:
    items: list[ScoreItem] = [{"name": name, "points": points} for name, points in score.items]
    return {"total": score.total, "items": items, "counts": counts_json(score.tally)}
