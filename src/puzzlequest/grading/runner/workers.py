"""Calling a function on many items, on every core."""

import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from queue import Empty, SimpleQueue
from types import ModuleType
from typing import Any, TypeVar

from puzzlequest.grading.runner.cleanup import scratch_folder
from puzzlequest.solvers.slide.native import core_count

Item = TypeVar("Item")
Value = TypeVar("Value")

_MAX_WORKERS = 61  # the pool's own limit on Windows
_unpickled = cache(pickle.loads)  # a worker keeps one copy of the function, and what that caches
_between_items = threading.Lock()


def in_workers(
    function: Callable[[Item], Value], items: Sequence[Item], jobs: int | None
) -> Iterator[tuple[int, Value]]:
    """Yield each item's index and result as it is ready. The function and items must pickle.

    If the workers cannot start, or one is killed, the rest is done in this process.
    """
    left = set(range(len(items)))
    count = min(jobs or core_count(), len(items), _MAX_WORKERS)
    if count > 1:
        with suppress(OSError, NotImplementedError, BrokenExecutor):
            for index, value in _in_pool(function, items, count):
                left.remove(index)
                yield index, value
    for index in sorted(left):
        yield index, function(items[index])


def _in_pool(
    function: Callable[[Item], Value], items: Sequence[Item], count: int
) -> Iterator[tuple[int, Value]]:
    context = multiprocessing.get_context("spawn")
    their_end, our_end = context.Pipe(duplex=False)
    done: SimpleQueue[Future[Value]] = SimpleQueue()
    indexes, pickled = {}, pickle.dumps(function)
    with scratch_folder() as scratch, their_end, ExitStack() as stack:
        with _importing_only_libraries():
            pool = ProcessPoolExecutor(count, context, _set_up, (their_end, scratch))
            stack.enter_context(pool)
            stack.enter_context(our_end)  # closed first, so that the pool waits for no item
            with _ctrl_c_blocked():
                for index, item in enumerate(items):
                    indexes[future := pool.submit(_call, pickled, item)] = index
                    future.add_done_callback(done.put)
        while indexes:
            with suppress(Empty):
                future = done.get(timeout=0.1)  # Windows sees Ctrl-C only between waits
                yield indexes.pop(future), future.result()


@contextmanager
def _importing_only_libraries() -> Iterator[None]:
    """Keep a Python that starts in the block from running this folder's files, or our script."""
    before = os.environ.get("PYTHONSAFEPATH", ""), sys.modules["__main__"]
    os.environ["PYTHONSAFEPATH"], sys.modules["__main__"] = "1", ModuleType("__main__")
    try:
        yield
    finally:
        os.environ["PYTHONSAFEPATH"], sys.modules["__main__"] = before


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Put Ctrl-C off until the block ends: a worker that is half started prints a traceback."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        elif threading.current_thread() is threading.main_thread():
            later = stack.enter_context(ExitStack())  # which ends once the handler is back

            def put_off(number: int, frame: object) -> None:
                later.callback(signal.raise_signal, number)

            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, put_off))
        yield


def _set_up(pipe: Connection, scratch: Path) -> None:
    """Make this worker clear up and exit when the pipe closes, as it does if the grader dies."""

    def exit_with_grader() -> None:
        with suppress(OSError):
            pipe.poll(None)
        _between_items.acquire(timeout=0.5)  # the pool would wait for ever for half a result
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)

    tempfile.tempdir = str(scratch)
    _between_items.acquire()
    threading.Thread(target=exit_with_grader, daemon=True).start()
    signal.signal(signal.SIGINT, lambda number, frame: None)  # programs would inherit SIG_IGN
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    if sys.platform == "linux":
        # Then a message does not interrupt its sender, which saves an eighth of a class's time.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _call(function: bytes, item: object) -> Any:
    _between_items.release()
    try:
        return _unpickled(function)(item)
    finally:
        _between_items.acquire()
