"""Open a database from its URL, durably set up and migrated."""

import os
import sqlite3
import time
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from cassino.core.errors import CassinoError
from cassino.core.extras import needs
from cassino.i18n.text import printable

POSTGRES_CONNECTIONS = 8
_MIGRATION_LOCK = 0xCA551_0
_SQLITE_BUSY_SECONDS = 5
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING
# A row that someone holds, or a node frozen in mid-move, must not keep this node's few threads waiting.
_TIMEOUTS = {
    "lock_timeout": "1s",
    "statement_timeout": "8s",
    "idle_in_transaction_session_timeout": "5s",
}
_POSTGRES_SETTINGS = {
    "client_encoding": "utf8",
    # Give up on a server that has vanished without closing the connection.
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "15000",
}


def open_engine(database: str, shown_as: str = "") -> Engine:
    """`database` is a SQLAlchemy URL or a SQLite file's path."""
    url = url_of(database)
    name = shown_as or shown(url)
    try:
        engine = bare_engine(url)
        if engine.name == "sqlite":
            _create_file(url)
            event.listen(engine, "connect", _make_durable)
        _migrate(engine)
    except (SQLAlchemyError, OSError) as error:
        raise CassinoError("bad_database.open", url=name, cause=cause_of(error)) from None
    except CommandError:
        raise CassinoError("bad_database.newer", url=name) from None
    return engine


def bare_engine(url: URL) -> Engine:
    """Connects to a database as it is: nothing is created or migrated."""
    return _sqlite(url) if url.get_backend_name() == "sqlite" else _postgres(url)


def lift_timeouts(connection: Connection) -> None:
    """For one long transaction in PostgreSQL."""
    for name in _TIMEOUTS:
        connection.exec_driver_sql(f"SET LOCAL {name} = 0")


def file_of(engine: Engine) -> str:
    """Where a SQLite database is. Empty for one in memory."""
    with engine.connect() as connection:
        return str(connection.exec_driver_sql("PRAGMA database_list").all()[0].file)


def cause_of(error: Exception) -> str:
    """The driver's first line, which unlike the rest quotes no stored values."""
    cause = getattr(error, "orig", None) or error
    return str(cause).partition("\n")[0] or type(cause).__name__


def shown(url: URL) -> str:
    """A file's path, or a URL without its password."""
    if url.get_backend_name() == "sqlite":
        return printable(url.database or "")
    return url.set(query={}).render_as_string(hide_password=True)


def url_of(database: str) -> URL:
    if "://" not in database:
        return URL.create("sqlite", database=os.path.expanduser(database))  # noqa: PTH111
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):
        raise CassinoError("bad_database.url") from None
    backend = url.get_backend_name()
    if backend not in ("sqlite", "postgresql", "postgres") or (backend == "sqlite" and url.host):
        raise CassinoError("bad_database.url")
    return url.set(database=url_of(url.database).database) if backend == "sqlite" and url.database else url


def _create_file(url: URL) -> None:
    if url.database and url.database != ":memory:" and "uri" not in url.query:
        path = Path(url.database)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds everyone's cards.


def _sqlite(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise CassinoError("bad_database.old_sqlite", found=sqlite3.sqlite_version, needed=needed)
    engine = create_engine(
        url.set(drivername="sqlite"),
        poolclass=StaticPool,  # One connection, used by one thread at a time.
        connect_args={"check_same_thread": False, "timeout": _SQLITE_BUSY_SECONDS},
        hide_parameters=True,
    )
    event.listen(engine, "connect", _forgive_bytes)
    return engine


def _forgive_bytes(connection: sqlite3.Connection, _record: Any) -> None:
    """Else one row that is no longer UTF-8 would fail every query that meets it."""
    connection.text_factory = lambda stored: stored.decode(errors="replace")


def _make_durable(connection: sqlite3.Connection, _record: Any) -> None:
    # Turning WAL on can fail at once, without the busy timeout, when another process does the same.
    deadline = time.monotonic() + _SQLITE_BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
    # In WAL mode only FULL syncs at each commit, and macOS needs fullfsync to reach the disk.
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")


def _postgres(url: URL) -> Engine:
    with needs("postgres"):
        import psycopg  # noqa: F401
    engine = create_engine(
        url.set(drivername="postgresql+psycopg", query={**_POSTGRES_SETTINGS, **url.query}),
        pool_size=POSTGRES_CONNECTIONS,
        isolation_level="READ COMMITTED",  # A losing compare-and-swap then matches no row, and is no error.
        hide_parameters=True,
        # A pooler such as PgBouncer may give each transaction another session, so nothing is kept in one.
        connect_args={"prepare_threshold": None},
    )
    event.listen(engine, "begin", _set_timeouts)
    return engine


def _set_timeouts(connection: Connection) -> None:
    connection.exec_driver_sql("; ".join(f"SET LOCAL {name} = '{time}'" for name, time in _TIMEOUTS.items()))


def _migrate(engine: Engine) -> None:
    """Upgrade in one transaction, under a lock, so that nodes may start together."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with engine.begin() as connection:
        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            lift_timeouts(connection)
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.exec_driver_sql("DELETE FROM tables WHERE 1 = 0")  # A read-only database refuses this.
