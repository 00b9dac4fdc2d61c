"""Text as people save and type it."""

import codecs
import os
import unicodedata
from pathlib import Path

from cassino.core.errors import CassinoError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Soft hyphen, zero-width space, direction marks, word joiner, variation selectors and byte-order mark.
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200C, 0x200D, 0x200E, 0x200F, 0x2060, 0xFE0E, 0xFE0F, 0xFEFF])
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_LONGEST_QUOTE = 40


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or GBK, with or without a byte-order mark; failing those, Windows-1252."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if data.count(0) > len(data) // 8:
        little_endian = data[1::2].count(0) >= data[::2].count(0)
        return data.decode("utf-16-le" if little_endian else "utf-16-be", errors="replace")
    for encoding in ("utf-8-sig", "gb18030"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("cp1252", errors="replace")


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    """A file's text, refused at once if it is over `limit` bytes."""
    shown = printable(os.fspath(path))
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise CassinoError("unreadable_file.missing", path=shown) from None
    except OSError as error:
        raise CassinoError("unreadable_file", path=shown, cause=error.strerror) from None
    if len(data) > limit:
        raise CassinoError("file_too_large", path=shown, limit=f"{limit:,}")
    return decode(data)


def plain(text: str) -> str:
    """Full-width forms made ordinary, and invisible characters dropped."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_INVISIBLE)


def printable(text: str) -> str:
    """One line with nothing that a terminal would act on."""
    return "".join(" " if _is_control(character) else character for character in text)


def quoted(value: object) -> str:
    """Someone's input, made safe and short enough to repeat in a message."""
    text = str(value)
    return printable(text[:_LONGEST_QUOTE]) + ("…" if len(text) > _LONGEST_QUOTE else "")


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in {"Cc", "Cs", "Zl", "Zp"}
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    )
