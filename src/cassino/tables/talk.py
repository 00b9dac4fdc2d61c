"""The few things that players can say to each other."""

import time
from dataclasses import replace
from typing import Literal

from cassino.tables.refusal import Conflict, TooMany
from cassino.tables.table import Remark, Table

SetPhrase = Literal["hello", "good_luck", "well_played", "oops", "one_moment", "thanks", "good_game"]
REMARKS_A_MINUTE = 3


def may_speak(table: Table) -> bool:
    """Partners may not signal, so their table is silent while a hand is in play."""
    return not (table.terms.partnerships and table.phase == "playing")


def say(table: Table, seat: int, phrase: SetPhrase) -> Table:
    if not may_speak(table):
        raise Conflict("no_talking")
    now = time.time()
    own = [remark for remark in table.remarks if remark.seat == seat]
    dropped = own[0] if len(own) >= REMARKS_A_MINUTE else None
    if dropped and now - dropped.time < 60:
        raise TooMany("too_many_phrases", count=REMARKS_A_MINUTE)
    kept = (remark for remark in table.remarks if remark is not dropped)
    return replace(table, remarks=(*kept, Remark(table.version + 1, seat, phrase, now)))
