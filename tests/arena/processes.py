"""Looks at other processes, any of which may end between two looks."""

import contextlib

import psutil

from tests.live import eventually


def _is_alive(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() not in (psutil.STATUS_ZOMBIE, psutil.STATUS_DEAD)
    return False


def assert_ended(pids):
    """A killed process lives on until it is next scheduled, so this waits for it."""
    eventually(lambda: not any(map(_is_alive, pids)))


def child_commands(pid):
    for child in psutil.Process(pid).children():
        with contextlib.suppress(psutil.NoSuchProcess):
            yield " ".join(child.cmdline())
