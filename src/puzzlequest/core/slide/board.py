"""A board of sliding tiles."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import index
from typing import Literal, SupportsIndex

from puzzlequest.core.errors import (
    IllegalMoveError,
    InvalidBoardError,
    PuzzleError,
    UnsolvableError,
)
from puzzlequest.core.grid import SLIDES, Position, Size, neighbour, opposite
from puzzlequest.core.numbers import whole_number
from puzzlequest.core.slide import estimates, parity
from puzzlequest.core.slide.moves import Moves, read_moves

MIN_SIDE = 2
MAX_SIDE = 100
FIFTEEN = Size(4, 4)
_is_solvable = lru_cache(maxsize=32)(parity.is_solvable)  # a goal is asked for every board
GOAL_NAMES = ("last", "first", "spiral")

Convention = Literal["gap", "tile"]
"""What a direction describes. Inside the package it is always the way that the gap goes."""


def in_convention(moves: str, convention: Convention) -> str:
    """Turn moves of the gap into the given convention, or back again."""
    return opposite(moves) if convention == "tile" else moves


def check_size(size: Size) -> Size:
    """Return the size if a board can have it."""
    if min(size) < MIN_SIDE or max(size) > MAX_SIDE:
        raise InvalidBoardError(
            f"a board is from {MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}, not {size}"
        )
    return size


@dataclass(frozen=True, slots=True, order=True, init=False)
class Board:
    """Tiles in reading order; 0 is the gap. Boards sort by their tiles, so a heap takes them."""

    tiles: tuple[int, ...]
    width: int

    def __init__(self, tiles: Iterable[SupportsIndex], width: int) -> None:
        """Raise InvalidBoardError unless the tiles make a board."""
        # A list would not hash, and NumPy's integers would not print as JSON.
        object.__setattr__(self, "tiles", tuple(map(index, tiles)))
        object.__setattr__(self, "width", whole_number(width, "a width", InvalidBoardError))
        count = len(self.tiles)
        if self.width < 1 or count % self.width:
            raise InvalidBoardError(f"{count} squares do not fill rows of {self.width}")
        check_size(self.size)
        if missing := set(range(count)).difference(self.tiles):
            raise InvalidBoardError(_why_missing(self.tiles, min(missing)))

    @classmethod
    def solved(cls, size: Size) -> "Board":
        """Return the goal: tiles in order, the gap last."""
        return cls((*range(1, check_size(size).area), 0), size.width)

    @property
    def size(self) -> Size:
        """Columns by rows."""
        return Size(self.width, len(self.tiles) // self.width)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The tiles, a row at a time."""
        starts = range(0, len(self.tiles), self.width)
        return tuple(self.tiles[start : start + self.width] for start in starts)

    @property
    def gap(self) -> Position:
        """The row and column of the gap."""
        return divmod(self.tiles.index(0), self.width)

    @property
    def is_solved(self) -> bool:
        """Whether the tiles are in order, with the gap last."""
        return self.tiles[-1] == 0 and self.tiles[:-1] == tuple(range(1, len(self.tiles)))

    @property
    def is_over(self) -> bool:
        """Whether a game ends here: only by being solved."""
        return self.is_solved

    @property
    def is_solvable(self) -> bool:
        """Whether any moves solve the board."""
        return _is_solvable(self.tiles, self.width)

    @property
    def legal_moves(self) -> str:
        """The ways that the gap can go, in the order L, R, U, D."""
        return "".join(_exits(self.size, self.tiles.index(0)))

    def neighbours(self) -> list["Board"]:
        """Return the boards one move away, in the order of ``legal_moves``."""
        gap, boards = self.tiles.index(0), []
        for source in _exits(self.size, gap).values():
            tiles = list(self.tiles)
            tiles[gap], tiles[source] = tiles[source], 0
            boards.append(self._with(tiles))
        return boards

    def misplaced(self, goal: "Goal" = "last") -> int:
        """Count the tiles that are not where the goal has them. No solution is shorter."""
        return estimates.misplaced(self.tiles, goal_board(goal, self.size).tiles)

    def manhattan(self, goal: "Goal" = "last") -> int:
        """Add up the tiles' distances from their places in the goal. No solution is shorter."""
        return estimates.manhattan(self.tiles, goal_board(goal, self.size).tiles, self.width)

    def linear_conflicts(self, goal: "Goal" = "last") -> int:
        """Add to ``manhattan`` two for each tile that must make way. No solution is shorter."""
        return estimates.linear_conflicts(self.tiles, goal_board(goal, self.size).tiles, self.width)

    def apply(self, moves: Moves, convention: Convention = "gap") -> "Board":
        """Return the board after the moves: directions such as ``DR2``, or the tiles to slide.

        Directions are the gap's, unless the convention is "tile". Raises IllegalMoveError.
        """
        return self._with(self._slide(moves, convention)[0])

    def tiles_slid(self, moves: str) -> tuple[int, ...]:
        """Return the tile that each of the gap's moves slides."""
        return tuple(self._slide(moves, "gap")[1])

    def _slide(self, moves: Moves, convention: Convention) -> tuple[list[int], list[int]]:
        """Make the moves on one list, so that millions take linear time."""
        if convention not in ("gap", "tile"):
            raise PuzzleError(f'a convention is "gap" or "tile", not {convention!r}')
        size, tiles, slid = self.size, list(self.tiles), list[int]()
        gap, steps = tiles.index(0), read_moves(moves)
        for step in in_convention(steps, convention) if isinstance(steps, str) else steps:
            if isinstance(step, str):
                source = _exits(size, gap).get(step)
            else:
                source = next((at for at in _exits(size, gap).values() if tiles[at] == step), None)
            if source is None:
                reason = _why_illegal(steps[len(slid)], convention)
                raise IllegalMoveError(f"move {len(slid) + 1}, {reason}")
            slid.append(tiles[source])
            tiles[gap], tiles[source], gap = tiles[source], 0, source
        return tiles, slid

    def _with(self, tiles: list[int]) -> "Board":
        """Return a board of tiles that moves led to. Checking them would slow a search by half."""
        board = object.__new__(Board)
        object.__setattr__(board, "tiles", tuple(tiles))
        object.__setattr__(board, "width", self.width)
        return board

    def __str__(self) -> str:
        """Write the board as ``1 2 3/4 5 6/7 0 8``."""
        return "/".join(" ".join(map(str, row)) for row in self.rows)


