"""Deals the hidden cards again, so that every move already seen would still have been legal.

A trail rules cards out of a hand at that moment, and a build rules one in. The referee is asked which, and
cards are swapped between hidden places until all of that holds. Nothing here is told the true cards.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from cassino.core.cards.pack import bits_of, mask_of
from cassino.core.hand.history import Play
from cassino.core.hand.view import View
from cassino.core.referee.selection import refusal_of
from cassino.core.referee.situation import Situation
from cassino.core.rules.seating import partner_of

# Once a deal fits, this many tried swaps a card spread it evenly over all the deals that fit.
_SWAPS_A_CARD = 25


class Place(NamedTuple):
    """A card of the pack that went to `seat`, and was first held at the move numbered `since`."""

    seat: int
    since: int


class _Need(NamedTuple):
    """One of the `options`, each a few cards, was among the `places` that a seat had by some move."""

    places: frozenset[int]
    options: tuple[tuple[int, ...], ...]


class _Evidence(NamedTuple):
    allowed: dict[int, frozenset[int]]  # by card: where it can have been
    needs: tuple[_Need, ...]


def redeal(view: View, places: tuple[Place | None, ...], rng: random.Random) -> list[int]:
    """A card for each of the places that the view's seat did not see dealt. None is a place in the stock."""
    evidence = _evidence(view, places)
    cards = list(evidence.allowed)
    rng.shuffle(cards)
    where = {card: place for place, card in enumerate(cards)}

    def swap(one: int, other: int) -> None:
        cards[one], cards[other] = cards[other], cards[one]
        where[cards[one]], where[cards[other]] = one, other

    def is_met(need: _Need) -> bool:
        return any(all(where[card] in need.places for card in option) for option in need.options)

    def move_within(card: int, choices: frozenset[int]) -> None:
        harmless = [place for place in choices if where[card] in evidence.allowed[cards[place]]]
        swap(where[card], rng.choice(harmless if harmless and rng.random() < 0.9 else list(choices)))

    while True:
        if misplaced := [card for card in cards if where[card] not in evidence.allowed[card]]:
            card = rng.choice(misplaced)
            move_within(card, evidence.allowed[card])
        elif unmet := [need for need in evidence.needs if not is_met(need)]:
            need = rng.choice(unmet)
            for card in rng.choice(need.options):
                move_within(card, need.places & evidence.allowed[card])
        else:
            break
    for _ in range(_SWAPS_A_CARD * len(cards)):
        one, other = int(rng.random() * len(cards)), int(rng.random() * len(cards))
        if other in evidence.allowed[cards[one]] and one in evidence.allowed[cards[other]]:
            swap(one, other)
            if not all(map(is_met, evidence.needs)):
                swap(one, other)
    return cards


@lru_cache(maxsize=8)
def _evidence(view: View, places: tuple[Place | None, ...]) -> _Evidence:
    plays = [(time, play) for time, play in enumerate(view.history) if play.seat != view.seat]
    allowed = dict.fromkeys(bits_of(mask_of(view.unseen)), frozenset(range(len(places))))
    needs = []
    # Backwards, so that `allowed` always holds just the cards that a seat could still have been holding.
    for time, play in reversed(plays):
        held = frozenset(i for i, at in enumerate(places) if at and at.seat == play.seat and at.since <= time)
        situation = _situation_of(view, play)
        possible = [card for card in allowed if allowed[card] & held]
        if play.move.verb == "trail":
            for card in possible:
                if not _permits(situation, play, (card,)):
                    allowed[card] -= held
        elif not _permits(situation, play, ()):
            needs.append(_Need(held, _backers(situation, play, possible)))
        allowed |= dict.fromkeys(bits_of(play.move.played), held)
    # Earlier trails may since have ruled some of a need's cards out.
    return _Evidence(
        allowed,
        tuple(
            _Need(held, tuple(cards for cards in options if all(allowed[card] & held for card in cards)))
            for held, options in needs
        ),
    )


def _situation_of(view: View, play: Play) -> Situation:
    partner = partner_of(play.seat, view.partnerships)
    return replace(
        view.situation(), seat=play.seat, partner=partner, table=play.table_mask, builds=play.builds_before
    )


def _permits(situation: Situation, play: Play, beside: Sequence[int]) -> bool:
    return refusal_of(replace(situation, hand=play.move.played | sum(beside)), play.move) is None


def _backers(situation: Situation, play: Play, possible: list[int]) -> tuple[tuple[int, ...], ...]:
    """The smallest sets of further hand cards that make the move legal."""
    values = (play.move.value, *(build.value for build in play.builds_before))
    useful = [card for card in possible if any(card & situation.values.backers[value] for value in values)]
    options: tuple[tuple[int, ...], ...] = ()
    for count in (1, 2, 3):
        options = options or tuple(c for c in combinations(useful, count) if _permits(situation, play, c))
    return options
