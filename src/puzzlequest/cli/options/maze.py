"""Options of the commands that deal with mazes.

The maze game starts through this module, so what it does not need is imported late.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

from puzzlequest.cli.options import Parsed, seed_option
from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.maze.choices import End, check_end, check_lines, check_walls
from puzzlequest.formats.maze.text import MazeFile, read_maze_file
from puzzlequest.formats.plain import quoted

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(readable=False, allow_dash=True)
"""Completes as a path, and leaves it to the reader to say what is wrong with one."""


def _parse_end(text: str) -> End:
    """Read ``ROW,COL``, also as messages print it, ``(9, 19)``, or else a mark."""
    parts = text.strip().strip("()").replace(",", " ").split()
    if len(text.strip()) == 1 or (len(parts) == 1 and "," not in text):
        return check_end(text)
    if len(parts) != 2 or not all(p.isascii() and p.isdigit() and len(p) < 10 for p in parts):
        advice = "give two numbers from 0 up, such as 1,1, or a mark, such as S"
        raise PuzzleError(f"{quoted(text)} is no ROW,COL: {advice}")
    return int(parts[0]), int(parts[1])


def _parse_lines(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9}) *[-,] *([0-9]{1,9})", text.strip())):
        raise PuzzleError(f"{quoted(text)} is no FIRST-LAST: give two line numbers, such as 2-12")
    return check_lines((int(found[1]), int(found[2])))


lines_option = click.option(
    "--lines",
    type=Parsed("first-last", _parse_lines),
    help="The lines of the file that the maze is on, counted from 1.",
)


def read_with_options(name: str, **reading: Any) -> MazeFile:
    """Read a maze file with the reading options, which its refusals then name."""
    return read_maze_file(name, option="--{}", **reading)


def _with(command: F, *options: Callable[[F], F]) -> F:
    """Add options to a command, in the order that help lists them."""
    for option in reversed(options):
        command = option(command)
    return command


def reading_options(command: F) -> F:
    """Add ``start``, ``goal``, ``walls`` and ``lines``, each None or as ``read_maze`` takes it."""
    end = Parsed("row,col|mark", _parse_end)
    return _with(
        command,
        click.option(
            "--start",
            type=end,
            help="Start here: a row and a column from 0, or a mark.  [default: A or S; 1,1 if "
            "the only mark is P]",
        ),
        click.option("--goal", type=end, help="End here.  [default: P, B, E, F or G]"),
        click.option(
            "--walls",
            type=Parsed("chars", check_walls),
            help="The walls, as #X, or a table's cells, as -1,20. All else but marks is floor.",
        ),
        lines_option,
    )


def generating_options(command: F) -> F:
    """Add ``size``, ``seed``, ``algorithm``, ``loops``, ``hazards`` and ``difficulty``.

    Each is None or as ``generate_maze`` takes it, but ``size`` holds both width and height.
    """
    from puzzlequest.generators.maze.recipe import ALGORITHMS, DIFFICULTIES, parse_maze_size

    return _with(
        command,
        click.option(
            "--size",
            type=Parsed("size", parse_maze_size),
            metavar="WxH",
            help="Columns x rows, border included, from 5x5 to 4001x4001.  [default: 21x21]",
        ),
        seed_option,
        click.option(
            "--algorithm",
            type=click.Choice(list(ALGORITHMS), case_sensitive=False),
            help="Long corridors (the default), uniformly random, or many short dead ends.",
        ),
        click.option(
            "--loops",
            type=click.IntRange(min=0),
            metavar="N",
            help="Open N more walls, each of which makes a loop.",
        ),
        click.option(
            "--hazards",
            type=click.IntRange(min=0),
            metavar="N",
            help="Put N Zubats and Doduos down wrong turnings. They never block the way.",
        ),
        click.option(
            "--difficulty",
            type=click.Choice(list(DIFFICULTIES), case_sensitive=False),
            help="A preset of size, algorithm, loops and hazards; those options override it.",
        ),
    )
