"""A refusal as it travels. Its status is HTTP's on either transport, so that the page reads one kind."""

from typing_extensions import TypedDict

from cassino.core.errors import CassinoError
from cassino.tables import refusal


class WrongMethod(refusal.Refusal):
    """The address exists, but not for this method."""


class TimedOut(refusal.Refusal):
    """The asker said nothing for too long."""


class OwnFault(refusal.Refusal):
    """The request met a bug."""


STATUSES: dict[type[CassinoError], int] = {
    refusal.Malformed: 400,
    refusal.UnknownToken: 401,
    refusal.Forbidden: 403,
    refusal.Missing: 404,
    WrongMethod: 405,
    TimedOut: 408,
    refusal.Conflict: 409,
    refusal.TooLarge: 413,
    CassinoError: 422,
    refusal.TooMany: 429,
    OwnFault: 500,
    refusal.Unavailable: 503,
}


class ErrorAnswer(TypedDict):
    code: str
    message: str


def status_of(error: CassinoError) -> int:
    return next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)


def error_json(error: CassinoError, lang: str) -> ErrorAnswer:
    return {"code": error.code, "message": error.message(lang)}


def headers_of(error: CassinoError) -> dict[str, str]:
    if isinstance(error, refusal.TooMany | refusal.Unavailable):
        return {"retry-after": "2"}
    if isinstance(error, WrongMethod):
        return {"allow": str(error.phrase.values["allowed"])}
    return {"www-authenticate": "Bearer"} if isinstance(error, refusal.UnknownToken) else {}
