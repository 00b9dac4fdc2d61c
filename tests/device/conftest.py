import shutil

import pytest

from tests.browser import fixtures
from tests.device.hosting import WebHost, built_site

browser, open_device = fixtures.browser, fixtures.open_device


@pytest.fixture
def host(tmp_path):
    """A copy of the site of the test's own, under a sub-path."""
    with WebHost(shutil.copytree(built_site(), tmp_path / "site"), "/games/cassino/") as running:
        yield running
