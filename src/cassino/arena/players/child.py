"""A program at the other end of two pipes, which may stall, flood them or die at any moment."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

from cassino.i18n.text import printable

LINE_LIMIT = 65_536
_GRACE_SECONDS = 1.0


class Child:
    """Threads do all the reading and writing, so that only `ask` waits, and only as long as it is told."""

    def __init__(
        self,
        name: str,
        command: Sequence[str],
        folder: str,
        environment: Mapping[str, str],
        longest_answer: int = LINE_LIMIT,
    ):
        self._longest_answer = longest_answer
        self.last_words = ""
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder if Path(folder).is_dir() else None,
            env={**os.environ, **environment},
            start_new_session=True,
        )
        self._questions: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._relay = threading.Thread(target=self._pass_on, args=(name, self._process.stderr), daemon=True)
        self._relay.start()
        pipes = (self._process.stdin, self._process.stdout)
        threading.Thread(target=self._converse, args=pipes, daemon=True).start()

    def ask(self, line: bytes, seconds: float) -> bytes:
        """Send a line and return the next one, or b"" if the program has gone. Raises TimeoutError."""
        self._questions.put(line + b"\n")
        try:
            return self._answers.get(timeout=min(seconds, threading.TIMEOUT_MAX))
        except queue.Empty:
            raise TimeoutError from None

    def stop(self, *, gently: bool = False) -> int:
        """End the program and whatever it started, and return its exit status.

        Gently, it first has a moment to leave by itself on finding its input closed.
        """
        if self._process.returncode is None:
            self._questions.put(None)
            if gently:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._process.wait(_GRACE_SECONDS)
            with contextlib.suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._relay.join(_GRACE_SECONDS)
        return self._process.wait()

    def _converse(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        with contextlib.suppress(OSError), stdout, stdin:
            while question := self._questions.get():
                stdin.write(question)
                stdin.flush()
                while (answer := stdout.readline(self._longest_answer)).isspace():
                    pass
                self._answers.put(answer)
        self._answers.put(b"")

    def _pass_on(self, name: str, stderr: IO[bytes]) -> None:
        with stderr:
            while line := stderr.readline(LINE_LIMIT):
                text = printable(line.decode(errors="replace").rstrip())
                self.last_words = text.strip() or self.last_words
                with contextlib.suppress(OSError, ValueError):
                    print(f"[{name}] {text}", file=sys.stderr, flush=True)