Goal = Board | str
"""A board, or one of GOAL_NAMES, which fits every size."""


def goal_board(goal: Goal, size: Size) -> Board:
    """Return the goal as a board of the size; raise InvalidBoardError if it cannot be one."""
    if isinstance(goal, Board):
        if goal.size != size:
            raise InvalidBoardError(f"the goal is {goal.size}, but the board is {size}")
        return goal
    if not isinstance(goal, str):
        raise TypeError("a goal is a name or a Board: Board(tiles, width) makes one")
    if goal not in GOAL_NAMES:
        raise InvalidBoardError(f'a goal is "last", "first", "spiral" or a Board, not {goal!r}')
    return _named_goal(goal, size)


@lru_cache(maxsize=16)
def _named_goal(name: str, size: Size) -> Board:
    """Return the tiles in order with the gap last or first, or clockwise from the top left."""
    last = Board.solved(size)
    if name == "last":
        return last
    if name == "first":
        return Board(tuple(range(size.area)), size.width)
    rows = [tuple(range(start, start + size.width)) for start in range(0, size.area, size.width)]
    squares: list[int] = []
    while rows:  # take the top row, and turn the rest anticlockwise
        squares += rows[0]
        rows = list(zip(*rows[1:], strict=True))[::-1]
    placed = sorted(zip(squares, last.tiles, strict=True))
    return Board(tuple(tile for _, tile in placed), size.width)


@lru_cache(maxsize=MAX_SIDE**2)
def _exits(size: Size, gap: int) -> dict[str, int]:
    """Return the square that each legal move takes the gap to."""
    beside = {way: neighbour(divmod(gap, size.width), way) for way in SLIDES}
    return {way: at[0] * size.width + at[1] for way, at in beside.items() if size.holds(at)}


def _why_illegal(move: str | int, convention: Convention) -> str:
    """Name a move that cannot be made, and say why."""
    if isinstance(move, int):
        return f"tile {move}, is not beside the gap"
    if convention == "tile":
        return f"{move}, has no tile that can go that way"
    return f"{move}, takes the gap off the board"


def check_solvable(board: Board) -> None:
    """Refuse a board on which a game or a search would never end."""
    if not board.is_solvable:
        raise UnsolvableError("this board is unsolvable (`puzzlequest check slide` says why)")


def _why_missing(tiles: tuple[int, ...], missing: int) -> str:
    """Say what stands in the place of a missing tile."""
    lack = f"tile {missing} is missing" if missing else "there is no gap (0)"
    for tile, count in Counter(tiles).items():
        if count > 1:
            return f"{f'tile {tile}' if tile else 'the gap'} is repeated, and {lack}"
    stray = next(tile for tile in tiles if tile not in range(len(tiles)))
    if not missing and stray == len(tiles):
        lack += f": if {stray} stands for it, write 0 (solve and check take --gap {stray})"
    return f"the tiles of this board go from 1 to {len(tiles) - 1}, not to {stray!r}, and {lack}"
