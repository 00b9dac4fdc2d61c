import gc
import os
import signal
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import settings
from loky import cpu_count

from tests.browser.lifetime import stop_unless_needed, uses_browser
from tests.needs import MISSING

MOST_WORKERS = 6

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _own_surroundings():
    """English output, and a data folder that is not the user's."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("CASSINO_DATA", str(Path(folder) / "data"))
        patch.setenv("LANGUAGE", "en")
        for variable in {"FORCE_COLOR", "COLUMNS"} & set(os.environ):
            patch.delenv(variable)
        yield


@pytest.fixture
def skip_ahead(monkeypatch):
    """`skip_ahead(seconds)` moves the clock of this process, and so of each `ThreadedServer`."""
    real, skipped = time.time, []
    monkeypatch.setattr(time, "time", lambda: real() + sum(skipped))
    return skipped.append


def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests wait for browsers and servers."""
    return min(cpu_count() + 1, MOST_WORKERS)


def pytest_itemcollected(item):
    if uses_browser(item):
        item.add_marker("browser")


def pytest_collection_modifyitems(items):
    """Files that use a browser are the slowest. They go first, so that the workers end together."""
    slow = {item.path for item in items if item.get_closest_marker("browser")}
    items.sort(key=lambda item: item.path not in slow)


def pytest_collection_finish():
    """The libraries that the tests import are large, and the collector would walk them again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    try:
        return (yield)
    finally:
        stop_unless_needed(item, nextitem)


def pytest_terminal_summary(terminalreporter):
    reasons = {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}
    for reason in sorted(reasons):
        if MISSING in reason:
            what = reason.partition(MISSING)[2]
            terminalreporter.write_sep(
                "!", f"TESTS WERE SKIPPED: this machine lacks {what}", red=True, bold=True
            )
