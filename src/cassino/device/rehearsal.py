"""A game's first steps, at a table that is thrown away, so that a snapshot holds all that they need."""

import json
from typing import Any

from cassino.api.local import LocalApi, MemoryStore
from cassino.api.registry import find
from cassino.bots import weights
from cassino.core.rules.switches import Rules


def rehearse() -> None:
    """It uses no search, since the kernel is attached only after a snapshot."""
    api = LocalApi(MemoryStore())

    def ask(method: str, path: str, body: object = None, token: str | None = None) -> Any:
        reply = api.request(method, path, json.dumps(body or {}), token)
        if reply.status >= 300:
            raise RuntimeError(f"{method} {path}: {reply.text}")
        return json.loads(reply.text)

    opened = ask("POST", "/api/tables", {"seats": ["human", "greedy"], "start": "host"})
    table, token = f"/api/tables/{opened['id']}", opened["token"]
    ask("POST", f"{table}/start", {"randomness": "0" * 32}, token)
    api.computer_turn(opened["id"])
    state = ask("GET", table, token=token)
    ask("POST", f"{table}/options", {"cards": state["hand"][:1]}, token)
    ask("POST", f"{table}/moves", {"move": state["moves"][0], "version": state["version"]}, token)
    ask("POST", "/api/summaries", {"tables": [{"id": opened["id"], "token": token}]})
    find("GET", f"{table}/hints")
    weights.shipped().network(Rules(), 2)
