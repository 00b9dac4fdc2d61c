"""Builds, picked cards and whole positions as the API writes them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NotRequired, cast

from typing_extensions import TypedDict

from cassino.core.cards.move import Build
from cassino.core.hand.position import Position

Cards = Sequence[str]
Sides = Sequence[Sequence[int]]


class BuildJson(TypedDict):
    value: int
    cards: Cards
    owner: int
    multiple: bool


class Picked(TypedDict):
    """Hand cards, loose cards, and builds by their values."""

    cards: Cards
    loose: Cards
    builds: Sequence[int]


class ScoreAtDeal(TypedDict):
    totals: Sequence[int]
    target: int | None
    pots: Mapping[str, int]


class PositionJson(TypedDict):
    """Every card, and so only of a hand that is over."""

    hands: Sequence[Cards]
    table: Cards
    builds: Sequence[BuildJson]
    stock: Cards
    dealer: int
    turn: int
    partnerships: bool
    last_capturer: int | None
    captured: Sequence[Cards]
    sweeps: Sequence[int]
    covered: NotRequired[Cards]
    score: NotRequired[ScoreAtDeal]


def builds_json(builds: Iterable[Build]) -> list[BuildJson]:
    return [cast(BuildJson, build.to_json()) for build in builds]


def position_json(position: Position) -> PositionJson:
    return cast(PositionJson, position.to_json())
