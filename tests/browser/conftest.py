"""The page is the same on every transport, so a test runs from a server unless it is `also_on_device`."""

import pytest

from tests.browser import fixtures
from tests.browser.device_tables import DeviceTables
from tests.device.hosting import WarmHost
from tests.live import LiveServer

browser, open_device = fixtures.browser, fixtures.open_device


def pytest_generate_tests(metafunc):
    both = metafunc.definition.get_closest_marker("also_on_device")
    metafunc.parametrize("transport", ["server", "device"] if both else ["server"])


@pytest.fixture(scope="session")
def live_server(tmp_path_factory):
    with LiveServer(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(scope="session")
def web_host():
    with WarmHost() as host:
        yield host


@pytest.fixture
def server(transport, request):
    if transport == "server":
        return request.getfixturevalue("live_server")
    return DeviceTables(request.getfixturevalue("web_host"))


@pytest.fixture
def open_page(open_device, server, transport):
    def opener(*size, url=server.url, **options):
        # Keeping the site for use offline has tests of its own, and takes time.
        opened = open_device(url, *size, service_workers="block", **options)
        if transport == "device":
            server.store.attach(opened.context)
            opened.is_audited_elsewhere = True  # axe sees the same screens in the run from a server
        return opened

    return opener


@pytest.fixture
def page(open_page):
    return open_page()
