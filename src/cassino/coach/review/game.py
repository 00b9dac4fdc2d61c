"""A report on a whole game: the race, the moments that decided it, and one thing to practise."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cassino.coach.review.habits import Advice, Fault, costs_of
from cassino.coach.review.hand import finished_hands
from cassino.core.errors import CassinoError
from cassino.core.game.record import Record
from cassino.i18n.phrases import Phrase

MOMENTS = 3


class Moment(NamedTuple):
    """A fault, by anyone."""

    hand: int  # counted from 1
    entry: int  # of the hand's history
    seat: int
    habit: str | None
    loss: float


class Report(NamedTuple):
    race: list[tuple[int, ...]]  # each side's total, at the start and after each hand
    moments: list[Moment]  # in the order of play
    advice: Advice

    def to_json(self, lang: str) -> dict[str, Any]:
        moments = [{"hand": each.hand, "index": each.entry} for each in self.moments]
        return {"race": self.race, "moments": moments, "advice": self.advice.to_json(lang)}


def report_on(record: Record, seat: int, faults: Sequence[Moment]) -> Report:
    """For one seat, given everyone's faults in the finished hands."""
    if seat not in range(record.terms.players):
        raise CassinoError("no_such_seat", seat=seat, last=record.terms.players - 1)
    numbers = finished_hands(record)
    race = [board.totals for board in record.scoreboards[: len(numbers) + 1]]
    costliest = sorted(faults, key=lambda moment: -moment.loss)[:MOMENTS]
    own = [
        [Fault(m.habit, m.loss) for m in faults if (m.seat, m.hand) == (seat, number)] for number in numbers
    ]
    return Report(race, sorted(costliest, key=lambda moment: moment[:2]), _one_thing(own))


def _one_thing(hands: Sequence[Sequence[Fault]]) -> Advice:
    costs = costs_of(hands)
    for habit, (count, points) in costs.items():
        values = {"count": count, "points": f"{points * len(hands):.1f}"}
        return Advice(
            habit, Phrase("coach.report.practise", idea=Phrase(f"ideas.{habit}.name"), **values), costs
        )
    return Advice(None, Phrase("coach.report.nothing"), costs)
