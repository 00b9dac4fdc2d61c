"""The API as a device runs it, with every answer checked against its declared type."""

import json
from functools import cache

from pydantic import TypeAdapter

from cassino.api.dispatch import TextFile
from cassino.api.errors import ErrorAnswer
from cassino.api.local import LocalApi, MemoryStore
from cassino.api.registry import find

adapter = cache(TypeAdapter)


class Device:
    def __init__(self, store=None):
        self.store = store or MemoryStore()
        self.api = LocalApi(self.store)

    def ask(self, method, path, body=None, token=None, lang="en", status=None):
        """The answer, which must have `status`, or else be the operation's success."""
        reply = self.api.request(method, path, None if body is None else json.dumps(body), token, lang)
        assert reply.status == (status or find(method, path)[0].status), reply.text
        kind = ErrorAnswer if reply.status >= 400 else find(method, path)[0].answer
        if kind is TextFile:
            return reply.text
        adapter(kind).validate_json(reply.text, strict=True, extra="forbid")
        return json.loads(reply.text)

    def get(self, path, **options):
        return self.ask("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.ask("POST", path, body, **options)

    def state(self, made):
        """The state of a table that `made` holds a seat at, once the computers have moved."""
        while self.api.computer_turn(made["id"]):
            pass
        return self.get(f"/api/tables/{made['id']}", token=made["token"])

    def at(self, made, path, body=None, **options):
        method = "GET" if body is None else "POST"
        return self.ask(method, f"/api/tables/{made['id']}{path}", body, made["token"], **options)

    def play_hand(self, made, choose=lambda state: state["moves"][0]):
        while (state := self.state(made))["phase"] == "playing":
            self.at(made, "/moves", {"move": choose(state), "version": state["version"]})
        return state
