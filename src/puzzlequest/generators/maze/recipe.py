"""What kind of maze to make: the presets, and the limits on what can be asked."""

from typing import NamedTuple

from puzzlequest.core.errors import PuzzleError
from puzzlequest.core.grid import Size, size_from
from puzzlequest.core.maze.model import MAX_SIDE
from puzzlequest.core.numbers import whole_number
from puzzlequest.formats.board.text import parse_dimensions
from puzzlequest.formats.plain import quoted
from puzzlequest.generators.maze.algorithms import backtracker, prim, wilson
from puzzlequest.generators.maze.lattice import cells_in

MIN_SIDE = 5
ALGORITHMS = {"backtracker": backtracker, "wilson": wilson, "prim": prim}


class Recipe(NamedTuple):
    """All that decides a maze, but for the seed."""

    size: Size
    algorithm: str
    loops: int
    hazards: int
    moves_goal: bool
    """Whether the goal may leave the corner across from the start."""


class _Preset(NamedTuple):
    """A recipe whose loops and hazards are so many for each cell, to suit any size."""

    size: Size
    algorithm: str
    loops: float
    hazards: float


_PLAIN = _Preset(Size(21, 21), "backtracker", loops=0, hazards=0)
# The sizes fill a window of 80x24. The backtracker's long corridors would leave little to decide.
DIFFICULTIES = {
    "easy": _Preset(Size(17, 9), "prim", loops=0, hazards=0.03),
    "medium": _Preset(Size(25, 13), "wilson", loops=0.015, hazards=0.04),
    "hard": _Preset(Size(39, 19), "wilson", loops=0.035, hazards=0.05),
}


def check_size(size: Size) -> Size:
    if not all(MIN_SIDE <= side <= MAX_SIDE for side in size):
        raise PuzzleError(
            f"a maze is from {MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE} squares, "
            f"border included, not {size}"
        )
    return size


def parse_maze_size(text: str) -> Size:
    """Read ``WxH``, or one number for a square."""
    size = parse_dimensions(text) or parse_dimensions(f"{text}x{text}")
    if size is None:
        raise PuzzleError(f"{quoted(text)} is no size: give columns x rows, such as 21x15")
    return check_size(size)


def make_recipe(
    width: int | None = None,
    height: int | None = None,
    *,
    algorithm: str | None = None,
    loops: int | None = None,
    hazards: int | None = None,
    difficulty: str | None = None,
) -> Recipe:
    """Fill in what is not given from the preset, and refuse what cannot be made."""
    if difficulty is not None and difficulty not in DIFFICULTIES:
        raise PuzzleError(f"the difficulty is one of {', '.join(DIFFICULTIES)}, not {difficulty!r}")
    preset = _PLAIN if difficulty is None else DIFFICULTIES[difficulty]
    algorithm = preset.algorithm if algorithm is None else algorithm
    if algorithm not in ALGORITHMS:
        raise PuzzleError(f"the algorithm is one of {', '.join(ALGORITHMS)}, not {algorithm!r}")
    size = check_size(size_from(width, height, preset.size))
    cells = cells_in(size)
    # A perfect maze leaves this many walls standing between its cells. It also leaves twice
    # as many squares of floor off its route, when that route is as short as a route can be.
    spare = (cells.width - 1) * (cells.height - 1)
    loops = round(preset.loops * cells.area) if loops is None else loops
    hazards = round(preset.hazards * cells.area) if hazards is None else hazards
    loops = _fitting(size, "loops", loops, spare)
    hazards = _fitting(size, "hazards", hazards, 2 * spare + loops)
    return Recipe(size, algorithm, loops, hazards, moves_goal=difficulty is not None)


def _fitting(size: Size, things: str, number: int, most: int) -> int:
    """Return a number of things as a plain int, unless so many do not fit."""
    if (number := whole_number(number, f"the number of {things}")) < 0:
        raise PuzzleError(f"the number of {things} is a whole number from 0 up, not {number!r}")
    if number > most:
        raise PuzzleError(
            f"{number} {things} cannot fit: a {size} maze has room for {most}. "
            "Ask for fewer, or for a larger size"
        )
    return number
