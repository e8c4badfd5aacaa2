"""Playing the sliding puzzle."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import TYPE_CHECKING, ClassVar

from textual.geometry import Offset
from textual.strip import Strip

from puzzlequest.core.grid import opposite
from puzzlequest.core.slide.board import Board, in_convention
from puzzlequest.interaction.keys import list_keys
from puzzlequest.store.settings import remember_convention
from puzzlequest.tui.board_view import BoardView
from puzzlequest.tui.game_screen import COMMON_KEYS, MOVING, GameScreen
from puzzlequest.tui.lines import line
from puzzlequest.tui.look import ARROWS, FAINT, GOOD, Look
from puzzlequest.tui.page import Help, bind
from puzzlequest.tui.session import Session

if TYPE_CHECKING:
    from puzzlequest.solvers.guide import Guide

_MOVES = {"up": "U", "down": "D", "left": "L", "right": "R"}
_WAYS = {move: way for way, move in _MOVES.items()}
_MEANINGS = {"tile": "An arrow pushes a tile that way.", "gap": "An arrow moves the gap that way."}


def tiles_per_second(moves: int, seconds: float) -> str:
    """Write the speed, once there has been time to have one."""
    return f"{moves / seconds if seconds >= 0.1 else 0:.1f} tiles/s"


class SlideScreen(GameScreen):
    """A board, played with keys or with clicks."""

    BINDINGS: ClassVar = [bind("x,X", "reverse")]
    GUIDE = Help(
        "Slide the tiles into order, left to right and top to bottom, with the gap last. "
        "Tiles of one colour belong in one row.",
        (
            (MOVING, "Push a tile that way into the gap"),
            ("x", "Flip the keys to move the gap instead; remembered"),
            ("Click", "Slide a tile, and all between it and the gap"),
            *COMMON_KEYS,
        ),
    )
    view: BoardView

    def __init__(self, session: Session, look: Look) -> None:
        """Take the game to play."""
        super().__init__(session)
        self.view = BoardView(session.game.start, look)
        self._guide: Guide | None = None
        self._stop_guide = Event()

    def move_for(self, way: str) -> str:
        """Turn a key into a move of the gap."""
        return in_convention(_MOVES[way], self.app.convention)

    def solver(self, *, whole: bool) -> Callable[[], str]:
        """Return a question to the guide, who keeps one plan for as long as it is followed."""
        board: Board = self.session.game.state

        def search() -> str:
            """Ask. The solvers are loaded only now, so that they never slow the start."""
            from puzzlequest.solvers.guide import Guide

            self._guide = self._guide or Guide(self._stop_guide)
            return self._guide.plan(board) if whole else self._guide.hint(board)

        return search

    def on_unmount(self) -> None:
        """Call the guide off."""
        self._stop_guide.set()

    def rates(self) -> Sequence[str]:
        """Give the speed."""
        return [tiles_per_second(len(self.session.game.moves), self.session.seconds)]

    def switches(self) -> Sequence[tuple[str, str]]:
        """List the key that reverses the arrows."""
        return (("x", "flip"),)

    def key_for(self, key: str) -> str:
        """Name the capital of a letter that the player has taken for moving."""
        return key.upper() if key in tuple(self.app.own_keys) else key

    def remark(self) -> Strip | None:
        """Word a hint, say what the keys do, or say which part of a large board this is."""
        game, camera = self.session.game, self.view.camera
        if self.advice:
            move = self.advice[0]
            tile, key = game.state.tiles_slid(move)[0], in_convention(move, self.app.convention)
            hint = (f"Hint: slide {tile} {_WAYS[opposite(move)]}", GOOD)
            return line(hint, f" (press {ARROWS[key]})" if self.size.width > 36 else "")
        if not self.is_roomy or self.size.width < 36:
            return None
        if not camera.shows_all:
            rows, columns = (f"{r.start + 1}-{r.stop}" for r in (camera.rows, camera.columns))
            return line(
                (f"Rows {rows}, columns {columns}. Shift and an arrow looks around.", FAINT)
            )
        own = f" Also {list_keys(self.app.own_keys)}." if self.app.own_keys else ""
        return None if game.moves else line((_MEANINGS[self.app.convention] + own, FAINT))

    def clicked(self, spot: Offset) -> None:
        """Slide the clicked tile, and all that lie between it and the gap."""
        if (square := self.view.square_at(spot)) is None:
            return
        row, column = self.session.game.state.gap
        down, right = square[0] - row, square[1] - column
        if bool(down) != bool(right):
            self.play("D" * down + "U" * -down + "R" * right + "L" * -right)

    def action_reverse(self) -> None:
        """Switch between pushing a tile and moving the gap, and remember the choice."""
        self.app.convention = "gap" if self.app.convention == "tile" else "tile"
        remember_convention(self.app.database, self.app.convention)
        self.say(_MEANINGS[self.app.convention])
