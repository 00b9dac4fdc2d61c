"""One client cannot fill a server, and its operator can see who tried."""

import re
import shutil
import subprocess
from ipaddress import ip_network

import pytest

from cassino.server import monitor
from cassino.server.http.exchange import Exchange
from cassino.server.http.own_routes import _may_read_metrics
from cassino.server.limits import client_at
from cassino.server.node import Settings
from tests.live import answer, eventually
from tests.needs import require
from tests.server.helpers import pair, play_first, refused, watching
from tests.server.threaded import ThreadedServer

SOLO = {"seats": ["human", "greedy"]}
LAST_CARDS = {"hands": [["3S"], ["4D"]], "table": ["QH"]}


def test_a_client_is_an_ipv4_address_or_an_ipv6_network():
    assert client_at("2001:db8:1:2::1") == client_at("2001:DB8:1:2:ffff::9") != client_at("2001:db8:1:3::1")
    assert client_at("::ffff:192.0.2.7") == client_at("192.0.2.7") != client_at("::ffff:192.0.2.8")


def test_rematches_and_a_whole_ipv6_network_count_towards_one_limit_of_tables(tmp_path):
    def asker(address):
        return {"X-Forwarded-For": address}

    with ThreadedServer(tmp_path, client_tables_per_hour=1) as server:
        me = server.seat_at(LAST_CARDS, ["human", "greedy"], hands=1)
        me.play_hand()
        answer(server.http.post("/api/tables", json=SOLO, headers=asker("2001:db8::1")), 201)
        assert refused(me.post("/rematch", **asker("2001:db8::2"))) == (429, "too_many_tables")
        assert me.state()["rematch"] is None
        answer(me.post("/rematch", **asker("2001:db8:1::2")))


def test_one_endless_game_meets_the_limit_of_hands(tmp_path):
    with ThreadedServer(tmp_path, client_hands_per_day=1) as server:
        me = server.seat_at(LAST_CARDS, ["human", "greedy"], hands=1000)
        me.play_hand()
        server.create(["human", "greedy"])
        assert refused(me.post("/ready")) == (429, "too_many_hands")
        assert answer(me.post("/ready", **{"X-Forwarded-For": "192.0.2.7"}))["phase"] == "playing"


@pytest.mark.parametrize("limit", [{"database_megabytes": 0}, {"free_megabytes": 10**12}])
def test_a_server_short_of_room_starts_nothing_but_lets_a_hand_be_finished(tmp_path, limit):
    with ThreadedServer(tmp_path, **limit) as server:
        eventually(lambda: server.node.space.used)
        assert refused(server.http.post("/api/tables", json=SOLO)) == (503, "server_full")
        me = server.seat_at(LAST_CARDS, ["human", "greedy"], hands=2)
        assert me.play_hand()["phase"] == "scored"
        assert refused(me.post("/ready")) == refused(server.http.get("/api/health")) == (503, "server_full")
        assert "Refused by a limit: server_full at POST /api/tables for '127.0.0.1'" in server.output


def test_refusals_and_slow_requests_are_logged_and_counted_with_no_secret(tmp_path, monkeypatch):
    with ThreadedServer(tmp_path, client_tables_per_hour=1) as server:
        host, guest = pair(server)
        for _ in range(50):
            server.http.post("/api/tables", json=SOLO)
        monkeypatch.setattr(monitor, "SLOW_SECONDS", 0)
        state = play_first(host)
        with watching(guest) as feed:
            feed.next()
            metrics = server.http.get("/metrics").text
    assert server.output.count("too_many_tables") == 2
    assert "too_many_tables at POST /api/tables for '127.0.0.1' (49 more)" in server.output
    assert "Slow request: POST /api/tables/{table_id}/moves answered 200" in server.output
    assert 'cassino_refusals_total{code="too_many_tables"} 50.0' in metrics
    assert '_count{route="POST /api/tables/{table_id}/moves",status="200"} 1.0' in metrics
    assert "cassino_sockets 1.0" in metrics
    assert all(line.startswith(("# ", "cassino_")) for line in metrics.splitlines())
    secrets = {host.token, guest.token, host.invite, host.id, "Ann", "Bo", *state["hand"]}
    assert secrets.isdisjoint(re.findall(r"\w+", metrics + server.output))


def test_prometheus_finds_no_fault_with_the_metrics(server):
    require(shutil.which("promtool"), "promtool")
    server.http.post("/api/tables", content=b" " * 300_000)
    metrics = server.http.get("/metrics").text
    checked = subprocess.run(["promtool", "check", "metrics"], input=metrics, capture_output=True, text=True)
    assert (checked.returncode, checked.stdout + checked.stderr) == (0, "")


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Forwarded-For": "192.0.2.7"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "for=192.0.2.7"},
        {"X-Real-IP": "192.0.2.7"},
        {"Host": "cards.example"},
    ],
)
def test_metrics_are_not_given_through_a_proxy(server, headers):
    assert refused(server.http.get("/metrics", headers=headers)) == (403, "metrics_private")


def test_metrics_are_given_to_another_machine_only_if_it_is_named():
    def may_read(address):
        scope = {"client": (address, 1), "server": ("192.0.2.1", 2), "http_version": "1.1", "headers": []}
        settings = Settings(metrics_from=(ip_network("198.51.100.0/24"),))
        return _may_read_metrics(Exchange(scope, None, None, None, []), settings)

    assert list(map(may_read, ["192.0.2.1", "198.51.100.9", "192.0.2.2", "::1"])) == [True, True, False, True]


def test_a_start_is_logged(server):
    eventually(lambda: f"port {server.port}" in server.output)
