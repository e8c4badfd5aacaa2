"""Playing a maze."""

from typing import ClassVar

from textual.binding import Binding
from textual.geometry import Offset

from puzzlequest.core.grid import neighbour
from puzzlequest.core.maze.model import Walk
from puzzlequest.core.maze.squares import HAZARDS, OPEN
from puzzlequest.core.maze.travel import corridor_run, route_over
from puzzlequest.play.session import Session
from puzzlequest.tui.drawing.look import BAD, FAINT, GOOD, NOTICE
from puzzlequest.tui.drawing.maze import MazeView
from puzzlequest.tui.screens.game import LETTER_SETS, GameScreen
from puzzlequest.tui.widgets.page import ROOMY, Keys, Message, bind

_MOVES = {"up": "n", "down": "s", "left": "w", "right": "e"}
_WAYS = {move: way for way, move in _MOVES.items()}
_RUN_KEYS = {"n": "W,K", "s": "S,J", "w": "A,H", "e": "D,L"}


class MazeScreen(GameScreen):
    """A maze to step, run or click through, with a map, a trail and fog to switch."""

    BINDINGS: ClassVar = [
        *(Binding(keys, f"run('{move}')", priority=True) for move, keys in _RUN_KEYS.items()),
        bind("v", "zoom", "Switch between the map and a closer view"),
        bind("f", "fog", "Fog: see only what is in sight"),
        bind("t", "trail", "Trail"),
    ]
    ABOUT = (
        "Lead Ash, in the red cap, to Pikachu. Keep off Zubat, Doduo, Rattata and Weedle: "
        "meeting one loses the game. You can undo that, which counts as help."
    )
    view: MazeView

    def __init__(self, session: Session) -> None:
        super().__init__(session, (("v", "map"), ("f", "fog")))
        self.view = MazeView(session.game.start, self.app.look)
        self.view.fog = session.attempt.fog

    def move_for(self, way: str) -> str:
        move = _MOVES[way]
        walk: Walk = self.session.game.state
        is_open = walk.maze[neighbour(walk.position, move)] == OPEN
        return 2 * move if is_open and self.is_halfway(move) else move

    def is_halfway(self, moves: str = "") -> bool:
        walk: Walk = self.session.game.state
        # A cell's row and column are both odd, and each move changes one of them.
        is_off_cell = (sum(walk.position) + len(moves)) % 2 == 1
        # Not the canvas's own size, which is unknown to a key that comes before the first frame.
        room = self.app.size - (0, 3 if self.app.size.height >= ROOMY else 2)
        return is_off_cell and self.view.has_cells(room) and not walk.apply(moves).is_over

    def other_controls(self) -> Keys:
        return (
            (f"Arrows {' '.join(LETTER_SETS)}", "Move"),
            (" ".join(LETTER_SETS).upper(), "Run along the corridor to the next choice"),
            ("Click", "Walk to a place that Ash has seen"),
            *super().other_controls(),
        )

    def action_run(self, move: str) -> None:
        walk: Walk = self.session.game.state
        if walk.is_over:
            return
        if moves := self.whole_steps(corridor_run(walk.maze, walk.position, move)):
            self.play(moves)
        else:
            self.say(self.obstacle(move), NOTICE)

    def clicked(self, spot: Offset) -> None:
        """Walk to the clicked square, but only over known ground: a click must not solve."""
        walk: Walk = self.session.game.state
        squares, known = self.view.squares_at(spot), self.view.known()
        if not squares or walk.position in squares:
            return
        routes = (route_over(walk.maze, walk.position, square, known) for square in squares)
        if not (route := next(filter(None, routes), None)):
            self.say("Ash knows no safe way there. Click a place that he has seen.", NOTICE)
        elif moves := self.whole_steps(route):
            self.play(moves)

    def obstacle(self, move: str) -> str:
        walk: Walk = self.session.game.state
        square = neighbour(walk.position, move)
        if walk.maze[square] == OPEN:  # the opening is clear, but not the cell behind it
            square = neighbour(square, move)
        wall = "A wall" if walk.maze.size.holds(square) else "The edge of the maze"
        return f"{HAZARDS.get(walk.maze[square], wall)} is in the way."

    def remark(self) -> Message:
        """Tell of a loss, word a hint, or say what to do."""
        if name := HAZARDS.get(self.session.game.state.square):
            if self.size.width < 72:
                return [(f"{name}!", BAD), " u or r"]
            lost = f"Oh no! A wild {name} appeared."
            return [(lost, BAD), " u undoes it (as help), r restarts."]
        if self.session.advice:
            return [(f"Hint: go {_WAYS[self.session.advice[0]]}", GOOD)]
        task = "Find Pikachu" if self.app.look.has_pixels else "Lead AA to PP"
        parts = task, ", and keep off any others.", " Capital WASD runs."
        return [(part, FAINT) for part in parts if self.is_roomy]

    def action_zoom(self) -> None:
        self.view.zoom += 1
        if len(self.view.scales(self.canvas.size)) == 1:
            self.say("The whole maze is on the screen already.", FAINT)
        self.redraw()

    def action_fog(self) -> None:
        self.view.fog = not self.view.fog
        self.session.set_fog(self.view.fog)
        self.redraw()

    def action_trail(self) -> None:
        self.view.has_trail = not self.view.has_trail
        self.redraw()
