"""The application: what the screens share, and the ways from one to another."""

import logging
from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from textual import events
from textual.app import App
from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.core.grid import SLIDES
from puzzlequest.core.slide.board import Convention
from puzzlequest.formats.plain import describe
from puzzlequest.interaction.keys import WORDS
from puzzlequest.store.database import Database, StoreError
from puzzlequest.store.entries import Entry, list_finished
from puzzlequest.store.puzzles import Puzzle
from puzzlequest.store.records import tally
from puzzlequest.store.saves import Attempt, Slot, load
from puzzlequest.store.settings import remembered_convention
from puzzlequest.tui import dealer
from puzzlequest.tui.background import Background
from puzzlequest.tui.game_screen import GameScreen
from puzzlequest.tui.help_screen import HelpScreen
from puzzlequest.tui.lines import centred, line
from puzzlequest.tui.lists import TextPage
from puzzlequest.tui.look import GOOD, Look
from puzzlequest.tui.maze_screen import MazeScreen
from puzzlequest.tui.menus import MainMenu
from puzzlequest.tui.page import Page, bind
from puzzlequest.tui.session import Session
from puzzlequest.tui.slide_screen import SlideScreen
from puzzlequest.tui.win_screen import WinScreen

T = TypeVar("T")
INTERRUPTED = 130


class Dealing(TextPage):
    """What shows while a puzzle that takes time is being made."""

    def text(self, room: Size) -> list[Strip]:
        """Ask for patience."""
        return centred([line(("Making a puzzle…", GOOD))], room.width)


class Warnings(logging.Handler):
    """Keeps the solvers' warnings for the player, as Textual swallows standard error."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        """Take what keeps a notice."""
        super().__init__(logging.WARNING)
        self._tell = tell

    def emit(self, record: logging.LogRecord) -> None:
        """Keep one."""
        self._tell(record.getMessage())


class PlayApp(App[None], inherit_bindings=False):
    """The menu, with a game or other screens on top of it."""

    TITLE = "PuzzleQuest"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar = [
        bind("q,Q,ctrl+q", "quit"),
        bind("ctrl+c", "interrupt"),
        bind("question_mark,f1", "help"),
    ]

    def __init__(
        self,
        database: Database,
        look: Look,
        first: tuple[Attempt, Slot] | None = None,
        convention: Convention | None = None,
        keys: str | None = None,
    ) -> None:
        """Open on a game, or else on the menu."""
        super().__init__(ansi_color=True)  # keeps the terminal's own background
        self.database = database
        self.look = look
        self.convention = convention or remembered_convention(database)
        self.own_keys = keys or ""
        """Letters for left, right, up and down on a board, which come before any other use."""
        self.last_win: WinScreen | None = None
        self._first = first
        self._menu = MainMenu()
        self._notices_read = 0
        self._warnings = Warnings(database.tell)

    @property
    def notices(self) -> Sequence[str]:
        """What the player has not yet read about the saved games, or from a solver."""
        return self.database.notices[self._notices_read :]

    def get_default_screen(self) -> MainMenu:
        """Put the menu at the bottom."""
        return self._menu

    def on_mount(self) -> None:
        """Start the first game."""
        logging.getLogger("puzzlequest").addHandler(self._warnings)
        if self._first:
            self.play(*self._first)
        else:
            self._menu.list_choices()

    def on_unmount(self) -> None:
        """Leave warnings to standard error again."""
        logging.getLogger("puzzlequest").removeHandler(self._warnings)

    async def on_event(self, event: events.Event) -> None:
        """Take a key or a click to mean that the notices have been read, and obey own keys."""
        is_fresh = isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded
        if is_fresh and self.notices:
            self._notices_read = len(self.database.notices)
            self._page.redraw()
        if isinstance(event, events.Key) and event.key in tuple(keys := self._page.own_keys):
            self._page.own_key(WORDS[SLIDES[keys.index(event.key)]])
        else:
            await super().on_event(event)

    @property
    def _page(self) -> Page:
        """The screen on top."""
        assert isinstance(self.screen, Page)
        return self.screen

    def consult(self, work: Callable[[Database], T]) -> T | None:
        """Use the database; if that fails, say so and go on."""
        try:
            return work(self.database)
        except StoreError as error:
            self.database.tell(str(error))
            return None
        finally:
            self._page.redraw()

    def play(self, attempt: Attempt, slot: Slot | None = None) -> None:
        """Play a new game, or a saved one in its slot."""
        self._clear()
        session = Session(attempt, slot or Slot(self.database))
        session.save()
        screen = MazeScreen if attempt.puzzle.kind == "maze" else SlideScreen
        self.push_screen(screen(session, self.look))

    def resume(self, entry: Entry) -> None:
        """Go on with a saved game, unless another process has finished it since it was listed."""
        loaded = self.consult(lambda database: load(database, entry))
        if loaded and loaded[0].outcome != "won":
            self.play(*loaded)
        else:
            self.home()

    def deal_another(self, like: Attempt, note: str = "") -> None:
        """Play a new puzzle of the same kind."""

        def begin(puzzle: Puzzle) -> None:
            """Start the game."""
            self.play(Attempt.begin(puzzle, fog=like.fog))
            if note and isinstance(self.screen, GameScreen):
                self.screen.say(note)

        def give_up(error: Exception) -> None:
            """Say why there is none."""
            self.database.tell(describe(error))
            self.home()

        if dealer.is_quick(like.puzzle):
            begin(dealer.another(like.puzzle))
        else:
            self._clear()
            self.push_screen(waiting := Dealing())
            Background(waiting).start(lambda _stop: [dealer.another(like.puzzle)], begin, give_up)

    def celebrate(self, session: Session) -> None:
        """Replace a game that was won with its score."""
        self._clear()
        puzzle = session.attempt.puzzle
        others = [game for game in self.consult(list_finished) or [] if game.id != session.slot.id]
        self.last_win = WinScreen(
            session.attempt, tally(others, puzzle.kind, puzzle.size), self.look
        )
        self.push_screen(self.last_win)

    def rest(self) -> None:
        """Stop any game's clock and solver, and save it."""
        for screen in self.screen_stack:
            if isinstance(screen, GameScreen):
                screen.rest()

    def _clear(self) -> None:
        """Close all screens but the menu."""
        self.rest()
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def home(self) -> None:
        """Go to the menu."""
        self._clear()
        self._menu.list_choices()

    def back(self) -> None:
        """Close the screen on top."""
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.home()

    def action_home(self) -> None:
        """Go to the menu."""
        self.home()

    def action_close(self) -> None:
        """Close the screen on top."""
        self.back()

    def action_help(self) -> None:
        """Open or close the help."""
        if isinstance(self.screen, HelpScreen):
            self.back()
        else:
            self.rest()
            self.push_screen(HelpScreen(self._page))

    def action_interrupt(self) -> None:
        """Leave with the status of Ctrl-C."""
        self.exit(return_code=INTERRUPTED)
