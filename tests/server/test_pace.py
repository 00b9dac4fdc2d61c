"""Slow tables, the move clock, people who keep a live table waiting, and watchers who come and go."""

import time
from dataclasses import replace

import pytest
from sqlalchemy.exc import OperationalError

from cassino.server.limits import Limits
from cassino.server.live.presence import Attendance
from cassino.server.storage.database import Database
from cassino.tables.pace import DAY
from tests.api.people import People
from tests.live import answer, eventually
from tests.server.helpers import pair, play_first, refused, through, watching
from tests.server.threaded import ThreadedServer


@pytest.mark.parametrize(
    ("terms", "seconds", "present", "allowed"),
    [
        ({}, 170, True, [False, False]),
        ({}, 190, True, [True, False]),
        ({}, 100, False, [True, True]),
        ({"clock": 600}, 500, True, [False, False]),
        ({"pace": "slow"}, 300 * DAY, False, [False, False]),
        ({"pace": "slow", "days": 3}, 2.9 * DAY, False, [False, False]),
        ({"pace": "slow", "days": 3}, 3.1 * DAY, False, [True, False]),
    ],
)
def test_when_the_others_may_hand_a_seat_to_the_computer(monkeypatch, terms, seconds, present, allowed):
    people = People(["human", "human"], **terms)
    _, bo = people.filled()
    began = time.time()
    attendance = Attendance(Limits(), node_started=began)
    monkeypatch.setattr(time, "time", lambda: began + seconds)
    people.at(bo, "/say", {"phrase": "hello"})  # Talk resets no wait.
    table = people.api.tables.read(bo["id"])
    for seat in table.seats * present:
        attendance.connect(seat.device)
    assert [seat.can_stand_in for seat in attendance.by_seat(table)] == allowed


@pytest.mark.parametrize(
    "terms", [{"pace": "slow", "clock": 30}, {"days": 3}, {"clock": 0}, {"pace": "slow", "days": 91}]
)
def test_a_pace_that_makes_no_sense_is_refused(server, terms):
    response = server.http.post("/api/tables", json={"seats": ["human", "human"], **terms})
    assert refused(response) == (422, "bad_request")


def test_only_play_resets_the_clock(server):
    host, guest = pair(server, clock=600)
    deadline = host.state()["deadline"]
    assert answer(host.request("PATCH", body={"name": "Slowcoach"}))["deadline"] == pytest.approx(
        deadline, abs=1e-4
    )
    after = play_first(host)
    assert after["deadline"] == after["updated"] + 600 > deadline
    assert answer(guest.post("/stand-in", {"seat": 1}))["deadline"] is None


def test_the_clock_makes_one_move_on_two_nodes_and_starts_again_after_a_restart(tmp_path, skip_ahead):
    with ThreadedServer(tmp_path) as first, ThreadedServer(tmp_path) as second:
        host, guest = pair(first, clock=60)
        before = through(second, guest).state()
        skip_ahead(64)
        late = eventually(lambda: (state := host.state())["history"] and state)
        assert late["updated"] >= before["deadline"]
        assert (late["timed_out"], late["turn"], late["seats"][0]["stand_in"]) == ([0], 1, False)

        first.kill()
        second.kill()
        skip_ahead(50)
        restarted = time.time()
        first.start()
        again = eventually(lambda: (state := host.state())["deadline"] >= restarted + 60 and state)
        assert again["timed_out"] == [0]


def test_nobody_loses_a_move_to_an_outage_of_the_database(tmp_path, skip_ahead, monkeypatch):
    def broken(*_):
        raise OperationalError("", None, OSError("The disk is away"))

    with ThreadedServer(tmp_path) as server:
        host, _ = pair(server, clock=60)
        before = host.state()
        with monkeypatch.context() as outage:
            outage.setattr(Database, "_run", broken)
            skip_ahead(70)
            assert host.move(before["moves"][0], before["version"]).status_code == 503
        eventually(lambda: host.state()["deadline"] > before["deadline"] + 70)
        assert answer(host.move(before["moves"][0], before["version"]))["timed_out"] == []


@pytest.mark.parametrize(
    ("terms", "limit"), [({}, 90), ({"pace": "slow"}, 7 * DAY), ({"pace": "slow", "days": 3}, 3 * DAY)]
)
def test_a_person_is_invited_again_only_after_the_tables_limit_of_absence(skip_ahead, terms, limit):
    people = People(["human", "human"], **terms)
    ann, bo = people.filled()
    attendance = Attendance(Limits(), node_started=time.time())
    people.api.presence.of_seats = attendance.by_seat
    people.api.presence.mark = lambda table, seat: attendance.touch(table.seats[seat].device)
    for _ in range(2):
        skip_ahead(limit * 0.9)
        assert people.refusal(bo, "/reinvite", {"seat": 0}, 409) == "not_away"
        skip_ahead(limit * 0.2)
        code = people.at(bo, "/reinvite", {"seat": 0})
        people.look(ann)
        assert people.refusal(bo, "/claim", code, 403) == "bad_code"


def test_at_a_slow_table_nobody_is_absent_who_is_not_awaited(skip_ahead):
    people = People(["human", "human"], pace="slow")
    ann, _ = people.filled()
    people.api.presence.of_seats = Attendance(Limits(), node_started=time.time()).by_seat
    skip_ahead(30 * DAY)
    assert people.refusal(ann, "/reinvite", {"seat": 1}, 409) == "not_away"


def test_opening_a_socket_withdraws_an_invitation_to_ones_seat(tmp_path, skip_ahead):
    with ThreadedServer(tmp_path) as server:
        host, guest = pair(server)
        skip_ahead(100)
        code = answer(host.post("/reinvite", {"seat": 1}))
        with watching(guest) as feed:
            feed.next()
        assert refused(host.post("/claim", code)) == (403, "bad_code")


def test_everyone_sees_that_people_are_watching_until_the_host_withdraws_the_link(server):
    host, guest = pair(server)
    watcher = replace(host, token=answer(host.post("/watch-link"))["token"])
    with watching(guest, presence=True) as player:
        assert not player.next()["watched"]
        with watching(watcher) as feed:
            assert (feed.next()["seat"], player.next()["watched"]) == (None, True)
            play_first(host)
            seen = feed.next()
            assert (len(seen["history"]), seen["hand"]) == (1, [])
            answer(host.request("DELETE", "/watch-link"))
            assert feed.ending() == ("bad_token", 4401)
        assert not player.until(lambda state: state.get("watch_link") is False)["watched"]
