"""The waiting room, inviting a person again, watchers, set phrases, and a hand in a link."""

import base64
import time
import zlib

import pytest

from cassino import Record
from cassino.api.registry import operations
from cassino.core.cards.pack import PACK
from tests.api.device import Device
from tests.api.people import People
from tests.server.test_secrets import cards_in


def names(state):
    return [seat["name"] for seat in state["seats"]]


def test_a_seat_change_applies_only_to_the_seat_as_the_host_saw_it():
    table = People(["human"] * 4, start="host")
    ann = table.made

    def refused(method, path, body):
        return table.call(method, ann, path, body, status=409)["code"] == "seat_changed"

    empty = table.look(ann)["seats"][1]["occupant"]
    bo = table.join("Bo")
    assert refused("PUT", "/seats/1", {"player": "greedy", "was": empty})
    seen = table.look(ann)["seats"][1]["occupant"]
    table.at(bo, "/leave", {})
    cy = table.join("Bo")
    assert refused("PUT", "/seats/1", {"player": "human", "was": seen})
    assert refused("POST", "/swap", {"seats": [1, 2], "was": [seen, empty]})
    assert table.look(cy)["seat"] == 1
    assert table.call("PUT", ann, "/seats/2", {"player": "greedy", "was": empty})["seats"][2]["level"]


def test_nameless_guests_keep_their_numbers_when_they_are_moved():
    table = People(["human"] * 4, start="host")
    second, _ = table.join(), table.join()
    swapped = table.at(table.made, "/swap", {"seats": [1, 2]})
    assert names(swapped) == ["Ann", "Player 3", "Player 2", "Player 4"]
    assert names(Device(table.store).state(second)) == names(swapped)


def test_the_waiting_room_outlives_its_host():
    table = People(["human"] * 3, start="host")
    bo = table.join("Bo")
    table.at(table.made, "/leave", {})
    assert [seat["host"] for seat in table.look(bo)["seats"]] == [False, True, False]
    invite = table.at(bo, "/invite", {})["invite"]
    table.at(bo, "/leave", {})
    cy, di = table.join("Cy", invite=invite), table.join("Di")
    assert table.call("PUT", di, "/seats/2", {"player": "greedy"}, status=403)["code"] == "host_only"
    table.away = {cy["seat"]}
    assert table.call("PUT", di, "/seats/0", {"player": "greedy"}, status=403)["code"] == "host_only"
    table.call("PUT", di, "/seats/2", {"player": "greedy"})
    assert table.at(di, "/start", {})["phase"] == "playing"


def test_a_rematch_asks_afresh_whoever_let_the_computer_play():
    table = People(["human", "human"], hands=1, pace="slow", days=3)
    ann, bo = table.filled()
    table.at(bo, "/stand-in", {"seat": 1})
    table.finish_hand()
    offer = table.look(bo | table.at(ann, "/rematch", {}))
    assert (offer["phase"], offer["waiting_for"], offer["seats"][1]["stand_in"]) == ("waiting", [1], False)
    assert (offer["pace"], offer["days"]) == ("slow", 3)


def test_the_others_agree_to_invite_a_person_again_who_sees_no_hand_already_dealt():
    table = People(["human"] * 3, target=100, hints=True)
    ann, bo, cy = table.filled()
    hidden = set(table.look(cy)["hand"])
    assert table.refusal(ann, "/reinvite", {"seat": 2}, 409) == "not_away"
    table.away = {2}
    first = table.at(ann, "/reinvite", {"seat": 2})
    assert first["yet_to_agree"] == table.look(bo)["seats"][2]["reinvite"] == [1]
    assert table.refusal(ann, "/claim", {"code": first["code"]}, 409) == "not_agreed"
    table.look(cy)
    assert table.refusal(ann, "/claim", {"code": first["code"]}, 403) == "bad_code"

    codes = [table.at(person, "/reinvite", {"seat": 2})["code"] for person in (ann, bo)]
    back = cy | table.at(ann, "/claim", {"code": codes[0]})
    assert table.refusal(cy, "", None, 401) == "bad_token"
    assert table.refusal(ann, "/claim", {"code": codes[1]}, 403) == "bad_code"
    moved = back | table.at(back, "/claim", table.at(back, "/transfer", {}))
    for seen in (Device(table.store).state(moved), table.at(moved, "/take-back", {})):
        assert cards_in(str(seen)) == set(seen["table"])
    for path, body in [("/options", {"cards": [*hidden][:1]}), ("/reading", None), ("/hints", None)]:
        assert table.refusal(moved, path, body, 409) == "sitting_out"
    assert table.finish_hand(ann, bo)["waiting_for"] == [0, 1, 2]
    for person in (ann, bo, moved):
        dealt = table.at(person, "/ready", {})
    assert (len(dealt["hand"]), dealt["seats"][2]["stand_in"]) == (4, False)


