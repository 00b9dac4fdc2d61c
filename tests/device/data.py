"""Using "Your data" as a person does, and made-up data for it."""

import json
from pathlib import Path

from tests.browser.playing import button, in_module

# As e779fa5's site exported it. Its `stored` and `tables` are just what that browser held.
RELEASED_EXPORT = Path(__file__).with_name("exported-by-e779fa5.json").read_bytes()


def exported(page):
    page.goto("./#/data")
    with page.expect_download() as saved:
        button(page, "Export").click()
    return Path(saved.value.path()).read_bytes()


def imported(page, content):
    """What the page says of it."""
    page.goto("./#/data")
    page.wait_for_selector("input[type=file]", state="attached")
    page.evaluate("document.querySelector('main [role=status]').replaceChildren()")
    buffer = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.set_input_files(
        "input[type=file]", {"name": "data.json", "mimeType": "text/plain", "buffer": buffer}
    )
    return page.locator("main [role=status] .note").inner_text()


def keep_values(page, **values):
    page.goto("./#/data")
    texts = {f"cassino.{name.replace('_', '-')}.v1": json.dumps(value) for name, value in values.items()}
    page.evaluate("texts => void Object.assign(localStorage, texts)", texts)


def tables_of(page):
    return {table["id"]: table for table in in_module(page, "store/tables.js", "(it) => it.allTables()")}


def game(name, **fields):
    seats = {"names": ["Ann", "Pip"], "levels": [None, "novice"], "sides": [[0], [1]], "totals": [21, 9]}
    return {"id": name, "token": "t", "phase": "over", "result": "won", "hands": 1, **seats, **fields}


def archive(stored=(), tables=(), **collections):
    parts = {"stored": dict(stored), "tables": list(tables), "collections": collections}
    return {"format": "cassino-data", "version": 2, **parts}
