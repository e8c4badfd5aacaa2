"""The results screen, and the list of games behind each of its rows."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.formats.plain import counted
from puzzlequest.store.entries import Entry, delete, list_finished
from puzzlequest.store.puzzles import size_name
from puzzlequest.store.records import Tally, tallies, tally
from puzzlequest.store.report import BARS, LEGEND, NOTHING_YET, format_time, table
from puzzlequest.store.saves import load
from puzzlequest.tui.game_list import GameList, when
from puzzlequest.tui.lines import block, centred, line, shortened, wrapped
from puzzlequest.tui.lists import Choice, Confirm, Menu
from puzzlequest.tui.look import ACCENT, BOLD, FAINT, GOOD, Look
from puzzlequest.tui.page import Help, bind
from puzzlequest.tui.replay_screen import ReplayScreen

_PLOT_HEIGHT = 6
_PLOTTED = 24


class ResultsScreen(Menu):
    """Records for each kind and size, with a plot of the chosen row's times."""

    BINDINGS: ClassVar = [bind("c,C", "clear")]
    CHOSEN_DETAIL = ACCENT  # a trend in reverse would read upside down
    HELP_PAGE = Help(
        " ".join(LEGEND),
        (
            ("↑ ↓", "Select a kind and size"),
            ("Enter", "List its games, to replay or delete one"),
            ("c", "Clear all results, after a question"),
            ("Esc", "Go back"),
        ),
    )

    def __init__(self, finished: Sequence[Entry]) -> None:
        """Take the finished games."""
        super().__init__("Results")
        self._show(finished)

    def _show(self, finished: Sequence[Entry]) -> None:
        """Make a row for each kind and size."""
        self._finished, self._tallies = finished, tallies(finished)
        self.choices = [Choice("", "", partial(self._open, each)) for each in self._tallies]

    def _reload(self) -> None:
        """Look at the results again, once some have been deleted."""
        self._show(self.app.consult(list_finished) or [])

    def footer(self) -> Sequence[tuple[str, str]]:
        """List the keys."""
        return (
            ("esc", "back"),
            *[("enter", "games and replays"), ("c", "clear")] * bool(self.choices),
        )

    def above(self, room: Size) -> list[Strip]:
        """Fit the table to the room, and draw its headings."""
        if not self._tallies:
            return centred(wrapped(NOTHING_YET, room.width, FAINT), room.width)
        rows = table(
            self._tallies,
            ascii_only=self.app.look.ascii_only,
            width=room.width - 3 - 2 * (room.width > 40),
        )
        longest = max(map(len, rows))
        cut = rows[0].index("  Trend") if "Trend" in rows[0] else longest
        headings, *cells = ((row[:cut].ljust(cut), row.ljust(longest)[cut + 2 :]) for row in rows)
        self.choices = [
            Choice(*row, old.take) for row, old in zip(cells, self.choices, strict=True)
        ]
        heading = shortened("   ".join(filter(None, headings)), room.width - 3)
        return block([line((f"  {heading} ", BOLD))], room.width)

    def below(self, room: Size) -> list[Strip]:
        """Plot the chosen row and explain the table, as far as there is room."""
        if not self._tallies or room.width < 40:
            return []
        legend = [line(), *wrapped(" ".join(LEGEND), min(room.width, 78), FAINT)]
        times = self._tallies[self.place].times[-min(_PLOTTED, room.width // 2 - 8) :]
        plot = block([line(), *_plot(times, self.app.look)], room.width)
        if len(plot) + len(legend) > room.height:
            plot = []
        return [*plot, *centred(legend, room.width)] if len(legend) <= room.height else []

    def action_clear(self) -> None:
        """Delete the results, if the player is sure."""

        def clear() -> None:
            """Delete them."""
            self.app.consult(lambda database: delete(database, self._finished))
            self._reload()

        if self._finished:
            games = counted(len(self._finished), "finished game")
            self.app.push_screen(Confirm(f"Delete {games}?", "Delete", clear))

    def _open(self, chosen: Tally) -> None:
        """List a row's games, latest first."""

        def row(game: Entry) -> Choice:
            """Make a row that replays a game."""
            replay = partial(self._replay, game)
            return Choice(_summary(game), f"{when(game)}  {game.title}", replay)

        def relist() -> Sequence[Entry]:
            """Bring the table up to date, and list what is left of the row."""
            self._reload()
            return tally(self._finished, chosen.kind, chosen.size).games[::-1]

        name = f"{size_name(chosen.kind, chosen.size)}: choose a replay"
        self.app.push_screen(GameList(name, chosen.games[::-1], relist, row, "replay"))

    def _replay(self, entry: Entry) -> None:
        """Watch a game."""
        if loaded := self.app.consult(lambda database: load(database, entry)):
            self.app.push_screen(ReplayScreen(loaded[0], self.app.look))


def _summary(game: Entry) -> str:
    """Say in one line how a game went."""
    ending = "helped" if game.helped and game.outcome == "won" else game.outcome
    return f"{ending:6} {format_time(game.seconds):>8} {counted(game.length, 'move'):>10}"


def _plot(times: Sequence[float], look: Look) -> list[Strip]:
    """Draw times as bars from zero, the best in its own colour; always as many lines."""
    if len(times) < 2:
        return [line()] * (_PLOT_HEIGHT + 1)
    bars = " ...::::#" if look.ascii_only else " " + BARS
    top = format_time(max(times))
    eighths = [max(1, round(time / (max(times) or 1) * _PLOT_HEIGHT * 8)) for time in times]
    rows = []
    for level in reversed(range(_PLOT_HEIGHT)):
        label = {_PLOT_HEIGHT - 1: top, 0: "0"}.get(level, "")
        columns = (
            (" " + bars[max(0, min(8, height - 8 * level))], GOOD if time == min(times) else ACCENT)
            for time, height in zip(times, eighths, strict=True)
        )
        rows.append(line((f"{label:>{len(top)}} {'┤' if label else '│'}", FAINT), *columns))
    return [*rows, line((f"{'':{len(top) + 3}}the last {len(times)} times", FAINT))]
