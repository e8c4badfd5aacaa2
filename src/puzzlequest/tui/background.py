"""Work that must not hold up the screen, nor leaving."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import TypeVar

from textual.message_pump import MessagePump

from puzzlequest.core.errors import PuzzleError

T = TypeVar("T")


def in_background(
    owner: MessagePump,
    work: Callable[[], T],
    done: Callable[[T], object],
    failed: Callable[[Exception], object],
) -> None:
    """Do the work on a thread, then call back on the screen's own, if the owner is still there."""

    def run() -> None:
        """Do the work and post its outcome."""
        try:
            result = work()
        except (PuzzleError, OSError, MemoryError) as error:
            _post(owner, failed, error)
        except Exception as error:
            _post(owner, _crash, error)
        else:
            _post(owner, done, result)

    # Not one of Textual's thread workers: asyncio waits for those before it exits.
    Thread(target=run, daemon=True).start()


def _post(owner: MessagePump, callback: Callable[[T], object], value: T) -> None:
    """Hand a value to the owner, unless the program has ended meanwhile."""
    with suppress(RuntimeError):  # the event loop is closed
        owner.call_later(callback, value)


def _crash(error: Exception) -> None:
    """Let a fault be seen, which a thread would keep to itself."""
    raise error
