from importlib.util import find_spec

import pytest

from tests.live import LiveServer
from tests.needs import require
from tests.server.postgres import Postgres, find_programs


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    args = ["--public-url", "https://cards.example"]
    with LiveServer(tmp_path_factory.mktemp("server"), args=args) as live:
        yield live
        assert "Traceback" not in live.output, live.output


@pytest.fixture(scope="session")
def postgres():
    require(find_programs() and find_spec("psycopg"), "PostgreSQL and psycopg")
    with Postgres() as running:
        yield running
