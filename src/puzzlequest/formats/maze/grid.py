"""The grid that each form's parser gives, and the problems that have a place in a file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from puzzlequest.core.grid import Position, Size
from puzzlequest.core.maze.squares import GOAL, HAZARDS, OPEN, PLAYER, WALL

USUAL_WALLS = "#X*%@+W\u2588\u2593\u25a0\u2b1b"  # hardly ever floor; the last four are blocks
DOT = "."
FLOORS = OPEN + DOT
STARTS = PLAYER + "S"
GOALS = GOAL + "BEFG"
MARKS = STARTS + GOALS + "".join(HAZARDS)
BRACKETS_AND_QUOTES = "[](){}\"'"


class Line(NamedTuple):
    """A line of a file, counted from 1, or a part of it."""

    number: int
    text: str


class Problem(NamedTuple):
    """A fault, with its line and column from 1 in the file, or None where it has no one place."""

    message: str
    line: int | None = None
    column: int | None = None
    text: str = ""
    """The line itself."""

    @property
    def where(self) -> str:
        return f"line {self.line}, column {self.column}" if self.column else f"line {self.line}"

    def describe(self, name: str) -> str:
        """Name the file, the place and the fault."""
        return f"{name}, {self.where}: {self.message}" if self.line else f"{name}: {self.message}"


class GridError(Exception):
    """Why the lines are no grid. Its arguments are those of a Problem."""


@dataclass(frozen=True)
class Grid:
    """Rows with one upper-case character for each square, and where they stand in their file."""

    rows: Sequence[str]
    lines: Sequence[Line]
    walls: str
    form: str = ""
    """What to call the form, unless each character is a square."""
    required_width: int = 0
    """How long every row must be, or 0 if they may differ."""
    columns: Sequence[int] = ()
    """The column in the file, from 1, of each square of a row. Only characters have these."""
    floors: str = FLOORS
    marks: str = MARKS
    names: Mapping[str, str] = field(default_factory=dict)
    """For each character that stands in for a longer cell, that cell."""

    @cached_property
    def text(self) -> str:
        return "\n".join(self.rows)

    @cached_property
    def size(self) -> Size:
        return Size(max(map(len, self.rows)), len(self.rows))

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each character but the walls comes, in order of first use."""
        if not self.text.isascii():
            return Counter(without(self.text, self.walls + "\n"))
        squares = without("".join(map(chr, range(128))), self.walls + "\n")
        used = sorted(filter(self.text.__contains__, squares), key=self.text.find)
        return {each: self.text.count(each) for each in used}  # far quicker than a Counter

    @cached_property
    def repeated(self) -> str:
        """The characters, other than the walls, that come more than once."""
        return "".join(each for each, count in self.counts.items() if count > 1)

    @cached_property
    def open_border(self) -> list[Position]:
        """The squares of the border that are no wall, in reading order."""
        last = len(self.rows) - 1
        return [
            (number, column)
            for number, row in enumerate(self.rows)
            for column in (range(len(row)) if number in (0, last) else sorted({0, len(row) - 1}))
            if row and row[column] not in self.walls
        ]

    @cached_property
    def openings(self) -> list[Position]:
        """The first square of each hole in the border. There are none if a corner is open."""
        gaps, (width, height) = set(self.open_border), self.size
        if gaps & {(0, 0), (0, width - 1), (height - 1, 0), (height - 1, width - 1)}:
            return []
        return [(r, c) for r, c in self.open_border if gaps.isdisjoint({(r - 1, c), (r, c - 1)})]

    def name_of(self, squares: Iterable[str]) -> str:
        """Return squares as the file writes them, with spaces between if some cells are long."""
        return (OPEN if self.names else "").join(self.names.get(each, each) for each in squares)

    def character_for(self, name: str) -> str:
        """Return the character that stands for a cell in the rows, or nothing if none could."""
        character = next((key for key, each in self.names.items() if each == name), name)
        return character if len(character) == 1 else ""

    def at(self, place: Position) -> str:
        """Return the character of a square. All beyond the end of a row is wall."""
        row, column = place
        is_inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row])
        return self.rows[row][column] if is_inside else self.walls[0]

    def find(self, characters: str) -> Iterator[Position]:
        """Yield each place that holds one of the characters, in reading order."""
        for number, row in enumerate(self.rows):
            if any(map(row.__contains__, characters)):
                yield from ((number, at) for at, each in enumerate(row) if each in characters)

    def problem(self, place: Position, message: str) -> Problem:
        """Return a message with a square's line in the file, and its column or else its place."""
        row, column = place
        number, text = self.lines[row]
        if self.columns:
            return Problem(message, number, self.columns[column], text)
        return Problem(f"at {place}, {message}", number)


def without(text: str, characters: str) -> str:
    return text.translate(dict.fromkeys(map(ord, characters)))


def indent_of(text: str) -> int:
    return len(text) - len(text.lstrip())


def is_balanced(text: str) -> bool:
    """Tell whether as many brackets close as open."""
    return sum(map(text.count, "[({")) == sum(map(text.count, "])}"))


def corner_character(rows: Sequence[str]) -> str:
    """Return the character that stands in all four corners of three rows or more, or nothing."""
    ends = rows[0].rstrip(), rows[-1].rstrip()
    corners = {row[:1] for row in ends} | {row[-1:] for row in ends}
    return corners.pop() if len(corners) == 1 and len(rows) > 2 else ""


def find_walls(rows: Sequence[str], marks: Sequence[str], hazards: str) -> str:
    """Return the wall's character: that of the four corners, else #, or X where there is no #.

    Around spaces or dots, the corners count unless they are a hazard. Elsewhere only one of
    USUAL_WALLS does, so a grid of 0 and 1 gets #, and the legend then asks for the walls.
    """
    corner = corner_character(rows)
    floors = sum(row.strip().count(OPEN) + row.count(DOT) for row in rows)
    is_wall = corner not in hazards if floors > 1 else corner in USUAL_WALLS  # one may be a mark
    if is_wall and corner not in ("", *FLOORS, *marks):
        return corner
    has_x = "X" not in marks and any("X" in row for row in rows)
    return "X" if has_x and not any(WALL in row for row in rows) else WALL
