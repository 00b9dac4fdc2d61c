"""The OpenAPI document is true: Schemathesis makes requests from it, and checks each answer against it."""

import re
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from cassino import Position
from cassino.server.http import openapi
from tests.live import PATIENCE, LiveServer, answer

DOCUMENT = openapi.document()
ROUTES = [(method.upper(), path) for path, methods in DOCUMENT["paths"].items() for method in methods]
REQUESTS = [(method, path) for method, path in ROUTES if not path.endswith("/events")]
DIRECT = {"proxies": {"http": None}, "timeout": PATIENCE}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("openapi")) as live:
        yield live
        assert "Traceback" not in live.output, live.output


@pytest.fixture(scope="module")
def schema(server):
    loaded = schemathesis.openapi.from_dict(answer(server.http.get(openapi.PATH)))
    loaded.config.update(base_url=server.url)
    return loaded


def test_the_server_publishes_the_document(server):
    assert answer(server.http.get(openapi.PATH))["paths"].keys() == DOCUMENT["paths"].keys()
    assert {("POST", "/api/tables/{table_id}/moves"), ("GET", "/api/tables/{table_id}/events")} < set(ROUTES)


def test_the_manual_lists_every_route_on_one_page():
    page = (Path(__file__).parents[2] / "docs/programmers/routes.md").read_text(encoding="utf-8")
    assert openapi.route_table() in page, "Run: python -m cassino.server.http.openapi --markdown"
    assert len(re.findall(r"^\| `[A-Z]+ /", page, re.MULTILINE)) == len(ROUTES)


@pytest.mark.parametrize(("method", "path"), REQUESTS)
def test_made_up_requests_get_the_answers_described(server, schema, method, path):
    operation = schema[path][method]
    player = server.create(["human", "greedy"], hands=2) if "{table_id}" in path else None
    fixed = {}
    if player:
        fixed["headers"] = {"Authorization": f"Bearer {player.token}"}
        fixed["path_parameters"] = dict.fromkeys(re.findall(r"\{(\w+)\}", path), "0")
        fixed["path_parameters"]["table_id"] = player.id

    @settings(max_examples=6, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(**fixed))
    def holds(case):
        case.call_and_validate(checks=CHECKS, **DIRECT)

    holds()


def test_a_real_game_gets_the_answers_described(server, schema):
    """Made-up requests are mostly refused, so these reach the fullest answers."""
    player = server.create(["human", "greedy"], hands=2, preset="by_the_book")

    def ask(method, path, body=None, **in_path):
        in_path |= {"table_id": player.id} if "{table_id}" in path else {}
        case = schema[path][method].Case(
            path_parameters=in_path,
            headers={"Authorization": f"Bearer {player.token}"},
            **({} if body is None else {"body": body, "media_type": "application/json"}),
        )
        response = case.call_and_validate(checks=CHECKS, **DIRECT)
        assert response.status_code < 300, response.text
        return response

    table = "/api/tables/{table_id}"
    state = player.wait_for_turn()
    ask("POST", f"{table}/options", {"cards": state["hand"][:1]})
    ask("GET", f"{table}/hints")
    ask("GET", f"{table}/reading")
    player.play_hand()
    assert ask("GET", table).json()["result"]
    ask("GET", f"{table}/hands")
    last = ask("GET", f"{table}/hands/{{index}}", index=0).json()["positions"][-1]
    assert not any(Position.from_json(last).hands)
    record = ask("GET", f"{table}/record").text
    ask("POST", "/api/replay", {"record": record})
    ask("POST", "/api/review", {"record": record, "hand": 1})
    ask("POST", "/api/summaries", {"tables": [{"id": player.id, "token": player.token}]})
    ask("POST", "/api/learn/lessons/{name}", {}, name="build")
    ask("POST", "/api/learn/ruling", {"hand": "3C 5D", "table": "[8: 2H 6S @1]", "move": "3C+5D takes [8]"})
    puzzle = ask("GET", "/api/puzzles").json()["puzzles"][0]["id"]
    ask("GET", "/api/puzzles/{puzzle_id}/solution", puzzle_id=puzzle)
