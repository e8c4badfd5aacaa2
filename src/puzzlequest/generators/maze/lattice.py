"""The block of wall that a maze is carved from."""

from array import array
from collections.abc import Iterator
from itertools import accumulate

from puzzlequest.core.grid import Size
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import GOAL, OPEN, WALL

SOLID = ord(WALL)
FLOOR = ord(OPEN)
FRESH = 0
"""A cell that no passage has reached yet."""


def cells_in(size: Size) -> Size:
    """Count the cells across and down. An even side spends its last square on a thicker wall."""
    return Size((size.width - 1) // 2, (size.height - 1) // 2)


class Lattice:
    """Cells at the odd rows and columns, with a wall between each two, in one flat array.

    The array is the maze's text with a spare row above and below, so that a look two squares
    away from any cell needs no test of bounds. The wall between two cells is at their mean.
    """

    def __init__(self, size: Size) -> None:
        self.cells = cells_in(size)
        self.stride = size.width + 1
        solid = (WALL * size.width + "\n").encode()
        with_cells = (bytes([SOLID, FRESH]) * self.cells.width) + solid[2 * self.cells.width :]
        rest = solid * (size.height + 1 - 2 * self.cells.height)
        self.squares = bytearray(solid + (solid + with_cells) * self.cells.height + rest)
        self.start = self.cell(0, 0)
        self.goal = self.cell(self.cells.height - 1, self.cells.width - 1)
        self.steps = {"n": -self.stride, "s": self.stride, "e": 1, "w": -1}
        self.strides = (-2 * self.stride, 2 * self.stride, 2, -2)
        """From a cell to the cells north, south, east and west of it."""

    def cell(self, row: int, column: int) -> int:
        """Find a cell, counting in cells."""
        return (2 * row + 2) * self.stride + 2 * column + 1

    def all_cells(self) -> Iterator[int]:
        """Yield the cells in reading order."""
        for row in range(self.cells.height):
            yield from range(self.cell(row, 0), self.cell(row, self.cells.width), 2)

    def inner_walls(self) -> Iterator[int]:
        """Yield each wall that still parts two cells."""
        across, down = self.cells
        squares = self.squares
        for row in range(down):
            first, last = self.cell(row, 0), self.cell(row, across - 1)
            yield from (at for at in range(first + 1, last, 2) if squares[at] == SOLID)
            if row:
                above = range(first - self.stride, last - self.stride + 1, 2)
                yield from (at for at in above if squares[at] == SOLID)

    def trail(self, route: str) -> "array[int]":
        """List the squares of a route from the start."""
        return array("l", accumulate(map(self.steps.__getitem__, route), initial=self.start))

    def to_maze(self) -> Maze:
        """Return the maze as it stands."""
        squares = self.squares[self.stride : -self.stride - 1]
        squares[self.goal - self.stride] = ord(GOAL)
        return Maze(squares.decode("ascii"))
