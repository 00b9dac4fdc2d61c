"""A hand's history, kept as text between messages."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

from cassino.api.shapes.plays import PlayJson, play_json
from cassino.core.hand.history import Play


class History(Sequence[PlayJson]):
    """Plays that are written as JSON already."""

    def __init__(self, plays: list[str]) -> None:
        self._plays = plays
        self.text = f"[{','.join(plays)}]"

    def __len__(self) -> int:
        return len(self._plays)

    def __getitem__(self, index: int | slice) -> Any:
        return json.loads(self.text)[index]


class HistoryWriter:
    """Writes each play of a table once a language, not once a message."""

    def __init__(self) -> None:
        self._written: dict[str, tuple[Sequence[str], tuple[Play, ...], list[str]]] = {}

    def of(self, history: tuple[Play, ...], names: Sequence[str], lang: str) -> History:
        known_names, known, texts = self._written.get(lang, ((), (), []))
        shared = min(len(known), len(history))
        if known_names != names or known[:shared] != history[:shared]:
            known, texts = (), []
        if len(history) > len(known):
            texts += [to_json(play_json(p, names[p.seat], lang)).decode() for p in history[len(known) :]]
            self._written[lang] = (names, history, texts)
        return History(texts[: len(history)])
