"""How hands turn out: moves played to the end in imagined deals, and the worth of a deal or a draw."""

from collections.abc import Iterator, Sequence
from ctypes import c_double, c_int64
from typing import NamedTuple

from cassino.bots import weights
from cassino.bots.evaluator import Evaluator
from cassino.bots.kernel import layout
from cassino.bots.kernel.layout import array_of
from cassino.bots.packed_rules import pack_rules_of
from cassino.bots.packing import pack_move, pack_view, unpack_move, workspace
from cassino.bots.search.simulator import BATCH, Simulator
from cassino.core.cards.move import Move
from cassino.core.cards.pack import PACK
from cassino.core.game.hand import Hand
from cassino.core.hand.position import Position

LONGEST_LINE = len(PACK)
ROUNDS_AHEAD = 3  # long enough for a drawn card to have been played


class Deal(NamedTuple):
    """Where the cards might be, as masks: each seat's hand, and the stock from its top."""

    hands: tuple[int, ...]
    stock: tuple[int, ...]


class Future(NamedTuple):
    """One way for a hand to end."""

    piles: tuple[int, ...]  # by side
    sweeps: tuple[int, ...]  # by side
    last_capturer: int | None
    counted_out: bool
    codes: Sequence[int]  # its moves in the kernel's form, then zeros

    def played_from(self, start: Position) -> Hand:
        """Its moves, made through the referee from the deal that it came of."""
        hand = Hand(start)
        for code in self.codes:
            if not hand.position.is_over:
                hand.play(unpack_move(hand.position.view(hand.position.turn), code))
        return hand

    def turn_of_capture(self, cards: int) -> int:
        """How many moves it takes until one of these cards is captured; all of them if none is."""
        codes = [code for code in self.codes if code]
        taking = (turn for turn, code in enumerate(codes, 1) if code & layout.CAPTURE and code & cards)
        return next(taking, len(codes))


class Futures:
    """Deals that fit a view, in which every seat plays on by its own knowledge, as `strong` does."""

    def __init__(self, simulator: Simulator, count: int) -> None:
        self._view = simulator.view
        self._simulator = simulator
        starts = range(0, count, BATCH)
        self._batches = [simulator.deals(start // BATCH, min(BATCH, count - start)) for start in starts]

    def deals(self) -> list[Deal]:
        return [
            Deal(
                tuple(deal.hands[: self._view.players]),
                tuple([1 << card for card in reversed(deal.stock[: deal.stock_count])]),
            )
            for batch in self._batches
            for deal in batch
        ]

    def futures(self, move: Move) -> Iterator[Future]:
        """How the hand ends after the move, deal by deal."""
        simulator, sides = self._simulator, len(self._view.sides)
        code, game = pack_move(self._view.builds, move), (simulator.rules, simulator.network)
        for deals in self._batches:
            lines, ends = array_of(c_int64, len(deals), LONGEST_LINE)(), array_of(layout.STATE, len(deals))()
            simulator.evaluator.call("play_to_end", deals, code, *game, workspace(), lines, ends)
            for line, end in zip(lines, ends, strict=True):
                last = None if end.last_capturer == layout.NOBODY else end.last_capturer
                yield Future(
                    tuple(end.captured[:sides]), tuple(end.sweeps[:sides]), last, bool(end.counted_out), line
                )


class Worths(NamedTuple):
    """The margin that each side can expect: with the hands as they are, and with some cards drawn again."""

    as_drawn: tuple[float, ...]
    redrawn: tuple[float, ...]


def worths(position: Position, fresh: int, samples: int, seed: int, evaluator: Evaluator) -> Worths:
    """A position's worth, over shuffles of its stock. `fresh` masks the hand cards to draw again."""
    view, sides = position.view(position.turn), len(position.sides)
    others = [card for seat, hand in enumerate(position.hands) if seat != view.seat for card in hand]
    state = pack_view(view, [*others, *position.stock])
    rules = pack_rules_of(view)
    network = weights.shipped().network(view.rules, view.players)
    sums = array_of(c_double, sides)(), array_of(c_double, sides)()
    arguments = state, fresh, rules, network, workspace(seed), samples, ROUNDS_AHEAD, *sums
    evaluator.call("weigh_draw", *arguments)
    return Worths(*(tuple(total / samples for total in each) for each in sums))
