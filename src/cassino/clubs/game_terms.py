"""What a club's table is opened with."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from cassino.core.game.terms import Terms
from cassino.tables.pace import LIVE, Pace


def _read(data: Any) -> Terms:
    return Terms.from_json(data)


StoredTerms = Annotated[Terms, PlainValidator(_read), PlainSerializer(Terms.to_json)]


@dataclass(frozen=True)
class TableTerms:
    game: StoredTerms
    hints: bool = False
    pace: Pace = LIVE
