"""The results screen, and lists of games: those behind one of its rows, or the unfinished."""

from collections.abc import Callable, Sequence
from functools import partial
from time import localtime, strftime
from typing import ClassVar

from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.formats.plain import counted
from puzzlequest.play.records import Tally, tallies, tally
from puzzlequest.play.report import (
    LEGEND,
    NOTHING_YET,
    average_lines,
    format_progress,
    format_time,
    records_table,
)
from puzzlequest.play.saves import load
from puzzlequest.store.database import Database
from puzzlequest.store.games import Key, SavedGame, delete_results, list_finished
from puzzlequest.tui.drawing.lines import centred, line, middle, wrapped
from puzzlequest.tui.drawing.look import BOLD, FAINT
from puzzlequest.tui.screens.replay import ReplayScreen
from puzzlequest.tui.widgets.menu import Choice, Confirm, Menu
from puzzlequest.tui.widgets.page import bind


class ResultsScreen(Menu):
    """Records for each kind and size, with the selected row's averages."""

    BINDINGS: ClassVar = [bind("c", "clear", "Clear all results, after a question")]
    ABOUT = " ".join(LEGEND)
    footer = (("esc", "back"), ("enter", "games and replays"), ("c", "clear"))

    def __init__(self) -> None:
        super().__init__("Results")
        self._reload()

    def _reload(self) -> None:
        self._finished = self.app.query_saves(list_finished) or []
        self._tallies = tallies(self._finished)
        table = records_table(self._tallies, ascii_only=self.app.look.ascii_only)
        self._headings, *rows = table or [NOTHING_YET]
        pairs = zip(rows, self._tallies, strict=True)
        self.offer([Choice(row, "", partial(self._open, each)) for row, each in pairs])

    def above(self, room: Size) -> list[Strip]:
        return [line(), line((f" {self._headings} ", BOLD))]

    def body(self, room: Size) -> list[Strip]:
        if not self._tallies:
            return []
        times = self._tallies[self.place].times
        averages = [line((text, BOLD)) for text in average_lines(times) if times]
        lines = [line(), *middle(averages, Size(room.width, len(averages))), line()]
        legend = wrapped(self.ABOUT, min(room.width, 78), FAINT)
        return lines + centred(legend, room.width) if len(lines + legend) <= room.height else lines

    def action_clear(self) -> None:
        def clear() -> None:
            keys = [game.key for game in self._finished]
            self.app.query_saves(partial(delete_results, keys=keys))
            self._reload()

        if self._finished:
            games = counted(len(self._finished), "finished game")
            self.app.push_screen(Confirm(f"Delete {games}?", "Delete", clear))

    def _open(self, chosen: Tally) -> Menu:
        def games() -> Sequence[SavedGame]:
            self._reload()
            return tally(self._finished, chosen.kind, chosen.size, chosen.category).games[::-1]

        return GameList(f"{chosen.name}: choose a replay", games, self._replay, delete_results)

    def _replay(self, entry: SavedGame) -> ReplayScreen | None:
        loaded = self.app.query_saves(partial(load, entry=entry))
        return ReplayScreen(loaded[0]) if loaded else None


class GameList(Menu):
    """Games, to open one or to delete several."""

    BINDINGS: ClassVar = [
        bind("Enter", "choose", "Open the selected game"),
        bind("Space", "mark", "Mark it"),
        bind("a", "mark_all", "Mark all games"),
        bind("x Delete", "discard", "Delete the marked games, or else the selected one"),
    ]
    ABOUT = "Deleting the save of a ranked try leaves it among the results, as not finished."
    footer = ("enter", "open"), ("esc", "back"), ("x", "delete"), ("space", "mark"), ("a", "all")

    def __init__(
        self,
        heading: str,
        games: Callable[[], Sequence[SavedGame]],
        open_game: Callable[[SavedGame], object],
        delete: Callable[[Database, Sequence[Key]], int],
    ) -> None:
        super().__init__(heading)
        self._list, self._open, self._delete = games, open_game, delete
        self._games = games()
        self._mark(set())

    def _mark(self, marked: set[SavedGame]) -> None:
        self._marked, rows = marked, []
        for game in self._games:
            label = f"{'✗' if game in marked else ' '} {game.title}"
            rows.append(Choice(label, _summary(game), partial(self._open, game)))
        self.offer(rows)

    def action_mark(self) -> None:
        if self._games:
            self._mark(self._marked ^ {self._games[self.place]})

    def action_mark_all(self) -> None:
        self._mark(set() if self._marked == set(self._games) else set(self._games))

    def action_discard(self) -> None:
        def discard() -> None:
            self.app.query_saves(lambda db: self._delete(db, [game.key for game in chosen]))
            self._games = self._list()
            self._mark(set())

        if chosen := list(self._marked or self._games[self.place : self.place + 1]):
            one = f"{chosen[0].title} ({format_progress(chosen[0])})"
            what = one if len(chosen) == 1 else f"{len(chosen)} games"
            self.app.push_screen(Confirm(f"Delete {what}?", "Delete", discard))


def _summary(game: SavedGame) -> str:
    ending: str = "helped" if game.helped and game.outcome == "won" else game.outcome or ""
    ending = "DNF" if game.standing == "abandoned" else ending
    score = f"{format_time(game.seconds):>8} {counted(game.moves_made, 'move'):>10}"
    return f"{ending:6} {score}  {strftime('%Y-%m-%d %H:%M', localtime(game.played))}"
