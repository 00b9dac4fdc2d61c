"""Refusals: each has a stable code, and a sentence in every language."""

from functools import partial
from typing import Any

from cassino.i18n.phrases import DEFAULT_LANGUAGE, Phrase


class CassinoError(ValueError):
    """Bad input. `reason` is a code, or `code.variant` where one code has several sentences."""

    code: str

    def __init__(self, reason: str, /, **values: object) -> None:
        super().__init__(reason)
        self.code = reason.partition(".")[0]
        self.phrase = Phrase("error." + reason, **values)

    def message(self, lang: str = DEFAULT_LANGUAGE) -> str:
        """The sentence that names the cause."""
        return self.phrase.text(lang)

    def __str__(self) -> str:
        return self.message()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), *self.args, **self.phrase.values), ()


class IllegalMove(CassinoError):
    """The referee refuses a move, and the position stays as it was."""


class UnreadableMove(IllegalMove):
    """The text is not a move, or not a card."""


class AmbiguousMove(UnreadableMove):
    """The text could mean more than one move."""


class PartnerRefusal(IllegalMove):
    """A build counted on a card that the partner does not hold. The whole table is told."""


class InvalidRules(CassinoError):
    """An unknown preset or switch, or terms that no game can have."""


class InvalidPosition(CassinoError):
    """A position that cannot be on a table."""


class InvalidRecord(CassinoError):
    """A game record that is damaged, too large, or fails its shuffle check."""


class UntrueRecord(InvalidRecord):
    """A record that can be read, but tells of cards, moves or scores that cannot have been."""
