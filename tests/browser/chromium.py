"""The system's Chromium, and pages in it."""

import json
import os
import shutil
from urllib.parse import urljoin

SMALL_PHONE = (320, 568)
PHONE = (360, 640)
SIDEWAYS = (640, 360)
LAPTOP = (1280, 760)
PATIENCE_MS = int(os.environ.get("CASSINO_PATIENCE_MS", 60_000))

# The headless shell starts no window, which makes the tests a third quicker.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium():
    """`$CHROMIUM`, or the first on the path."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright, *flags):
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=["--disable-gpu", *_QUIET, *flags]
    )


def new_page(
    browser,
    url,
    size=PHONE,
    locale="en-GB",
    dark=False,
    motion=False,
    settings=None,
    scale=1,
    **context_options,
):
    """A page on a device of its own. Unless `motion` is asked for, moves take no time."""
    preferences = {"pace": "normal" if motion else "instant", **(settings or {})}
    kept = [{"name": "cassino.settings.v1", "value": json.dumps(preferences)}]
    context = browser.new_context(
        base_url=url,
        viewport={"width": size[0], "height": size[1]},
        device_scale_factor=scale,
        has_touch=min(size) < 500,
        locale=locale,
        color_scheme="dark" if dark else "light",
        reduced_motion="no-preference" if motion else "reduce",
        storage_state={"origins": [{"origin": urljoin(url, "/")[:-1], "localStorage": kept}]},
        **context_options,
    )
    context.set_default_timeout(PATIENCE_MS)
    return context.new_page()
