"""Going over a finished hand: each move by what its player could know, and luck against play."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any, NamedTuple

from cassino.coach.advice.comparison import Comparison
from cassino.coach.advice.differences import contrast
from cassino.coach.advice.hints import case_for
from cassino.coach.advice.ideas import Idea, idea_of
from cassino.coach.advice.judgement import FAULTS, Judgement
from cassino.coach.advice.reasons import Explanation, explain
from cassino.coach.advice.weighing import judge, worse_than
from cassino.coach.points import final_margin
from cassino.coach.review.luck import Stroke, luck_of, strokes_of
from cassino.coach.wording import in_sequence, share_of_game, tenths
from cassino.core.cards.move import Move
from cassino.core.errors import CassinoError
from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from cassino.core.hand.position import Position
from cassino.core.hand.view import View
from cassino.i18n.phrases import Phrase

NOTABLE = 1.0  # points of luck or of play that are worth a mention
GLANCE = 48  # deals in which the idea of a good move is looked for


@dataclass(frozen=True)
class MoveReview:
    """Only a fault has a `better`. The `idea` is that of the better move, or of a good one."""

    index: int  # in the hand's history
    seat: int
    judgement: Judgement
    played: Explanation
    better: Explanation | None
    idea: Idea | None

    @property
    def habit(self) -> str | None:
        """The idea that a fault missed."""
        return self.idea.name if self.idea and self.better else None

    @property
    def summary(self) -> Phrase:
        judgement, loss = self.judgement, tenths(self.judgement.loss)
        if not judgement.is_fault:
            return Phrase(f"coach.summary.{judgement.verdict}")
        if judgement.is_for_game:
            return Phrase("coach.summary.game_loss", percent=share_of_game(loss))
        if judgement.is_exact:
            return Phrase("coach.summary.exact_loss", points=f"{loss:g}", count=loss)
        return Phrase("coach.summary.loss", points=f"{loss:.1f}")

    def to_json(self, lang: str) -> dict[str, Any]:
        judgement = self.judgement
        return {
            "index": self.index,
            "seat": self.seat,
            "verdict": judgement.verdict,
            "summary": self.summary.text(lang),
            "margin": round(judgement.margin, 2),
            "loss": tenths(judgement.loss),
            "error": round(judgement.error, 2),
            "exact": judgement.is_exact,
            "habit": self.habit,
            "idea": self.idea and self.idea.to_json(lang),
            "played": self.played.to_json(lang),
            "better": self.better and self.better.to_json(lang),
        }


def review_move(view: View, move: Move) -> MoveReview:
    index, judgement = len(view.history), judge(view, move)
    if judgement.is_fault:
        comparison = Comparison(view, judgement.best, move, judgement.is_exact)
        better, played = contrast(comparison)
        return MoveReview(index, view.seat, judgement, played, better, idea_of(comparison, judgement.loss))
    nearest = dict([*worse_than(view, move, FAULTS["slip"]).items()][:1])
    case, played = case_for(view, move, nearest, judgement.is_exact, GLANCE), explain(view, move)
    played = played.led_by(case.comparison.worse) if case.comparison else played
    return MoveReview(index, view.seat, judgement, played, None, case.idea)


class Balance(NamedTuple):
    """A seat's final `margin`, as the sum of the other five."""

    margin: float
    own: float
    partner: float
    opponents: float
    luck: float
    rest: float  # who dealt, guesses that came off, and errors too small to be faults

    @property
    def sentence(self) -> Phrase:
        """It claims no split where more is left over than either luck or play explains."""
        play = self.own + self.partner + self.opponents
        if abs(self.rest) > max(abs(self.luck), abs(play), 2 * NOTABLE):
            return Phrase("coach.luck.unclear", points=f"{abs(self.rest):.1f}")
        luck = "even" if abs(self.luck) < NOTABLE else "good" if self.luck > 0 else "bad"
        skill = "even" if abs(play) < NOTABLE else "better" if play > 0 else "worse"
        return in_sequence(
            Phrase(f"coach.luck.{luck}", points=f"{abs(self.luck):.1f}"),
            Phrase(f"coach.play.{skill}", points=f"{abs(play):.1f}"),
        )

    def to_json(self, lang: str) -> dict[str, Any]:
        return self._asdict() | {"text": self.sentence.text(lang)}


