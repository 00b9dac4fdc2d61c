"""Slow tables, the move clock, people who keep a live table waiting, and watchers who come and go."""

import time
from dataclasses import replace

import pytest

from cassino.server.limits import Limits
from cassino.server.live.presence import Attendance
from cassino.tables.pace import DAY
from tests.api.people import People
from tests.live import LiveServer, answer, eventually
from tests.server.helpers import pair, play_first, refused, through, watching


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


def test_the_clock_makes_one_move_on_two_nodes_and_blames_nobody_for_a_restart(tmp_path):
    with LiveServer(tmp_path) as first, LiveServer(tmp_path) as second:
        host, guest = pair(first, clock=2)
        first.kill()
        with watching(through(second, guest)) as feed:
            before = feed.next()
            late = feed.until(lambda state: state["history"])
        second.kill()
        assert late["updated"] >= before["deadline"]
        assert (late["timed_out"], late["turn"], late["seats"][0]["stand_in"]) == ([0], 1, False)

        time.sleep(max(0, late["deadline"] - time.time()))
        restarted = time.time()
        first.start()
        again = eventually(lambda: len((state := host.state())["history"]) > 1 and state)
        assert again["timed_out"][:2] == [0, 1]
        assert again["updated"] >= restarted + 2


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
