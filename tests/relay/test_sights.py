"""A guest's copy of a table answers as the host's own does, from nothing that its seat may not see."""

import json
import random
import re
from dataclasses import fields

import pytest

from cassino.api.local import LocalApi, MemoryStore
from cassino.api.registry import operations
from cassino.api.shapes.state import State
from cassino.core.rules.presets import PRESETS
from cassino.device.relay import guest, host, sight
from cassino.tables import tokens
from cassino.tables.table import Seat, Table


def carried(value):
    return json.loads(json.dumps(value))


class Hosted:
    """A host's table, with a guest's device at each of its other people's seats."""

    def __init__(self, seats, **terms):
        self.api = LocalApi(MemoryStore())
        made = json.loads(self.api.request("POST", "/api/tables", json.dumps({"seats": seats, **terms})).text)
        self.id, self.invite, self.tokens = made["id"], made["invite"], {0: made["token"]}

    def seat_guests(self):
        while self.table.phase == "waiting":
            welcome = self.ask(None, "/join", invite=self.invite, name="安娜", randomness="ab" * 32)
            self.tokens[welcome["seat"]] = welcome["token"]
        return self

    @property
    def table(self):
        return self.api.tables.read(self.id)

    def request(self, token, route="", method=None, /, lang="en", **body):
        method = method or ("POST" if body else "GET")
        path = f"/api/tables/{self.id}{route}"
        return {"method": method, "path": path, "body": json.dumps(body), "token": token, "lang": lang}

    def ask(self, *request, **body):
        return json.loads(self.api.request(**self.request(*request, **body)).text)

    def news(self, token, lacks=None):
        return carried(host.news(self.api, self.id, {"key": {"tokens": [token], "lacks": lacks}}))

    def sight(self, token):
        news = self.news(token)
        if "key" in news["cards"]:
            return news["public"] | {"shown": news["shown"], "cards": news["cards"]["key"]}
        return news["public"] | {"invite" if token == self.invite else "watch": tokens.digest(token)}

    def ask_copy(self, token, *request, sent=(), hands=(), **body):
        worked = guest.answer(self.sight(token), hands, sent, self.request(token, *request, **body))
        return json.loads(worked["reply"]["text"]), worked["for_host"]

    def move(self, chance):
        """A random move, which may count on partner in vain."""
        if self.api.computer_turn(self.id):
            return
        table = self.table
        view = table.view(table.turn)
        move = chance.choice([*view.legal_moves(), *view.partner_moves()])
        self.ask(self.tokens[table.turn], "/moves", move=str(move), version=table.version)

    def play_hand(self):
        chance = random.Random(1)
        while self.table.phase == "playing":
            self.move(chance)


GAMES = [
    *((["human"] * 2, {"preset": preset}) for preset in PRESETS),
    (["human", "random", "human"], {"switches": {"refill": "draw", "opening": "covered"}}),
    (["human"] * 4, {"switches": {"backing": "partner"}}),
    (["human"] * 5, {}),
    (["human"] * 6, {}),
]


@pytest.mark.parametrize(("seats", "terms"), GAMES, ids=str)
def test_a_guest_and_a_watcher_are_shown_what_a_server_would_show_and_sent_no_more(seats, terms):
    hosted, chance = Hosted(seats, **terms).seat_guests(), random.Random(1)
    watcher = hosted.ask(hosted.tokens[0], "/watch-link", "POST")["token"]
    while True:
        table = hosted.table
        seat, token = chance.choice([*list(hosted.tokens.items())[1:], (None, watcher)])
        lang = chance.choice(["en", "zh"])
        assert hosted.ask_copy(token, lang=lang) == (hosted.ask(token, lang=lang), False)
        sent = json.dumps(hosted.sight(token))
        assert guest.accept(hosted.id, json.loads(sent))
        assert table.next_secret not in sent
        assert table.invite not in sent
        if table.phase != "playing":
            break
        position = table.hand.position
        hidden = {*position.stock, *(c for n, cards in enumerate(position.hands) if n != seat for c in cards)}
        offered = {card for play in table.hand.history if play.refused for card in play.move.cards}
        assert not (hidden - offered) & set(re.findall(r'(?<=[" +])[2-9TJQKA][SHDC](?=[" +])', sent))
        assert table.hand.shuffle.secret not in sent
        if seat == table.turn:
            chosen = {"cards": position.hands[seat][:1], "loose": position.table[:2]}
            assert hosted.ask_copy(token, "/options", **chosen) == (
                hosted.ask(token, "/options", **chosen),
                False,
            )
        for _ in range(chance.choice([1, 2, 5])):
            if hosted.table.phase == "playing":
                hosted.move(chance)
    assert hosted.ask_copy(watcher)[0] == hosted.ask(watcher)
    assert table.hand.shuffle.secret not in json.dumps(hosted.sight(watcher))
    token = hosted.tokens[max(hosted.tokens)]
    assert hosted.ask_copy(token)[0] == hosted.ask(token)


