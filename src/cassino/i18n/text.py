"""People's text, made plain to read and safe to show."""

import unicodedata

# Soft hyphen, zero-width space, direction marks, word joiner, variation selectors and byte-order mark.
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200C, 0x200D, 0x200E, 0x200F, 0x2060, 0xFE0E, 0xFE0F, 0xFEFF])
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_LONGEST_QUOTE = 40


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
