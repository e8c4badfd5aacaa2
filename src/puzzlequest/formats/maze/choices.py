"""What a user may say about a maze file, where the file does not say it."""

from typing import NamedTuple

from puzzlequest.core.errors import PuzzleError
from puzzlequest.core.grid import Position
from puzzlequest.core.maze.model import whole_position
from puzzlequest.core.numbers import whole_number
from puzzlequest.formats.plain import quoted

End = Position | str
"""A start or a goal: a place, or a mark."""


class Choices(NamedTuple):
    """The options of ``read_maze``. None leaves one to the file."""

    start: End | None = None
    goal: End | None = None
    walls: str | None = None
    lines: tuple[int, int] | None = None
    option: str = "{}="
    """How a message writes an option's name: ``--{}`` on the command line."""

    @property
    def marks(self) -> list[str]:
        return [end for end in (self.start, self.goal) if isinstance(end, str)]

    @property
    def wall_cells(self) -> list[str]:
        """The walls as a table's cells: two for ``10,20``, but one for ``#,``."""
        cells = (self.walls or "").split(",")
        return cells if all(cells) else [self.walls or ""]

    @property
    def named(self) -> str:
        """The characters of the walls and the marks, which are never taken for punctuation."""
        return "".join(self.wall_cells + self.marks)

    def checked(self) -> "Choices":
        """Return the choices in upper case. Raises PuzzleError or TypeError for a bad one."""
        return self._replace(
            start=None if self.start is None else check_end(self.start),
            goal=None if self.goal is None else check_end(self.goal),
            walls=None if self.walls is None else check_walls(self.walls),
            lines=None if self.lines is None else check_lines(self.lines),
        )


def check_end(end: End) -> End:
    if not isinstance(end, str):
        return whole_position(end)
    if not end.strip():
        raise PuzzleError("a mark is what one square holds, such as S or 20, and not a space")
    return upper(end.strip())


def check_walls(walls: str) -> str:
    if not isinstance(walls, str):
        raise TypeError('give the walls as a string, such as "1" or "+-|"')
    if walls.split() != [walls]:
        raise PuzzleError(f'name the walls with no space, such as "+-|", not {quoted(walls)}')
    return upper(walls)


def check_lines(lines: tuple[int, int]) -> tuple[int, int]:
    if not isinstance(lines, tuple | list) or len(lines) != 2:
        raise TypeError("give the lines as two numbers: (first, last)")
    first, last = (whole_number(each, "a line") for each in lines)
    if not 1 <= first <= last:
        raise PuzzleError("give the maze's first line and then its last, counted from 1")
    return first, last


def upper(text: str) -> str:
    """Return the text with a to z in upper case. ``str.upper`` can change the length of a line."""
    return text.encode(errors="surrogatepass").upper().decode(errors="surrogatepass")