def test_every_field_of_a_table_is_either_sent_or_known_to_be_withheld():
    withheld = {
        "seats",
        "hand",
        "next_secret",
        "invite",
        "more_invites",
        "watch_links",
        "receipts",
        "leavers",
        "club",
    }
    assert {field.name for field in fields(Table)} - set(sight.PUBLIC_OF_TABLE) == withheld
    of_seat = {
        "since",
        "seen",
        "randomness",
        "transfer",
        "transfer_until",
        "reinvite",
        "former",
        "computer_moves",
    }
    assert {field.name for field in fields(Seat)} - set(sight.PUBLIC_OF_SEAT) == of_seat


def test_an_invitation_opens_the_waiting_room_and_no_hand():
    hosted = Hosted(["human"] * 2)
    assert hosted.news("nobody")["invites"] == [tokens.digest(hosted.invite)]
    preview = hosted.ask_copy(hosted.invite, "/preview", invite=hosted.invite)
    assert preview == (hosted.ask(None, "/preview", invite=hosted.invite), False)

    join = hosted.request(None, "/join", invite=hosted.invite, token="t" * 40)
    early = guest.answer(hosted.sight(hosted.invite), [], [join], hosted.request("t" * 40))
    state = json.loads(early["reply"]["text"])
    assert (state["phase"], state["seat"], state["hand"]) == ("waiting", 1, [])

    news = hosted.seat_guests().news(hosted.invite)
    assert (news["invites"], news["cards"]) == ([], {})


@pytest.mark.parametrize("refill", ["deal", "draw"])
def test_a_move_shows_at_once_but_deals_no_card_and_ends_no_hand(refill):
    hosted = Hosted(["human"] * 2, switches={"refill": refill}).seat_guests()
    token, chance = hosted.tokens[1], random.Random(1)
    while hosted.table.phase == "playing":
        before = hosted.ask(token)
        if not before["moves"]:
            hosted.move(chance)
            continue
        move = {"move": chance.choice(before["moves"]), "version": before["version"]}
        early, for_host = hosted.ask_copy(token, "/moves", **move)
        assert for_host
        assert hosted.ask_copy(token, sent=[hosted.request(token, "/moves", **move)])[0] == early
        assert host.serve(hosted.api, hosted.request(token, "/moves", **move)) is None
        later = hosted.ask(token)
        assert early["hand"] == [card for card in before["hand"] if card in later["hand"]]
        assert (early["table"], early["builds"]) == (later["table"], later["builds"])
        assert (early["phase"], early["result"], early["moves"]) == ("playing", None, [])
        assert early["turn"] != 1
        assert early["version"] == before["version"]


def test_a_refusal_and_a_hint_cost_no_message():
    hosted = Hosted(["human"] * 2, hints=True).seat_guests()
    hosted.move(random.Random(1))
    token, unheld = hosted.tokens[1], hosted.table.hand.position.stock[0]
    move = {"move": f"{unheld} trails", "version": hosted.table.version}
    assert hosted.ask_copy(token, "/moves", **move) == (hosted.ask(token, "/moves", **move), False)
    reading, for_host = hosted.ask_copy(token, "/reading")
    assert (reading["topics"], for_host) == (hosted.ask(token, "/reading")["topics"], False)


