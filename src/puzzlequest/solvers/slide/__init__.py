"""Solving a board: optimally where that can be proved, else well."""

from threading import Event

from puzzlequest.core.slide.board import Board, check_solvable
from puzzlequest.core.slide.goals import Goal
from puzzlequest.solvers.slide.beam import Effort, stages
from puzzlequest.solvers.slide.schedule import Solution as Solution
from puzzlequest.solvers.slide.schedule import Solver
from puzzlequest.solvers.slide.search import Arrangement, joined


def solve_board(
    board: Board,
    *,
    goal: Goal = "last",
    time_limit: float | None = None,
    optimal: bool = False,
    stop: Event | None = None,
) -> Solution:
    """Solve a board: in the fewest moves where a bounded effort proves that, and else in few.

    The ``goal`` is "last", "first", "spiral" or a Board. If no moves reach it, this raises
    UnsolvableError. ``time_limit`` spends up to so many seconds on shorter solutions and then on
    a proof. ``optimal=True`` goes on until there is a proof, building the tables that it needs;
    on a shuffle larger than 5x5 that is never.

    At the time limit, or once another thread sets ``stop``, the best solution so far is returned.
    The limit leaves out building tables, and never cuts the first solution short. ``stop`` does,
    on a board of over 256 squares, which raises GaveUpError.
    """
    if not isinstance(board, Board):
        raise TypeError("give a Board: parse_board(text) or Board(tiles, width) makes one")
    if stop is not None and not hasattr(stop, "is_set"):
        raise TypeError("give a threading.Event as stop")
    return Solver(board, goal, time_limit, optimal, stop).solve()


def quick_solution(board: Board) -> str:
    """Return the gap's moves in a short solution, at once and with no tables on disk."""
    check_solvable(board)
    return joined(stages(Arrangement.of(board), Effort())).moves
