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
from tests.live import PATIENCE, answer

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


def schema_of(server, document):
    """Without the refusals that any route may give: none of these requests deserves one."""
    for methods in document["paths"].values():
        for route in methods.values():
            route["responses"] = {
                s: r for s, r in route["responses"].items() if "ServerRefusal" not in str(r)
            }
    loaded = schemathesis.openapi.from_dict(document)
    loaded.config.update(base_url=server.url)
    return loaded


@pytest.fixture(scope="module")
def schema(server):
    return schema_of(server, answer(server.http.get(openapi.PATH)))


def test_the_server_publishes_the_document(server):
    assert answer(server.http.get(openapi.PATH))["paths"].keys() == DOCUMENT["paths"].keys()
    assert {("POST", "/api/tables/{table_id}/moves"), ("GET", "/api/tables/{table_id}/events")} < set(ROUTES)


def test_the_manual_lists_every_route_on_one_page():
    page = (Path(__file__).parents[2] / "docs/programmers/routes.md").read_text(encoding="utf-8")
    assert openapi.route_list() in page, "Run: python -m cassino.server.http.openapi --markdown"
    assert len(re.findall(r"^- `[A-Z]+", page, re.MULTILINE)) == len(ROUTES)


@pytest.mark.parametrize(("method", "path"), REQUESTS)
def test_made_up_requests_get_the_answers_described(server, schema, method, path):
    operation = schema[path][method]
    player = server.create(["human", "greedy"], hands=2) if "{table_id}" in path else None
    fixed = {}
    if player:
        fixed["headers"] = {"Authorization": f"Bearer {player.token}"}
        fixed["path_parameters"] = dict.fromkeys(re.findall(r"\{(\w+)\}", path), "0")
        fixed["path_parameters"]["table_id"] = player.id

    # Most of those with no body have nothing to vary, and `expert` plays a whole hand for the two others.
    varies = "requestBody" in DOCUMENT["paths"][path][method.lower()] and not path.startswith("/api/deals/")

    @settings(
        max_examples=15 if varies else 2, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(operation.as_strategy(**fixed))
    def holds(case):
        case.call_and_validate(checks=CHECKS, **DIRECT)

    holds()


def test_a_document_that_is_untrue_is_found_out(server):
    def check(falsify, **body):
        document = answer(server.http.get(openapi.PATH))
        falsify(document["paths"]["/api/rules"]["post"]["responses"], document["components"]["schemas"])
        case = schema_of(server, document)["/api/rules"]["POST"].Case(
            body=body, media_type="application/json"
        )
        case.call_and_validate(checks=CHECKS, **DIRECT)

    with pytest.raises(BaseExceptionGroup) as found:
        check(lambda responses, _: responses.pop("422"), preset="poker")
    assert "Undocumented status" in found.value.exceptions[0].title
    with pytest.raises(BaseExceptionGroup) as found:
        check(lambda _, shapes: shapes["CheckedRules"]["required"].append("jokers"))
    assert "jokers" in str([each.message for each in found.value.exceptions])


def test_what_the_document_requires_is_required(server):
    player = server.create(["human", "greedy"])
    for method, path in REQUESTS:
        route = DOCUMENT["paths"][path][method.lower()]
        if "{" in path and "{table_id}" not in path:
            continue
        address = re.sub(r"\{\w+\}", "0", path.replace("{table_id}", player.id))
        if "security" in route:
            assert server.http.request(method, address).status_code == 401, path
        if route.get("requestBody", {}).get("required"):
            bare = server.http.request(method, address, headers={"Authorization": f"Bearer {player.token}"})
            assert (bare.status_code, "is missing" in bare.text) == (422, True), path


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
