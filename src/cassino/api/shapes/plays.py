"""A hand's plays as the API writes them."""

from typing import Any

from cassino.core.hand.history import Play


def play_json(play: Play, name: str, lang: str) -> dict[str, Any]:
    move = play.move
    return play.to_json() | {
        "text": play.describe(name).text(lang),
        "verb": move.verb,
        "played": move.cards,
        "loose": move.loose,
        "builds": move.builds,
        "value": move.value,
        "cards": play.cards,
    }
