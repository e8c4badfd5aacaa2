"""Regular drawings in ``+--+`` or box lines, read with a square for each cell, wall and post."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, gcd

from puzzlequest.core.maze.squares import OPEN, WALL
from puzzlequest.formats.maze.choices import Choices, upper
from puzzlequest.formats.maze.grid import DOT, FLOORS, Grid, GridError, Line, indent_of
from puzzlequest.formats.maze.titles import NO_TITLE

FORM = "a line drawing, with a square for each cell and each wall"
_UPRIGHTS = "|\u2502\u2503\u2551"
_TO_ASCII = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")
    | dict.fromkeys("\u2500\u2501\u2550", "-")
    | dict.fromkeys(_UPRIGHTS, "|")
)
_MISFIT = "\n"  # stands for what a regular drawing cannot hold


def read_drawing(lines: Sequence[Line], choices: Choices) -> Grid | None:
    """Return the squares of a regular line drawing, or None if this is none or walls are named."""
    barred = [at for at, line in enumerate(lines) if any(bar in line.text for bar in _UPRIGHTS)]
    if choices.walls or not barred:
        return None
    grid = _as_grid(lines)
    first, last = max(0, barred[0] - 1), barred[-1] + 1  # a level wall lies beyond the uprights
    if not grid and _as_grid(lines[first : last + 1]):
        raise GridError(NO_TITLE, lines[0 if first else -1].number)
    return grid


def _as_grid(lines: Sequence[Line]) -> Grid | None:
    texts = [upper(line.text).translate(_TO_ASCII).rstrip() for line in lines]
    if len(texts) % 2 == 0 or len(texts) < 3 or not all(texts[at].strip(FLOORS) for at in (0, -1)):
        return None
    indent = min(indent_of(text) for text in texts if text)
    floor = DOT if sum(text.count(DOT) for text in texts) > 1 else OPEN  # one dot may be a mark
    texts = [text[indent:].replace(floor, OPEN) for text in texts]
    posts = re.compile(r"[|+]|(?<=-)[^-]|[^-](?=-)")
    pitch = gcd(*{post.start() for text in texts for post in posts.finditer(text)})
    if pitch < 2:
        return None
    width = ceil((max(map(len, texts)) - 1) / pitch) * pitch + 1
    rows = []
    for number, text in enumerate(text.ljust(width) for text in texts):
        pieces = (text[at : at + pitch] for at in range(0, width, pitch))
        rows.append("".join(map(_wall_and_cell if number % 2 else _post_and_wall, pieces)))
    return None if _MISFIT in "".join(rows) else Grid(rows, lines, WALL, FORM)


@lru_cache
def _post_and_wall(piece: str) -> str:
    """Return two squares for a piece such as ``+--``, of a line between rows of cells."""
    wall = WALL if set(piece[1:]) == {"-"} else _mark_in(piece[1:])
    return WALL + wall if piece[0] in "+-|O*: " else _MISFIT


@lru_cache
def _wall_and_cell(piece: str) -> str:
    """Return two squares for a piece such as ``| S``, of a row of cells."""
    return (WALL if piece[0] == "|" else _mark_in(piece[0])) + _mark_in(piece[1:])


def _mark_in(cell: str) -> str:
    """Return the one character in a cell, a space if it is blank, or else _MISFIT."""
    marks = set(cell) - {OPEN}
    return _MISFIT if len(marks) > 1 or marks & set("+-|#") else "".join(marks) or cell[:1]
