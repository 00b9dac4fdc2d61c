"""A finished hand packed into a link: the text of its record, deflated, in URL-safe base64."""

import base64
import zlib

from cassino.core.game.hand import Hand
from cassino.core.game.record import Record
from cassino.core.game.terms import Terms
from cassino.tables.refusal import Missing, Refusal

LONGEST_CODE = 8000
_VERSION = "1"
_LONGEST_TEXT = 50_000


def pack(record: Record, number: int) -> str:
    """Only that hand goes in, without its shuffle or undone moves, so a link is as short in any game."""
    if not 1 <= number <= len(record.hands) or not record.hands[number - 1].position.is_over:
        raise Missing("no_hand")
    hand, terms = record.hands[number - 1], record.terms
    played = Hand.replay(hand.start, hand.earlier(len(hand.history)).log)
    alone = Record(Terms(terms.rules, terms.players, terms.partnerships, hands=1), [played], record.names)
    return _VERSION + base64.urlsafe_b64encode(zlib.compress(str(alone).encode(), 9)).decode().rstrip("=")


def unpack(code: str) -> Record:
    if code[:1].isdigit() and code[0] > _VERSION:
        raise Refusal("bad_link.newer")
    reader = zlib.decompressobj()
    try:
        text = reader.decompress(base64.urlsafe_b64decode(code[1:LONGEST_CODE] + "=="), _LONGEST_TEXT)
    except (ValueError, zlib.error):
        raise Refusal("bad_link") from None
    if not reader.eof:
        raise Refusal("bad_link")
    record = Record.parse(text)
    if len(record.hands) != 1 or not record.hands[0].position.is_over:
        raise Refusal("bad_link")
    return record
