"""Sharing one board's search among the cores, and keeping Ctrl-C out of the threads' locks."""

import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event, current_thread, main_thread
from typing import TypeVar

from puzzlequest.solvers.slide.native import core_count

T = TypeVar("T")
R = TypeVar("R")
# All searches share these, so that many boards at once do not each start a thread for every core.
_HELPERS = ThreadPoolExecutor(max(core_count() - 1, 1))


@contextmanager
def defer_ctrl_c() -> Iterator[list[int]]:
    """Put Ctrl-C off until the block ends, and yield the list of signals that are waiting.

    KeyboardInterrupt inside a pool or an unfinished future breaks its locks, so use them in this.
    """
    waiting: list[int] = []
    if current_thread() is not main_thread() or not callable(signal.getsignal(signal.SIGINT)):
        yield waiting  # Python raises no KeyboardInterrupt here
        return
    handler = signal.signal(signal.SIGINT, lambda number, frame: waiting.append(number))
    try:
        yield waiting
    finally:
        signal.signal(signal.SIGINT, handler)
        if waiting:
            signal.raise_signal(signal.SIGINT)


def side_by_side(work: Callable[[T, Event], R], items: Sequence[T]) -> list[R]:
    """Return the work's results. This thread does all that no helper is free for.

    The work's event is set if its result is no longer wanted.
    """
    abandoned = Event()

    def result(item: T, future: Future[R]) -> R:
        while True:
            with defer_ctrl_c():
                if future.cancel():  # no helper has begun it
                    break
                if wait([future], timeout=0.05).done:
                    return future.result()
        return work(item, abandoned)

    try:
        with defer_ctrl_c():
            futures = [_HELPERS.submit(work, item, abandoned) for item in items[1:]]
        return [work(items[0], abandoned), *map(result, items[1:], futures)]
    finally:
        abandoned.set()
