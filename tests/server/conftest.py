import time

import pytest

from tests.live import LiveServer


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    args = ["--public-url", "https://cards.example"]
    with LiveServer(tmp_path_factory.mktemp("server"), args=args) as live:
        yield live
        assert "Traceback" not in live.output, live.output


@pytest.fixture
def skip_ahead(monkeypatch):
    """`skip_ahead(seconds)` moves the clock of this process, and so of each `ThreadedServer`."""
    real, skipped = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + sum(skipped))
    return skipped.append
