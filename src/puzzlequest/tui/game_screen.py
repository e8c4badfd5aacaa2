"""What playing is like in both games."""

from collections.abc import Callable, Sequence
from threading import Event, Lock
from typing import ClassVar

from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.core.errors import IllegalMoveError
from puzzlequest.formats.plain import counted, describe
from puzzlequest.store.report import format_clock
from puzzlequest.tui.background import in_background
from puzzlequest.tui.board_view import BoardView
from puzzlequest.tui.lines import line
from puzzlequest.tui.look import BAD, FAINT, GOOD, PLAIN
from puzzlequest.tui.maze_view import MazeView
from puzzlequest.tui.page import KEYS, Page, bind
from puzzlequest.tui.playback import Playback
from puzzlequest.tui.session import Session

_PANS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
MOVING = "Arrows  wasd  hjkl"
COMMON_KEYS = (
    ("u  z  Backspace", "Undo"),
    ("y", "Redo"),
    ("r", "Restart, with the clock at zero"),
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
    view: MazeView | BoardView

    def __init__(self, session: Session) -> None:
        """Take the game to play."""
        super().__init__()
        self.session = session
        self.advice = ""
        """The moves that a hint advises from here."""
        self.playback: Playback | None = None
        self._thinking: Event | None = None
        self._one_search = Lock()
        self._said: Strip | None = None
        self._shown_seconds = 0

    def move_for(self, way: str) -> str:
        """Say which move a key for up, down, left or right makes."""
        raise NotImplementedError

    def solver(self, *, whole: bool) -> Callable[[], str]:
        """Return a search, to run on another thread, for the whole way from here or its start."""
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
        return [moves, clock, *unsaved, *self.rates(), *["helped"] * session.attempt.helped]

    def rates(self) -> Sequence[str]:
        """Give further figures for the bar."""
        return ()

    def body(self, room: Size) -> list[Strip]:
        """Draw the puzzle."""
        return self.view.draw(self.session.game, room, self.advice)

    def message(self) -> Strip | None:
        """Say what is going on."""
        if self.playback:
            return line(("Showing you the way.", GOOD), " Space stops it.")
        if self._thinking:
            return line(("Thinking…", GOOD), " Space stops it." * (self.size.width > 40))
        return self._said or self.remark()

    def footer(self) -> Sequence[tuple[str, str]]:
        """List the keys."""
        if self.playback:
            return (("space", "stop"), ("+", "faster"), ("-", "slower"))
        history = (("u", "undo"), ("y", "redo"), ("r", "restart"))
        return (*history, ("i", "hint"), ("o", "show me"), *self.switches(), ("m", "menu"))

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
        if self.playback:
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
            self.say("Restarted. Press u to take that back.")

    def action_new(self) -> None:
        """Deal another puzzle like this one, which is kept unless it was never begun."""
        game = self.session.game
        if not (game.moves or game.undone):
            self.session.slot.discard()
        is_kept = bool(game.moves or game.undone) and not self.session.attempt.outcome
        note = "The game that you left is in the menu, under Saved games." * is_kept
        self.app.deal_another(self.session.attempt, note)

    def action_pan(self, down: int, right: int) -> None:
        """Look around a puzzle that does not fit."""
        self.view.camera.pan(down, right)
        self.redraw()

    def action_hint(self) -> None:
        """Point out how to go on."""
        self._consult(self._advise, whole=False)

    def action_show(self) -> None:
        """Play out a solution, or stop doing so."""
        if self.playback:
            self.action_halt()
        else:
            self._consult(self._demonstrate, whole=True)

    def action_hurry(self, factor: float) -> None:
        """Change the speed of "show me"."""
        if self.playback:
            self.playback.hurry(factor)

    def action_halt(self) -> None:
        """Stop thinking and showing."""
        if self._thinking:
            self._thinking.set()
        if self.playback:
            self.playback.stop()
        self._thinking = self.playback = None
        self.redraw()

    def action_escape(self) -> None:
        """Stop what is going on, or else go to the menu."""
        if self._thinking or self.playback:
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

    def _consult(self, use: Callable[[str], None], *, whole: bool) -> None:
        """Ask the solver, and use its answer unless the player has moved on by then."""
        if self.session.attempt.outcome:
            return
        self.action_halt()
        stop = self._thinking = Event()
        search = self.solver(whole=whole)

        def in_turn() -> str:
            """Search, unless the player has moved on while an earlier search was finishing."""
            with self._one_search:
                return "" if stop.is_set() else search()

        def answered(moves: str) -> None:
            """Give the help."""
            if not stop.is_set():
                self._thinking = self._said = None
                self.session.take_help()
                use(moves)
                self.redraw()

        def failed(error: Exception) -> None:
            """Say why there is none."""
            if not stop.is_set():
                self._thinking = None
                self.say(describe(error), BAD)

        in_background(self, in_turn, answered, failed)

    def _advise(self, moves: str) -> None:
        """Mark the moves on the puzzle."""
        self.advice = moves

    def _demonstrate(self, moves: str) -> None:
        """Start playing the moves out."""

        def step(due: str) -> None:
            """Make the moves that are due."""
            self.session.play(due)
            self._moved()

        self.playback = Playback(self, moves, step)

    def _tick(self) -> None:
        """Each second, show the clock and save it, so that a kill loses less than that."""
        seconds = int(self.session.seconds)
        if self.session.is_running and seconds != self._shown_seconds:
            self._shown_seconds = seconds
            self.session.save()
            self.redraw()
