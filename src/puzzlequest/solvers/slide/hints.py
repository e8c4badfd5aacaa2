"""Hints that always lead to the goal."""

from collections.abc import Iterator

from puzzlequest.core.errors import IllegalMoveError
from puzzlequest.core.slide.board import Board, check_solvable
from puzzlequest.solvers.slide.beam import Effort, stages
from puzzlequest.solvers.slide.ida_star import can_prove, shortest
from puzzlequest.solvers.slide.patterns import SMALL_AREA
from puzzlequest.solvers.slide.search import Arrangement, gap_steps, joined


class Guide:
    """Keeps one plan while the player follows it.

    A fresh plan at each move could lead round in a circle, since plans need not be optimal.
    They need no tables on disk, and a large board's is made a row at a time, as it is wanted.
    """

    def __init__(self) -> None:
        self._board: Board | None = None
        self._moves = ""
        self._later: Iterator[str] = iter(())

    def hint(self, board: Board) -> str:
        """Return the gap's next move."""
        for stage in self.plan(board):
            return stage[0]
        raise IllegalMoveError("the board is already solved")

    def plan(self, board: Board) -> Iterator[str]:
        """Yield the gap's moves from here to the goal, in stages, each as soon as it is found."""
        self._catch_up(board)
        if self._moves:
            yield self._moves
        for stage in filter(None, self._later):
            self._moves += stage
            yield stage

    def _catch_up(self, board: Board) -> None:
        """Skip the part of the plan that the player has made, or plan anew if they left it."""
        done = self._progress(board)
        if done is None:
            check_solvable(board)
            self._moves, self._later = "", _planned(board)
        else:
            self._moves = self._moves[done:]
        self._board = board

    def _progress(self, board: Board) -> int | None:
        """Count the planned moves that lead to a board, if any do."""
        if self._board is None or self._board.size != board.size:
            return None
        tiles, wanted, gap = list(self._board.tiles), list(board.tiles), self._board.tiles.index(0)
        steps = gap_steps(board.width)
        for done, move in enumerate(self._moves):
            if not wanted[gap] and tiles == wanted:
                return done
            source = gap + steps[move]
            tiles[gap], tiles[source], gap = tiles[source], 0, source
        return len(self._moves) if tiles == wanted else None


def _planned(board: Board) -> Iterator[str]:
    """Yield a solution, in stages."""
    if board.size.area <= SMALL_AREA and can_prove(board.size):
        yield shortest(board)
        return
    for stage in stages(Arrangement.of(board), Effort()):
        yield joined([stage]).moves
