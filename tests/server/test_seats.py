from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.live import Player, answer
from tests.server.helpers import pair, play_first, refused, watching


def names(state):
    return [seat["name"] for seat in state["seats"]]


def test_play_starts_when_the_last_seat_fills(server):
    host = server.create(
        ["greedy", "human", "human"], name="Ann", preset="royal", switches={"sweeps": "every"}
    )
    assert (host.seat, host.state()["phase"], host.state()["hand"]) == (1, "waiting", [])
    assert refused(host.move("AS trails")) == (409, "not_playing")
    preview = answer(host.post("/preview", {"invite": host.invite}))
    assert (preview["rules"]["preset"], preview["rules"]["changes"]) == ("royal", {"sweeps": "every"})
    assert [seat["kind"] for seat in preview["seats"]] == ["computer", "human", "open"]
    for route in ("/preview", "/join"):
        assert refused(host.post(route, {"invite": host.token})) == (403, "bad_invite")
    assert host.invite_guest("Bo").seat == 2
    assert len(host.wait_for_turn()["history"]) == 1
    assert refused(host.post("/join", {"invite": host.invite})) == (409, "table_full")


def test_a_state_has_the_same_fields_in_every_phase(server):
    host = server.create(["human", "human"], hands=1)
    waiting = host.state()
    guest = host.invite_guest()
    assert set(waiting) == set(host.state()) == set(host.play_hand(guest))


def test_people_who_join_at_once_never_share_a_seat(server):
    host = server.create(["human"] * 4)
    with ThreadPoolExecutor(8) as threads:
        responses = list(threads.map(lambda _: host.post("/join", {"invite": host.invite}), range(8)))
    assert sorted(r.json().get("seat", r.status_code) for r in responses) == [1, 2, 3, *[409] * 5]


def test_a_join_sent_again_with_its_key_gives_the_same_seat(server):
    host = server.create(["human"] * 3)
    first = host.invite_guest(key="k" * 32)
    assert host.invite_guest(key="k" * 32) == first
    assert host.invite_guest(key="j" * 32).seat == 2
    assert host.invite_guest(key="k" * 32) == first


def test_the_host_arranges_the_waiting_room(server):
    host = server.create(["human"] * 4, name="Ann", start="host")
    bo, cy = host.invite_guest("Bo"), host.invite_guest("Cy")
    for method, path, body in [
        ("POST", "/swap", {"seats": [0, 1]}),
        ("POST", "/start", None),
        ("PUT", "/seats/3", {"player": "greedy"}),
        ("PATCH", "", {"hints": True}),
        ("PATCH", "", {"partnerships": False}),
    ]:
        assert refused(bo.request(method, path, body)) == (403, "host_only")
    assert refused(host.post("/start")) == (409, "seats_open")
    assert refused(host.post("/swap", {"seats": [0, -1]})) == (422, "no_such_seat")
    assert refused(host.request("PUT", "/seats/0", {"player": "greedy"})) == (409, "own_seat")
    assert names(answer(host.post("/swap", {"seats": [1, 2]}))) == ["Ann", "Cy", "Bo", "Player 4"]
    assert bo.state()["seat"] == 2

    answer(cy.post("/leave"))
    assert refused(cy.get()) == (401, "bad_token")
    for number in (1, 3):
        state = answer(host.request("PUT", f"/seats/{number}", {"player": "greedy"}))
    assert (state["phase"], names(state)) == ("waiting", ["Ann", "Greedy 1", "Bo", "Greedy 2"])
    assert answer(host.request("PATCH", body={"partnerships": False}))["totals"] == [0, 0, 0, 0]
    started = answer(host.post("/start"))
    assert (started["phase"], started["sides"]) == ("playing", [[0], [1], [2], [3]])
    assert answer(host.post("/start"))["version"] == started["version"]
    assert (
        refused(host.post("/swap", {"seats": [1, 2]}))
        == refused(bo.post("/leave"))
        == (409, "already_started")
    )


def test_hints_are_off_among_people_until_the_host_allows_them_and_all_are_told(server):
    assert server.create(["human", "greedy"]).state()["hints"]
    host, guest = pair(server)
    with watching(guest) as feed:
        assert not feed.next()["hints"]
        host.request("PATCH", body={"hints": True})
        assert feed.next()["hints"]


def test_a_seat_moves_to_another_device_once(server):
    host, guest = pair(server)
    cards = guest.state()["hand"]
    with watching(guest) as feed:
        feed.next()
        claim = {"code": answer(guest.post("/transfer"))["code"], "key": "k" * 32}
        assert refused(guest.post("/claim", {"code": host.invite})) == (403, "bad_code")
        moved = answer(guest.post("/claim", claim))
        assert feed.ending() == ("bad_token", 4401)
    assert replace(guest, token=moved["token"]).state()["hand"] == cards
    assert refused(guest.get()) == (401, "bad_token")
    assert answer(guest.post("/claim", claim)) == moved
    assert refused(guest.post("/claim", {"code": claim["code"]})) == (403, "bad_code")


