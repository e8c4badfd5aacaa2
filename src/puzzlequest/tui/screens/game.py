"""What playing is like in every kind of puzzle."""

from asyncio import sleep
from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

from textual import events, work
from textual.geometry import Offset, Size
from textual.strip import Strip

from puzzlequest.core.errors import IllegalMoveError
from puzzlequest.formats.plain import counted, describe
from puzzlequest.play.report import format_clock
from puzzlequest.play.session import Session
from puzzlequest.tui.drawing.banners import spelled
from puzzlequest.tui.drawing.board import BoardView
from puzzlequest.tui.drawing.lines import middle
from puzzlequest.tui.drawing.look import BAD, FAINT, GOOD, NOTICE
from puzzlequest.tui.drawing.maze import MazeView
from puzzlequest.tui.screens.win import WinScreen
from puzzlequest.tui.widgets.page import FAILURES, KEYS, Keys, Message, Page, bind

_PANS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
LETTER_SETS = ("wasd", "hjkl")
_FRAME_SECONDS = 1 / 30
Help = Literal["hint", "step", "solution"]


class GameScreen(Page):
    """Moves, history, hints and "show me". Each kind adds its view, its moves and its words."""

    BINDINGS: ClassVar = [
        *(bind(keys, f"move('{way}')") for way, keys in KEYS.items()),
        *(bind(f"shift+{way}", f"pan{step}") for way, step in _PANS.items()),
        bind("u z Backspace", "retrace('undo')", "Undo; the move still counts"),
        bind("Ctrl+Z", "retrace('undo')"),
        bind("y", "retrace('redo')", "Redo"),
        bind("Ctrl+Y Ctrl+R", "retrace('redo')"),
        bind("r", "restart", "Restart; the try that you leave stays saved"),
        bind("i", "solve('hint')", "Hint; help makes a game practice"),
        bind("o", "solve('solution')", "Show me a solution, or with . one step"),
        bind(".", "solve('step')"),
        bind("+ =", "hurry(2)"),
        bind("-", "hurry(0.5)"),
        bind("n", "new", "New puzzle; one that you have begun stays saved"),
        bind("p", "pause", "Pause, with the puzzle hidden"),
        bind("m Esc", "app.home", "Menu; the clock stops"),
        bind("Space Enter", "go_on"),
    ]
    view: BoardView | MazeView

    def __init__(self, session: Session, switches: Keys) -> None:
        """Take the footer's keys that only this kind of puzzle has."""
        super().__init__(session.attempt.puzzle.title)
        common = ("u", "undo"), ("i", "hint"), ("o", "show me")
        self.footer = (*common, *switches, ("m", "menu"), ("n", "new"), ("r", "restart"))
        self.session = session
        self.is_helping = False
        """Whether the solver is at work, or its moves are being played."""
        self._is_thinking = False
        self._speed = 1.0
        self._shown_seconds = 0

    def move_for(self, way: str) -> str:
        """Say which move a key for up, down, left or right makes."""
        raise NotImplementedError

    def remark(self) -> Message:
        """Say what there is to say about the position, a hint's advice included."""
        raise NotImplementedError

    def obstacle(self, move: str) -> str:
        """Say why a move cannot be made."""
        raise NotImplementedError

    def clicked(self, spot: Offset) -> None:
        """Respond to a click on the puzzle."""
        raise NotImplementedError

    def is_halfway(self, moves: str = "") -> bool:
        """Tell whether the moves would leave the player between two places that are drawn."""
        return False

    def whole_steps(self, moves: str) -> str:
        return moves[:-1] if self.is_halfway(moves) else moves

    def figures(self) -> Sequence[str]:
        session, attempt = self.session, self.session.attempt
        figures = [] if session.autosave.is_safe else ["NOT SAVED"]
        figures.append(counted(attempt.moves_made, "move"))
        if session.lesson:
            return [*figures, f"try {attempt.puzzle.origin.try_number + 1} of 3"]
        figures.append(format_clock(session.seconds))
        if not attempt.puzzle.origin.stage:
            figures.append("ranked" if attempt.standing == "ranked" else "practice")
        return [*figures, f"{attempt.undos} undone"] if attempt.undos else figures

    def other_controls(self) -> Keys:
        return (("Shift+arrows wheel", "Look around a puzzle that does not fit"),)

    def body(self, room: Size) -> list[Strip]:
        if self.session.is_paused:
            return middle(spelled(["PAUSED"], room, self.app.look), room)
        return self.scene(room)

    def scene(self, room: Size) -> list[Strip]:
        """Draw the puzzle, and anything that goes beside it."""
        return self.view.draw(self.session.game, room, self.session.advice)

    def message(self) -> Message:
        if self.session.is_paused:
            return [("Press Space to go on", GOOD)]
        if self.is_helping:
            doing = "Thinking…" if self._is_thinking else "Showing you the way."
            return [(doing, GOOD), " Space stops it.", " + and - set the speed."]
        return self.said or self.remark()

    def on_mount(self) -> None:
        self.set_interval(0.1, self._tick)

    def on_unmount(self) -> None:
        self.rest()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        body = self.canvas.region
        if event.button == 1 and self.is_active and body.contains_point(event.screen_offset):
            if self.session.is_paused:  # a click on what was hidden makes no move
                self.action_go_on()
            elif not self.session.attempt.outcome:
                self.clicked(event.screen_offset - body.offset)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_pan(*_PANS["left" if event.shift else "up"])

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_pan(*_PANS["right" if event.shift else "down"])

    def rest(self) -> None:
        self.action_halt()
        self.session.pause()

    def play(self, moves: str) -> None:
        """Make the player's moves, if they are possible. During "show me", only stop it."""
        if self.is_helping and not self._is_thinking:
            self.action_halt()
        elif not (self.session.attempt.outcome or self._change(lambda: self.session.play(moves))):
            self.say(self.obstacle(moves[0]), NOTICE)

    def action_move(self, way: str) -> None:
        self.play(self.move_for(way))

    def action_retrace(self, way: Literal["undo", "redo"]) -> None:
        """Undo or redo a move, and a second if the first ends half way between two cells."""
        move = self.session.undo if way == "undo" else self.session.redo
        if not self._change(move):
            self.say(f"Nothing to {way}.", FAINT)
        elif self.is_halfway():
            self._change(move)

    def action_restart(self) -> None:
        can_return = bool(self.session.game.moves) and not self.session.attempt.outcome
        self._change(self.session.restart)
        if can_return:
            self.say(f"Restarted. Press {self.key_for('u')} to take that back.")

    def action_new(self) -> None:
        attempt = self.session.attempt
        self.session.abandon()
        self.app.deal_another(attempt.puzzle)
        if attempt.is_begun and not attempt.outcome and isinstance(self.app.screen, Page):
            self.app.screen.say("The game that you left can be continued from the menu.")

    def action_pan(self, down: int, right: int) -> None:
        self.view.camera.pan(down, right)
        self.redraw()

    def action_solve(self, wanted: Help) -> None:
        """Give a hint, or play out a step or a whole solution."""
        self.action_go_on()
        self.say("")
        if wanted == "hint" and self.session.coach:
            self.session.advise()
        elif not self.session.attempt.outcome:
            self.is_helping, self._is_thinking, self._speed = True, True, 1.0
            self._help(wanted)

    def action_pause(self) -> None:
        if self.session.is_paused:
            self.action_go_on()
        else:
            self.rest()

    def action_go_on(self) -> None:
        """End a pause, or take over from "show me"."""
        self.action_halt()
        self.session.resume()

    def action_hurry(self, factor: float) -> None:
        self._speed = max(1 / 8, min(self._speed * factor, 64))

    def action_halt(self) -> None:
        """Stop thinking and showing."""
        self.workers.cancel_node(self)
        self.is_helping = False
        self.redraw()

    def _change(self, change: Callable[[], None]) -> bool:
        """Change the game as the player asks, and tell whether that was possible."""
        self.session.resume()
        try:
            change()
        except IllegalMoveError:
            self.redraw()
            return False
        self.action_halt()
        self.moved()
        return True

    def moved(self) -> None:
        """Show the new position, or the win."""
        self.say("")
        if self.session.attempt.outcome == "won":
            self.app.show(WinScreen(self.session))

    @work
    async def _help(self, wanted: Help) -> None:
        """Use each stage of the solver's answer as it comes."""
        session, stages, length = self.session, self.session.solution(), 0
        try:
            while (stage := await self.in_thread(lambda: next(stages, None))) is not None:
                self._is_thinking, length = False, length + len(stage)
                rate = max(6, length / 60)  # a long solution takes about a minute
                if wanted == "hint":
                    session.advise(stage)
                    break
                if wanted == "step":
                    await self._demonstrate(self.whole_steps(session.first_step(stage)), 6)
                    break
                await self._demonstrate(stage, rate)
        except FAILURES as error:
            self.say(describe(error), BAD)
        self.action_halt()

    async def _demonstrate(self, moves: str, rate: float) -> None:
        """Make so many moves a second, at the speed that the player has set."""
        due = 0.0
        while moves:
            await sleep(_FRAME_SECONDS)
            due += rate * self._speed * _FRAME_SECONDS
            if now := moves if due >= len(moves) else self.whole_steps(moves[: int(due)]):
                self.session.demonstrate(now)
                self.moved()
                moves, due = moves[len(now) :], due - len(now)

    def _tick(self) -> None:
        """Each second, show the clock and save it, so that a kill loses less than that."""
        seconds = int(self.session.seconds)
        if self.session.is_running and seconds != self._shown_seconds:
            self._shown_seconds = seconds
            self.session.save()
            self.redraw()
