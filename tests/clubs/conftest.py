import pytest

from tests.server import conftest as servers
from tests.server.threaded import ThreadedServer

postgres = servers.postgres


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ThreadedServer(tmp_path_factory.mktemp("clubs")) as running:
        yield running
        assert "Traceback" not in running.output, running.output
