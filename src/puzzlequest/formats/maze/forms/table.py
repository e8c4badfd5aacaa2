"""Mazes as tables: cells parted by commas, tabs, bars and the like, or numbers by spaces."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from statistics import mode
from unicodedata import normalize

from puzzlequest.core.maze.squares import OPEN
from puzzlequest.formats.maze.choices import Choices, upper
from puzzlequest.formats.maze.grid import (
    Grid,
    GridError,
    Line,
    corner_character,
    find_walls,
    indent_of,
    is_balanced,
)
from puzzlequest.formats.maze.titles import certain_rows, without_titles
from puzzlequest.formats.plain import quoted

_RULE = re.compile(r"\+([-=]+\+){2,}|(?=.*\|)(?=.*---)[-|: ]+")  # of a framed or Markdown table
_LONE_ZERO = re.compile(r"(?<!\S)0(\.(0+e\+00)?)?(?!\S)")
_RUN = re.compile(r"(?<!\S)0[0-9]")  # of squares, since no number is written so
_QUOTED = re.compile(r"""(["'])(.*)\1""")
_WHOLE = re.compile(r"(-?\d+)(?:\.0*)?(?:E\+0+)?")  # as NumPy and spreadsheets save a whole number
_STAND_INS = range(0xE000, 0xF900)  # Unicode's private characters


class _Squares(dict[str, str]):
    """Maps a cell's text to one character: a stand-in for a long cell, which ``names`` keeps."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}

    def __missing__(self, cell: str) -> str:
        name = upper(normalize("NFKC", cell).strip())
        name = match[2].strip() if (match := _QUOTED.fullmatch(name)) else name
        name = match[1] if (match := _WHOLE.fullmatch(name)) else name
        if len(name) <= 1:
            self[cell] = name or OPEN
        elif name != cell:
            self[cell] = self[name]
        elif len(self.names) == len(_STAND_INS):
            raise GridError(f"a table may have {len(_STAND_INS):,} different cells, and no more")
        else:
            self[cell] = chr(_STAND_INS[len(self.names)])
            self.names[self[cell]] = name
        return self[cell]


def read_table(lines: Sequence[Line], choices: Choices) -> Grid | None:
    """Return a grid with a square for each cell, less headings and margins; None for no table."""
    lines = [line for line in lines if not _RULE.fullmatch(line.text.strip())]
    certain = [text.strip(" ") for text in certain_rows(lines)]
    if not certain or not (delimiter := _delimiter(certain, choices.named)):
        return None
    is_framed = delimiter == "|" and all(row[0] == row[-1] == "|" for row in certain if "|" in row)
    squares = _Squares()

    @cache
    def row_of(text: str) -> str:
        cells = _cells(text, delimiter)
        return "".join(map(squares.__getitem__, cells[1:-1] if is_framed else cells))

    body = without_titles(lines, choices, row_of)
    dropped = [row_of(line.text) for line in set(lines) - set(body) if delimiter in line.text]
    rows = [row_of(line.text) for line in body]
    if not rows:
        return None
    if has_header := len(rows) > 1 and _counts_up(rows[0], squares):
        body, rows = body[1:], rows[1:]
    margin = min(indent_of(row) for row in rows if row.strip())
    first_column = OPEN * has_header + "".join(row[margin : margin + 1] for row in rows)
    left = margin + 1 if _counts_up(first_column, squares) else margin
    right = max(len(row.rstrip()) for row in rows)
    table = [row[left:right] for row in rows]
    named_walls = _named_walls(choices, "".join(table), squares)
    walls = named_walls or find_walls(table, choices.marks, hazards="ZDR")  # a W is a wall here
    grid = Grid(table, body, walls, "a table", mode(map(len, table)), names=squares.names)
    _refuse_strays(grid)
    has_side_margin = margin or right < max(map(len, rows))
    if has_side_margin or any(len(row) >= right for row in dropped):
        _require_clear_edge(grid)
    return grid


def _named_walls(choices: Choices, text: str, squares: _Squares) -> str:
    """Return the squares that the user named as one cell, as a list of cells, or as characters."""
    walls = choices.walls or ""
    if walls and squares[walls] in text:
        return squares[walls]
    if len(choices.wall_cells) > 1:
        return "".join(squares[cell] for cell in choices.wall_cells)
    if any(name in walls and square in text for square, name in squares.names.items()):
        raise GridError(f"no cell is {quoted(walls)}: put commas between the walls, as in 10,20")
    return walls


def _refuse_strays(grid: Grid) -> None:
    """Refuse a cell such as ``[1`` or ``"1``, which is left of a list that could not be read."""
    for square, name in grid.names.items():
        is_stray = not is_balanced(name) or name.strip("\"'") != name
        if is_stray and (place := next(grid.find(square), None)):
            fault = "a stray bracket or quote: a file holds one list, of lists or of strings"
            raise GridError(*grid.problem(place, fault))


def _require_clear_edge(grid: Grid) -> None:
    """Refuse a table with empty cells and no border, where what was dropped could be floor."""
    corner = corner_character(grid.rows).strip()
    has_border = corner and len(replace(grid, walls=corner).open_border) <= 2  # ways in and out
    if OPEN in grid.text and not has_border:
        doubt = "with no border, the empty cells at the edge could be floor or a margin"
        raise GridError(f"{doubt}: put a dot in each cell that is floor")


def _delimiter(rows: list[str], named: str) -> str:
    """Return the middle row's delimiter, a space for a grid of numbers, or else ""."""
    middle = rows[len(rows) // 2].strip().removesuffix(";")
    for delimiter in ";,\t|&:":  # between semicolons, a comma is a decimal point
        if delimiter in middle and delimiter not in named:
            is_uneven = len({row.count(delimiter) for row in rows}) > 1
            is_block = len(set(map(len, rows))) == 1 or any("###" in row for row in rows)
            is_a_square = is_uneven and is_block  # as a comma is in a maze of characters
            return "" if is_a_square else delimiter
    return OPEN if _are_numbers(rows) else ""


def _are_numbers(rows: list[str]) -> bool:
    """Tell whether rows are numbers between spaces, with a 0, rather than digits as characters."""
    if not any("0" in row and OPEN in row and _LONE_ZERO.search(row) for row in rows):
        return False
    counts = [len(row.split()) for row in rows]
    has_blank_floor = len(set(counts[1:])) > 1 and any(OPEN * 2 in row for row in rows)
    return not (has_blank_floor or 1 in counts or any(map(_RUN.search, rows)))


def _cells(text: str, delimiter: str) -> list[str]:
    """Split a line, without what ends a row in LaTeX or in a matrix."""
    text = text.removesuffix("\\\\").removesuffix("" if delimiter == ";" else ";")
    if delimiter == OPEN:
        return text.split()
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))


def _counts_up(row: str, squares: _Squares) -> bool:
    """Tell whether some squares are headings, such as 0, 1, 2, 3 or A, B, C, D."""
    cells = [squares.names.get(square, square) for square in row.lstrip()]
    values = [int(cell) if cell.isdecimal() and len(cell) < 5 else ord(cell[0]) for cell in cells]
    least = 3 if row.startswith(OPEN) else 4  # a maze's own row may well be 0, 1, 2
    return len(values) >= least and all(b == a + 1 for a, b in pairwise(values))
