import asyncio
import threading
from contextlib import closing
from types import SimpleNamespace

from cassino import Rules, bots
from cassino.core.cards.move import Move
from cassino.core.game.terms import Terms
from cassino.server.limits import Limits
from cassino.server.live import computers
from cassino.server.live.service import TableService
from cassino.server.storage.database import Database
from cassino.server.storage.engines import open_engine
from cassino.server.storage.store import Store
from cassino.tables import playing, seating
from cassino.tables.table import Seat
from tests.live import PATIENCE


def with_computer(monkeypatch, choose, scenario, is_warm=lambda: True):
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
    monkeypatch.setattr(bots, "is_warm", is_warm)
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


async def shown(room, field):
    """What the room says of the computer's seat, once it says anything."""
    while (value := getattr(room.attendance.by_seat(room.table)[0], field)) is None or value is False:
        await asyncio.sleep(0.005)
    assert room.table.hand.history == ()
    return value


def test_a_computer_that_fails_says_so_and_tries_again_and_nothing_plays_in_its_name(monkeypatch, caplog):
    mended = threading.Event()

    def choose(view):
        return [*view.legal_moves()][-1] if mended.is_set() else Move.parse(f"{view.table[0]} trails")

    async def mend(_, room):
        assert await shown(room, "failed")
        mended.set()

    monkeypatch.setattr(computers, "RETRY_SECONDS", 0.02)
    assert with_computer(monkeypatch, choose, mend).turn == 1
    assert "expert computer failed" in caplog.text


def test_a_level_waits_to_be_compiled_and_shows_how_far_that_has_got(monkeypatch):
    warm = threading.Event()

    def choose(view):
        assert warm.is_set()
        return next(view.legal_moves())

    async def finish(_, room):
        assert await shown(room, "preparing") == 0.4
        warm.set()

    monkeypatch.setattr(computers, "_PROGRESS_SECONDS", 0.01)
    monkeypatch.setattr(bots, "warm_up", lambda: warm.wait(PATIENCE))
    monkeypatch.setattr(bots, "warm_up_progress", lambda: 0.4)
    assert with_computer(monkeypatch, choose, finish, warm.is_set).turn == 1
