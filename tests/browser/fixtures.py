from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PATIENCE_MS, PHONE, find_chromium, launch, new_page
from tests.browser.lifetime import between_tests
from tests.device.hosting import WarmHost
from tests.needs import require

pytest.register_assert_rewrite("tests.browser.checks")
expect.set_options(timeout=PATIENCE_MS)

# A test's page is gone before optimised code repays the time to compile it, and fewer processes talk less.
_THRIFTY = (
    "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering --no-turbofan",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-audio-output",
)


@cache
def _chromium():
    require(find_chromium(), "Chromium")
    between_tests.callback(_chromium.cache_clear)
    return between_tests.enter_context(launch(between_tests.enter_context(sync_playwright()), *_THRIFTY))


@pytest.fixture
def browser():
    """One Chromium serves for as long as one browser test follows another."""
    return _chromium()


@pytest.fixture(scope="session")
def shared_host():
    with WarmHost() as running:
        yield running


@pytest.fixture
def open_device(browser):
    """Opens pages, a device each. A console error fails the test unless it holds a text in `allow`."""
    pages, problems = [], []

    def opener(url, size=PHONE, allow=(), **options):
        page = new_page(browser, url, size, **options)

        def note(text):
            if not any(allowed in text for allowed in allow):
                problems.append(text)

        page.on("console", lambda message: message.type == "error" and note(message.text))
        page.on("pageerror", lambda error: note(error.stack or str(error)))
        page.on("request", lambda sent: sent.url.startswith((url, "blob:")) or note(f"Asked for {sent.url}"))
        pages.append(page)
        return page

    yield opener
    seen = list(problems)
    for page in pages:
        page.context.close()
    assert not seen, seen
