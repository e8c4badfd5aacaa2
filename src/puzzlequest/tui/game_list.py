"""A list of saved games, each of which can be chosen or deleted."""

from collections.abc import Callable, Sequence
from time import localtime, strftime
from typing import ClassVar

from puzzlequest.formats.plain import counted
from puzzlequest.store.entries import Entry, delete
from puzzlequest.store.report import format_clock
from puzzlequest.tui.lists import Choice, Confirm, Menu
from puzzlequest.tui.page import bind


def when(entry: Entry) -> str:
    """Write when a game was last played, in local time."""
    return strftime("%Y-%m-%d %H:%M", localtime(entry.played))


def progress(entry: Entry) -> str:
    """Say how far a game has come."""
    return f"{counted(entry.length, 'move')}, {format_clock(entry.seconds)}"


class GameList(Menu):
    """A row for each game."""

    BINDINGS: ClassVar = [bind("x,X,delete", "discard")]

    def __init__(
        self,
        name: str,
        games: Sequence[Entry],
        relist: Callable[[], Sequence[Entry]],
        row: Callable[[Entry], Choice],
        verb: str,
    ) -> None:
        """Take the heading, the games, what lists them anew, their rows, and Enter's name."""
        super().__init__(name)
        self._relist, self._row, self._verb = relist, row, verb
        self._show(games)

    def _show(self, games: Sequence[Entry]) -> None:
        """Make a row for each game."""
        self._games, self.choices = games, [self._row(game) for game in games]

    def footer(self) -> Sequence[tuple[str, str]]:
        """List the keys."""
        return (("enter", self._verb), ("esc", "back"), ("x", "delete"))

    def action_discard(self) -> None:
        """Delete the chosen game, if the player is sure."""
        if self.place >= len(self._games):
            return
        game = self._games[self.place]

        def discard() -> None:
            """Delete it, unless another process has played on since it was listed."""
            self.app.consult(lambda database: delete(database, [game]))
            self._show(self._relist())

        self.app.push_screen(Confirm(f"Delete {game.title} ({progress(game)})?", "Delete", discard))
