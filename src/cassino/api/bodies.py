"""The parts of request bodies that several operations share, and the wording of a body's faults."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from cassino import bots
from cassino.api.limits import LONGEST_GAME, NAME_LENGTH
from cassino.core.errors import CassinoError
from cassino.core.rules.switches import Rules
from cassino.i18n.phrases import Phrase
from cassino.i18n.text import printable, quoted
from cassino.tables.refusal import Refusal


def _tidy_name(name: str) -> str:
    name = " ".join(printable(name[: 10 * NAME_LENGTH]).split())
    if len(name) > NAME_LENGTH:
        raise Refusal("bad_request.name", most=NAME_LENGTH)
    return name


Name = Annotated[str, AfterValidator(_tidy_name)]
Count = Annotated[int, Field(strict=True, le=LONGEST_GAME)]
Key = Annotated[str, StringConstraints(min_length=32, max_length=128)] | None
Token = Annotated[str, StringConstraints(min_length=32, max_length=128, pattern="^[0-9a-zA-Z_-]+$")] | None
Randomness = Annotated[str, StringConstraints(pattern="^[0-9a-fA-F]{32,128}$", to_lower=True)] | None


class Body(BaseModel):
    """Unknown fields are ignored, and null stands for a field's default."""

    model_config = ConfigDict(defer_build=True)  # Most are never sent to a phone's worker.

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: object) -> object:
        return (
            {key: value for key, value in data.items() if value is not None}
            if isinstance(data, dict)
            else data
        )


class RulesBody(Body):
    preset: str = "strict"
    switches: dict[str, str | bool | int] = {}

    def rules(self) -> Rules:
        return Rules.preset(self.preset, **self.switches)


class Offer(Body):
    randomness: Randomness = None


class Selection(Body):
    cards: list[str] = Field(default=[], max_length=52)
    loose: list[str] = Field(default=[], max_length=52)
    builds: list[int] = Field(default=[], max_length=52)


def level_named(player: str, people: tuple[str, ...] = ()) -> str | None:
    """A built-in computer's name, or None for one of the words for `people`. Nothing else is ever loaded."""
    if player in people:
        return None
    if player not in bots.NAMES:
        raise Refusal("bad_request.player", player=quoted(player), known=", ".join([*people, *bots.NAMES]))
    return player


_EXPECTED = {
    "missing": "bad_request.missing",
    "date": "bad_request.date",
    "int": "bad_request.number",
    "bool": "bad_request.boolean",
    "list": "bad_request.list",
    "tuple": "bad_request.list",
    "dict": "bad_request.object",
    "model": "bad_request.object",
}


def refusal_for(fault: Mapping[str, Any], place: Sequence[int | str]) -> CassinoError:
    """One of Pydantic's errors, as a sentence that names the field and does not repeat its value."""
    kind, details = fault["type"], fault.get("ctx", {})
    if isinstance(details.get("error"), CassinoError):
        return details["error"]  # type: ignore[no-any-return]
    path = ".".join(map(str, place[:2]))
    field = quoted(path) if path else Phrase("server.the_body")
    if path == "randomness":
        return Refusal("bad_request.randomness")
    if "max_length" in details or "min_length" in details:
        reason = "bad_request.long" if "max_length" in details else "bad_request.short"
        return Refusal(reason, field=field, limit=details.get("max_length", details.get("min_length")))
    if "le" in details:
        return Refusal("bad_request.large", field=field, limit=details["le"])
    if "expected" in details:
        return Refusal("bad_request.choice", field=field, choices=details["expected"].replace(" or", ","))
    if kind == "string_type":
        return Refusal("bad_request.text", field=field)
    return Refusal(_EXPECTED.get(kind.partition("_")[0], "bad_request"), field=field)
