"""From a request to its reply: all that a transport has to call."""

import json
import logging
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from cassino.api.backend import Backend
from cassino.api.bodies import refusal_for
from cassino.api.errors import OwnFault, error_json, headers_of, status_of
from cassino.api.registry import Operation, find
from cassino.api.seated import Seated
from cassino.api.shapes.history import History
from cassino.api.viewer import Viewer
from cassino.core.errors import CassinoError
from cassino.tables.refusal import Malformed

log = logging.getLogger("cassino.api")


class Request(NamedTuple):
    method: str
    path: str  # Without percent-escapes.
    body: str | bytes | None = None
    token: str = ""
    lang: str = "en"


class Reply(NamedTuple):
    status: int
    media_type: str
    text: str
    headers: dict[str, str] | None = None


class TextFile(NamedTuple):
    """An answer to be saved as it is."""

    name: str
    text: str


def dispatch(backend: Backend, request: Request) -> Reply:
    try:
        operation, in_path = find(request.method, request.path)
    except CassinoError as error:
        return refusing(error, request.lang)
    return perform(operation, in_path, backend, request)


def perform(operation: Operation, in_path: dict[str, str], backend: Backend, request: Request) -> Reply:
    """For a transport that has found the operation itself."""
    try:
        arguments = _arguments(operation, in_path, backend, request)
        if operation.heavy:
            return backend.workers.run_unless_busy(_reply, operation, arguments)
        return _reply(operation, arguments)
    except CassinoError as error:
        return refusing(error, request.lang)
    except Exception:
        log.exception("%s %s failed", operation.method, operation.path)
        return refusing(OwnFault("server_fault"), request.lang)


def refusing(error: CassinoError, lang: str) -> Reply:
    return Reply(status_of(error), "application/json", encode(error_json(error, lang)), headers_of(error))


def encode(answer: object) -> str:
    """An answer as JSON. A state's history and rules are written already, and are most of it."""
    if not (isinstance(answer, dict) and isinstance(answer.get("history"), History)):
        return to_json(answer).decode()
    rest = answer.copy()
    history, rules = rest.pop("history"), rest.pop("rules")
    return f'{to_json(rest).decode()[:-1]},"rules":{rules.text},"history":{history.text}}}'


def _reply(operation: Operation, arguments: dict[str, Any]) -> Reply:
    answer = operation.function(**arguments)
    if isinstance(answer, Reply):
        return answer
    if isinstance(answer, TextFile):
        saving = {"content-disposition": f'attachment; filename="{answer.name}"'}
        return Reply(operation.status, "text/plain", answer.text, saving)
    return Reply(operation.status, "application/json", encode(answer))


def _arguments(
    operation: Operation, in_path: dict[str, str], backend: Backend, request: Request
) -> dict[str, Any]:
    wanted = operation.parameters
    offered: dict[str, Any] = {"backend": backend, "lang": request.lang, "token": request.token, **in_path}
    for name, kind in (("seated", Seated), ("viewer", Viewer)):
        if name in wanted:
            offered[name] = viewer = kind.by_token(
                backend, in_path["table_id"], request.token, operation.fresh
            )
            backend.admit(viewer.token_digest)
            viewer.mark_present()
    for name, text in in_path.items():
        if wanted.get(name) is int:
            offered[name] = _checked(TypeAdapter(int).validate_python, text, name)
    if "body" in wanted:
        offered["body"] = _checked(operation.request.model_validate, _parsed(request.body))
    return {name: offered[name] if name in offered else getattr(backend, name) for name in wanted}


def _parsed(body: str | bytes | None) -> object:
    try:
        return json.loads(body) if body and body.strip() else {}
    except (ValueError, RecursionError):
        raise Malformed("bad_json") from None


def _checked(validate: Any, value: object, *place: str) -> object:
    try:
        return validate(value)
    except ValidationError as error:
        fault = error.errors()[0]
        raise refusal_for(fault, (*place, *fault["loc"])) from None
