import asyncio
import threading
from contextlib import closing
from types import SimpleNamespace

from cassino import Rules, bots
from cassino.core.cards.move import Move
from cassino.core.game.terms import Terms
from cassino.server.limits import Limits
from cassino.server.live.service import TableService
from cassino.server.storage.database import Database
from cassino.server.storage.engines import open_engine
from cassino.server.storage.store import Store
from cassino.tables import playing, seating
from cassino.tables.table import Seat
from tests.live import PATIENCE


def with_computer(monkeypatch, choose, scenario):
    """Run `scenario(service, room)` at a table where a computer that thinks by `choose` leads."""

    async def main():
        service = TableService(Store(database), Limits())
        seats = [Seat(level="expert"), Seat(token="t")]
        table = playing.deal(seating.new_table(Terms(Rules()), seats, "", "full", False))
        await service.open(table)
        async with asyncio.timeout(PATIENCE):
            await scenario(service, service.rooms[table.id])
            while service.computers.is_playing(table.id):
                await asyncio.sleep(0.01)
        return service.rooms[table.id].table

    monkeypatch.setattr(bots, "create", lambda *_, **__: SimpleNamespace(choose=choose))
    with closing(Database(open_engine("sqlite://"))) as database:
        return asyncio.run(main())


def test_the_table_is_served_while_the_computer_thinks_and_its_move_still_comes(monkeypatch):
    may_answer = threading.Event()

    def slowly(view):
        assert may_answer.wait(PATIENCE)
        return next(view.legal_moves())

    async def rename(service, room):
        renamed = await service.change(room, lambda table: table.changing_seat(1, name="Ann"))
        assert renamed.hand.history == ()
        may_answer.set()

    table = with_computer(monkeypatch, slowly, rename)
    assert (table.version, table.turn, table.seats[1].name) == (3, 1, "Ann")


def test_a_computer_that_fails_does_not_stop_the_game(monkeypatch, caplog):
    table = with_computer(
        monkeypatch, lambda view: Move.parse(f"{view.table[0]} trails"), lambda *_: asyncio.sleep(0)
    )
    assert table.turn == 1
    assert "expert computer failed" in caplog.text
