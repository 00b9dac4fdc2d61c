"""Playwright holds its thread's event loop while it runs, so it must stop before other kinds of test."""

from contextlib import ExitStack

between_tests = ExitStack()


def uses_browser(item):
    return "browser" in item.fixturenames


def stop_unless_needed(item, following):
    if following is None or not (uses_browser(following) or following.path == item.path):
        between_tests.close()
