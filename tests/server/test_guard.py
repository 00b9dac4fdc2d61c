import gzip
import socket

import pytest
import segno

from cassino.api.qr import qr_lines
from cassino.core.rules.presets import PRESETS
from cassino.server.http.files import WEB, without_comments
from cassino.server.limits import Limits, RateLimiter
from cassino.server.node import Settings
from cassino.server.site import Site
from cassino.tables.refusal import Refusal
from tests.live import answer, eventually
from tests.server.helpers import Feed, open_socket, refused, watching
from tests.server.threaded import ThreadedServer

SEATS = b'{"seats": ["human", "greedy"]}'


@pytest.mark.parametrize(
    ("headers", "outcome"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 201),
        ({"Host": "[::1]:1"}, 201),
        ({"Host": "cards.example", "Origin": "https://cards.example"}, 201),
        ({"Origin": "https://cards.example"}, 201),
        ({"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}, 400),
        ({"Host": "localhost.elsewhere.example", "X-Forwarded-Host": "localhost"}, 400),
        ({"Host": "["}, 400),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "application/x-www-form-urlencoded"}, 201),
    ],
)
def test_host_and_origin_are_checked(server, headers, outcome):
    assert server.http.post("/api/tables", content=SEATS, headers=headers).status_code == outcome


@pytest.mark.parametrize(
    ("site", "host", "origin", "proxied_host", "code"),
    [
        (Site(), "cards.example", "https://cards.example", "cards.example", None),
        (Site(), "cards.example", None, "cards.example", None),
        (Site(), "127.0.0.1:8421", "https://cards.example", "cards.example", None),
        (Site(), "cards.example", "https://elsewhere.example", "cards.example", "foreign_origin"),
        (Site(), "rebound.example", "http://rebound.example", "rebound.example", "foreign_origin"),
        (
            Site(public_origins=("https://cards.example",)),
            "other.example",
            None,
            "other.example",
            "unknown_host",
        ),
        (Site(), "den.local", None, None, "unknown_host"),
        (Site("0.0.0.0"), "den.local:8421", "http://den.local:8421", None, None),
        (Site("0.0.0.0"), "den", None, None, None),
        (Site("0.0.0.0"), "den.local.example", None, None, "unknown_host"),
    ],
)
def test_a_tls_proxy_and_a_home_network_need_no_setting(site, host, origin, proxied_host, code):
    found = None
    try:
        site.check(host, origin, proxied_host)
    except Refusal as refusal:
        found = refusal.code
    assert found == code


