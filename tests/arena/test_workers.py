import logging
import os
import signal
import socket
import sys

import numpy as np
import pytest

from cassino import CassinoError, arena
from cassino.arena import cluster as connection
from cassino.cli.app import run
from tests.arena.loopback import cluster


def test_a_local_worker_that_dies_is_replaced(tmp_path):
    def square(number):
        if number == 5 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return number**2

    with arena.Pool(workers=2) as pool:
        assert pool.map(square, range(20)) == [number**2 for number in range(20)]
    assert (tmp_path / "died").exists()


def test_a_job_that_kills_every_worker_is_given_up():
    with arena.Pool(workers=2) as pool, pytest.raises(CassinoError, match="died again and again"):
        pool.map(os._exit, [1])


@pytest.fixture(scope="module")
def dask():
    """Three workers: each test that kills one leaves enough for the rest, in any order."""
    with cluster(workers=3) as running:
        yield running


def alive(dask):
    return [worker for worker in dask.workers if worker.poll() is None]


def test_jobs_run_on_the_clusters_workers(dask):
    with arena.Pool(scheduler=dask.address) as pool:
        assert set(pool.map(lambda _: os.getpid(), range(40))) <= {worker.pid for worker in alive(dask)}
    with pytest.raises(CassinoError, match="Can't find nowhere"):
        arena.match("nowhere:Bot", "random", scheduler=dask.address)


def test_workers_with_other_rules_or_bots_are_refused(dask, monkeypatch):
    monkeypatch.setattr(connection, "fingerprint", lambda: "another")
    with pytest.raises(CassinoError, match="another version of cassino"):
        arena.match("builder", "random", scheduler=dask.address)


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(dask):
    entries = ["flat@4", "tests.arena.rogues:Dice", "builder"]
    options = {"deals": 12, "seed": 3, "move_limit": 60, "start_limit": 120}
    victim = alive(dask)[0]
    local = arena.tournament(entries, workers=1, **options)
    remote = arena.tournament(
        entries, scheduler=dask.address, progress=lambda done, _: done >= 9 and victim.kill(), **options
    )
    assert victim.wait(60) == -signal.SIGKILL
    for ours, theirs in zip(local.matches, remote.matches, strict=True):
        assert (theirs.margin, theirs.win_rate, theirs.forfeits) == (ours.margin, ours.win_rate, ())


def test_self_play_on_a_cluster_trains_the_local_weights_though_a_worker_is_killed(
    dask, tmp_path, monkeypatch
):
    def train(name, *where):
        assert run(["train", "--scale", "0.0002", "--output", str(tmp_path / name), *where]) == 0
        with np.load(tmp_path / name) as arrays:
            return {key: array.tolist() for key, array in arrays.items()}

    def submit_and_kill(self, call, submit=connection.Cluster.submit):
        future = submit(self, call)
        victim.kill()
        return future

    victim = alive(dask)[0]
    monkeypatch.setattr(connection.Cluster, "submit", submit_and_kill)
    assert train("remote.npz", "--scheduler", dask.address) == train("local.npz", "--workers", "1")
    assert victim.wait(60) == -signal.SIGKILL


def test_a_lost_scheduler_is_reported(monkeypatch, caplog):
    monkeypatch.setattr(logging.getLogger("distributed.client"), "handlers", [caplog.handler])
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 3)
    with cluster(workers=1) as dask:
        options = {"scheduler": dask.address, "progress": lambda done, _: done and dask.scheduler.kill()}
        with pytest.raises(CassinoError, match="Lost the scheduler"):
            arena.match("builder", "random", deals=10_000, **options)
    assert "Traceback" not in caplog.text


def test_a_scheduler_without_workers_is_reported(monkeypatch):
    monkeypatch.setattr(connection, "WORKER_SECONDS", 0.2)
    with cluster(workers=0) as dask, pytest.raises(CassinoError, match="has no workers"):
        arena.Pool(scheduler=dask.address)


def test_an_address_with_no_scheduler_is_reported(monkeypatch):
    monkeypatch.setattr(connection, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(CassinoError, match="Can't reach a Dask scheduler"):
            arena.Pool(scheduler=f"127.0.0.1:{closed.getsockname()[1]}")


def test_a_scheduler_without_dask_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(CassinoError, match=r"pip install.*\[cluster\]"):
        arena.Pool(scheduler="tcp://127.0.0.1:8786")
