"""What playing is like in both games."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, ClassVar

from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.core.errors import IllegalMoveError
from puzzlequest.formats.plain import counted, describe
from puzzlequest.store.report import format_clock
from puzzlequest.tui.background import Background
from puzzlequest.tui.board_view import BoardView
from puzzlequest.tui.lines import line
from puzzlequest.tui.look import BAD, FAINT, GOOD, PLAIN
from puzzlequest.tui.maze_view import MazeView
from puzzlequest.tui.page import KEYS, Page, bind
from puzzlequest.tui.playback import Playback
from puzzlequest.tui.session import Session

_PANS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
LETTER_SETS = ("wasd", "hjkl")
COMMON_KEYS = (
    ("u  z  Backspace", "Undo"),
    ("y", "Redo"),
    ("r", "Restart, with the clock at zero; the try that you leave stays saved"),
    ("i", "Hint; a game with help sets no record"),
    ("o", "Show me a solution; Space stops it"),
    ("Shift+arrows  wheel", "Look around a puzzle that does not fit"),
    ("n", "New puzzle; one that you have begun stays saved"),
    ("m  Esc", "Menu; the clock waits for your next move"),
)


class GameScreen(Page):
    """Moves, history, hints and "show me". Each game adds its picture, its keys and its solver."""

    BINDINGS: ClassVar = [
        *(bind(keys, f"move('{way}')") for way, keys in KEYS.items()),
        *(bind(f"shift+{way}", f"pan{step}") for way, step in _PANS.items()),
        bind("u,U,z,Z,backspace,ctrl+z", "undo"),
        bind("y,Y,ctrl+y,ctrl+r", "redo"),
        bind("r,R", "restart"),
        bind("i,I", "hint"),
        bind("o,O", "show"),
        bind("plus,equals_sign", "hurry(2)"),
        bind("minus", "hurry(0.5)"),
        bind("n,N", "new"),
        bind("m,M", "app.home"),
        bind("space", "halt"),
        bind("escape", "escape"),
    ]
    HINT_LENGTH = 1
    view: MazeView | BoardView

    def __init__(self, session: Session) -> None:
        """Take the game to play."""
        super().__init__()
        self.session = session
        self.advice = ""
        """The moves that a hint advises from here."""
        self.playback: Playback | None = None
        self._is_thinking = False
        self._background = Background(self)
        self._said: Strip | None = None
        self._shown_seconds = 0

    def move_for(self, way: str) -> str:
        """Say which move a key for up, down, left or right makes."""
        raise NotImplementedError

    def solution(self, state: Any) -> Iterator[str]:
        """Yield the moves from a state to the goal, in stages. This runs on another thread."""
        raise NotImplementedError

    def remark(self) -> Strip | None:
        """Say what there is to say about the position, the advice included."""
        raise NotImplementedError

    def heading(self) -> str:
        """Name the puzzle."""
        return self.session.attempt.puzzle.title

    def figures(self) -> Sequence[str]:
        """Give the move count and the clock, and say what keeps a game from the records."""
        session = self.session
        unsaved = [] if session.slot.is_safe else ["NOT SAVED"]
        moves, clock = counted(len(session.game.moves), "move"), format_clock(session.seconds)
        return [*unsaved, moves, clock, *self.rates(), *["helped"] * session.attempt.helped]

    def rates(self) -> Sequence[str]:
        """Give further figures for the bar."""
        return ()

    def body(self, room: Size) -> list[Strip]:
        """Draw the puzzle."""
        return self.view.draw(self.session.game, room, self.advice)

    def message(self) -> Strip | None:
        """Say what is going on."""
        if self._is_thinking or self.playback:
            doing = "Thinking…" if self._is_thinking else "Showing you the way."
            return line((doing, GOOD), " Space stops it." * (self.size.width > 40))
        return self._said or self.remark()

    def footer(self) -> Sequence[tuple[str, str]]:
        """List the keys."""
        if self.playback:
            return (("space", "stop"), ("+", "faster"), ("-", "slower"))
        history = (("u", "undo"), ("y", "redo"), ("r", "restart"))
        first = history if self.session.has_history else (("arrows", "move"),)
        help_keys = (("i", "hint"), ("o", "show me"))
        return (*first, *help_keys, *self.switches(), ("m", "menu"), ("n", "new"))

    def switches(self) -> Sequence[tuple[str, str]]:
        """List the keys that only this game has."""
        return ()

    def on_mount(self) -> None:
        """Watch the clock."""
        self.set_interval(0.1, self._tick)

    def on_unmount(self) -> None:
        """Save the time played, and call any search off."""
        self.rest()
        self.session.close()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        """Look up with the wheel, or left with Shift."""
        self.action_pan(*_PANS["left" if event.shift else "up"])

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        """Look down with the wheel, or right with Shift."""
        self.action_pan(*_PANS["right" if event.shift else "down"])

    def rest(self) -> None:
        """Stop the solver, the animation and the clock."""
        self.action_halt()
        self.session.pause()

    def say(self, text: str, style: Style = PLAIN) -> None:
        """Show a message until the next move."""
        self._said = line((text, style))
        self.redraw()

    def play(self, moves: str) -> None:
        """Make the player's moves, if they are possible. During "show me", only stop it."""
        if self.playback and not self._is_thinking:
            self.action_halt()
        elif not self.session.attempt.outcome:
            rest = self.advice[len(moves) :] if self.advice.startswith(moves) else ""
            if self._change(lambda: self.session.play(moves)):
                self.advice = rest

    def action_move(self, way: str) -> None:
        """Move one square."""
        self.play(self.move_for(way))

    def action_undo(self) -> None:
        """Take a move back."""
        if not self._change(self.session.undo):
            self.say("Nothing to undo.", FAINT)

    def action_redo(self) -> None:
        """Make an undone move again."""
        if not self._change(self.session.redo):
            self.say("Nothing to redo.", FAINT)

    def action_restart(self) -> None:
        """Start the same puzzle again."""
        can_return = bool(self.session.game.moves) and not self.session.attempt.outcome
        self._change(self.session.restart)
        if can_return:
            self.say(f"Restarted. Press {self.key_for('u')} to take that back.")

    def action_new(self) -> None:
        """Deal another puzzle like this one, which is kept unless it was never begun."""
        is_kept = self.session.attempt.is_begun and not self.session.attempt.outcome
        note = "The game that you left is in the menu, under Saved games." * is_kept
        self.app.deal_another(self.session.attempt, note)

    def action_pan(self, down: int, right: int) -> None:
        """Look around a puzzle that does not fit."""
        self.view.camera.pan(down, right)
        self.redraw()

    def action_hint(self) -> None:
        """Point out how to go on."""
        self.action_halt()
        if not self.session.attempt.outcome:
            self._consult(self._advise, stages=1)

    def action_show(self) -> None:
        """Play out a solution, or stop doing so."""
        was_showing = self.playback is not None
        self.action_halt()
        if not (was_showing or self.session.attempt.outcome):
            self.playback = Playback(self, "", self._demonstrate)
            self._consult(self.playback.extend)

    def action_hurry(self, factor: float) -> None:
        """Change the speed of "show me"."""
        if self.playback:
            self.playback.hurry(factor)

    def action_halt(self) -> None:
        """Stop thinking and showing."""
        self._background.cancel()
        if self.playback:
            self.playback.stop()
        self._is_thinking, self.playback = False, None
        self.redraw()

    def action_escape(self) -> None:
        """Stop what is going on, or else go to the menu."""
        if self._is_thinking or self.playback:
            self.action_halt()
        else:
            self.app.home()

    def _change(self, change: Callable[[], None]) -> bool:
        """Change the game as the player asks, and tell whether that was possible."""
        try:
            change()
        except IllegalMoveError:
            return False
        self.action_halt()
        self._moved()
        return True

    def _moved(self) -> None:
        """Show the new position, or the win."""
        self.advice, self._said = "", None
        self.redraw()
        if self.session.attempt.outcome == "won":
            self.app.celebrate(self.session)

    def _consult(self, use: Callable[[str], None], stages: int | None = None) -> None:
        """Ask the solver, and use each stage of its answer until the player moves on."""

        def answered(moves: str) -> None:
            """Give the help."""
            self._is_thinking, self._said = False, None
            self.session.take_help()
            use(moves)
            self.redraw()

        def failed(error: Exception) -> None:
            """Say why there is none."""
            self.action_halt()
            self.say(describe(error), BAD)

        self._is_thinking, solution = True, self.solution(self.session.game.state)
        self._background.start(lambda _stop: islice(solution, stages), answered, failed)

    def _advise(self, moves: str) -> None:
        """Mark the first of the moves on the puzzle."""
        self.advice = moves[: self.HINT_LENGTH]

    def _demonstrate(self, moves: str) -> None:
        """Make the moves of the solution that are due."""
        self.session.play(moves)
        self._moved()

    def _tick(self) -> None:
        """Each second, show the clock and save it, so that a kill loses less than that."""
        seconds = int(self.session.seconds)
        if self.session.is_running and seconds != self._shown_seconds:
            self._shown_seconds = seconds
            self.session.save()
            self.redraw()