def test_a_rematch_takes_one_request_from_each_person(server):
    host, guest = pair(server, hands=1, preset="casual")
    assert refused(host.post("/rematch")) == (409, "no_rematch")
    host.play_hand(guest)
    table_id = answer(guest.post("/rematch"))["id"]
    again = Player(server, table_id, 0, host.token)
    assert (host.state()["rematch"], again.state()["phase"]) == (table_id, "waiting")
    assert answer(host.post("/rematch")) == answer(guest.post("/rematch")) == {"id": table_id}
    state = play_first(again)
    assert (state["totals"], state["rules"]["preset"], names(state)) == ([0, 0], "casual", ["Ann", "Bo"])


def test_a_seat_that_moves_after_a_rematch_was_asked_for_moves_there_too(server):
    host, guest = pair(server, hands=1)
    host.play_hand(guest)
    table_id = answer(host.post("/rematch"))["id"]
    code = answer(guest.post("/transfer"))["code"]
    moved = replace(guest, token=answer(guest.post("/claim", {"code": code}))["token"])
    assert answer(moved.post("/rematch")) == {"id": table_id}
    assert replace(moved, id=table_id).state()["phase"] == "playing"
    assert refused(replace(guest, id=table_id).get()) == (401, "bad_token")


def test_names_stay_text_on_one_line(server):
    me = server.create(["human", "greedy"], name=" <b>{name}\x1b[2J\nEnd\0 ", hands=1)
    state = me.play_hand()
    assert names(state)[0] == "<b>{name} [2J End"
    assert state["history"][0]["text"].startswith("<b>{name} [2J End")
    replayed = answer(server.http.post("/api/replay", json={"record": me.get("/record").text}))
    assert replayed["names"] == names(state)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "seats is missing"),
        ([], "body must be a JSON object"),
        ({"seats": "human"}, "seats must be a list"),
        ({"seats": ["human", 3]}, "seats.1 must be text"),
        ({"seats": ["human"]}, "1"),
        ({"seats": ["human"] * 7}, "7"),
        ({"seats": ["greedy", "greedy"]}, "at least one"),
        ({"seats": ["human", "os:system"]}, "os:system"),
        ({"preset": "poker"}, "poker"),
        ({"switches": {"jokers": "wild"}}, "jokers"),
        ({"switches": {"name": "royal"}}, "name"),
        ({"switches": {"extend": 3}}, "extend"),
        ({"switches": {"high_cards": "ace", "courts": "pair_only"}}, "high_cards"),
        ({"target": 0}, "0"),
        ({"target": True}, "target must be a whole number"),
        ({"target": 10**30}, "target is too large"),
        ({"target": 11, "hands": 2}, "target"),
        ({"name": "x" * 41}, "at most 40"),
        ({"start": "never"}, "start must be one of"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, body, cause):
    response = server.http.post("/api/tables", json={"seats": ["human", "greedy"], **body} if body else body)
    assert refused(response)[0] == 422
    assert cause in response.json()["message"]


def test_null_means_the_default(server):
    state = server.create(["human", "greedy"], preset=None, switches=None, target=None, name=None).state()
    assert (state["rules"]["preset"], state["target"], names(state)[0]) == ("strict", 21, "Player 1")


def test_a_seat_given_away_in_the_rematch_keeps_the_old_table(server):
    host, guest = pair(server, hands=1)
    host.play_hand(guest)
    again = replace(host, id=answer(host.post("/rematch"))["id"])
    assert answer(again.request("PUT", "/seats/1", {"player": "greedy"}))["phase"] == "playing"
    assert refused(guest.post("/rematch")) == (409, "no_rematch")


def test_a_practice_table_plays_on_from_the_middle_of_a_finished_hand(server):
    me = server.create(["human", "greedy"], hands=1)
    history = me.play_hand()["history"]
    body = {"record": me.get("/record").text, "hand": 1, "move": 40, "level": "builder"}
    assert refused(server.http.post("/api/review/retry", json={**body, "level": "os:system"}))[0] == 422
    again = Player(server, **answer(server.http.post("/api/review/retry", json=body), 201))
    state = again.state()
    assert (state["practice"], state["hints"], state["commitment"]) == (True, True, None)
    assert [play["move"] for play in state["history"]] == [play["move"] for play in history[:40]]
    assert state["hand"] == answer(me.get("/hands/0"))["positions"][40]["hands"][0]
    assert again.play_hand()["phase"] == "over"
    assert refused(again.post("/rematch")) == (409, "no_rematch")
