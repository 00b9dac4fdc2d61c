"""A real PostgreSQL in a temporary folder, on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.live import eventually
from tests.server.helpers import free_port, is_listening

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def find_programs():
    """The folder of initdb: on the PATH (conda-forge, Homebrew) or where Debian puts it."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    return max((path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None)


class Postgres:
    def __init__(self):
        self._programs = find_programs()
        # PostgreSQL refuses to run as root, and pytest's own folders are closed to anyone else.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="cassino-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()

    def __enter__(self):
        self.run(
            "initdb", "-D", "data", "-U", "cassino", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgresql://cassino@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """Its URL."""
        name = f"test_{secrets.token_hex(4)}"
        self.run("createdb", "--host", "127.0.0.1", "--port", str(self.port), "--username", "cassino", name)
        return self.url(name)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "--wait", "start")

    def crash(self):
        self.run("pg_ctl", "-D", "data", "--mode", "immediate", "--wait", "stop")

    def run(self, program, *args):
        command = [self._programs / program, *args]
        done = subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def pgbouncer(postgres, database):
    """The URL of a PgBouncer in transaction mode, which hands out its sessions in turn."""
    port, settings = free_port(), postgres.folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n{database} = host=127.0.0.1 port={postgres.port} user=cassino\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 3\n"
    )
    with subprocess.Popen([PGBOUNCER, "--quiet", settings], user=postgres.user) as process:
        try:
            eventually(lambda: is_listening(port))
            yield f"postgresql://cassino@127.0.0.1:{port}/{database}"
        finally:
            process.kill()
