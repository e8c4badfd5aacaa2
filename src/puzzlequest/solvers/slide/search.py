"""What every search takes and gives."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from puzzlequest.core.grid import Size, neighbour
from puzzlequest.core.slide.board import Board
from puzzlequest.core.slide.goals import Goal, goal_board

MOVES = "UDLR"  # the order in which every search tries them, so that all find the same solution
ShouldStop = Callable[[], bool]


def never() -> bool:
    return False


class Found(NamedTuple):
    """Moves of the gap, and how many nodes were generated to find them."""

    moves: str
    nodes: int = 0


def joined(parts: Iterable[Found]) -> Found:
    """Put parts of a solution together, less each move that the next one takes back."""
    parts = list(parts)
    moves, count = "".join(part.moves for part in parts), 1
    while count:
        moves, count = re.subn("UD|DU|LR|RL", "", moves)
    return Found(moves, sum(part.nodes for part in parts))


class Arrangement(NamedTuple):
    """A board and its goal in one: each tile, and the gap, goes by the cell where it belongs.

    Cells are numbered in reading order, so whatever the goal was, it is now 0, 1, 2 ...
    """

    homes: tuple[int, ...]
    width: int
    gap: int

    @classmethod
    def of(cls, board: Board, goal: Goal = "last") -> "Arrangement":
        home = {tile: cell for cell, tile in enumerate(goal_board(goal, board.size).tiles)}
        return cls(tuple(map(home.__getitem__, board.tiles)), board.width, board.tiles.index(0))

    @property
    def size(self) -> Size:
        return Size(self.width, len(self.homes) // self.width)

    @property
    def gap_home(self) -> int:
        return self.homes[self.gap]

    @property
    def is_solved(self) -> bool:
        return self.homes == tuple(range(len(self.homes)))

    @property
    def manhattan(self) -> int:
        """The sum of the tiles' distances from home. No solution is shorter."""
        tiles = enumerate(self.homes)
        return sum(distance(cell, home, self.width) for cell, home in tiles if cell != self.gap)

    def apply(self, moves: str) -> "Arrangement":
        """Return the arrangement after the moves, which must be legal."""
        homes, gap, steps = list(self.homes), self.gap, gap_steps(self.width)
        for move in moves:
            source = gap + steps[move]
            homes[gap], gap = homes[source], source
        homes[gap] = self.gap_home
        return Arrangement(tuple(homes), self.width, gap)

    def inverse(self) -> "Arrangement":
        """Swap the board and its goal. A solution of that, undone, is a solution of this."""
        cells = sorted(range(len(self.homes)), key=self.homes.__getitem__)
        return Arrangement(tuple(cells), self.width, self.gap_home)


def distance(cell: int, other: int, width: int) -> int:
    """Count the rows and columns between two cells."""
    return abs(cell // width - other // width) + abs(cell % width - other % width)


def gap_steps(width: int) -> dict[str, int]:
    """Say how far each move takes the gap along the cells."""
    return {"U": -width, "D": width, "L": -1, "R": 1}


@lru_cache(maxsize=8)
def exits(size: Size) -> list[list[tuple[str, int]]]:
    """List the moves from each cell, with the cell that each takes the gap to."""
    return [
        [
            (move, cell + step)
            for move, step in gap_steps(size.width).items()
            if size.holds(neighbour(divmod(cell, size.width), move))
        ]
        for cell in range(size.area)
    ]


def undone(moves: str) -> str:
    """Return the moves that take these back."""
    return moves[::-1].translate(str.maketrans("UDLR", "DURL"))
