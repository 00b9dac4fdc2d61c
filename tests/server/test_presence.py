import pytest

from tests.live import answer, eventually
from tests.server.helpers import pair, play_first, refused, watching
from tests.server.threaded import ThreadedServer


@pytest.fixture
def impatient(tmp_path):
    with ThreadedServer(tmp_path, away_seconds=10, stand_in_seconds=10) as live:
        yield live


def test_a_program_with_no_socket_is_present_and_cannot_be_replaced(server):
    host, _ = pair(server)
    assert [seat["away"] for seat in host.state()["seats"]] == [False, False]
    assert refused(host.post("/stand-in", {"seat": 1})) == (409, "not_away")


def test_the_others_see_who_is_away_and_may_let_the_computer_play_until_they_return(impatient, skip_ahead):
    host, guest = pair(impatient, hands=2)
    with watching(host, presence=True) as feed:
        with watching(guest) as quiet:
            version = quiet.next()["version"]
            skip_ahead(12)
            assert not host.state()["seats"][1]["away"]
        eventually(lambda: skip_ahead(1) or host.state()["seats"][1]["can_stand_in"])
        news = feed.until(lambda message: message["seats"][1]["can_stand_in"])
        assert [(seat["away"], seat["can_stand_in"]) for seat in news["seats"]] == [
            (False, False),
            (True, True),
        ]
        assert (news["type"], host.state()["version"]) == ("presence", version)

        play_first(host)
        assert answer(host.post("/stand-in", {"seat": 1}))["seats"][1]["stand_in"]
        assert feed.until(lambda message: len(message.get("history", ())) == 2)["turn"] == 0
        assert not answer(guest.post("/take-back"))["seats"][1]["stand_in"]
    play_first(host)
    assert len(play_first(guest)["history"]) == 4


def test_a_computer_is_never_away(impatient, skip_ahead):
    host = impatient.create(["human", "human", "greedy"])
    host.invite_guest()
    skip_ahead(21)
    assert [seat["away"] for seat in host.state()["seats"]] == [False, True, False]
    assert refused(host.post("/stand-in", {"seat": 2})) == (409, "not_away")


def test_the_next_hand_does_not_wait_for_a_seat_that_the_computer_plays(server):
    host, guest = pair(server, hands=2)
    host.play_hand(guest)
    host.post("/ready")
    assert answer(guest.post("/stand-in", {"seat": 1}))["phase"] == "playing"
    assert refused(host.post("/stand-in", {"seat": 0})) == (409, "last_person")