class Review:
    """One hand of a record, counted from 1. A hand that is still in play is refused."""

    def __init__(self, record: Record, number: int) -> None:
        if not 1 <= number <= len(record.hands):
            raise CassinoError("no_hand.number", hand=number, count=len(record.hands))
        self.record = record
        self.number = number
        self.hand = record.hands[number - 1]
        if not self.hand.position.is_over:
            raise CassinoError("hand_in_play", hand=number)
        self.positions: tuple[Position, ...] = (*self.hand.positions, self.hand.position)
        self._began = record.scoreboards[number - 1]

    def view(self, index: int, seat: int) -> View:
        """What a seat knew just before an entry of the history."""
        return self._began.view(self.hand.earlier(index), seat)

    def turns(self, seat: int | None = None) -> list[int]:
        """The entries of the history that are moves: everyone's, or one seat's."""
        plays = enumerate(self.hand.history)
        return [index for index, play in plays if not play.refused and seat in (None, play.seat)]

    def move(self, index: int) -> MoveReview:
        self._require_turn(index)
        play = self.hand.history[index]
        return review_move(self.view(index, play.seat), play.move)

    def hand_before(self, index: int) -> Hand:
        """The hand as it stood before a move, to be played on from there."""
        self._require_turn(index)
        lines = [f"{play.seat}: {play.move}" for play in self.hand.history[:index] if not play.refused]
        return Hand.replay(self.hand.start, lines)

    def margin(self, seat: int) -> float:
        """How far the seat's side ended ahead of the mean of the others."""
        return tenths(final_margin(self.hand.position, seat))

    @cached_property
    def strokes(self) -> list[Stroke]:
        """The luck of each deal and draw."""
        return list(strokes_of(self.hand, self._began.setup))

    def balance(self, seat: int, losses: Sequence[float]) -> Balance:
        """Given what each seat's faults cost it."""
        sides, players = self.hand.position.sides, self.hand.position.players
        if seat not in range(players):
            raise CassinoError("no_such_seat", seat=seat, last=players - 1)
        if len(losses) != players:
            raise CassinoError("bad_request.losses", players=players)
        margin = self.margin(seat)
        ours = sum(losses[each] for each in sides[seat % len(sides)])
        own, partner = tenths(-losses[seat]), tenths(losses[seat] - ours)
        opponents = tenths((sum(losses) - ours) / (len(sides) - 1))  # what one side loses, the others share
        luck = tenths(luck_of(self.strokes, seat % len(sides)))
        return Balance(
            margin, own, partner, opponents, luck, tenths(margin - own - partner - opponents - luck)
        )

    def _require_turn(self, index: int) -> None:
        if index not in self.turns():
            raise CassinoError("no_such_move", index=index)


def finished_hands(record: Record) -> list[int]:
    """The numbers of the hands that can be reviewed. Raises if there is none."""
    numbers = [number for number, hand in enumerate(record.hands, 1) if hand.position.is_over]
    if not numbers:
        raise CassinoError("nothing_to_review")
    return numbers


def seat_names(record: Record, lang: str) -> list[str]:
    names = record.names or [""] * record.terms.players
    return [name or Phrase("coach.seat", seat=seat).text(lang) for seat, name in enumerate(names)]


def losses_by_seat(moves: Sequence[MoveReview], players: int) -> list[float]:
    """The points that each seat's faults cost it."""
    faults = [move for move in moves if move.judgement.is_fault]
    return [
        sum(tenths(move.judgement.loss) for move in faults if move.seat == seat) for seat in range(players)
    ]


def loss_per_decision(moves: Sequence[MoveReview], seat: int) -> float | None:
    """The mean loss of the seat's moves that were not forced, small ones too; None if all were."""
    judgements = [move.judgement for move in moves if move.seat == seat and not move.judgement.is_forced]
    return round(fmean(tenths(each.loss) for each in judgements), 2) if judgements else None
