"""Watching a finished game."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.core.history import Game
from puzzlequest.core.slide.board import Board
from puzzlequest.store.report import format_time
from puzzlequest.store.saves import Attempt
from puzzlequest.tui.board_view import BoardView
from puzzlequest.tui.lines import line
from puzzlequest.tui.look import ACCENT, FAINT, Look
from puzzlequest.tui.maze_view import MazeView
from puzzlequest.tui.page import KEYS, Help, Page, bind
from puzzlequest.tui.playback import Playback


def view_of(attempt: Attempt, look: Look) -> MazeView | BoardView:
    """Make a view of a game that is over, and so needs no fog."""
    start = attempt.puzzle.start
    return BoardView(start, look) if isinstance(start, Board) else MazeView(start.maze, look)


class ReplayScreen(Page):
    """Plays a game's moves out, or steps through them. Nothing is saved."""

    BINDINGS: ClassVar = [
        bind("space", "toggle_play"),
        bind(KEYS["left"], "back"),
        bind(KEYS["right"], "forward"),
        bind("home", "rewind"),
        bind("end", "finish"),
        bind("plus,equals_sign", "hurry(2)"),
        bind("minus", "hurry(0.5)"),
        bind("p,P,enter", "attempt"),
    ]
    HELP_PAGE = Help(
        "A replay shows the moves that ended the game, without those that were undone.",
        (
            ("Space", "Pause or play"),
            ("← →", "One move back or on"),
            ("Home  End", "Go to the start or the end"),
            ("+  -", "Faster, slower"),
            ("p  Enter", "Play this puzzle yourself"),
            ("Esc", "Go back"),
        ),
    )

    def __init__(self, attempt: Attempt, look: Look) -> None:
        """Stand at the start of a finished game."""
        super().__init__()
        self.attempt = attempt
        self.game: Game[Any] = attempt.game.restart()
        self.playback: Playback | None = None
        self._view = view_of(attempt, look)
        self._was_paused = False

    @property
    def _ahead(self) -> str:
        """The moves still to be shown."""
        return self.attempt.game.moves[len(self.game.moves) :]

    def on_mount(self) -> None:
        """Start playing, unless keys typed ahead have already said otherwise."""
        if not (self.playback or self._was_paused):
            self.action_toggle_play()

    def heading(self) -> str:
        """Name the game."""
        return f"Replay: {self.attempt.puzzle.title}"

    def figures(self) -> Sequence[str]:
        """Say how far the replay has come, and how the game ended."""
        attempt = self.attempt
        ending = f"{attempt.outcome} in {format_time(attempt.seconds)}"
        place = f"move {len(self.game.moves)}/{len(attempt.game.moves)}"
        return [place, ending] if self.size.width > 40 else [place]

    def body(self, room: Size) -> list[Strip]:
        """Draw the puzzle."""
        return self._view.draw(self.game, room)

    def message(self) -> Strip | None:
        """Draw a bar of progress, where it does not take the footer's place."""
        width = min(40, self.size.width)
        done = width * len(self.game.moves) // max(1, len(self.attempt.game.moves))
        bar = line(("═" * done, ACCENT), ("─" * (width - done), FAINT))
        return bar if self.is_roomy else None

    def footer(self) -> Sequence[tuple[str, str]]:
        """List the keys."""
        return (
            ("space", "pause" if self.playback else "play"),
            ("esc", "back"),
            ("←→", "step"),
            ("+", "faster"),
            ("-", "slower"),
            ("p", "try it"),
        )

    def action_toggle_play(self) -> None:
        """Pause, or play on; at the end, from the start."""
        if self.playback:
            self._stop_at(self.game)
            return
        if not self._ahead:
            self.game = self.game.restart()
        self.playback = Playback(self, self._ahead, self._advance)
        self.redraw()

    def action_back(self) -> None:
        """Step one move back."""
        self._stop_at(self.game.undo() if self.game.moves else self.game)

    def action_forward(self) -> None:
        """Step one move on."""
        self._stop_at(self.game.play(self._ahead[0]) if self._ahead else self.game)

    def action_rewind(self) -> None:
        """Go to the start."""
        self._stop_at(self.game.restart())

    def action_finish(self) -> None:
        """Go to the end."""
        self._stop_at(self.attempt.game)

    def action_hurry(self, factor: float) -> None:
        """Change the speed."""
        if self.playback:
            self.playback.hurry(factor)

    def action_attempt(self) -> None:
        """Play the same puzzle."""
        self.app.play(self.attempt.again())

    def _advance(self, moves: str) -> None:
        """Show further moves."""
        self.game = self.game.play(moves)
        if not self._ahead:
            self._stop_at(self.game)
        self.redraw()

    def _stop_at(self, game: Game[Any]) -> None:
        """Pause at a point of the game."""
        if self.playback:
            self.playback.stop()
        self.game, self.playback, self._was_paused = game, None, True
        self.redraw()
