"""Planning the gap's moves, round those that the program gets wrong.

Both searches are weighted A*: the board with the least moves made plus estimate comes next.
"""

import heapq
from collections.abc import Callable, Collection
from itertools import accumulate

from puzzlequest.core.grid import opposite
from puzzlequest.grading.slide.grid import Grid
from puzzlequest.solvers.slide import quick_solution
from puzzlequest.solvers.slide.search import distance

Edge = tuple[int, int, str]
"""A side, the index of the gap, and a move from there."""

MIN_MOVES = 20  # so that a count of moves is not mistaken for a size or an item of a menu
_MAX_BOARDS = 20_000
_WEIGHT = 4


def good_moves(grid: Grid, failed: Collection[Edge]) -> list[str]:
    return [move for move in grid.moves if (grid.side, grid.gap, move) not in failed]


def grids_along(grid: Grid, moves: str) -> list[Grid]:
    """List the board before each move, and after the last."""
    return list(accumulate(moves, Grid.after, initial=grid))


def route_to(grid: Grid, square: int, failed: Collection[Edge]) -> str | None:
    """Return moves that take the gap to a square, given by its index."""
    return _search(grid, failed, lambda each: distance(each.gap, square, grid.side), 100)


def move_and_undo(grid: Grid, failed: Collection[Edge]) -> str:
    """Return a move and its undoing that both work and do not win; empty if there is none."""
    pairs = (
        move + opposite(move)
        for move in good_moves(grid, failed)
        if opposite(move) in good_moves(grid.after(move), failed)
        and not (grid.is_in_order or grid.after(move).is_in_order)
    )
    return next(pairs, "")


def every_direction(grid: Grid, failed: Collection[Edge]) -> str:
    """Return a few moves that go each of the four ways, as far as those work."""
    moves = ""
    for move in "ULDRUL":
        if move not in moves and move in good_moves(grid, failed):
            moves, grid = moves + move, grid.after(move)
    return moves


def solution(grid: Grid, failed: Collection[Edge]) -> str:
    """Return moves that solve a board, padded up to MIN_MOVES; empty if none are found."""
    if grid.is_in_order:
        aside = "U" if "U" in grid.moves else "D"
        rest = solution(grid.after(aside), failed)
        return aside + rest if rest else ""
    moves = quick_solution(grid.board)
    turns = zip(grids_along(grid, moves), moves, strict=False)
    if any(move not in good_moves(each, failed) for each, move in turns):
        moves = _search(grid, failed, lambda each: each.manhattan, _MAX_BOARDS) or ""
    padding = move_and_undo(grid, failed) * ((MIN_MOVES + 1 - len(moves)) // 2)
    return padding + moves if moves else ""


def _search(
    start: Grid, failed: Collection[Edge], estimate: Callable[[Grid], int], limit: int
) -> str | None:
    """Return moves to a board whose estimate is 0, or None after so many boards."""
    waiting, seen = [(0, estimate(start), "", start)], {start}
    while waiting and len(seen) < limit:
        _, left, moves, grid = heapq.heappop(waiting)
        if not left:
            return moves
        for move in good_moves(grid, failed):
            if (child := grid.after(move)) not in seen:
                seen.add(child)
                left = estimate(child)
                heapq.heappush(waiting, (len(moves) + _WEIGHT * left, left, moves + move, child))
    return None
