"""Sharing one board's search among the cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

from puzzlequest.solvers.slide.native import core_count

T = TypeVar("T")
R = TypeVar("R")
# All searches share these, so that many boards at once do not each start a thread for every core.
_HELPERS = ThreadPoolExecutor(max(core_count() - 1, 1))


def side_by_side(work: Callable[[T, Event], R], items: Sequence[T]) -> list[R]:
    """Return the work's results. This thread does all that no helper is free for.

    The work's event is set if its result is no longer wanted.
    """
    abandoned = Event()
    futures = [_HELPERS.submit(work, item, abandoned) for item in items[1:]]
    try:
        results = [work(items[0], abandoned)]
        for item, future in zip(items[1:], futures, strict=True):
            future.cancel()  # unless a helper has begun it
            while not future.done():
                wait([future], timeout=0.1)  # Windows does not interrupt an endless wait
            results.append(work(item, abandoned) if future.cancelled() else future.result())
        return results
    finally:
        abandoned.set()
