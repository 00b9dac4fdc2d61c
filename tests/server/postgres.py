"""A real PostgreSQL in a temporary folder, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path


def find_programs():
    """The folder of initdb: on the PATH (conda-forge, Homebrew) or where Debian puts it."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    return max((path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None)


class Postgres:
    def __init__(self):
        self._programs = find_programs()
        # PostgreSQL refuses to run as root, and pytest's own folders are closed to anyone else.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="cassino-postgres-"))
        if self._user:
            shutil.chown(self.folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]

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
        return f"postgresql://cassino@127.0.0.1:{self._port}/{database}"

    def start(self):
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "--wait", "start")

    def crash(self):
        self.run("pg_ctl", "-D", "data", "--mode", "immediate", "--wait", "stop")

    def run(self, program, *args):
        command = [self._programs / program, *args]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
