import socket
import subprocess
import sys

import psutil
import pytest

from cassino.core.errors import CassinoError
from cassino.server import network
from cassino.server.limits import Limits
from cassino.server.site import origin_of
from cassino.server.storage.engines import open_engine
from tests.live import PATIENCE


def test_without_lan_only_loopback_is_listened_on(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_taken_default_port_is_passed_over_but_a_named_one_is_an_error(tmp_path):
    with network.listen("127.0.0.1", None) as first, network.listen("127.0.0.1", None) as second:
        port = first.getsockname()[1]
        assert second.getsockname()[1] != port
        command = [
            sys.executable,
            "-m",
            "cassino",
            "serve",
            "--port",
            str(port),
            "--database",
            tmp_path / "t",
        ]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"Port {port} is in use" in done.stderr


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("cards.example", "https://cards.example"),
        (" HTTPS://Cards.Example:443/ ", "https://cards.example"),
        ("http://cards.example:8080", "http://cards.example:8080"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_a_public_url_is_read_as_people_type_it(typed, origin):
    assert origin_of(typed) == origin


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: origin_of("https://cards.example/cassino"), "no path"),
        (lambda: origin_of("https://cards.example:port"), "not a site's address"),
        (lambda: Limits.parse(["days=3"]), "idle_days"),
        (lambda: Limits.parse(["idle_days=0"]), "positive whole number"),
        (lambda: open_engine("mysql://localhost/cards"), "postgresql://"),
        (lambda: open_engine("://"), "postgresql://"),
        (lambda: open_engine("sqlite://tables.sqlite"), "sqlite:///"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(attempt, cause):
    with pytest.raises(CassinoError, match=cause):
        attempt()


def test_a_database_that_is_not_there_is_named_without_its_password():
    pytest.importorskip("psycopg")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(CassinoError, match=r"Cannot open the database .*ann") as refusal:
            open_engine(f"postgres://ann:hunter2@127.0.0.1:{closed.getsockname()[1]}/cards")
    assert "hunter2" not in str(refusal.value)
