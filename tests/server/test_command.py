import socket
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import psutil
import pytest

from cassino.cli.app import run
from cassino.core.errors import CassinoError
from cassino.server import network
from cassino.server.limits import Limits
from cassino.server.site import origin_of
from cassino.server.storage.engines import open_engine


def test_without_lan_only_loopback_is_listened_on(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_port_that_another_program_has_is_never_swapped_for_another(monkeypatch, capsys):
    with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as other:
        monkeypatch.setattr(BaseHTTPRequestHandler, "log_message", lambda *_: None)
        monkeypatch.setattr(network, "DEFAULT_PORT", other.server_port)
        for command in (["--no-browser"], ["serve"], ["serve", "--port", str(other.server_port)]):
            Thread(target=other.handle_request, daemon=True).start()
            assert run(command) == 2
            [line] = capsys.readouterr().err.splitlines()
            assert f"Port {other.server_port} is in use by another program" in line


def test_a_server_that_is_already_running_is_opened(server, monkeypatch, capsys, tmp_path):
    opened = []
    monkeypatch.setattr(network, "DEFAULT_PORT", server.port)
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setenv("BROWSER", "any")
    assert (run([]), opened) == (0, [server.url])
    assert server.url in capsys.readouterr().out
    for command in (["serve"], ["--database", str(tmp_path / "other")]):
        assert run(command) == 2
        assert f"already running at {server.url}. Stop it" in capsys.readouterr().err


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
        (lambda: network.network_of("office"), "not an address"),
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