@pytest.mark.parametrize(
    "terms", [{"preset": "by_the_book"}, {"switches": {"ending": "count_out"}, "target": 2}]
)
def test_a_watcher_is_told_of_every_public_card_and_no_other(terms):
    table = People(["human"] * 4, **terms)
    ann, *_ = table.filled()
    watcher = ann | table.at(ann, "/watch-link", {})
    while True:
        seen, own, position = (
            table.look(watcher),
            table.look(ann),
            table.api.tables.read(ann["id"]).hand.position,
        )
        assert cards_in(str(seen)) == set(PACK) - set(position.stock).union(*position.hands)
        assert (seen["seat"], seen["hand"], seen["moves"]) == (None, [], [])
        private = {"seat", "side", "seats", "hand", "moves", "can_speak", "can_resign", "notes", "result"}
        assert {field for field in seen if seen[field] != own[field]} <= private
        if not table.step():
            break
    assert own["result"]["shuffle"]["secret"] not in str(seen)


def test_a_watcher_can_do_nothing_else_and_the_host_can_withdraw_the_link():
    table = People(["human", "human"])
    ann, bo = table.filled()
    watcher = bo | table.at(bo, "/watch-link", {})
    before = table.look(ann)
    assert table.at(bo, "/watch-link", {})["token"] == watcher["token"]
    for each in (each for each in operations() if "seated" in each.parameters):
        path = each.path.format(table_id=ann["id"], number=1, index=0)
        assert table.ask(each.method, path, {}, watcher["token"], status=403)["code"] == "watching"
    assert table.look(ann) == before
    assert table.call("DELETE", bo, "/watch-link", status=403)["code"] == "host_only"
    assert not table.call("DELETE", ann, "/watch-link")["watch_link"]
    assert table.refusal(bo, "/watch-link", {}, 403) == "host_only"
    table.at(ann, "/watch-link", {})
    assert table.at(bo, "/watch-link", {})["token"] != watcher["token"]
    assert table.refusal(watcher, "", None, 401) == "bad_token"


def test_phrases_are_few_and_make_no_move_stale(monkeypatch):
    table = People(["human", "human"])
    ann, bo = table.filled()
    before = table.look(ann)
    assert table.refusal(bo, "/say", {"phrase": "I hold the ten"}, 422) == "bad_request"
    for _ in range(3):
        table.at(bo, "/say", {"phrase": "hello"})
    assert table.refusal(bo, "/say", {"phrase": "hello"}, 429) == "too_many_phrases"
    move = {"move": before["moves"][0], "version": before["version"]}
    assert table.refusal(ann, "/moves", move | {"version": before["version"] - 1}, 409) == "stale_version"
    assert table.at(ann, "/moves", move) == table.at(ann, "/moves", move)
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    table.at(bo, "/say", {"phrase": "thanks"})
    assert [r["phrase"] for r in Device(table.store).state(ann)["remarks"]] == ["hello", "hello", "thanks"]


def test_partners_talk_only_between_hands():
    table = People(["human", "greedy"] * 2)
    ann, _ = table.filled()
    assert table.refusal(ann, "/say", {"phrase": "oops"}, 409) == "no_talking"
    assert table.finish_hand()["can_speak"]
    assert table.at(ann, "/say", {"phrase": "oops"})["remarks"]


@pytest.mark.parametrize("preset", ["strict", "by_the_book", "dominican", "finnish_pot"])
def test_any_finished_hand_fits_in_a_link(preset):
    table = People(["human", "greedy"], preset=preset, target=100, name="小明")
    table.finish_hand()
    table.at(table.made, "/ready", {})
    table.finish_hand()
    record = table.at(table.made, "/record")
    for number, hand in enumerate(Record.parse(record).hands, 1):
        code = table.post("/api/replay/pack", {"record": record, "hand": number})["code"]
        assert len(code) < 1500
        opened = Record.parse(table.post("/api/replay/unpack", {"code": code})["record"])
        assert (opened.names[0], opened.hands[0].history) == ("小明", hand.history)
        assert opened.hands[0].position.scores() == hand.position.scores()
    huge = "1" + base64.urlsafe_b64encode(zlib.compress(b" " * 5_000_000)).decode()
    for bad in ("", code[:-9], code[:40] + code[44:], "1……", "2" + code[1:], huge):
        assert table.post("/api/replay/unpack", {"code": bad}, status=422)["code"] == "bad_link"
    assert table.post("/api/replay/pack", {"record": record, "hand": 3}, status=404)["code"] == "no_hand"
