"""What `LiveServer` is to a test, for the static site: it sets and reads the tables in a page's browser."""

import httpx

from cassino.api.local import LocalApi, MemoryStore
from cassino.tables.documents import HandRow, TableRow
from tests.device.hosting import description
from tests.live import Tables

_CALL = "async ([module, name, value]) => (await import(module))[name](value)"


class BrowserStore(MemoryStore):
    """Until a page is opened, tables wait here."""

    def __init__(self, host):
        super().__init__()
        self._host, self._context, self._helper = host, None, None

    def attach(self, context):
        self._context, self._helper = context, None
        for row in self.table_rows.values():
            self._put(row, self.hand_rows.get(row.id, []), None)
        self.table_rows = {}

    def is_shown(self, table_id):
        return self._context and any(page.url.endswith(f"/table/{table_id}") for page in self._context.pages)

    def table(self, table_id):
        if not self._context:
            return super().table(table_id)
        kept = self._get(table_id)
        return kept and TableRow(**kept["row"])

    def hands(self, table_id):
        if not self._context:
            return super().hands(table_id)
        return [HandRow(**hand) for hand in self._get(table_id)["hands"]]

    def add(self, row):
        return self._put(row, [], None) if self._context else super().add(row)

    def swap(self, row, hand, rematch):
        if not self._context:
            return super().swap(row, hand, rematch)
        hands = self.hands(row.id) + [hand] * bool(hand)
        return self._put(row, hands, {"row": {"version": row.version - 1}})

    def _get(self, table_id):
        return self._call("readTables", [table_id])[0]

    def _put(self, row, hands, before):
        table = {"id": row.id, "row": row._asdict(), "hands": [each._asdict() for each in hands], "trail": []}
        return self._call("swapTables", [{"table": table, "before": before}])

    def _call(self, name, value):
        if not self._helper:
            self._helper = self._context.new_page()
            self._helper.goto(f"{self._host.url}licences.txt")
            self._context.pages[0].bring_to_front()  # Behind another tab it would draw once a second.
        module = f"{self._host.url}{description(self._host.folder)[1]}/store/tables.js"
        return self._helper.evaluate(_CALL, [module, name, value])


class DeviceTables(Tables):
    def __init__(self, host):
        self.url, self.store = host.url, BrowserStore(host)
        self._api = LocalApi(self.store)
        self.http = httpx.Client(base_url=self.url, transport=httpx.MockTransport(self._answer))

    def add_row(self, row):
        self.store.add(row)

    def _answer(self, request):
        path, token = request.url.path, request.headers.get("authorization", "").removeprefix("Bearer ")
        table_id = [*path.split("/"), ""][3]
        # A page that shows the table moves its computers.
        while table_id and not self.store.is_shown(table_id) and self._api.computer_turn(table_id):
            pass
        reply = self._api.request(request.method, path, request.content.decode(), token)
        return httpx.Response(reply.status, text=reply.text)
