"""Leaving nothing behind, however the grader is stopped."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_STOPPING = (KeyboardInterrupt, SystemExit, GeneratorExit)
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Turn SIGTERM and the like into SystemExit, so that every ``with`` block cleans up."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
                # One that is ignored, as under nohup, stays so.
                if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                    before = signal.signal(number, _unwind)
                    stack.callback(signal.signal, number, before)
        yield


def _unwind(number: int, frame: object) -> None:
    if not isinstance(sys.exception(), _STOPPING):  # a second signal must not cut cleaning short
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield a new temporary folder, and remove it afterwards."""
    folder = TemporaryDirectory(prefix="puzzlequest-", ignore_cleanup_errors=True)
    try:
        with folder:
            yield Path(folder.name)
    finally:  # a signal may have come halfway, and Windows keeps what a dying process has open
        for _ in range(40):
            if Path(folder.name).exists():
                time.sleep(0.05)
                folder.cleanup()
