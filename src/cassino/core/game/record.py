"""A game as readable text: its terms, its deals and its moves. The manual specifies it."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self

from cassino.core.errors import InvalidRecord
from cassino.core.files import decode, read_text
from cassino.core.game.hand import Hand
from cassino.core.game.handovers import Handover
from cassino.core.game.record_lines import FORMAT_VERSION
from cassino.core.game.record_reader import read_record
from cassino.core.game.scoreboard import Scoreboard
from cassino.core.game.terms import Terms
from cassino.core.hand.position import Position
from cassino.core.hand.shuffle import Setup, deal, may_open, opening
from cassino.core.rules.dealing import HAND_SIZE
from cassino.i18n.text import printable

LARGEST_RECORD = 1_000_000  # bytes
_STOCK_CARDS_A_LINE = 12


class Record:
    """`str(record)` writes it; `parse` and `read` check every move as they read it back."""

    terms: Terms
    hands: tuple[Hand, ...]
    names: tuple[str, ...]
    resigned: int | None  # the one of two sides that gave the game up where the record ends
    retired: tuple[int, ...]  # those of three or more sides that did, and so cannot win
    called_off: bool  # the game ends where the record does, with too few left to play it out
    handovers: tuple[Handover, ...]

    def __init__(
        self,
        terms: Terms,
        hands: Sequence[Hand],
        names: Sequence[str] = (),
        resigned: int | None = None,
        retired: Sequence[int] = (),
        called_off: bool = False,
        handovers: Sequence[Handover] = (),
    ) -> None:
        self.resigned = resigned
        self.retired = tuple(retired)
        self.called_off = called_off
        self.handovers = tuple(handovers)
        self.terms = terms
        self.hands = tuple(hands)
        tidied = tuple(" ".join(printable(name or "").split()) for name in names)
        self.names = tidied if any(tidied) else ()

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Reads a record, or raises `InvalidRecord` with the line and the cause."""
        if len(text) > LARGEST_RECORD:
            raise InvalidRecord("record_too_large", limit=f"{LARGEST_RECORD:,}")
        return cls(*read_record(decode(text) if isinstance(text, bytes) else text))

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Reads a record from a file."""
        return cls.parse(read_text(path, LARGEST_RECORD))

    @property
    def totals(self) -> list[int]:
        """Each side's points from the finished hands."""
        return list(self.scoreboard.totals)

    @property
    def scoreboard(self) -> Scoreboard:
        """The score where the record ends."""
        return self.scoreboards[-1]

    @property
    def scoreboards(self) -> list[Scoreboard]:
        """The score before each hand, then after the last."""
        *before, last = replace(Scoreboard.blank(self.terms), retired=self.retired).through(self.hands)
        if self.resigned is not None:
            last = last.after_resigning(self.resigned)
        return [*before, last.after_calling_off() if self.called_off else last]

    def verify(self) -> None:
        """Raises `InvalidRecord` unless every hand was dealt by the shuffle that it shows."""
        if not self.hands:
            raise InvalidRecord("unverifiable.empty")
        for index, (hand, before) in enumerate(zip(self.hands, self.scoreboards, strict=False)):
            if hand.shuffle is None:
                raise InvalidRecord("unverifiable", hand=index + 1)
            if deal(before.setup, hand.shuffle.seed) != hand.start:
                raise InvalidRecord("wrong_shuffle", hand=index + 1)

    def __str__(self) -> str:
        terms = self.terms
        lines = [f"Cassino record {FORMAT_VERSION}", f"Rules: {terms.rules}", f"Players: {terms.players}"]
        if terms.seating.allows_partnerships:
            lines.append(f"Partnerships: {'yes' if terms.partnerships else 'no'}")
        lines.append(f"Target: {terms.target}" if terms.hands is None else f"Hands: {terms.hands}")
        lines += [f"Name {seat}: {name}" for seat, name in enumerate(self.names) if name]
        for index, (hand, before) in enumerate(zip(self.hands, self.scoreboards, strict=False)):
            lines += ["", f"Hand {index + 1}", *self._hand_lines(before.setup, hand)]
        if closing := list(self._closing_lines()):
            lines += ["", *closing]
        return "\n".join([*lines, "", "End", ""])

    def _closing_lines(self) -> Iterator[str]:
        for seat, how, hand_index, plays in self.handovers:
            yield f"Handover {seat}: {how}, hand {hand_index + 1}, move {plays + 1}"
        yield from (f"Resigned: {side}" for side in (self.resigned, *self.retired) if side is not None)
        if self.called_off:
            yield "Called off"

    def _hand_lines(self, setup: Setup, hand: Hand) -> Iterator[str]:
        if hand.shuffle:
            yield f"Commitment: {hand.shuffle.commitment}"
            yield f"Secret: {hand.shuffle.secret}"
            yield from (f"Randomness: {part}" for part in hand.shuffle.randomness)
        start = hand.start
        if self._is_fresh_deal(setup, start):
            yield f"Dealer: {start.dealer}"
            yield from (f"Cards {seat}: {' '.join(cards)}" for seat, cards in enumerate(start.hands))
            yield f"Table: {' '.join(start.table)}"
            if start.covered:
                yield f"Covered: {' '.join(start.covered)}"
            for top in range(0, len(start.stock), _STOCK_CARDS_A_LINE):
                yield f"Stock: {' '.join(start.stock[top : top + _STOCK_CARDS_A_LINE])}"
        else:
            yield f"Position: {json.dumps(start.to_json())}"
        yield from (f"Seat {line}" for line in hand.log)
        if hand.position.is_over:
            yield f"Score: {' '.join(str(score.total) for score in hand.position.scores())}"

    def _is_fresh_deal(self, setup: Setup, start: Position) -> bool:
        state, dealing = start._state, setup.dealing
        return (
            all(cards.bit_count() == HAND_SIZE for cards in state.hands)
            and state.table.bit_count() == dealing.opening
            and len(state.stock) + len(start.covered) == dealing.stock
            and may_open(state.rules, state.table)
            and dealing.may_cover(len(start.covered))
            and start == opening(setup, state.hands, state.table, state.stock, state.covered)
        )
