"""A process that does pickled jobs from its input, until the server closes that."""

import logging
import os
import pickle
import signal
import struct
import sys

import psutil

from cassino.api.errors import OwnFault
from cassino.core.errors import CassinoError

LENGTH = struct.Struct("<I")  # It comes before each job and each answer.

log = logging.getLogger("cassino.server")


def _answer(job: bytes) -> bytes:
    try:
        return pickle.dumps((None, pickle.loads(job)()))
    except CassinoError as refusal:
        return pickle.dumps((refusal, None))
    except Exception:
        log.exception("A worker's job failed")
        return pickle.dumps((OwnFault("server_fault"), None))


def _main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on.
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    while head := jobs.read(LENGTH.size):
        answer = _answer(jobs.read(*LENGTH.unpack(head)))
        try:
            answers.write(LENGTH.pack(len(answer)) + answer)
            answers.flush()
        except OSError:  # The server was killed.
            os._exit(0)


if __name__ == "__main__":
    _main()
