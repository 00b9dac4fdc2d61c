"""The operator's actions, over every kind of stored thing."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from cassino.core.errors import CassinoError
from cassino.i18n.text import quoted
from cassino.server.admin.clubs import StoredClubs, make_public
from cassino.server.admin.kinds import Found, Kind, folded
from cassino.server.admin.tables import StoredTables
from cassino.server.storage.engines import cause_of, open_engine, shown, url_of
from cassino.server.storage.space import used_bytes

KINDS: list[Kind] = [StoredTables(), StoredClubs()]


def counts(database: str) -> dict[str, int]:
    with _opened(database) as engine:
        found = {name: count for kind in KINDS for name, count in kind.counts(engine).items()}
        with engine.connect() as connection:
            return found | {"bytes": used_bytes(connection)}


def find(database: str, text: str) -> list[Found]:
    """The last changed first."""
    with _opened(database) as engine:
        return sorted(
            (each for kind in KINDS for each in kind.find(engine, text)), key=lambda it: -it.updated
        )


def delete(database: str, id_or_link: str) -> None:
    with _opened(database) as engine:
        if not any(kind.delete(engine, _id_in(id_or_link)) for kind in KINDS):
            raise CassinoError("admin_failed.no_such_id", id=quoted(_id_in(id_or_link)))


def erase(database: str, name: str, only: str | None = None) -> int:
    with _opened(database) as engine:
        count = folded(name) and sum(kind.erase(engine, name, only and _id_in(only)) for kind in KINDS)
    if not count:
        raise CassinoError("admin_failed.no_such_name", name=quoted(name))
    return count


def open_lobby(database: str, id_or_link: str | None) -> None:
    """With None, no club is open to all."""
    club_id = None if id_or_link is None else _id_in(id_or_link)
    with _opened(database) as engine:
        if club_id == "" or not make_public(engine, club_id):
            raise CassinoError("admin_failed.no_such_id", id=quoted(club_id))


def _id_in(text: str) -> str:
    """A link has it after the screen's name, as in `#/table/ID`."""
    found = re.search(r"#/[\w-]+/(\w+)", text)
    return folded(found[1] if found else text)


@contextmanager
def _opened(database: str) -> Iterator[Engine]:
    url = url_of(database)
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        raise CassinoError("unreadable_file.missing", path=shown(url))
    engine = open_engine(database)
    try:
        yield engine
    except SQLAlchemyError as error:
        raise CassinoError("admin_failed", cause=cause_of(error)) from None
    finally:
        engine.dispose()
