"""A side's score cut into the names of counts and their numbers, in one language."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from cassino.core.cards.pack import CARD
from cassino.core.cards.vocabulary import vocabulary
from cassino.core.errors import CassinoError
from cassino.i18n.text import quoted
from cassino.i18n.typed import LETTER, Part, parts_of, typed_files, words_in
from cassino.learn.scorekeeper.counts import COUNTS, NAMED_ACES

Clause = list[str | int]  # the words and numbers between two commas; a word is a key of a language's `scores`

_DIGITS = r"-?\d{1,6}(?!\d|\.\d)"
_WORD_ENDS = rf"(?!(?<={LETTER}){LETTER})"


class UnknownWord(CassinoError):
    """The language has no such word. It read the text up to `at`."""

    at = 0


class Wording:
    def __init__(self, file: Path) -> None:
        self._vocabulary = vocabulary(file)
        parts = parts_of(file)
        entries = [entry for part in parts for entry in self._entries(part)]
        entries += [("digits", _DIGITS), *((name, name.replace("_", " ")) for name in COUNTS)]
        self._tokens = [(meaning, re.compile(f"(?:{pattern}){_WORD_ENDS}")) for meaning, pattern in entries]
        suits = "".join(self._vocabulary.suits)
        self._rewrites = [
            (re.compile(self._with_suit(pattern, suits)), replacement)
            for part in parts
            for pattern, replacement in part.get("score_notes", {}).get("rewrites", [])
        ]

    def clauses(self, typed: str, naming_aces: bool = True) -> list[Clause]:
        text = self._rewritten(self._vocabulary.tidy(typed).replace("_", " "))
        tokens = [token for token in self._tokens if naming_aces or token[0] not in NAMED_ACES]
        clauses: list[Clause] = [[]]
        at = 0
        while at < len(text):
            matches = (
                (found.end(), meaning) for meaning, token in tokens if (found := token.match(text, at))
            )
            end, meaning = max(matches, key=lambda match: match[0], default=(at, ""))
            if end == at:
                unknown = UnknownWord("unreadable_count", word=quoted(re.split(r"[\s,;]", text[at:])[0]))
                unknown.at = at
                raise unknown
            if meaning == "pause":
                clauses.append([])
            elif meaning == "digits" or meaning.isdigit():
                clauses[-1].append(int(text[at:end] if meaning == "digits" else meaning))
            elif meaning != "filler":
                clauses[-1].append(meaning)
            at = end
        return clauses

    def _entries(self, part: Part) -> Iterator[tuple[str, str]]:
        for meaning, patterns in part.get("scores", {}).items():
            for pattern in patterns:
                if meaning == "ace_of_suit":
                    yield from (
                        (name, self._with_suit(pattern, CARD[ace][1])) for name, ace in NAMED_ACES.items()
                    )
                else:
                    yield meaning, pattern
        for number, listed in enumerate(part.get("numbers", [])):
            yield str(number), "|".join(word.replace(" ", r"[\s-]*") for word in words_in(listed))

    def _with_suit(self, pattern: str, suits: str) -> str:
        words = sorted(
            (word for suit in suits for word in self._vocabulary.suits[suit]), key=len, reverse=True
        )
        return pattern.replace("{suit}", f"(?:{'|'.join(words)})")

    def _rewritten(self, text: str) -> str:
        for pattern, replacement in self._rewrites:
            for _ in NAMED_ACES:  # the longest list that is rewritten a step at a time
                text = pattern.sub(replacement, text)
        return text


@cache
def wording(file: Path) -> Wording:
    return Wording(file)


def note_pattern(name: str) -> str:
    """One of the `score_notes`, in any language."""
    notes = (parts_of(file)[0].get("score_notes", {}) for file in typed_files())
    return "|".join(f"(?:{each[name]})" for each in notes if name in each)
