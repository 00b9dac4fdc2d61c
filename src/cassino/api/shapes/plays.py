"""A hand's plays as the API writes them."""

from collections.abc import Iterable, Sequence
from typing import cast

from typing_extensions import TypedDict

from cassino.api.shapes.cards import BuildJson, Cards
from cassino.core.hand.history import Play


class BarePlay(TypedDict):
    seat: int
    move: str
    table_before: Cards
    builds_before: Sequence[BuildJson]
    drew: int
    sweep: bool
    dealt: bool
    refused: bool


class PlayJson(BarePlay):
    """A play, with a sentence for it and the move taken apart."""

    text: str
    verb: str
    played: Cards
    loose: Cards
    builds: Sequence[int]
    value: int
    cards: Cards


def bare_play_json(play: Play) -> BarePlay:
    return cast(BarePlay, play.to_json())


def play_json(play: Play, name: str, lang: str) -> PlayJson:
    move = play.move
    return {
        **bare_play_json(play),
        "text": play.describe(name).text(lang),
        "verb": move.verb,
        "played": move.cards,
        "loose": move.loose,
        "builds": move.builds,
        "value": move.value,
        "cards": play.cards,
    }


def plays_json(history: Iterable[Play], names: Sequence[str], lang: str) -> list[PlayJson]:
    return [play_json(play, names[play.seat], lang) for play in history]
