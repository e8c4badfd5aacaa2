"""The main menu, and the menus that it leads to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Middle
from textual.geometry import Size as Room
from textual.strip import Strip

from puzzlequest.core.errors import PuzzleError
from puzzlequest.core.grid import Size
from puzzlequest.core.history import Game
from puzzlequest.formats.board.text import parse_size
from puzzlequest.generators.maze.recipe import DIFFICULTIES, parse_maze_size
from puzzlequest.play.courses import LEARN, QUEST, Course
from puzzlequest.play.deals import deal_board, deal_maze
from puzzlequest.play.puzzle import Puzzle, size_name
from puzzlequest.play.report import format_progress
from puzzlequest.store.games import SavedGame, delete_saves, list_resumable
from puzzlequest.tui.app import QUICK_AREA
from puzzlequest.tui.drawing.banners import spelled
from puzzlequest.tui.drawing.lines import centred, line, middle, wrapped
from puzzlequest.tui.drawing.look import ACCENT, BAD, BOLD
from puzzlequest.tui.drawing.view import painter
from puzzlequest.tui.screens.results import GameList, ResultsScreen
from puzzlequest.tui.widgets.menu import Choice, Menu
from puzzlequest.tui.widgets.page import Page, bind


class MainMenu(Menu):
    footer = (("↑↓", "select"), ("enter", "choose"))

    def __init__(self) -> None:
        super().__init__("PuzzleQuest")
        self.on_screen_resume()

    def _resumable(self) -> list[SavedGame]:
        return self.app.query_saves(list_resumable) or []

    def on_screen_resume(self) -> None:
        """Offer to continue only if there is a game to continue."""
        saved, choices = self._resumable(), []
        if saved:
            last = saved[0]
            resume = partial(self.app.resume, last)
            choices.append(Choice("Continue", f"{last.title}, {format_progress(last)}", resume))
        if len(saved) > 1:
            games = partial(GameList, "Saved games", self._resumable, self.app.resume, delete_saves)
            choices.append(Choice("Saved games", f"{len(saved)} unfinished", games))
        choices += [
            self._course(LEARN),
            self._course(QUEST),
            Choice("New game", "a maze or a sliding puzzle", new_game_menu),
            Choice("Today's puzzle", "the same for everyone", _today_menu),
            Choice("Results", "records, trends and replays", ResultsScreen),
            Choice("Quit", "", self.app.exit),
        ]
        self.offer(choices)

    def above(self, room: Room) -> list[Strip]:
        return spelled(["PUZZLE", "QUEST "], room - (0, 1), self.app.look)

    def _course(self, course: Course) -> Choice:
        """Make a row that opens a course at the first stage that is not done."""
        database, offers, to_do = self.app.database, [], []
        for place, stage in enumerate(course.stages):
            wins = course.wins(database, place)
            if wins < course.tries:
                to_do.append(place)
            label = f"{' ' if place in to_do else '✓'} {place + 1} {stage.label}"
            detail = f"try {wins + 1} of {course.tries}" if wins % course.tries else stage.detail
            offers.append(Choice(label, detail, partial(course.go_on, database, place)))
        about = course.about
        if done := len(offers) - len(to_do):
            about = f"{done} of {len(offers)} {course.stage_name.lower()}s done"
        gallery = partial(Gallery, course.name, offers, place=min(to_do, default=0))
        return Choice(course.name, about, gallery)


def _today_menu() -> Menu:
    day = datetime.now(UTC).date()
    seed = int(f"{day:%Y%m%d}")

    def choice(name: str, puzzle: Puzzle) -> Choice:
        return Choice(name, str(puzzle.size), lambda: replace(puzzle, title=f"{name} of {day}"))

    maze = choice("Maze", deal_maze(seed=seed, difficulty="medium"))
    board = choice("15-puzzle", deal_board(seed=seed))
    return Menu("Today's puzzle", [maze, board], f"Everyone gets these two on {day} (UTC).")


def new_game_menu() -> Menu:
    def mazes(name: str, fog: bool) -> Iterator[Choice]:
        for level, preset in DIFFICULTIES.items():
            deal = partial(deal_maze, difficulty=level, fog=fog)
            yield Choice(f"{name}: {level}", str(preset.size), deal)

    sizes = (Size(side, side) for side in (3, 4, 5, 6, 10))
    medium_maze = partial(deal_maze, difficulty="medium")
    choices = [
        *mazes("Maze", fog=False),
        Choice("Maze: huge", "101x101", partial(deal_maze, Size(101, 101), difficulty="hard")),
        *mazes("Maze in fog", fog=True),
        *(Choice(size_name("slide", size), str(size), partial(deal_board, size)) for size in sizes),
        Choice("Any size of puzzle", "", partial(SizePrompt, parse_size, deal_board)),
        Choice("Any size of maze", "", partial(SizePrompt, parse_maze_size, medium_maze)),
    ]
    return Gallery("New game", choices)


class Gallery(Menu):
    """A menu of puzzles, with a picture of one like that selected."""

    def __init__(self, heading: str, choices: Sequence[Choice], place: int = 0) -> None:
        super().__init__(heading)
        self._samples = [cache(choice.take) for choice in choices]
        self.offer(choices, place)

    def content(self) -> ComposeResult:
        yield Horizontal(Middle(self.rows), self.canvas)

    def body(self, room: Room) -> list[Strip]:
        """Draw a sample. The game is dealt anew, so nothing is given away."""
        if room.width < 20 or not isinstance(sample := self._samples[self.place](), Puzzle):
            return []
        return painter(sample, self.app.look)(Game.begin(sample.start), room)


class SizePrompt(Page):
    # Not Textual's Input, which would get its keys after an Enter that was typed later.
    BINDINGS: ClassVar = [
        *(bind(key, f"type('{key}')") for key in "0123456789x"),
        bind("Backspace", "erase"),
        bind("Enter", "start", "Start a puzzle of the size that you typed"),
    ]
    footer = (("enter", "start"), ("esc", "back"))

    def __init__(self, parse: Callable[[str], Size], deal: Callable[..., Puzzle]) -> None:
        super().__init__("Any size")
        self._parse, self._deal = parse, deal
        self._typed = self._error = ""

    def body(self, room: Room) -> list[Strip]:
        lines = [
            *wrapped("Type columns x rows, such as 9x7", room.width, BOLD),
            line((f"{self._typed}_", ACCENT)),
            *wrapped(self._error, min(60, room.width), BAD),
        ]
        return middle(centred(lines, room.width), room)

    def action_type(self, key: str) -> None:
        self._typed, self._error = (self._typed + key)[:12], ""
        self.redraw()

    def action_erase(self) -> None:
        self._typed = self._typed[:-1]
        self.action_type("")

    def action_start(self) -> None:
        try:
            size = self._parse(self._typed)
        except PuzzleError as error:
            self._error = str(error)
            self.redraw()
        else:
            self.app.deal(partial(self._deal, size), size.area <= QUICK_AREA)
