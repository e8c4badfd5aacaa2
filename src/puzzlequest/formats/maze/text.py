"""Reading a maze file. What is not just as the specification has it goes to ``dialects``."""

import os
import warnings
from contextlib import suppress
from typing import Any, NamedTuple

from puzzlequest.core.errors import InvalidMazeError
from puzzlequest.core.grid import Size
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import PLAYER, has_closed_border
from puzzlequest.formats.files import display_name, read_text
from puzzlequest.formats.maze.bundled import bundled_names, bundled_path
from puzzlequest.formats.maze.choices import Choices, End

MAX_BYTES = 2**25
"""Room for the largest maze at two bytes a square, as in UTF-16, with its titles and indent."""


class MazeFile(NamedTuple):
    """A maze, and what a user should be told about how it was read."""

    maze: Maze
    notes: tuple[str, ...] = ()
    cell: Size = Size(1, 1)
    """How many squares lie from one of the file's own cells to the next, across and down."""


def read_maze(
    path: str | os.PathLike[str],
    *,
    start: End | None = None,
    goal: End | None = None,
    walls: str | None = None,
    lines: tuple[int, int] | None = None,
) -> Maze:
    """Read a maze file in any dialect, or the bundled maze of that name.

    ``start`` and ``goal`` are each a row and a column from 0, or the mark that stands there. With
    ``walls``, those characters are walls and all else but the marks is floor. ``lines`` is the
    maze's first and last line, from 1. Raises InvalidMazeError, naming the arguments that settle
    it, for what could be read in more than one way.
    """
    if mix_up := _mix_up(name := os.fspath(path)):
        warnings.warn(mix_up, stacklevel=2)
    return read_maze_file(name, start=start, goal=goal, walls=walls, lines=lines).maze


def read_maze_file(name: str, **choices: Any) -> MazeFile:
    """Read the file of that name, else the bundled maze of that name; ``-`` is standard input.

    The keywords are the fields of ``Choices``.
    """
    try:
        text = read_text(bundled_path(name) or name, MAX_BYTES)
    except FileNotFoundError as error:
        bundled = ", ".join(bundled_names())
        raise FileNotFoundError(error.errno, f"no such file (bundled: {bundled})", name) from None
    file = parse_maze(text, display_name(name), **choices)
    return file._replace(notes=(f"Note: {mix_up}",)) if (mix_up := _mix_up(name)) else file


def _mix_up(name: str) -> str:
    """Return a notice if a name means a bundled maze though NAME.txt is here, else ""."""
    if bundled_path(name) and os.path.isfile(own := f"{name}.txt"):
        return f"{name} is the bundled maze, not the {own} in this folder. For that, give {own}."
    return ""


def parse_maze(text: str, name: str = "the maze", **choices: Any) -> MazeFile:
    """Read a maze from a file's text. The keywords are the fields of ``Choices``."""
    given = Choices(**choices).checked()
    if given == Choices(option=given.option) and (maze := _as_specified(text)):
        return MazeFile(maze)
    from puzzlequest.formats.maze.dialects import read_dialect  # a game starts sooner without it

    return MazeFile(*read_dialect(text, name, given))


def _as_specified(text: str) -> Maze | None:
    """Return the maze if the text is just as the specification has it, with a closed border."""
    with suppress(InvalidMazeError):
        maze = Maze(text)
        if PLAYER not in text and has_closed_border(maze.text):
            return maze
    return None
