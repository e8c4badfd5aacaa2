"""The grader's end of the child process: starting it, passing messages, and ending it.

The child is host/, whose channel.py lists the messages.
"""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from typing import Any

from puzzlequest.grading.runner.containment import Guard, memory_cap
from puzzlequest.grading.runner.endings import WINDOWS_CRASHES, RunnerError

CANNOT_RUN = "This computer could not run the program"
MAX_MESSAGE = 4_000_000
_START_HOST = "import sys; sys.path.insert(0, sys.argv[1]); import host; host.main()"

Message = dict[str, Any]


class Child:
    """A child process. It is killed if a message takes over ``max_silence`` seconds to come."""

    def __init__(self, folder: Path, guard: Guard, max_silence: float) -> None:
        self.max_silence = max_silence
        self.is_busy = self.is_closed = self._was_silent = False
        self._seconds_waited: int | None = None
        settings = guard._asdict() | {"is_sandboxed": guard.is_sandboxed}
        settings |= {"memory": memory_cap(), "grader": os.getpid()}
        python = [sys.executable, "-P", "-s", "-c", _START_HOST]
        self._process = subprocess.Popen(
            [*python, os.path.dirname(__file__), json.dumps(settings)],
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            cwd=folder,
            env=_environment(folder),
            start_new_session=True,
        )
        threading.Thread(target=self._kill_if_silent, daemon=True).start()

    def launch(self, **settings: object) -> None:
        """Start a run. The child is busy until it says that it is ready for the next."""
        self.is_busy = True
        self.send(launch=settings)

    def send(self, **message: object) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # if the child has gone, the next read will say so
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self) -> Message:
        """Wait for the next message. Only its "event" is sure to be there."""
        self._seconds_waited = 0
        message = self._read() or {"event": "gone", "status": self._exit_status()}
        self._seconds_waited = None
        if message["event"] in ("idle", "gone"):
            self.is_busy = False
        return message

    def _read(self) -> Message | None:
        """Return the next line that is a message, or None once the pipe has closed."""
        assert self._process.stdout
        while line := self._process.stdout.readline(MAX_MESSAGE):
            if line.startswith(b'{"event": "'):
                with suppress(ValueError, RecursionError):
                    return dict(json.loads(line.decode()))
        return None

    def close(self) -> None:
        """End the process, which ends its fork, and close the pipes."""
        self.is_busy, self.is_closed = False, True
        with suppress(OSError), self._process:
            self._process.terminate()
        self._process.wait()

    def _exit_status(self) -> int | None:
        """Return the status, or None after a hang. Raise unless the program caused the exit."""
        assert self._process.stderr
        with suppress(subprocess.TimeoutExpired):  # its pipe closes just before it has a status
            self._process.wait(5)
        status = None if self._was_silent else self._process.returncode
        self._process.terminate()
        errors = self._process.stderr.read().decode(errors="replace").strip()
        self.close()
        if not status or (sys.platform == "win32" and status in WINDOWS_CRASHES):
            return status
        reason = errors.rpartition("\n")[2] or f"it was killed (status {status})"
        raise RunnerError(f"{CANNOT_RUN}: {reason}")

    def _kill_if_silent(self) -> None:
        """Watch until it is closed. Seconds are counted, not read, since a laptop may sleep."""
        while not self.is_closed:
            time.sleep(1)
            if (waited := self._seconds_waited) is not None:
                self._seconds_waited = waited + 1
                if waited >= self.max_silence:
                    self._was_silent = True
                    self._process.terminate()


def _environment(folder: Path) -> dict[str, str]:
    """Return none of the teacher's environment but what Python needs to start."""
    needed = ("SYSTEMROOT", "LD_LIBRARY_PATH")
    environment = {name: os.environ[name] for name in needed if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(folder))
    environment |= dict.fromkeys(("USER", "USERNAME"), "student")
    environment |= {"PATH": os.defpath, "TERM": "dumb", "OPENBLAS_NUM_THREADS": "1"}
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONWARNINGS": "ignore"}
    environment["MALLOC_ARENA_MAX"] = "1"  # or each thread takes 64 MB of the memory cap
    environment["MIMALLOC_ARENA_RESERVE"] = "0"  # or a free-threaded Python takes all of it
    return environment
