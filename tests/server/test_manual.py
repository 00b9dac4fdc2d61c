"""The manual says what the server does."""

import re
from dataclasses import asdict
from pathlib import Path

from cassino.server.limits import Limits

DOCS = Path(__file__).parents[2] / "docs"


def test_the_hosting_page_states_every_limit():
    page = (DOCS / "hosts/hosting.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`[\w`, ]+`) \| ([\d, ]+|none) \|", page, re.MULTILINE)
    stated = [pair for row in rows for pair in zip(*(re.findall(r"\w+", cell) for cell in row), strict=True)]
    assert dict(stated) == {name: str(limit).lower() for name, limit in asdict(Limits()).items()}


def test_the_api_page_names_every_field_of_a_state(server):
    page = (DOCS / "programmers/http-api.md").read_text(encoding="utf-8")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    state = server.create(["human", "greedy"], hands=1).play_hand()
    result = state["result"]
    parts = [state, state["seats"][0], state["history"][0], state["counts"][0], result, result["shuffle"]]
    assert {field for part in parts for field in part} - named == set()
