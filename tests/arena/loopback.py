"""A real Dask scheduler and worker processes, all on 127.0.0.1."""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# Where it is not told its host, Dask looks up a route to a public address. Each process here is told, and
# refuses to bind or connect to anything but loopback in case a later Dask finds another occasion.
FENCED = """
import runpy, sys

def fence(event, arguments):
    if event in ("socket.bind", "socket.connect") and isinstance(arguments[1], tuple):
        if arguments[1][0] != "127.0.0.1":
            raise RuntimeError(f"{event} beyond loopback: {arguments[1]}")

sys.addaudithook(fence)
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PATIENCE = 120


@dataclass
class Cluster:
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


@contextlib.contextmanager
def cluster(workers):
    from distributed import Client

    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        log = stack.enter_context(Path(folder, "log").open("w"))

        def start(program, *arguments):
            command = [sys.executable, "-c", FENCED, f"distributed.cli.{program}", *arguments, *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stdout=log, stderr=log))
            stack.callback(process.kill)
            return process

        file = Path(folder, "scheduler.json")
        scheduler = start("dask_scheduler", "--port", "0", "--scheduler-file", file)
        deadline = time.monotonic() + PATIENCE
        while not (file.exists() and file.read_text().rstrip().endswith("}")):
            assert scheduler.poll() is None, Path(log.name).read_text()
            assert time.monotonic() < deadline, Path(log.name).read_text()
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", folder]
        started = [start("dask_worker", address, *options) for _ in range(workers)]
        with Client(address, set_as_default=False) as client:
            if workers:
                client.wait_for_workers(workers, timeout=PATIENCE)
        yield Cluster(address, scheduler, started)
