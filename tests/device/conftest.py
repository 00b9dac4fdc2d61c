import shutil

import pytest

from tests.browser import fixtures
from tests.device.hosting import WebHost, built_site

browser, open_device, shared_host = fixtures.browser, fixtures.open_device, fixtures.shared_host


@pytest.fixture
def host(tmp_path):
    """A copy of the site of the test's own, under a sub-path."""
    with WebHost(shutil.copytree(built_site(), tmp_path / "site"), "/games/cassino/") as running:
        yield running


@pytest.fixture
def engineless(open_device, shared_host):
    """Opens devices on which the engine never starts, for what the page does by itself."""

    def opener(**options):
        page = open_device(shared_host.url, service_workers="block", **options)
        page.context.add_init_script("self.Worker = class { postMessage() {} }")
        return page

    return opener
