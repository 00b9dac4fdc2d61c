"""Links that show a table to people with no seat."""

from dataclasses import replace

from cassino.tables.refusal import Forbidden
from cassino.tables.seating import require_host, with_link
from cassino.tables.table import Table


def let_watch(table: Table, seat: int, token: str) -> Table:
    table.require_unsealed()
    if token in table.watch_links:
        return table
    if table.withdrawals and not table.watch_links and not table.seats[seat].host:
        raise Forbidden("host_only.watchers")
    return replace(table, watch_links=with_link(table.watch_links, token))


def withdraw(table: Table, host: int) -> Table:
    require_host(table, host)
    if not table.watch_links:
        return table
    return replace(table, watch_links=(), withdrawals=table.withdrawals + 1)
