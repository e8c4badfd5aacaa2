"""Playing the sliding puzzle."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.geometry import Offset, Size
from textual.strip import Strip

from puzzlequest.core.grid import Position, opposite
from puzzlequest.core.slide.board import in_convention
from puzzlequest.interaction.keys import WORDS, list_keys
from puzzlequest.play.lessons import ALONE, STUCK_SECONDS
from puzzlequest.play.puzzle import size_name
from puzzlequest.play.report import average_lines, format_clock, format_rate, format_time
from puzzlequest.play.saves import earlier_results
from puzzlequest.play.session import Session
from puzzlequest.solvers.slide.coach import Step
from puzzlequest.tui.drawing import panel
from puzzlequest.tui.drawing.board import BoardView
from puzzlequest.tui.drawing.lines import beside, line, middle, wrapped
from puzzlequest.tui.drawing.look import ACCENT, ARROWS, BOLD, FAINT, GOOD, NOTICE, PLAIN
from puzzlequest.tui.drawing.tiles import PLACED, TARGET
from puzzlequest.tui.screens.game import LETTER_SETS, GameScreen
from puzzlequest.tui.widgets.page import Keys, Message, bind

_MOVES = {way: move for move, way in WORDS.items()}
_MEANINGS = {
    "tile": "An arrow pushes a tile that way.",
    "gap": "An arrow moves the gap that way.",
    "on": "Hover is on: point at a tile to slide it.",
    "off": "Hover is off: click a tile to slide it.",
    "fringe": "A colour is a row and a column together.",
    "rows": "A colour is a row.",
}
_EFFECTS = {"tile": "Push a tile that way into the gap", "gap": "Move the gap that way"}


class SlideScreen(GameScreen):
    """A board, played with keys, clicks or the pointer alone."""

    BINDINGS: ClassVar = [
        bind("c", "coach", "Call the coach, who teaches the method"),
        bind("x", "reverse", "Flip between pushing a tile and moving the gap"),
        bind("v", "hover", "Hover: slide by pointing, without a click"),
        bind("f", "fringe", "Colour by rows, or by fringes"),
        bind("Space", "scramble", "Go on; before the first move, a new scramble"),
    ]
    ABOUT = f"Slide the tiles into order, with the gap last. A tile that is home has a {PLACED}."
    view: BoardView

    def __init__(self, session: Session) -> None:
        super().__init__(session, [(".", "step")] + ([] if session.lesson else [("c", "coach")]))
        self.own_keys = self.app.own_keys
        self.view = BoardView(session.game.start, self.app.look)
        self._hovers = self.app.database.setting("hover") == "on"
        self._idle_seconds = 0
        self._records: list[str] = []
        if (tally := earlier_results(session.autosave, session.attempt)).times:
            self._records = [f"Best {format_time(tally.best_time)}", *average_lines(tally.times)]

    def on_mount(self) -> None:
        if self.session.lesson:
            self.set_interval(1, self._help_if_stuck)

    def move_for(self, way: str) -> str:
        return in_convention(_MOVES[way], self.app.convention)

    def figures(self) -> Sequence[str]:
        rate = format_rate(self.session.attempt.moves_made, self.session.seconds)
        return super().figures() if self.session.lesson else [*super().figures(), f"{rate} tiles/s"]

    def other_controls(self) -> Keys:
        intact = [keys for keys in LETTER_SETS if not set(keys) & set(self.own_keys)]
        return (
            (" ".join(["Arrows", *intact, self.own_keys]), _EFFECTS[self.app.convention]),
            ("Click", "Slide a tile, and all between it and the gap"),
            *super().other_controls(),
        )

    @property
    def _step(self) -> Step | None:
        """The coach's step, if the coach is there and speaks."""
        coach = self.session.coach
        return coach.step if coach and coach.help != ALONE else None

    @property
    def _has_panel(self) -> bool:
        return self.canvas.size.width >= 60 and self.canvas.size.height >= 12

    def scene(self, room: Size) -> list[Strip]:
        game, step, view, advice = self.session.game, self._step, self.view, self.session.advice
        if not self._has_panel:
            return view.draw(game, room, advice, step)
        side = Size(panel.WIDTH + 1 + max(0, room.width - 80) // 3, room.height)
        board = view.draw(game, Size(room.width - side.width, room.height), advice, step)
        words = [row.extend_cell_length(side.width, PLAIN) for row in self._panel(side)]
        return beside(board, middle(words, side))

    def _panel(self, room: Size) -> list[Strip]:
        """Draw the goal above the coach's words, a lesson's task, or the clock."""
        step, lesson = self._step, self.session.lesson
        goal_tiles = self.session.attempt.puzzle.origin.goal_tiles
        if step:
            lower = panel.coach(lesson.task if lesson and goal_tiles else step.aim, step)
        elif lesson:
            lower = [line(("ON YOUR OWN", ACCENT)), *wrapped(lesson.task, panel.WIDTH, BOLD)]
        else:
            lower = [*panel.clock(format_clock(self.session.seconds), self.app.look)]
            lower += [line((text, FAINT)) for text in self._records]
            lower += [line(), line("Press ", (self.key_for("c"), ACCENT), " for the coach.")]
        if self.session.coach:
            lower += [line()] * (min(13, room.height - 3) - len(lower))  # keeps the goal still
        spare = Size(panel.WIDTH, room.height - len(lower) - 1)
        goal = panel.goal(self.session.game.state, goal_tiles, spare, self.app.look)
        return [*goal, line(), *lower]

    def remark(self) -> Message:
        """Word a hint or a lesson's aim, or say what the keys do."""
        game, step = self.session.game, self._step
        if move := self.session.advice[:1]:
            tile, key = game.state.tiles_slid(move)[0], in_convention(move, self.app.convention)
            slide = f"slide {tile} {WORDS[opposite(move)]}"
            if step and not self._has_panel:
                return [(f"{step.tile} to {TARGET}: {slide}", GOOD)]
            # In ASCII the arrow down would read as the letter v.
            name = WORDS[key].capitalize() if self.app.look.ascii_only else ARROWS[key]
            return [(f"{'Next' if step else 'Hint'}: {slide}", GOOD), f" (press {name})"]
        if lesson := self.session.lesson:
            if self._has_panel:
                return ["Stuck? Press ", (self.key_for("i"), ACCENT), " for the arrow."]
            return [(f"{step.tile} to {TARGET}" if step else lesson.task, GOOD)]
        if game.moves or not self.is_roomy or self.size.width < 36:
            return ()
        own = f" Also {list_keys(self.own_keys)}." if self.own_keys else ""
        return [(_MEANINGS[self.app.convention], FAINT), (own, FAINT)]

    def obstacle(self, move: str) -> str:
        return f"No tile can slide {WORDS[opposite(move)]}."

    def clicked(self, spot: Offset) -> None:
        if (square := self.view.square_at(spot)) is None:
            return
        if moves := self._moves_to(square):
            self.play(moves)
        elif not (self._hovers and square == self.session.game.state.gap):
            self.say("Click a tile in the gap's row or column.", NOTICE)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._hovers and self.is_active and not (self.session.is_paused or self.is_helping):
            square = self.view.square_at(event.screen_offset - self.canvas.region.offset)
            if square and (moves := self._moves_to(square)):
                self.play(moves)

    def _moves_to(self, square: Position) -> str:
        """Return the moves that take the gap straight to a square, if it is in line."""
        row, column = self.session.game.state.gap
        down, right = square[0] - row, square[1] - column
        return "" if down and right else "D" * down + "U" * -down + "R" * right + "L" * -right

    def moved(self) -> None:
        self._idle_seconds = 0
        super().moved()

    def _help_if_stuck(self) -> None:
        """Count a second in which the board is on show and nothing moves."""
        if self.is_active and not self.session.is_paused:
            self._idle_seconds += 1
            if self._idle_seconds == STUCK_SECONDS:
                self.action_solve("hint")

    def action_scramble(self) -> None:
        """Go on. Only a board that is untouched, and no lesson's or day's, is given up."""
        attempt = self.session.attempt
        has_own_name = attempt.puzzle.title != size_name("slide", attempt.puzzle.size)
        if attempt.is_begun or has_own_name or self.is_helping:
            self.action_go_on()
        else:
            self.action_new()

    def action_coach(self) -> None:
        self.action_go_on()
        if self.session.lesson:
            self.action_solve("hint")
        elif not self.session.attempt.outcome:
            self.session.set_coach(not self.session.coach)
        self.say("")

    def action_reverse(self) -> None:
        self.app.convention = "gap" if self.app.convention == "tile" else "tile"
        self._remember("moves", self.app.convention)

    def action_hover(self) -> None:
        self._hovers = not self._hovers
        self._remember("hover", "on" if self._hovers else "off")

    def action_fringe(self) -> None:
        self.view.look = self.app.look = replace(self.app.look, fringe=not self.app.look.fringe)
        self._remember("colours", "fringe" if self.app.look.fringe else "rows")

    def _remember(self, name: str, value: str) -> None:
        self.app.database.remember(name, value)
        self.say(_MEANINGS[value])