@pytest.mark.parametrize(
    "body", [b"{", b"\xff\xfe\xfd", b"[" * 100_000, b'{"target": ' + b"9" * 9000 + b"}"], ids=len
)
def test_a_body_that_is_not_json_is_refused(server, body):
    assert refused(server.http.post("/api/tables", content=body)) == (400, "bad_json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_saved_by_notepad_reads_the_same(server, encoding):
    assert server.http.post("/api/tables", content=SEATS.decode().encode(encoding)).status_code == 201


def test_half_a_surrogate_pair_breaks_nothing(server):
    me = server.create(["human", "greedy"])
    for path, fields in [
        ("/api/tables", '"seats": ["human", "greedy"], "name": "\\ud800"'),
        ("/api/tables", '"seats": ["human", "\\ud800"]'),
        ("/api/qr", '"text": "\\ud800"'),
        ("/api/replay", '"record": "\\ud800"'),
        (f"/api/tables/{me.id}/join", '"invite": "\\ud800"'),
        (f"/api/tables/{me.id}/moves", '"move": "\\ud800", "version": 1'),
    ]:
        response = server.http.post(
            path, content=f"{{{fields}}}", headers={"Authorization": f"Bearer {me.token}"}
        )
        assert response.status_code < 500, path


def test_a_large_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(
            b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    chunks = (b" " * 100_000 for _ in range(3))
    assert refused(server.http.post("/api/tables", content=chunks)) == (413, "body_too_large")


def test_every_answer_has_the_policy_and_a_state_is_never_cached(server):
    me = server.create(["human", "greedy"])
    for response in (me.get(), server.http.get("/"), server.http.get("/", headers={"Host": "a.example"})):
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
    assert me.get().headers["cache-control"] == "no-store"
    assert refused(server.http.get("/api/nothing")) == (404, "not_found")
    assert refused(server.http.get("/api/tables")) == (405, "wrong_method")


def test_the_page_is_sent_without_its_comments_and_with_its_lines_in_place():
    source = b'/**\n * Why.\n */\n  // How.\n  go("http://a/*b*/"); /* c */\n  /** @type {T} */ (it).run();\n'
    assert without_comments(source) == b'\n\n\n\ngo("http://a/*b*/"); /* c */\n (it).run();\n'


def test_files_are_compressed_and_revalidated(server):
    with server.http.stream("GET", "/app.js", headers={"Accept-Encoding": "br, gzip"}) as response:
        sent = gzip.decompress(b"".join(response.iter_raw()))
    assert sent == without_comments((WEB / "app.js").read_bytes())
    assert response.headers["content-type"].startswith("text/javascript")
    assert server.http.get("/app.js", headers={"If-None-Match": response.headers["etag"]}).status_code == 304
    assert server.http.get("/", headers={"If-None-Match": response.headers["etag"]}).status_code == 200
    assert "content-encoding" not in server.http.get("/", headers={"Accept-Encoding": "gzip;q=0"}).headers


@pytest.mark.parametrize(
    "path",
    ["/%2e%2e/i18n/locales/en/core.json", "/kit/..%2f..%2fi18n/locales/en/core.json", "/kit", "/a%00.js"],
)
def test_nothing_but_the_pages_files_is_served(server, path):
    assert refused(server.http.get(path)) == (404, "not_found")


def test_the_page_is_given_words_rules_and_codes(server):
    words = answer(server.http.get("/api/catalogue/zh"))
    assert words["server.language"] == "简体中文"
    assert not any(key.startswith("cli.") for key in words)
    assert refused(server.http.get("/api/catalogue/xx")) == (404, "not_found")
    assert list(answer(server.http.get("/api/rules"))["presets"]) == list(PRESETS)
    checked = answer(
        server.http.post("/api/rules", json={"preset": "spade", "switches": {"cancel_sweeps": "true"}})
    )
    assert (checked["target"], checked["changes"]) == (61, {"cancel_sweeps": True})
    assert answer(server.http.get("/api/server"))["share_url"] == "https://cards.example"


def test_both_drawings_of_a_qr_code_have_exactly_its_dark_modules(server):
    link = "http://192.168.1.2:8421"
    dark = {
        (x, y)
        for y, row in enumerate(segno.make_qr(link, error="m").matrix)
        for x, on in enumerate(row)
        if on
    }
    squares = answer(server.http.post("/api/qr", json={"text": link}))["path"].split("M")[1:]
    assert {tuple(int(n) - 4 for n in square.partition("h")[0].split()) for square in squares} == dark
    halves = {" ": (), "▀": (0,), "▄": (1,), "█": (0, 1)}
    lines = enumerate(qr_lines(link))
    assert {
        (x - 2, 2 * y + h - 2) for y, line in lines for x, c in enumerate(line) for h in halves[c]
    } == dark


def test_limits_refuse_one_client_and_not_the_next(tmp_path):
    limits = Limits.parse(["client_tables_per_hour=2", "seat_requests_per_second=2", "client-sockets=1"])
    with ThreadedServer(tmp_path, settings=Settings(limits=limits)) as server:
        me, other = server.create(["human", "greedy"]), server.create(["human", "greedy"])
        assert refused(server.http.post("/api/tables", content=SEATS)) == (429, "too_many_tables")
        assert server.http.post(
            "/api/tables", content=SEATS, headers={"X-Forwarded-For": "192.0.2.7"}
        ).is_success

        [slowed] = eventually(lambda: [response for response in [me.get()] if not response.is_success])
        assert (*refused(slowed), slowed.headers["retry-after"]) == (429, "too_many_requests", "2")
        assert other.get().is_success

        with watching(other) as first:
            first.next()
            with open_socket(me) as second:
                assert Feed(second).ending() == ("too_many_sockets", 4429)


def test_a_rate_allows_its_count_at_once_and_refills_evenly(monkeypatch):
    monkeypatch.setattr("cassino.server.limits.monotonic", lambda: now)
    now, rate = 1000.0, RateLimiter(100)
    assert sum(rate.allows("a") for _ in range(150)) == 100
    now += 0.25
    rate.forget_idle()
    assert sum(rate.allows("a") for _ in range(150)) == 25
    assert rate.allows("b")
