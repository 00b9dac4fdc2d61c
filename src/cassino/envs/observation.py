"""A view as numbers."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cassino.core.cards.pack import HIGHEST_VALUE, PACK, mask_of
from cassino.core.hand.view import View
from cassino.core.rules.dealing import HAND_SIZE
from cassino.envs.actions import ACTION_NAMES
from cassino.envs.layout import layout_for

Observation = NDArray[np.float32]

_CARDS = len(PACK)
_INDEX = {card: index for index, card in enumerate(PACK)}
MOST_SWEEPS = 24  # Half of the 48 cards played: one to lay down and one to clear.


def observation_of(view: View) -> Observation:
    """What the environments show a seat before it has taken a step. `layout_for` names the parts."""
    players, own = view.players, view.seat
    _, size, parts = layout_for(players)
    at = {name: part.start for name, part in parts.items()}
    hand, table = mask_of(view.hand), mask_of(view.table)
    unseen = (1 << _CARDS) - 1 ^ hand ^ table ^ mask_of(view.covered)
    flags = hand << at["hand"] | table << at["loose"]
    for seat, cards in enumerate(view.captured):
        pile = mask_of(cards)
        flags |= pile << at["captured"] + (seat - own) % players * _CARDS
        unseen ^= pile
    for build in view.builds:
        flags |= 1 << at["build_owner"] + (build.owner - own) % players * HIGHEST_VALUE + build.value - 1
        flags |= build.multiple << at["build_multiple"] + build.value - 1
        unseen ^= build.mask
    flags |= unseen << at["unseen"]
    for name, holder in ("turn", view.turn), ("dealer", view.dealer), ("last_capturer", view.last_capturer):
        if holder is not None:
            flags |= 1 << at[name] + (holder - own) % players
    packed = np.frombuffer(flags.to_bytes(size // 8 + 1, "little"), np.uint8)
    observation = np.unpackbits(packed, count=size, bitorder="little").astype(np.float32)

    for build in view.builds:
        for card in build.cards:
            observation[at["in_build"] + _INDEX[card]] = build.value / HIGHEST_VALUE
    observation[at["stock_count"]] = view.stock_count / _CARDS
    for seat in range(players):
        place = (seat - own) % players
        observation[at["hand_counts"] + place] = min(1, view.hand_counts[seat] / HAND_SIZE)
        observation[at["sweeps"] + place] = min(1, view.sweeps[seat] / MOST_SWEEPS)
        if view.target:
            observation[at["totals"] + place] = min(1, view.totals[seat % len(view.totals)] / view.target)
    return observation


def with_steps(observation: Observation, players: int, steps: Iterable[int]) -> Observation:
    """A copy that shows the seat's own steps so far."""
    shown = observation.copy()
    selected = layout_for(players).parts["selected"].start
    for action in steps:
        shown[selected + action] = 1
    return shown


def action_mask(offered: list[int]) -> NDArray[np.int8]:
    mask = np.zeros(len(ACTION_NAMES), np.int8)
    mask[offered] = 1
    return mask
