"""From a token to a seat, and all that the seat may see and do."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from cassino.api.backend import Backend
from cassino.api.viewer import Viewer
from cassino.core.game.record import Record
from cassino.core.hand.view import View
from cassino.tables import documents, playing, tokens
from cassino.tables.damage import reading
from cassino.tables.names import record_names, seat_names
from cassino.tables.refusal import Conflict, Forbidden, Missing
from cassino.tables.table import FinishedHand, Outcome, Table

T = TypeVar("T")


class Seated(Viewer):
    """One request's hold on a seat. `table` stays as it was read, until this request changes it."""

    seat: int

    def __init__(self, backend: Backend, table: Table, token: str) -> None:
        super().__init__(backend, table, token)
        self.seat = table.seat_of(self.token_digest)

    def secret_for(self, purpose: str) -> str:
        """A secret for this seat to pass on. It is the same each time, so only its digest need be kept."""
        return tokens.token_for(self.token, f"{self.table.id} {purpose}")

    def names(self, lang: str) -> tuple[str, ...]:
        return seat_names(self.table, lang)

    def view(self) -> View:
        self.table.require_cards(self.seat)
        return self.table.view(self.seat)

    def require_turn(self) -> None:
        self.table.require_turn(self.seat)

    def require_hints(self) -> None:
        if not self.table.hints_allowed:
            raise Forbidden("hints_off")

    def advice(self, work: Callable[[View], T]) -> T:
        """What the coach makes of this seat's view. The game is marked as aided before anyone sees that."""
        self.require_hints()
        answer = self._backend.workers.run_unless_busy(work, self.view())
        if not self.table.hinted:
            self.change(playing.with_hint)
        return answer

    def change(self, change: Callable[[Table, int], Table | Outcome]) -> None:
        """Apply `change(table, seat)`. The seat is looked up anew, since the host may have moved it."""
        self.table = self._backend.tables.change(
            self.table.id, lambda table: change(table, table.seat_of(self.token_digest))
        )
        found = self.table.find_seat(self.token_digest)
        self.seat = self.seat if found is None else found

    def move(self, text: str, version: int) -> None:
        try:
            self.change(lambda table, seat: playing.move(table, seat, text, version))
        except Conflict as refusal:
            if refusal.code != "stale_version":
                raise
            self.table = self._backend.tables.read(self.table.id, fresh=False)
            if not self._was_played(text, version):
                raise

    def finished_hand(self, index: int) -> FinishedHand:
        if not 0 <= index < self.table.hands_played:
            raise Missing("no_hand")
        return self._finished(range(index, index + 1))[0]

    def finished_hands(self) -> list[FinishedHand]:
        return self._finished(range(self.table.hands_played))

    def record(self, lang: str = "en") -> Record:
        """The finished hands, and the one that a resignation cut short."""
        table, board = self.table, self.table.scoreboard
        hands = [finished.hand for finished in self.finished_hands()]
        if board.is_cut_short and table.hand and not table.last_hand:
            hands.append(table.hand)
        if not hands:
            raise Conflict("no_finished_hands")
        return Record(
            table.terms,
            hands,
            record_names(table, lang),
            board.resigned,
            board.retired,
            board.called_off,
            table.handovers,
        )

    def _finished(self, indexes: range) -> list[FinishedHand]:
        self.table.require_unsealed()
        texts, finished = self._backend.tables.hands(self.table.id, indexes), []
        for place, index in enumerate(indexes):
            self._backend.workers.give_way()
            with reading(self.table.id, "table_damaged.hand"):
                hand = documents.read_finished_hand(texts[place], index, self.table.terms)
            # Formats 1 and 2 did not store with a hand who had resigned.
            finished.append(replace(hand, after=replace(hand.after, retired=self.table.scoreboard.retired)))
        return finished

    def _was_played(self, text: str, version: int) -> bool:
        table, receipts = self.table, self.table.receipts
        if (
            0 < version < table.version
            and table.hands_played
            and not any(r.version <= version for r in receipts)
        ):
            earlier = self._backend.tables.hand_at(table.id, version)
            with reading(table.id, "table_damaged.hand"):
                receipts = documents.read_receipts(earlier) if earlier else ()
        return playing.is_resend(receipts, self.seat, text, version)
