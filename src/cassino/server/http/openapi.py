"""The OpenAPI document, made from the table of operations. Run as a module, it prints it."""

import inspect
import json
import re
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from cassino.api.clubs.operations import club_operations
from cassino.api.dispatch import TextFile
from cassino.api.errors import STATUSES, ErrorAnswer
from cassino.api.registry import Operation, operation, operations, operations_of
from cassino.api.shapes.state import State
from cassino.server.http import events

PATH = "/api/openapi.json"
Json = dict[str, Any]

_LANGUAGE = {"name": "Accept-Language", "in": "header", "schema": {"type": "string"}}
_REFUSED = "A refusal has one of these statuses: " + ", ".join(map(str, sorted(STATUSES.values())))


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
            "responses": {"Refusal": {"description": _REFUSED, "content": content[ErrorAnswer]}},
            "securitySchemes": {
                "seat": {"type": "http", "scheme": "bearer", "description": "A seat's token, or a member's."}
            },
        },
    }


def _described(operation: Operation, content: dict[Any, Json]) -> Json:
    function = operation.function
    subject = "clubs" if operation.path.startswith("/api/clubs") else Path(inspect.getfile(function)).stem
    summary, _, description = (inspect.getdoc(function) or "").partition("\n\n")
    refusal = {"$ref": "#/components/responses/Refusal"}
    described = {
        "operationId": f"{subject}_{function.__name__}",
        "tags": [subject],
        "summary": " ".join(summary.split()),
        "parameters": [*_in_path(operation.path, operation.parameters), _LANGUAGE],
        "responses": {
            str(operation.status): {"description": "The answer.", "content": content[operation.answer]},
            "4XX": refusal,
            "5XX": refusal,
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


def route_table() -> str:
    """Every route, in Markdown."""
    rows = [
        f"| `{method.upper()} {path}` | {'yes' if 'security' in route else ''} | {route['summary']} |"
        for path, methods in sorted(document()["paths"].items())
        for method, route in methods.items()
    ]
    return "\n".join(["| Route | Token | Does |", "|---|---|---|", *rows])


if __name__ == "__main__":
    print(route_table() if "--markdown" in sys.argv else json.dumps(document(), indent=1))
