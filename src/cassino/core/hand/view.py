"""What one seat may know."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any, Self

from cassino.core.cards.move import Build, Move
from cassino.core.cards.notation import parse_card
from cassino.core.cards.pack import ALL_CARDS, BIT, build_values, cards_of, mask_of
from cassino.core.errors import CassinoError, IllegalMove
from cassino.core.hand.diagram import Diagram
from cassino.core.hand.history import Play, builds_from_json, was_just_refused
from cassino.core.referee.check import check
from cassino.core.referee.legal import legal_moves, move_families, moves_of, taking_turns
from cassino.core.referee.reading import read_move
from cassino.core.referee.selection import Options, options_for, within_reach
from cassino.core.referee.situation import Situation
from cassino.core.referee.state import State
from cassino.core.rules.awards import Tally, side_tallies
from cassino.core.rules.endings import Pots, ScoreSoFar, score_so_far
from cassino.core.rules.seating import Sides, partner_of, sides_of
from cassino.core.rules.switches import Rules
from cassino.core.rules.values import values_for
from cassino.i18n.text import quoted


@dataclass(frozen=True, kw_only=True)
class View:
    """A seat's own hand and everything public. It is all that a bot or a hint is given."""

    rules: Rules
    partnerships: bool
    seat: int
    turn: int
    dealer: int
    hand: tuple[str, ...]
    table: tuple[str, ...]
    builds: tuple[Build, ...]
    hand_counts: tuple[int, ...]
    stock_count: int
    captured: tuple[tuple[str, ...], ...]  # by seat
    sweeps: tuple[int, ...]  # by seat
    last_capturer: int | None
    totals: tuple[int, ...]  # by side, before this hand
    target: int | None  # None in a game of a fixed number of hands
    hands_left: int | None  # this one included; None in a game to a target
    history: tuple[Play, ...]
    covered: tuple[str, ...] = ()  # under a covered opening
    pots: Pots = ()  # carried into this hand by ties, as (award, points)
    counted_out: bool = False  # the game was won in mid-hand, so nobody moves again

    @property
    def players(self) -> int:
        return len(self.hand_counts)

    @property
    def sides(self) -> Sides:
        """The seats of each side."""
        return sides_of(self.players, self.partnerships)

    @property
    def side(self) -> int:
        """This seat's index in `sides` and `totals`."""
        return self.seat % len(self.sides)

    @property
    def unseen(self) -> tuple[str, ...]:
        """The cards that this seat has not seen."""
        seen = mask_of(self.hand + self.table + self.covered) | sum(map(mask_of, self.captured))
        return cards_of(ALL_CARDS ^ seen ^ sum(build.mask for build in self.builds))

    @property
    def tallies(self) -> list[Tally]:
        """What each side has won so far in this hand."""
        return side_tallies(
            self.sides, [mask_of(pile) for pile in self.captured], self.sweeps, self.last_capturer
        )

    @property
    def began(self) -> ScoreSoFar | None:
        """The score before this hand, as the referee and the count take it."""
        return score_so_far(self.rules, self.totals, self.target, self.pots)

    def legal_moves(self) -> Iterator[Move]:
        """The moves that are legal whatever the hidden cards are; none when it is not this seat's turn."""
        return iter(legal_moves(self.situation()) if self.turn == self.seat else ())

    def partner_moves(self) -> Iterator[Move]:
        """The builds that are legal only if the partner holds the backing card."""
        hopeful = self.situation(hopeful=True)
        if self.turn != self.seat or not hopeful.partner_hand:
            return iter(())
        certain = {family[:4] for family in move_families(self.situation())}
        return taking_turns(
            moves_of(family) for family in move_families(hopeful) if family[:4] not in certain
        )

    def check(self, move: Move | str) -> Move:
        """The move, if the seat may try it (counting on its partner, perhaps). Else raises `IllegalMove`."""
        if self.counted_out:
            raise IllegalMove("hand_over.counted_out")
        if self.turn != self.seat:
            raise IllegalMove("not_your_turn")
        situation = self.situation(hopeful=True)
        if not isinstance(move, Move):
            move = read_move(move, situation)
        check(situation, move)
        return move

    def options(self, cards: Iterable[str], loose: Iterable[str] = (), builds: Iterable[int] = ()) -> Options:
        """What these hand cards can do with exactly these loose cards and builds."""
        if self.turn != self.seat:
            return Options(refusal=IllegalMove("not_your_turn"))
        return options_for(self.situation(), self.situation(hopeful=True), cards, loose, builds)

    def takeable(self, card: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
        """The loose cards, and the values of the builds, that a hand card could somehow take."""
        reach = within_reach(self.situation(), BIT[parse_card(card)])
        return cards_of(reach), build_values(reach)

    def to_json(self) -> dict[str, Any]:
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in data.items()} | {
            "rules": {"preset": self.rules.name, "switches": self.rules.switches()},
            "builds": [build.to_json() for build in self.builds],
            "captured": [list(pile) for pile in self.captured],
            "pots": dict(self.pots),
            "history": [play.to_json() for play in self.history],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The view that `to_json` wrote."""
        given = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        parts: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in given.items()
        }
        parts.update(
            rules=Rules.preset(data["rules"]["preset"], **data["rules"]["switches"]),
            builds=builds_from_json(data["builds"]),
            captured=tuple(map(tuple, data["captured"])),
            pots=tuple(data.get("pots", {}).items()),
            history=tuple(map(Play.from_json, data["history"])),
        )
        return cls(**parts)

    def __str__(self) -> str:
        return self._diagram().text()

    def _repr_html_(self) -> str:
        return self._diagram().html()

    def _diagram(self) -> Diagram:
        hands = [self.hand if seat == self.seat else (None,) * n for seat, n in enumerate(self.hand_counts)]
        return Diagram(
            hands,
            self.table,
            self.builds,
            self.stock_count,
            self.turn,
            self.dealer,
            self.captured,
            self.covered,
        )

    def situation(self, hopeful: bool = False) -> Situation:
        """The seat's turn as the referee takes it. If `hopeful`, its partner holds every unseen card."""
        partner = partner_of(self.seat, self.partnerships)
        hoped_for = 0
        if hopeful and partner is not None and self.rules.backing == "partner":
            hoped_for = mask_of(self.unseen) * (
                self.hand_counts[partner] > 0 and not was_just_refused(self.history)
            )
        hand, table = 0 if self.counted_out else mask_of(self.hand), mask_of(self.table)
        return Situation(
            self.rules, values_for(self.rules), self.seat, partner, hand, table, self.builds, hoped_for
        )


def view_of(
    state: State,
    seat: int,
    history: tuple[Play, ...] = (),
    totals: tuple[int, ...] | None = None,
    target: int | None = None,
    hands_left: int | None = 1,
) -> View:
    """Built only from what the seat may see."""
    players = len(state.hands)
    if seat not in range(players):
        raise CassinoError("no_such_seat", seat=quoted(seat), last=players - 1)
    if began := state.began:
        totals = began.totals
        if began.target is not None:
            target, hands_left = began.target, None
    return View(
        rules=state.rules,
        partnerships=state.partnerships,
        seat=seat,
        turn=state.turn,
        dealer=state.dealer,
        hand=cards_of(state.hands[seat]),
        table=cards_of(state.table),
        builds=state.builds,
        hand_counts=tuple(hand.bit_count() for hand in state.hands),
        stock_count=len(state.stock),
        captured=tuple(map(cards_of, state.captured)),
        sweeps=state.sweeps,
        last_capturer=state.last_capturer,
        totals=totals or (0,) * len(sides_of(players, state.partnerships)),
        target=target,
        hands_left=hands_left,
        history=history,
        covered=cards_of(state.covered),
        pots=began.pots if began else (),
        counted_out=state.counted_out,
    )
