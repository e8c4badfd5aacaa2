"""Short solutions of any board, with no proof and no tables.

A beam search goes as near to the goal as it can. Where it stalls, or the board is too large
for it, one row or column is put in order, and the smaller board is solved in the same way.
"""

import re
from collections.abc import Iterator
from math import isqrt

from puzzlequest.core.slide.board import Board
from puzzlequest.solvers import native
from puzzlequest.solvers.reshape import transposed, transposed_moves, without_top_row
from puzzlequest.solvers.search import Found, ShouldStop, never
from puzzlequest.solvers.tiny import TINY_AREA, solve_tiny
from puzzlequest.solvers.top_row import order_top_row

BEAM_AREA = 256
# Efforts count boards examined, not seconds, so that every run gives the same solution.
QUICK = 250_000
THOROUGH = 7_500_000


def stages(board: Board, effort: int, stop_beam: ShouldStop = never) -> Iterator[Found]:
    """Yield a solvable board's solution, a row or column at a time."""
    # A solution's length grows as the area times the longer side.
    area = min(board.size.area, BEAM_AREA)
    breadth = effort // (area * max(isqrt(area), min(max(board.size), area // min(board.size))))
    flipped = False
    while not board.is_solved:
        if board.width > board.size.height:  # shorter rows leave a squarer board
            board, flipped = transposed(board), not flipped
        if board.size.area <= TINY_AREA:
            moves, nodes = solve_tiny(board)
        else:
            moves, nodes = _beam(board, breadth, stop_beam)
            moves = _without_reversals(moves + order_top_row(board.apply(moves)))
        yield Found(transposed_moves(moves) if flipped else moves, nodes)
        if (board := board.apply(moves)).is_solved:
            return
        board = without_top_row(board)


def _beam(board: Board, breadth: int, should_stop: ShouldStop) -> Found:
    """Go as near to the goal as a beam search can, where one can run."""
    if not native.HAS_KERNEL or board.size.area > BEAM_AREA:
        return Found("", 0)
    moves, nodes = native.kernel.beam(bytes(board.tiles), board.width, breadth, should_stop)
    return Found(moves or "", nodes)


def _without_reversals(moves: str) -> str:
    """Drop each move that is at once taken back."""
    dropped = 1
    while dropped:
        moves, dropped = re.subn("UD|DU|LR|RL", "", moves)
    return moves
