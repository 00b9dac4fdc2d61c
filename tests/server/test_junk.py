"""Whatever a client sends, the answer is a success or a worded refusal, and the game can be finished."""

import json
import random

import pytest

from tests.live import Player
from tests.server.helpers import refused

JUNK = [
    *(
        None,
        True,
        False,
        0,
        1,
        2,
        3,
        -1,
        10**30,
        1.5,
        "",
        "\0",
        "x" * 2000,
        "ab" * 16,
        "human",
        "greedy",
        "7H",
        "[8]",
    ),
    *(
        [],
        [0, 1],
        [1, 3],
        [10**30],
        ["7H", "7h"],
        [None],
        ["human", "local"],
        {},
        {"extend": "anyone"},
        [{"id": 1}],
    ),
]
FIELDS = {
    ("POST", "/moves"): "move version",
    ("POST", "/options"): "cards loose builds",
    ("POST", "/ready"): "randomness",
    ("POST", "/undo"): "version",
    ("POST", "/rematch"): "randomness",
    ("POST", "/join"): "invite name key randomness",
    ("POST", "/claim"): "code key",
    ("POST", "/swap"): "seats",
    ("POST", "/start"): "randomness",
    ("POST", "/stand-in"): "seat",
    ("POST", "/take-back"): "",
    ("POST", "/reinvite"): "seat",
    ("POST", "/say"): "phrase",
    ("POST", "/lines"): "move against",
    ("PUT", "/seats/2"): "player",
    ("PUT", "/seats/x"): "player",
    ("PATCH", ""): "name hints partnerships",
}


@pytest.mark.parametrize("seed", range(3))
def test_junk_is_refused_in_words_and_spoils_no_game(server, seed):
    chance = random.Random(seed)
    host = server.create(["human", "local", "greedy", "greedy"], start="host", hands=1)
    for step in range(200):
        (method, path), fields = chance.choice(list(FIELDS.items()))
        body = {field: chance.choice(JUNK) for field in fields.split()} if step % 10 else chance.choice(JUNK)
        if path == "/start" and step < 100:
            continue
        response = host.request(method, path, body, **{"Accept-Language": chance.choice(["en", "zh"])})
        assert response.is_success or refused(response)[0] < 500, (path, json.dumps(body))
    for number, seat in enumerate(host.state()["seats"]):
        if seat["kind"] == "open":
            host.request("PUT", f"/seats/{number}", {"player": "greedy"})
    host.post("/start")
    local = Player(server, host.id, 1, host.tokens[1])
    assert host.play_hand(*[local] * local.get().is_success)["phase"] == "over"
