"""Turns a view's history into the clues from which the kernel imagines the hidden cards."""

from random import Random
from typing import NamedTuple

from cassino.bots.evaluator import Evaluator
from cassino.bots.kernel import layout
from cassino.bots.kernel.layout import INHERITED, OWN_BUILD, PLAYED, REFUSED, SILENT, STORY, Record
from cassino.bots.packed_rules import pack_rules
from cassino.bots.packing import pack_move, pack_view, set_table, workspace
from cassino.core.cards.pack import bits_of, mask_of
from cassino.core.hand.history import Play
from cassino.core.hand.view import View

CROWD = 10  # loose cards beyond which there are too many moves to weigh a choice among them


class Inference(NamedTuple):
    """How much is read into the other players' choices, beyond their being legal."""

    turns: int  # each player's latest moves that are weighed
    temperature: float = 0.25  # how far, in points, a player strays from the best move
    whim: float = 0.08  # the share of moves that nothing explains
    stride: int = 24  # steps of the chain between deals, for each hidden hand
    # With a long stock, its order matters more than the hands do, and deals that are more alike will serve.
    quick_stride: int | None = None
    study: int = 0  # most strides for judging how each player plays; with none, all are taken to be careful


PROOF_ONLY = Inference(turns=0, stride=60)
READING = Inference(turns=3)
STUDYING = Inference(turns=3, quick_stride=8, study=100)


def tell_story(view: View, inference: Inference, random: Random, evaluator: Evaluator) -> Record:
    """A first story of the hand, told backwards from a random guess at the hidden cards."""
    unseen = view.unseen
    now = pack_view(view, random.sample(unseen, len(unseen)))
    history = view.history
    inherited = history[0].builds_before if history else view.builds
    count = len(inherited) + len(history)
    story = STORY()
    story.clue_count, story.unseen = count, mask_of(unseen)
    story.temperature, story.whim = inference.temperature, inference.whim
    clues = story.clues
    clues[count].state = now
    holder, first, last = [layout.NOBODY] * 52, [count] * 52, [count] * 52
    hands, captured = now.hands[:], now.captured[:]
    live, stock_count = now.live, view.stock_count

    def arrive(seat: int, cards: int, index: int) -> None:
        # What the viewer once held is not in the view, so its hand keeps every card that it ever had.
        if seat != view.seat:
            hands[seat] ^= cards
            for card in bits_of(cards):
                holder[card.bit_length() - 1], first[card.bit_length() - 1] = seat, index

    for turn in reversed(range(len(history))):
        play, index = history[turn], len(inherited) + turn
        move = pack_move(play.builds_before, play.move)
        if play.dealt:
            stock_count = live.bit_count()
            for seat in range(view.players):
                arrive(seat, hands[seat], index + 1)
        elif play.drew:
            stock_count += play.drew
            arrive(play.seat, sum(random.sample(bits_of(hands[play.seat]), play.drew)), index + 1)
        if not play.refused:
            hands[play.seat] |= play.move.played
            live |= play.move.played
            captured = [pile & ~move for pile in captured]
            if play.seat != view.seat:
                story.shown |= play.move.played
                for card in bits_of(play.move.played):
                    last[card.bit_length() - 1] = index
        state = clues[index].state
        state.turn, state.live, state.stock_count = play.seat, live, stock_count
        state.hands[:], state.captured[:], state.covered = hands, captured, now.covered
        if play.refused:
            state.hands[view.seat] = 0  # a refusal turns on what was not held
        state.last_capturer = _last_capturer(history[:turn])
        set_table(state, play.table_mask, play.builds_before)
        clues[index].kind, clues[index].move = _kind(view, play), move

    for index, build in enumerate(inherited):
        clues[index].state.hands[:], clues[index].state.turn = hands, build.owner
        clues[index].kind, clues[index].move = INHERITED, build.value << layout.VALUE_SHIFT
    for seat in range(view.players):
        arrive(seat, hands[seat], 0)
    story.holder[:], story.first[:], story.last[:] = holder, first, last
    evaluator.call("retrace", story, pack_rules(view.rules, view.players, view.partnerships), workspace())
    weigh_latest(story, view, inference.turns)
    return story


def weigh_latest(story: Record, view: View, turns: int) -> None:
    """Makes the other players' choices count as evidence, for this many rounds of turns."""
    first = story.clue_count - turns * view.players
    for index, clue in enumerate(story.clues[: story.clue_count]):
        is_choice = index >= first and clue.kind == PLAYED
        clue.weighed = is_choice and clue.state.table.bit_count() <= CROWD


def _last_capturer(history: tuple[Play, ...]) -> int:
    return next((play.seat for play in reversed(history) if play.move.verb == "capture"), layout.NOBODY)


def _kind(view: View, play: Play) -> int:
    if play.refused:
        return REFUSED
    if play.seat != view.seat:
        return PLAYED
    return OWN_BUILD if view.rules.backing == "partner" and play.move.verb == "build" else SILENT
