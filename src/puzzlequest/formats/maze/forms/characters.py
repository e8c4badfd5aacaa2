"""Mazes with a character for each square, as the specification has them."""

import sys
from collections.abc import Iterator, Sequence
from os.path import commonprefix
from statistics import mode

from puzzlequest.core.maze.squares import HAZARDS
from puzzlequest.formats.maze.choices import Choices, upper
from puzzlequest.formats.maze.grid import Grid, Line, Problem, find_walls, indent_of
from puzzlequest.formats.plain import counted


def read_characters(lines: Sequence[Line], choices: Choices, *, are_strings: bool = False) -> Grid:
    """Return the lines as rows, without their common indent or the blanks between columns.

    The strings of a program's list have no indent, and are not whole lines of the file.
    """
    margins = [line.text[: indent_of(line.text)] for line in lines if line.text.strip()]
    indent = 0 if are_strings else len(commonprefix(margins))  # noqa: RUF071 (these are no paths)
    texts = [upper(line.text[indent:]) for line in lines]
    pitch = _pitch(texts)
    rows = [text[::pitch] for text in texts]
    walls = choices.walls or find_walls(rows, choices.marks, "".join(HAZARDS))
    bare = [row.rstrip() for row in rows]
    width = max(map(len, bare))
    # Trailing spaces go, unless they could be floor, as at a way out on the right.
    is_ragged = _have_side_walls(bare, walls) and any(len(row) != width for row in rows)
    has_right_wall = all(len(row) == width and row[-1] in walls for row in bare if row)
    if is_ragged or has_right_wall:
        rows = [row or spaces[:width] for row, spaces in zip(bare, rows, strict=True)]
    required_width = usual_width(rows) if _have_side_walls(rows, walls) else 0
    form = "spaced characters" if pitch > 1 else ""
    columns = () if are_strings else range(indent + 1, sys.maxsize, pitch)
    return Grid(rows, lines, walls, form, required_width, columns)


def _have_side_walls(rows: Sequence[str], walls: str) -> bool:
    return all(row[0] in walls and row[-1] in walls for row in rows if row)


def _pitch(rows: Sequence[str]) -> int:
    """Return how many columns make a square, where all but the first of them are blank."""
    # Under three rows or columns, wide blanks may line up by chance.
    is_large = len(rows) > 2 and any(len(row.split()) > 2 for row in rows)
    for pitch in (4, 3, 2) if is_large else (2,):
        blanks = (row.rstrip()[at::pitch] for row in rows for at in range(1, pitch))
        if not any(each.strip(" ") for each in blanks) and any(row[2:].strip() for row in rows):
            return pitch
    return 1


def usual_width(rows: Sequence[str]) -> int:
    """Return how long the rows were meant to be. A paste cannot shorten a solid border."""
    return len(rows[0]) if len(rows[0]) == len(rows[-1]) else mode(map(len, rows))


def damaged_rows(grid: Grid, choices: Choices) -> Iterator[Problem]:
    """Yield the rows that are empty, indented unlike the rest, or not as long as all must be."""
    bare = [row.strip() for row in grid.rows]
    has_sides = _have_side_walls(bare, grid.walls)
    is_block = has_sides and len(set(map(len, bare)) - {0}) == 1
    indent, width = mode(map(indent_of, grid.rows)), grid.required_width
    for number, row in enumerate(grid.rows):
        if not row or (has_sides and row.isspace() and not choices.lines):
            mend = "remove it, or fill it with dots if it is floor. A file holds one maze"
            yield grid.problem((number, 0), f"an empty line inside the maze: {mend}")
        elif is_block and bare[number] and indent_of(row) != indent:
            message = "this row is indented unlike the others: line it up with them"
            yield grid.problem((number, indent_of(row)), message)
        elif width and len(row) != width:
            fact = f"this row has {counted(len(row), 'square')} and the maze is {width} wide"
            short = "put the missing ones back (a paste often collapses spaces)"
            mend = short if len(row) < width else f"remove {len(row) - width}"
            yield grid.problem((number, min(len(row) - 1, width)), f"{fact}: {mend}")
