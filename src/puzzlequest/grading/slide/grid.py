"""A board as a student's program shows it. Unlike a ``Board``, it may have lost a tile."""

from collections.abc import Iterator
from functools import cache
from math import isqrt
from typing import NamedTuple, Self

from puzzlequest.core.grid import SLIDES, Size, neighbour
from puzzlequest.core.slide import estimates
from puzzlequest.core.slide.board import Board


class Grid(NamedTuple):
    cells: tuple[int, ...]
    """In reading order, with 0 for a blank."""
    gap: int
    """The index of the blank that moves."""

    @classmethod
    def of(cls, cells: list[int]) -> Self:
        return cls(tuple(cells), cells.index(min(cells)))

    @property
    def side(self) -> int:
        return isqrt(len(self.cells))

    @property
    def place(self) -> tuple[int, int]:
        """The side and the gap, which decide what moves are valid."""
        return self.side, self.gap

    @property
    def moves(self) -> str:
        """The ways that the gap can go."""
        return "".join(exits(self.side, self.gap))

    @property
    def tiles(self) -> list[int]:
        return [cell for cell in self.cells if cell]

    @property
    def missing(self) -> list[int]:
        """The tiles that are lost. A board with any is corrupt."""
        return sorted(set(range(1, len(self.cells))).difference(self.cells))

    @property
    def is_in_order(self) -> bool:
        """Whether the tiles read 1, 2, 3 and so on, wherever the gap is."""
        return self.cells[0] <= 1 and self.tiles == list(range(1, len(self.cells)))

    @property
    def is_solved(self) -> bool:
        return self.cells[-1] == 0 and self.is_in_order

    @property
    def is_solvable(self) -> bool:
        return not self.missing and self.board.is_solvable

    @property
    def manhattan(self) -> int:
        """How far the tiles are from their places, in all. No solution is shorter."""
        return estimates.manhattan(self.cells, (*range(1, len(self.cells)), 0), self.side)

    @property
    def board(self) -> Board:
        return Board(self.cells, self.side)

    def after(self, move: str) -> "Grid":
        cells, source = list(self.cells), exits(self.side, self.gap)[move]
        cells[self.gap], cells[source] = cells[source], cells[self.gap]
        return Grid(tuple(cells), source)

    def without(self, tiles: list[int]) -> "Grid":
        return Grid(tuple(0 if cell in tiles else cell for cell in self.cells), self.gap)

    def with_each_gap(self) -> Iterator["Grid"]:
        """Yield the grid once for each blank that could be its gap."""
        return (Grid(self.cells, at) for at, cell in enumerate(self.cells) if not cell)

    def __str__(self) -> str:
        rows = (self.cells[at : at + self.side] for at in range(0, len(self.cells), self.side))
        return " / ".join(" ".join(str(cell or "_") for cell in row) for row in rows)


@cache
def exits(side: int, gap: int) -> dict[str, int]:
    """Return each valid move from a square, with the index that it takes the gap to."""
    near = {move: neighbour(divmod(gap, side), move) for move in SLIDES}
    return {move: at[0] * side + at[1] for move, at in near.items() if Size(side, side).holds(at)}


def puzzle_name(side: int) -> str:
    return f"{side * side - 1}-puzzle"
