import json
from contextlib import ExitStack
from dataclasses import replace
from socket import SO_RCVBUF, SO_SNDBUF, SOL_SOCKET

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cassino.core.cards.pack import PACK
from tests.live import PATIENCE, answer
from tests.server.helpers import Feed, open_socket, pair, play_first, watching
from tests.server.threaded import ThreadedServer


@pytest.fixture
def threaded(tmp_path):
    """Its sockets have small buffers."""
    with ThreadedServer(tmp_path) as server:
        server.listener.setsockopt(SOL_SOCKET, SO_SNDBUF, 32768)
        yield server


def test_a_plain_client_is_sent_the_state_at_once_then_each_change_and_nothing_else(server):
    host = server.create(["human", "human"])
    with watching(host) as feed:
        assert feed.next() == host.state()
        guest = host.invite_guest()
        with watching(guest) as other:
            assert feed.next()["phase"] == other.next()["phase"] == "playing"
            moved = play_first(host)
            assert feed.next() == moved
            assert other.next() == guest.state()
        play_first(guest)
        assert feed.next()["version"] == moved["version"] + 1


def test_computers_moves_arrive_one_version_at_a_time_in_the_sockets_language(server):
    me = server.create(["human", "greedy", "builder", "random"])
    with watching(me, lang="zh") as feed:
        assert feed.next()["seats"][0]["name"] == "玩家 1"
        play_first(me)
        states = [feed.next() for _ in range(4)]
        assert [(s["version"], len(s["history"])) for s in states] == [(2, 1), (3, 2), (4, 3), (5, 4)]
        feed.socket.send("not JSON")
        feed.socket.send('{"type": "ping"}')
        assert feed.next() == {"type": "pong"}


@pytest.mark.parametrize("hello", ['{"token": "wrong"}', "{}", "[", '{"token": 1}', b"\xff"])
def test_a_socket_without_a_good_token_is_shown_nothing(server, hello):
    with open_socket(server.create(["human", "greedy"])) as socket:
        socket.send(hello)
        assert json.loads(socket.recv(PATIENCE))["code"] == "bad_token"
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.recv(PATIENCE)


def test_sockets_to_no_table_from_other_sites_or_with_huge_messages_are_refused(server):
    me = server.create(["human", "greedy"])
    with watching(replace(me, id="nowhere")) as feed:
        assert feed.ending() == ("no_table", 4404)
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(me, origin="https://elsewhere.example").close()
    with open_socket(me, origin=server.url) as socket:
        socket.send("x" * 5000)
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.recv(PATIENCE)


def test_a_ninth_socket_replaces_the_seats_oldest(server):
    me = server.create(["human", "greedy"])
    with ExitStack() as stack:
        feeds = []
        for _ in range(9):
            feeds.append(stack.enter_context(watching(me)))
            feeds[-1].next()
        assert feeds[0].ending() == ("too_many_sockets", 4409)
        play_first(me)
        assert [feed.next()["version"] for feed in feeds[1:]] == [2] * 8


def test_the_mover_is_sent_its_own_language_and_the_next_player_a_crowded_tables_moves(server):
    table = [card for card in PACK if card[0] in "23456"]
    me = server.seat_at(
        {"hands": [["KS", "KH"], ["TD"]], "table": table}, ["human", "human"], preset="casual"
    )
    with watching(me, lang="zh") as own, watching(me.players[1]) as other:
        own.next(), other.next()
        answer(me.move("KS trails"))
        assert own.next() == answer(me.get(**{"Accept-Language": "zh"}))
        assert len(other.next()["moves"]) == 500


def test_a_client_that_stops_reading_holds_nobody_up_and_can_catch_up(threaded):
    host, guest = pair(threaded, hands=2)
    host.play_hand(guest)
    with open_socket(guest, max_queue=1, compression=None) as stalled:
        stalled.socket.setsockopt(SOL_SOCKET, SO_RCVBUF, 32768)
        stalled.send(json.dumps({"token": guest.token}))
        changes = 100  # Some 2 MB of states: more than the buffers hold.
        for number in range(changes):
            last = answer(host.request("PATCH", body={"hints": number % 2 == 0}))
        versions = []
        Feed(stalled).until(
            lambda state: versions.append(state["version"]) or versions[-1] == last["version"]
        )
    assert versions == sorted(set(versions))
    assert len(versions) < changes
