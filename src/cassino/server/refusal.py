"""An error that knows its HTTP status."""

from typing import Any

from cassino.core.errors import CassinoError


class Refusal(CassinoError):
    """A request that the server declines. Any other `CassinoError` is answered with 422."""

    def __init__(self, status: int, code: str, /, **values: Any) -> None:
        super().__init__(code, **values)
        self.status = status

    @property
    def headers(self) -> dict[str, str]:
        if self.status in (429, 503):
            return {"retry-after": "2"}
        return {"www-authenticate": "Bearer"} if self.status == 401 else {}


def status_of(error: CassinoError) -> int:
    return error.status if isinstance(error, Refusal) else 422


def error_json(error: CassinoError, lang: str) -> dict[str, str]:
    return {"code": error.code, "message": error.message(lang)}
