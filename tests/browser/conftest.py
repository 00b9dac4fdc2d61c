"""The page is the same on every transport, so a test runs from a server unless it is marked `runs_on`.

Its scripts come joined in one file, unless the test is marked `as_shipped`.
"""

import pytest

from tests.browser import fixtures
from tests.browser.device_tables import DeviceTables
from tests.browser.joined import joined_server
from tests.live import LiveServer

browser, open_device, shared_host = fixtures.browser, fixtures.open_device, fixtures.shared_host


def pytest_generate_tests(metafunc):
    marker = metafunc.definition.get_closest_marker("runs_on")
    metafunc.parametrize("transport", marker.args if marker else ["server"])


@pytest.fixture(scope="session")
def live_server(tmp_path_factory):
    with joined_server(tmp_path_factory.mktemp("joined")) as running:
        yield running


@pytest.fixture(scope="session")
def shipped_server(tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("shipped")) as running:
        yield running


@pytest.fixture
def server(transport, request):
    if transport == "server":
        as_shipped = request.node.get_closest_marker("as_shipped")
        return request.getfixturevalue("shipped_server" if as_shipped else "live_server")
    return DeviceTables(request.getfixturevalue("shared_host"))


@pytest.fixture
def open_page(open_device, server, transport):
    def opener(*size, url=server.url, **options):
        # Keeping the site for use offline has tests of its own, and takes time.
        opened = open_device(url, *size, service_workers="block", **options)
        if transport == "device":
            server.store.attach(opened.context)
        return opened

    return opener


@pytest.fixture
def page(open_page):
    return open_page()
