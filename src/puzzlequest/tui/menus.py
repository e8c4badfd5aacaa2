"""The main menu, and the menus that it leads to."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial

from textual.geometry import Size as Room
from textual.strip import Strip

from puzzlequest.core.grid import Size
from puzzlequest.core.maze.squares import GOAL, PLAYER
from puzzlequest.store.entries import Entry, list_attempts, list_finished, list_resumable
from puzzlequest.store.puzzles import Kind, Puzzle, size_name
from puzzlequest.store.report import format_time
from puzzlequest.store.saves import Attempt
from puzzlequest.tui import dealer, sprites
from puzzlequest.tui.game_list import GameList, progress, when
from puzzlequest.tui.lines import centred, line
from puzzlequest.tui.lists import Choice, Menu
from puzzlequest.tui.look import ACCENT, FAINT
from puzzlequest.tui.results import ResultsScreen
from puzzlequest.tui.tiles import draw_tile

_DAILY_NAMES: dict[Kind, str] = {"maze": "Maze", "slide": "15-puzzle"}


class MainMenu(Menu):
    """Continue, new game, today's puzzle, results."""

    def __init__(self) -> None:
        """Start with no rows: they depend on what is saved when the menu shows."""
        super().__init__("PuzzleQuest")
        self._saved: list[Entry] = []

    def on_screen_resume(self) -> None:
        """Look at the saved games again."""
        if self.is_active:
            self.list_choices()

    def _resumable(self) -> list[Entry]:
        """Look up the unfinished games."""
        return self.app.consult(list_resumable) or []

    def list_choices(self) -> None:
        """Offer to continue only if there is a game to continue."""
        saved = self._resumable()
        if saved != self._saved:
            self._saved, self.place = saved, 0
        choices = []
        if saved:
            last = saved[0]
            resume = partial(self.app.resume, last)
            choices.append(Choice("Continue", f"{last.title}, {progress(last)}", resume))
        if len(saved) > 1:
            choices.append(Choice("Saved games", f"{len(saved)} unfinished", self._saved_games))
        self.choices = [
            *choices,
            Choice("New game", "a maze or a sliding puzzle", self._new_game),
            Choice("Today's puzzle", "the same for everyone", self._today),
            Choice("Results", "records, trends and replays", self._results),
            Choice("Quit", "", self.app.exit),
        ]

    def footer(self) -> Sequence[tuple[str, str]]:
        """List the keys."""
        return (("↑↓", "select"), ("enter", "choose"))

    def above(self, room: Room) -> list[Strip]:
        """Draw the emblem: Ash on his way to Pikachu, past four tiles."""
        if room.height < len(self.choices) + 7 or room.width < 44:
            return []
        look = self.app.look
        player, goal = (sprites.sprite(who, 3, look.has_pixels) for who in (PLAYER, GOAL))
        tiles = [draw_tile(tile, Size(4, 4), Room(6, 3), look, False) for tile in (1, 6, 11, 15)]
        emblem = [
            Strip.join([player[y], line("   "), *(tile[y] for tile in tiles), line("  "), goal[y]])
            for y in range(3)
        ]
        name = line(("P U Z Z L E   Q U E S T", ACCENT))
        return centred([*emblem, line(), name, line(("─" * 41, FAINT))], room.width)

    def _saved_games(self) -> None:
        """List the unfinished games, latest first."""

        def row(game: Entry) -> Choice:
            """Make a row that goes on with a game."""
            resume = partial(self.app.resume, game)
            return Choice(game.title, f"{when(game)}  {progress(game)}", resume)

        self.app.push_screen(GameList("Saved games", self._saved, self._resumable, row, "continue"))

    def _new_game(self) -> None:
        """Offer mazes and boards of several sizes."""
        from puzzlequest.generators.maze.recipe import DIFFICULTIES

        def choice(label: str, detail: object, deal: Callable[[], Puzzle]) -> Choice:
            """Make a row that deals a puzzle and starts it."""
            return Choice(label, str(detail), lambda: self.app.play(Attempt.begin(deal())))

        mazes = [
            choice(f"Maze: {name}", preset.size, partial(dealer.deal_maze, difficulty=name))
            for name, preset in DIFFICULTIES.items()
        ]
        huge = Size(101, 101)
        mazes.append(choice("Maze: huge", huge, partial(dealer.deal_maze, huge, difficulty="hard")))
        sizes = (Size(side, side) for side in (3, 4, 5, 6, 10))
        boards = [choice(size_name("slide", s), s, partial(dealer.deal_board, s)) for s in sizes]
        self.app.push_screen(Menu("New game", [*mazes, *boards]))

    def _today(self) -> None:
        """Offer the two puzzles of the day in UTC."""
        day = datetime.now(UTC).date()
        choices = [
            self._daily(name, dealer.daily(kind, day)) for kind, name in _DAILY_NAMES.items()
        ]
        self.app.push_screen(Menu("Today's puzzle", choices, f"{day} (UTC)"))

    def _daily(self, name: str, puzzle: Puzzle) -> Choice:
        """Make a row that goes on with the puzzle if it was begun, and else starts it."""
        attempts = self.app.consult(lambda database: list_attempts(database, puzzle)) or []
        if attempts and (last := attempts[-1]).outcome is None:
            return Choice(name, f"continue: {progress(last)}", partial(self.app.resume, last))
        if times := [entry.seconds for entry in attempts if entry.sets_records]:
            detail = f"solved in {format_time(min(times))}"
        elif any(entry.outcome == "won" for entry in attempts):
            detail = "solved with help"
        else:
            detail = "not solved yet"
        helped = any(entry.helped for entry in attempts)
        return Choice(name, detail, lambda: self.app.play(Attempt.begin(puzzle, helped=helped)))

    def _results(self) -> None:
        """Show the results."""
        self.app.push_screen(ResultsScreen(self.app.consult(list_finished) or []))
