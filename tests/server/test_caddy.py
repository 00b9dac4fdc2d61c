"""The kit's Caddyfile, under a real Caddy that stays on loopback and signs its own certificate."""

import json
import os
import shutil
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
from websockets.sync.client import connect

from cassino.server.limits import Limits
from cassino.server.node import Settings
from cassino.server.site import Site
from tests.live import PATIENCE, Tables, eventually
from tests.needs import require
from tests.server.helpers import Feed, free_port, pair, refused
from tests.server.threaded import ThreadedServer

CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"
ON_LOOPBACK = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


@contextmanager
def caddy(folder, port, upstream):
    """What trusts its certificate."""
    (folder / "Caddyfile").write_text(ON_LOOPBACK + CADDYFILE.read_text())
    settings = {"HOME": str(folder), "DOMAIN": f"localhost:{port}", "UPSTREAM": f"127.0.0.1:{upstream}"}
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen(
            ["caddy", "run"], cwd=folder, env={"PATH": os.environ["PATH"], **settings}, stderr=log
        ) as process,
    ):
        try:
            eventually(lambda: process.poll() or "certificate obtained" in Path(log.name).read_text())
            assert process.poll() is None, Path(log.name).read_text()
            yield ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
        finally:
            process.kill()


def answers(client):
    try:
        return client.get("/api/health").is_success
    except httpx.ConnectError:
        return False


def test_a_hand_is_played_through_caddy_which_keeps_the_metrics_and_the_limits(tmp_path):
    require(shutil.which("caddy"), "Caddy")
    port, public = free_port(), Tables()
    origin = f"https://localhost:{port}"
    settings = Settings(Site(public_origins=(origin,)), origin, limits=Limits(client_tables_per_hour=1))
    with (
        ThreadedServer(tmp_path, settings=settings) as server,
        caddy(tmp_path, port, server.port) as trust,
        httpx.Client(
            base_url=origin, verify=trust, trust_env=False, headers={"Origin": origin}
        ) as public.http,
    ):
        eventually(lambda: answers(public.http))
        assert "max-age" in public.http.get("/").headers["strict-transport-security"]
        host, guest = pair(public, hands=1)
        address = f"wss://localhost:{port}/api/tables/{host.id}/events"
        with connect(address, ssl=trust, origin=origin, proxy=None, open_timeout=PATIENCE) as socket:
            socket.send(json.dumps({"token": guest.token}))
            end = host.play_hand(guest)
            assert Feed(socket).until(lambda state: state["phase"] == "over")["totals"] == end["totals"]
        assert refused(public.http.get("/metrics")) == (403, "metrics_private")
        renamed = {"X-Forwarded-For": "192.0.2.7"}
        again = public.http.post("/api/tables", json={"seats": ["human", "human"]}, headers=renamed)
        assert refused(again) == (429, "too_many_tables")
