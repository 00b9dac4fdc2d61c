"""`cassino` and `cassino serve`: run the server."""

import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from cassino.cli.common import console, data_folder, say
from cassino.core.errors import CassinoError
from cassino.i18n.text import printable

_LOOPBACK = "127.0.0.1"
_EVERYWHERE = "0.0.0.0"

PortOption = Annotated[int | None, typer.Option("--port", min=0, max=65535, help=say("cli.serve.port"))]
DatabaseOption = Annotated[
    str | None,
    typer.Option("--database", metavar="URL", envvar="CASSINO_DATABASE", help=say("cli.serve.database")),
]


class _AlreadyRunning(CassinoError):
    """The port is another Cassino server's."""


def run(
    host: Annotated[str, typer.Option("--host", help=say("cli.serve.host"))] = _LOOPBACK,
    port: PortOption = None,
    database: DatabaseOption = None,
    public_urls: Annotated[
        list[str] | None, typer.Option("--public-url", metavar="URL", help=say("cli.serve.public_url"))
    ] = None,
    limits: Annotated[
        list[str] | None, typer.Option("--limit", metavar="NAME=VALUE", help=say("cli.serve.limit"))
    ] = None,
    site: Annotated[Path | None, typer.Option("--site", metavar="FOLDER", help=say("cli.serve.site"))] = None,
    metrics_from: Annotated[
        list[str] | None,
        typer.Option("--metrics-from", metavar="NETWORK", help=say("cli.serve.metrics_from")),
    ] = None,
) -> None:
    if site is not None:
        from cassino.device.site.build import is_site

        site = site.expanduser().absolute()
        if not is_site(site):
            raise CassinoError("no_site", folder=printable(str(site)))
    _serve(
        host.strip("[] ") or _LOOPBACK,
        port,
        database,
        public_urls or (),
        limits or (),
        site,
        metrics_from or (),
    )


def play(lan: bool, port: int | None, database: str | None, no_browser: bool) -> None:
    try:
        _serve(_EVERYWHERE if lan else _LOOPBACK, port, database, lan=lan, browser=not no_browser)
    except _AlreadyRunning as running:
        if lan or database not in (None, os.environ.get("CASSINO_DATABASE")):  # It may not be what is wanted.
            raise
        url = str(running.phrase.values["url"])
        print(say("cli.serve.already", url=url))
        if not no_browser and _has_desktop():
            webbrowser.open(url)


def usual_database() -> str:
    return str(data_folder() / "tables.sqlite")


def _serve(
    host: str,
    port: int | None,
    database: str | None,
    public_urls: Sequence[str] = (),
    limits: Sequence[str] = (),
    static_site: Path | None = None,
    metrics_from: Sequence[str] = (),
    *,
    lan: bool = False,
    browser: bool = False,
) -> None:
    from cassino.server import network
    from cassino.server.lan import lan_addresses
    from cassino.server.limits import Limits
    from cassino.server.node import Node, Settings
    from cassino.server.serving import serve
    from cassino.server.site import Site, origin_of
    from cassino.server.storage.engines import open_engine

    chosen_limits = Limits.parse(limits)
    origins = tuple(map(origin_of, public_urls))
    scrapers = tuple(map(network.network_of, metrics_from))
    with _listen(host, network.DEFAULT_PORT if port is None else port) as listener:
        engine = open_engine(database or usual_database())
        port = listener.getsockname()[1]
        url = network.url_of(network.loopback_for(host), port)
        lan_urls = [network.url_of(address, port) for address in lan_addresses()] if lan else []
        share_url = next(iter([*origins, *lan_urls]), None)

        def announce() -> None:
            print(say("cli.serve.address", url=url), flush=True)
            if lan:
                _show_lan(lan_urls)
            if browser and _has_desktop():
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

        settings = Settings(
            Site(host, origins), share_url, tuple(lan_urls[1:]), chosen_limits, static_site, scrapers
        )
        serve(Node(engine, settings), listener, announce)


def _listen(host: str, port: int) -> socket.socket:
    from cassino.server import network

    try:
        return network.listen(host, port)
    except network.PortTaken:
        here = network.loopback_for(host)
        if network.is_cassino_at(here, port):
            raise _AlreadyRunning("cannot_listen.running", url=network.url_of(here, port)) from None
        raise


def _show_lan(urls: Sequence[str]) -> None:
    from cassino.api.qr import qr_lines

    if not urls:
        print(say("cli.serve.no_lan"), flush=True)
        return
    print(say("cli.serve.lan", url=urls[0]), flush=True)
    if console.encoding.startswith(("utf", "gb")):
        for line in qr_lines(urls[0]):
            console.print(line, style="#000000 on #ffffff", soft_wrap=True)
    if urls[1:]:
        print(say("cli.serve.lan_others", urls=", ".join(urls[1:])), flush=True)


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
