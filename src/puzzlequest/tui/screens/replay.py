"""Watching a finished game."""

from bisect import bisect_right
from collections.abc import Sequence
from time import monotonic
from typing import ClassVar

from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.core.history import Game
from puzzlequest.play.puzzle import Attempt
from puzzlequest.play.report import format_clock, format_splits, format_time
from puzzlequest.tui.drawing.lines import centred, wrapped
from puzzlequest.tui.drawing.view import painter
from puzzlequest.tui.widgets.page import KEYS, Page, bind

_FRAME_SECONDS = 1 / 30


class ReplayScreen(Page):
    """Plays a game's moves out in real time, or steps through them. Nothing is saved."""

    BINDINGS: ClassVar = [
        bind("Space", "toggle_play", "Pause or play"),
        bind(KEYS["left"], "step(-1)", "One move back"),
        bind(KEYS["right"], "step(1)", "One move on"),
        bind("+ =", "hurry(2)", "Faster"),
        bind("-", "hurry(0.5)", "Slower"),
    ]
    ABOUT = "A replay shows the moves in real time, without those that were undone."
    footer = (
        ("space", "pause or play"),
        ("esc", "back"),
        ("←→", "step"),
        ("+", "faster"),
        ("-", "slower"),
    )

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(f"Replay: {attempt.puzzle.title}")
        self.attempt = attempt
        self.game = Game.begin(attempt.game.start, undone=attempt.game.moves)
        self._paint = painter(attempt.puzzle, self.app.look)
        count = len(attempt.game.moves)
        self._times = attempt.times or [1000 * attempt.seconds * n / count for n in range(count)]
        self._splits = format_splits(attempt)
        self._clock = 0.0
        """The game's time, in milliseconds."""
        self._speed = 1.0
        self._is_playing = True
        self._ticked = monotonic()

    def on_mount(self) -> None:
        self.set_interval(_FRAME_SECONDS, self._tick)

    def figures(self) -> Sequence[str]:
        place = f"move {len(self.game.moves)}/{len(self.attempt.game.moves)}"
        ending = f"{self.attempt.outcome or 'left'} in {format_time(self.attempt.seconds)}"
        clock = format_clock(self._clock / 1000)
        return [place, clock, f"{self._speed:g}x", ending] if self.size.width > 40 else [place]

    def body(self, room: Size) -> list[Strip]:
        """Draw the puzzle, above as many lines of splits as leave it most of the room."""
        splits = centred(wrapped(self._splits, room.width), room.width)[: room.height // 5]
        return [*self._paint(self.game, room - (0, len(splits))), *splits]

    def action_toggle_play(self) -> None:
        """Pause, or play on; at the end, from the start."""
        was_playing = self._is_playing
        if not self.game.undone:
            self.action_step(-len(self._times))
        self._is_playing = not was_playing
        self.redraw()

    def action_step(self, moves: int) -> None:
        """Go so many moves on or back, and pause."""
        count = max(0, min(len(self.game.moves) + moves, len(self._times)))
        self._clock = self._times[count - 1] if count else 0
        self._is_playing = False
        self.game = self.game.seek(count)
        self.redraw()

    def action_hurry(self, factor: float) -> None:
        self._speed = max(1 / 8, min(self._speed * factor, 1024))
        self.redraw()

    def rest(self) -> None:
        self._is_playing = False

    def _tick(self) -> None:
        before, self._ticked = self._ticked, monotonic()
        if not self._is_playing:
            return
        second = self._clock // 1000
        self._clock += 1000 * self._speed * (self._ticked - before)
        count = bisect_right(self._times, self._clock)
        if count == len(self._times):
            self.action_step(count)
        elif count != len(self.game.moves) or self._clock // 1000 != second:
            self.game = self.game.seek(count)
            self.redraw()
