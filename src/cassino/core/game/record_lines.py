"""A record's text cut into labelled lines, whatever Notepad, mail or chat did to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cassino.core.errors import InvalidRecord, UntrueRecord
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import plain, quoted

FIRST_VERSION, FORMAT_VERSION = 1, 3

_LINE_BREAK = re.compile("\r{0,3}\n|[\r\x85\u2028\u2029]")
_HEADER = re.compile(r"cassino record (\d{1,9})$")
_LABELLED = re.compile(
    r"(rules|players|partnerships|target|hands|commitment|secret|randomness|dealer|table|covered|stock|position|"
    r"score|resigned)() ?: ?(.*)|(name|cards|seat|handover) ?(\d) ?: ?(.*)|(hand) ?()(\d+) ?:?|"
    r"(end|called off)()()\.?"
)
_CARDS = re.compile(r"((\w[shdc]|10[shdc]|\[\d+\]|\(refused\))( |$))+")
_HEX = re.compile("[0-9a-f]+")
# What the rest of a line looks like when a mail program has wrapped it.
_WRAPPED = {
    "rules": re.compile(r"(\w+=\w+( |$))+"),
    "position": re.compile(r'[\w ,:"“”\[\]{}]*["“”\[\]{}][\w ,:]*'),
    "seat": _CARDS,
    "covered": _CARDS,
    "stock": _CARDS,
    "commitment": _HEX,
    "secret": _HEX,
    "randomness": _HEX,
}
_LONGEST_LINE = 2000


@dataclass
class Line:
    number: int
    label: str
    seat: int | None
    text: str


def damaged(number: int, cause: Phrase, reason: str = "damaged_record") -> InvalidRecord:
    return InvalidRecord(reason, line=number, cause=cause)


def untrue(number: int, cause: Phrase) -> UntrueRecord:
    return UntrueRecord("damaged_record", line=number, cause=cause)


def labelled_lines(text: str) -> tuple[int, list[Line]]:
    """The header's version, and the lines from there to `End`, which is the last of them."""
    rows = list(_rows(text))
    header, version = _header(rows)
    lines: list[Line] = []
    for index in range(header + 1, len(rows)):
        number, tidy, typed = rows[index]
        if len(tidy) > _LONGEST_LINE:
            raise damaged(number, Phrase("error.text_too_long", limit=_LONGEST_LINE))
        if found := _LABELLED.fullmatch(tidy):
            label, seat, rest = (group for group in found.groups() if group is not None)
            if label == "name":
                rest = re.split("[:：]", typed, maxsplit=1)[-1]
            lines.append(Line(number, label, int(seat) if seat else None, rest))
            if label == "end":
                _refuse_second_record(rows[index + 1 :])
                return version, lines
        elif lines and lines[-1].label in _WRAPPED and _WRAPPED[lines[-1].label].fullmatch(tidy):
            lines[-1].text += " " + tidy
            if len(lines[-1].text) > _LONGEST_LINE:
                raise damaged(number, Phrase("error.text_too_long", limit=_LONGEST_LINE))
        else:
            raise damaged(number, Phrase("record.unknown_line", text=quoted(typed.strip())))
    raise damaged(rows[-1][0], Phrase("record.cut_short"))


def _rows(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line with something on it: its number, its text tidied, and its text as typed."""
    for number, typed in enumerate(_LINE_BREAK.split(text), start=1):
        tidy = " ".join(plain(typed).lower().split()).lstrip("> ").strip("`\0\x1a ")
        if tidy and not tidy.startswith("#"):
            yield number, tidy, typed


def _header(rows: list[tuple[int, str, str]]) -> tuple[int, int]:
    """Its index and its version. It is the line before the rules, so a title above it may say anything."""
    headers = [index for index, (_, tidy, _) in enumerate(rows) if _HEADER.search(tidy)]
    if not headers:
        raise damaged(rows[0][0] if rows else 1, Phrase("record.no_header", version=FIRST_VERSION))
    before_rules = (
        index for index in headers if index + 1 < len(rows) and rows[index + 1][1].startswith("rules")
    )
    index = next(before_rules, headers[0])
    number, tidy, _ = rows[index]
    version = int(tidy.rpartition(" ")[2])
    if not FIRST_VERSION <= version <= FORMAT_VERSION:
        raise damaged(number, Phrase("record.version", version=version, known=FORMAT_VERSION))
    return index, version


def _refuse_second_record(rows: list[tuple[int, str, str]]) -> None:
    for number, tidy, _ in rows:
        if _HEADER.fullmatch(tidy):
            raise damaged(number, Phrase("record.second_record"))
