"""Running the application on a real terminal, and leaving it as it was found."""

import asyncio
import codecs
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Literal

from puzzlequest.core.errors import PuzzleError
from puzzlequest.core.slide.board import Convention
from puzzlequest.play.puzzle import Puzzle
from puzzlequest.play.saves import load_last
from puzzlequest.store.database import Database
from puzzlequest.tui.app import PlayApp, Start
from puzzlequest.tui.drawing.look import Look

_FATAL = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM")  # by name, as Windows lacks some
_HUNG_UP = 129
_WATCH_SECONDS = 0.2
_SWITCH_SECONDS = 0.0005


def run(
    start: Puzzle | Literal["menu", "resume"],
    notes: Sequence[str],
    *,
    ascii_only: bool,
    convention: Convention | None = None,
    keys: str | None = None,
) -> int:
    """Play, repeat any notice where it stays readable, and return the exit status."""
    look = Look(ascii_only, colour="NO_COLOR" not in os.environ)
    _forgive_stray_bytes()
    # A solver in Python holds the interpreter this long each time that a key wants it.
    sys.setswitchinterval(_SWITCH_SECONDS)
    database = Database()
    try:
        with closing(database):
            first: Start | None = None if isinstance(start, str) else start
            if start == "resume" and (first := load_last(database)) is None:
                raise PuzzleError("there is no game to resume: `puzzlequest play` starts one")
            database.notices += notes
            app = PlayApp(database, look, first, convention, keys)
            asyncio.run(_run_watched(app))
        if app.parting_words:
            print(app.parting_words, flush=True)
    finally:
        for notice in database.notices:
            print(notice, file=sys.stderr, flush=True)
    if threading.active_count() > 1:  # an ordinary exit would wait for a solver at work
        os._exit(app.return_code or 0)
    return app.return_code or 0


async def _run_watched(app: PlayApp) -> None:
    """Run the application, ending it properly on a signal or when the terminal goes."""
    loop = asyncio.get_running_loop()

    def leave(status: int) -> None:
        """End the game. With no terminal to restore, Textual would hang in trying to."""
        if not os.isatty(0):
            app.rest()
            app.database.close()
            os._exit(status)
        app.exit(return_code=status)

    def watch() -> None:
        """Notice a terminal that has closed without a signal."""
        if not os.isatty(0):
            leave(_HUNG_UP)
        loop.call_later(_WATCH_SECONDS, watch)

    def on_signal(number: int, _frame: object) -> None:
        """Leave, once the move in hand is complete."""
        if not loop.is_closed():
            loop.call_soon_threadsafe(leave, 128 + number)

    for name in _FATAL:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)
    watch()
    await app.run_async()


def _forgive_stray_bytes() -> None:
    """Keep a key that is not UTF-8 from ending the game: Textual decodes its input strictly.

    It offers no public way to change that, so its version is bounded and a test types such a key.
    """
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: lenient
