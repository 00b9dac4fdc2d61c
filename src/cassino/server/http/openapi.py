"""The OpenAPI document, made from the table of operations. Run as a module, it prints it."""

import inspect
import json
import re
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from cassino.api.clubs.operations import club_operations
from cassino.api.dispatch import TextFile
from cassino.api.errors import ErrorAnswer
from cassino.api.registry import Operation, operation, operations, operations_of
from cassino.api.shapes.state import State
from cassino.server.http import events

PATH = "/api/openapi.json"
Json = dict[str, Any]

_LANGUAGE = {"name": "Accept-Language", "in": "header", "schema": {"type": "string"}}
_OF_ANY_ROUTE = (400, 403, 429, 500, 503)  # A foreign host or origin, a rate, a fault or an outage.
_EXPLAINED = {"State": "[state](http-api.md#state)", "OptionsJson": "[options](http-api.md#selection)"}
_MOST_FIELDS_LISTED = 5
# The manual's sections: a title, the start of its paths, and its usual answer. The first that fits is taken.
_SECTIONS = (
    ("At a table", "/api/tables/{table_id}", _EXPLAINED["State"]),
    ("In a club", "/api/clubs/{club_id}", "`ClubPage`"),
    ("Lessons and the real table", "/api/learn", None),
    ("Reviews", "/api/review", None),
    ("The rest", "/api", None),
)


class _Schemas(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


@operation("GET", PATH, constant=True)
def document() -> Json:
    """The OpenAPI document."""
    listed = [*operations(), *club_operations(), *operations_of(__name__)]
    kinds = [
        ErrorAnswer,
        State,
        events.Hello,
        *(kind for each in listed for kind in (each.request, each.answer)),
    ]
    found, shared = TypeAdapter.json_schemas(
        [
            (kind, "validation", TypeAdapter(kind))
            for kind in dict.fromkeys(kinds)
            if kind not in (None, TextFile)
        ],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Schemas,
    )
    content = {kind: {"application/json": {"schema": schema}} for (kind, _), schema in found.items()}
    content[TextFile] = {"text/plain": {"schema": {"type": "string"}}}
    paths: dict[str, Json] = {}
    for each in listed:
        paths.setdefault(each.path, {})[each.method.lower()] = _described(each, content)
    paths[events.PATH] = {"get": _socket(content)}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Cassino",
            "version": version("cassino"),
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "paths": paths,
        "components": {
            "schemas": shared["$defs"],
            "responses": {
                "Refusal": {"description": "The request is refused.", "content": content[ErrorAnswer]},
                "ServerRefusal": {
                    "description": "Any request may meet this.",
                    "content": content[ErrorAnswer],
                },
            },
            "securitySchemes": {
                "seat": {"type": "http", "scheme": "bearer", "description": "A seat's token, or a member's."}
            },
        },
    }


def _described(operation: Operation, content: dict[Any, Json]) -> Json:
    function = operation.function
    subject = "clubs" if operation.path.startswith("/api/clubs") else Path(inspect.getfile(function)).stem
    summary, _, description = (inspect.getdoc(function) or "").partition("\n\n")
    refusals = dict.fromkeys(_OF_ANY_ROUTE, "ServerRefusal") | dict.fromkeys(_refusals(operation), "Refusal")
    described = {
        "operationId": f"{subject}_{function.__name__}",
        "tags": [subject],
        "summary": " ".join(summary.split()),
        "parameters": [*_in_path(operation.path, operation.parameters), _LANGUAGE],
        "responses": {
            str(operation.status): {"description": "The answer.", "content": content[operation.answer]},
            **{
                str(status): {"$ref": f"#/components/responses/{refusals[status]}"}
                for status in sorted(refusals)
            },
        },
    }
    if description:
        described["description"] = description
    if operation.request:
        required = any(field.is_required() for field in operation.request.model_fields.values())
        described["requestBody"] = {"required": required, "content": content[operation.request]}
    if operation.needs_token:
        described["security"] = [{"seat": []}]
    return described


def _refusals(operation: Operation) -> Iterator[int]:
    """The statuses that follow from what the operation takes."""
    fields = set(operation.request.model_fields if operation.request else ())
    if operation.request:
        yield from (400, 413, 422)
    if names := operation.pattern.groupindex:
        yield from (404, 422)
    if {"record", "code"} & fields:
        yield 404  # It has no such hand.
    if names and not operation.stands_alone:
        yield from (403, 409, 429)
    if operation.needs_token or "token" in fields:
        yield 401


def _in_path(path: str, kinds: dict[str, Any]) -> list[Json]:
    return [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": TypeAdapter(kinds.get(name, str)).json_schema(),
        }
        for name in re.findall(r"\{(\w+)\}", path)
    ]


def _socket(content: dict[Any, Json]) -> Json:
    return {
        "operationId": "events",
        "tags": ["turns"],
        "summary": "A WebSocket: the state at once, and after each change.",
        "description": "The client's first message is a `Hello`.",
        "x-websocket": True,
        "parameters": _in_path(events.PATH, {}),
        "responses": {"101": {"description": "The messages that follow.", "content": content[State]}},
    }


def route_list() -> str:
    """Every route, in Markdown."""
    whole = document()
    paths, schemas = dict(sorted(whole["paths"].items())), whole["components"]["schemas"]
    sections = []
    for title, start, usual in _SECTIONS:
        lines = [
            _line(f"{method.upper()} {path.removeprefix(start)}".strip(), route, schemas, usual)
            for path in [path for path in paths if path.startswith(start)]
            for method, route in paths.pop(path).items()
        ]
        heading = f"## {title}\n\nUnder `{start}`." + (f" The usual answer is {usual}." if usual else "")
        sections.append("\n".join([heading, "", *lines]))
    return "\n\n".join(sections)


def _line(request: str, route: Json, schemas: Json, usual_answer: str | None) -> str:
    status, response = next(iter(route["responses"].items()))
    body = _shape(route["requestBody"], schemas) if "requestBody" in route else ""
    answer = _shape(response, schemas)
    if status != "200":
        answer = f"{status} {answer}"
    line = f"- `{request}`" + "†" * ("security" in route) + f" {body}" * bool(body)
    if answer != usual_answer:
        line += f" → {answer}"
    return " ".join(f"{line}: {route['summary']} {route.get('description', '')}".split())


def _shape(message: Json, schemas: Json) -> str:
    if "application/json" not in message["content"]:
        return "text"
    name = message["content"]["application/json"]["schema"].get("$ref", "").rpartition("/")[2]
    if name in _EXPLAINED or not name:
        return _EXPLAINED.get(name, "JSON")
    required = schemas[name].get("required", ())
    fields = ", ".join(each + "?" * (each not in required) for each in schemas[name].get("properties", ()))
    fields = fields.replace("preset?, switches?", "RULES")
    return f"`{name}`" if fields.count(",") >= _MOST_FIELDS_LISTED else f"`{{{fields}}}`"


if __name__ == "__main__":
    print(route_list() if "--markdown" in sys.argv else json.dumps(document(), indent=1))
