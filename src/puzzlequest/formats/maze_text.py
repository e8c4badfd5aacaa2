"""Maze files."""

from typing import NamedTuple

from puzzlequest.core.errors import InvalidMazeError
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import SQUARES
from puzzlequest.formats.bundled import bundled_names, bundled_path


class Reading(NamedTuple):
    """A maze, and what its reader should be told about it."""

    maze: Maze
    notes: tuple[str, ...] = ()


def read_maze_file(
    name: str,
    start: tuple[int, int] | None = None,
    goal: tuple[int, int] | None = None,
    walls: str | None = None,
) -> Reading:
    """Read the file of that name, else the bundled maze of that name."""
    try:
        with open(bundled_path(name) or name, encoding="utf-8-sig", errors="replace") as file:
            rows = file.read().strip("\n").split("\n")
    except FileNotFoundError as error:
        bundled = ", ".join(bundled_names())
        raise FileNotFoundError(error.errno, f"no such file (bundled: {bundled})", name) from None
    for line, row in enumerate(rows, 1):
        for column, square in enumerate(row, 1):
            if square not in SQUARES:
                raise InvalidMazeError(f"{name}, line {line}, column {column}: unknown {square!r}")
    return Reading(Maze("\n".join(rows)))
