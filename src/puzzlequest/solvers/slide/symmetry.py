"""Rotating and reflecting a board together with its goal, which keeps its distance."""

from itertools import product
from typing import NamedTuple

from puzzlequest.core.grid import Size
from puzzlequest.solvers.slide.search import MOVES, Arrangement


class Symmetry(NamedTuple):
    """Reflections, made in this order."""

    flip_rows: bool = False
    flip_columns: bool = False
    transpose: bool = False

    def image(self, size: Size) -> tuple[int, ...]:
        """Say where each cell goes."""
        rows = range(size.height)[:: -1 if self.flip_rows else 1]
        columns = range(size.width)[:: -1 if self.flip_columns else 1]
        down, right = (1, size.height) if self.transpose else (size.width, 1)
        return tuple(row * down + column * right for row in rows for column in columns)

    def of(self, arrangement: Arrangement) -> Arrangement:
        if not any(self):
            return arrangement
        image, homes = self.image(arrangement.size), [0] * len(arrangement.homes)
        for cell, home in zip(image, arrangement.homes, strict=True):
            homes[cell] = image[home]
        width = arrangement.size.height if self.transpose else arrangement.width
        return Arrangement(tuple(homes), width, image[arrangement.gap])

    def undo(self, moves: str) -> str:
        """Turn moves on the reflected board into moves on the original."""
        vertical = "DU" if self.flip_rows else "UD"
        horizontal = "RL" if self.flip_columns else "LR"
        letters = horizontal + vertical if self.transpose else vertical + horizontal
        return moves.translate(str.maketrans(MOVES, letters))


def symmetries(size: Size) -> list[Symmetry]:
    """List those that keep a size's shape, the identity first."""
    every = (Symmetry(*flags) for flags in product((False, True), repeat=3))
    return [each for each in every if size.width == size.height or not each.transpose]


def upright(arrangement: Arrangement) -> tuple[Arrangement, Symmetry]:
    """Turn a board so that it is no wider than high, with the gap's home towards the bottom right.

    Goals that differ only by a symmetry then share their tables.
    """
    width, height = arrangement.size
    row, column = divmod(arrangement.gap_home, width)
    above, left = max(row, height - 1 - row), max(column, width - 1 - column)
    symmetry = Symmetry(row != above, column != left, (width, left) > (height, above))
    return symmetry.of(arrangement), symmetry
