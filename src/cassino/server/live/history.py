"""A hand's history, kept as text between messages."""

from collections.abc import Sequence

from pydantic_core import to_json

from cassino.api.shapes.plays import play_json
from cassino.core.hand.history import Play


class HistoryText:
    """A hand's history as JSON text. Each play is written once a language, not once a message."""

    def __init__(self) -> None:
        self._written: dict[str, tuple[Sequence[str], tuple[Play, ...], list[str]]] = {}

    def of(self, history: tuple[Play, ...], names: Sequence[str], lang: str) -> str:
        known_names, known, texts = self._written.get(lang, ((), (), []))
        shared = min(len(known), len(history))
        if known_names != names or known[:shared] != history[:shared]:
            known, texts = (), []
        if len(history) > len(known):
            texts += [to_json(play_json(p, names[p.seat], lang)).decode() for p in history[len(known) :]]
            self._written[lang] = (names, history, texts)
        return f"[{','.join(texts[: len(history)])}]"