def test_only_requests_about_seats_and_links_wait_for_the_hosts_answer():
    at_a_table = [each for each in operations() if "{table_id}" in each.path]
    taken = [each for each in at_a_table if host.takes({"method": each.method, "path": each.path})]
    assert {each.path.rpartition("/")[2] for each in taken if each.answer is not State} == {
        *("preview", "join", "claim", "lost-seat", "reclaim", "leave"),
        *("invite", "transfer", "reinvite", "watch-link", "rematch"),
    }


def test_the_host_does_no_reading_for_a_guest_and_lets_none_act_for_another():
    hosted = Hosted(["human"] * 2, hints=True).seat_guests()
    token, state = hosted.tokens[1], hosted.ask(hosted.tokens[0])
    move = {"move": state["moves"][0], "version": state["version"]}
    requests = {
        404: [
            hosted.request(token),
            hosted.request(token, "/lines", moves=[]),
            hosted.request(token, "/x", a=1),
        ],
        409: [hosted.request(token, "/moves", **move)],
        401: [
            hosted.request(each, "/moves", **move) for each in (hosted.invite, hosted.table.seats[0].token)
        ],
    }
    for status, asked in requests.items():
        assert {host.serve(hosted.api, request)["status"] for request in asked} == {status}
    assert hosted.table.version == state["version"]


def test_a_guest_keeps_the_record_from_hands_that_it_saw_end_and_those_that_it_asks_for():
    hosted = Hosted(["human"] * 2, hands=3).seat_guests()
    token = hosted.tokens[1]
    for _ in range(2):
        hosted.play_hand()
        second = guest.accept(hosted.id, hosted.sight(token))["finished"]
        for each in hosted.tokens.values():
            hosted.ask(each, "/ready", "POST")
    hosted.ask(token, "/resign", "POST")
    assert hosted.ask_copy(token, "/record", hands=[None, second])[0]["code"] == "hands_not_here"

    assert hosted.news(token, lacks=2)["hands"] == {}
    first = hosted.news(token, lacks=0)["hands"]["key"]
    hands = [guest.accept_hand(hosted.sight(token), **first), second]
    request = hosted.request(token, "/record")
    assert (
        guest.answer(hosted.sight(token), hands, [], request)["reply"]["text"]
        == hosted.api.request(**request).text
    )
    first["document"]["hand"]["log"].pop()
    assert guest.accept_hand(hosted.sight(token), **first) is None


def places(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else list(enumerate(value))[:6]:
            yield (*path, key)
            yield from places(inner, (*path, key))


def altered(value, path, new):
    if not path:
        return new
    value = value.copy()
    value[path[0]] = altered(value[path[0]], path[1:], new)
    return value


def test_whatever_a_host_sends_is_refused_or_gives_a_state_of_the_right_shape():
    hosted, chance = Hosted(["human"] * 2).seat_guests(), random.Random(1)
    for _ in range(5):
        hosted.move(chance)
    token = hosted.tokens[1]
    true = hosted.sight(token)
    refused = set()
    for path in places(true):
        for junk in ("<b>" * 20, {"a": 1}, -7, None):
            false = altered(true, path, junk)
            if guest.accept(hosted.id, false) is None:
                refused.add((path[-1], str(junk)[:3]))
                continue
            reply = guest.answer(false, [], [], hosted.request(token))["reply"]
            assert reply["status"] in (200, 401), (path, junk)
    assert {
        ("name", "<b>"),
        ("name", "{'a"),
        ("level", "<b>"),
        ("rematch", "<b>"),
        ("totals", "-7"),
    } <= refused
    assert guest.accept("another", true) is None


@pytest.mark.parametrize(
    ("status", "text", "kept"),
    [
        (200, '{"id": "abc", "more": 1}', '{"id":"abc"}'),
        (200, '{"id": "../data"}', None),
        (200, '{"id": 7}', None),
        (409, '{"code": "a", "message": "b"}', '{"code":"a","message":"b"}'),
        (409, '{"code": "a", "message": {}}', None),
        (200, "[", None),
    ],
)
def test_a_hosts_answer_is_checked_against_its_shape(status, text, kept):
    assert guest.accept_answer({"method": "POST", "path": "/api/tables/a/rematch"}, status, text) == kept
