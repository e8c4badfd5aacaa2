"""Holding a maze file to the specification's own definition of valid."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from puzzlequest.core.grid import Size
from puzzlequest.core.maze.bits import count_dead_ends
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.routes import blocking_hazards, shortest_route
from puzzlequest.core.maze.squares import GOAL, HAZARDS, SQUARES, START, WALL
from puzzlequest.formats.files import display_name, read_text
from puzzlequest.formats.maze import dialects, titles
from puzzlequest.formats.maze.choices import Choices
from puzzlequest.formats.maze.forms.characters import damaged_rows, read_characters, usual_width
from puzzlequest.formats.maze.grid import DOT, Grid, Line, Problem
from puzzlequest.formats.maze.legend import to_maze
from puzzlequest.formats.maze.text import MAX_BYTES
from puzzlequest.formats.plain import quoted

MAX_PROBLEMS = 1000
_MAX_REPEATS = 10  # a character that is wrong more often is reported once, with its count
_HOW_TO_WRITE = (
    f"write {WALL} for a wall, a space for floor or the start, {GOAL} for the goal, "
    f"or a hazard ({', '.join(HAZARDS)})"
)


@dataclass(frozen=True, slots=True)
class MazeReport:
    """The problems of a maze file or, where it has none, the figures of its maze."""

    problems: tuple[Problem, ...] = ()
    size: Size | None = None
    length: int | None = None
    """The moves in a shortest win."""
    dead_ends: int | None = None
    hazards: int | None = None

    @property
    def valid(self) -> bool:
        """Whether the maze meets the specification."""
        return not self.problems

    def __bool__(self) -> bool:
        """Make ``if check_maze(...)`` mean what it seems to."""
        return self.valid


def check_maze(
    source: Maze | str | os.PathLike[str], *, lines: tuple[int, int] | None = None
) -> MazeReport:
    """Hold a maze, or the file at a path, to the specification, and report every problem.

    How a file was saved is no problem. ``lines`` is as for ``read_maze``. Raises OSError, or
    PuzzleError for a file that is binary or too large.
    """
    if isinstance(source, Maze):
        return check_text(str(source))
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else None
    if name is None or ("\n" in name and not os.path.exists(name)):
        raise TypeError("give a path or a Maze, not a maze's text or rows: Maze(text) makes one")
    return check_text(read_text(name, MAX_BYTES), display_name(name), lines=lines)


def check_text(
    text: str, name: str = "the maze", *, lines: tuple[int, int] | None = None
) -> MazeReport:
    """Return the report on a file's text."""
    choices = Choices(lines=lines).checked()
    file = dialects.split_lines(text, name)
    body = titles.without_titles(titles.chosen_lines(file, choices), choices)
    if not body:
        return _failed([Problem(dialects.NO_MAZE)])
    grid = read_characters(body, Choices())
    dialects.require_within_limit(grid, name)
    grid = replace(grid, required_width=usual_width(grid.rows))
    return _report(grid, dialects.lines_outside(grid, file))


def _report(grid: Grid, outside: list[Line]) -> MazeReport:
    problems = _capped(_foreign_characters(grid)) + _other_places(grid, outside)
    # Rows that are out of line would make the border and the start look wrong too.
    if damaged := _capped(damaged_rows(grid, Choices())):
        return _failed(problems + damaged + _capped(_goal_problems(grid)))
    problems += _capped(_open_border(grid))
    unplayable = [*_capped(_goal_problems(grid)), *_start_problems(grid)]
    if unplayable or "\t" in grid.counts:
        return _failed(problems + unplayable)
    maze = to_maze(grid, {"start": START, "goal": next(grid.find(GOAL))}, "".join(HAZARDS))
    if (route := shortest_route(maze)) is None:
        return _failed(problems + _capped(_unwinnable(grid, maze)))
    if problems:
        return _failed(problems)
    hazards = sum(map(maze.text.count, HAZARDS))
    return MazeReport((), maze.size, len(route), count_dead_ends(maze), hazards)


def _capped(problems: Iterator[Problem]) -> list[Problem]:
    """Return the first problems: one more than a report can list."""
    return list(islice(problems, MAX_PROBLEMS + 1))


def _failed(problems: list[Problem]) -> MazeReport:
    problems.sort(key=lambda problem: (not problem.line, problem.line, problem.column))
    if len(problems) > MAX_PROBLEMS:
        problems[MAX_PROBLEMS:] = [Problem(f"there are more problems than these {MAX_PROBLEMS:,}")]
    return MazeReport(tuple(problems))


def _foreign_characters(grid: Grid) -> Iterator[Problem]:
    """Yield the spacing between columns, and each character that is no square."""
    if grid.form:
        spacing = grid.problem((0, 0), "the blank columns are only spacing: remove them")
        yield spacing._replace(column=grid.columns[0] + 1)
    walls = {} if grid.walls == WALL else {grid.walls: grid.text.count(grid.walls)}
    for character, count in (walls | grid.counts).items():
        if character in SQUARES and character not in walls:
            continue
        is_common = count > _MAX_REPEATS or character in (DOT, *walls)
        more = f" (the first of {count:,})" if is_common and count > 1 else ""
        for row, column in islice(grid.find(character), 1 if is_common else count):
            written = quoted(grid.lines[row].text[grid.columns[column] - 1])  # in its own case
            fault = f"{written} is no square of the specification{more}: {_HOW_TO_WRITE}"
            yield grid.problem((row, column), dialects.TAB + more if character == "\t" else fault)


def _other_places(grid: Grid, outside: list[Line]) -> list[Problem]:
    """List the titles that give, or may give, another start or goal than the specification's."""
    lines = {titles.title_about_ends(outside, grid.size)}
    for role, usual in (("start", START), ("goal", next(grid.find(GOAL), None))):
        stated = titles.stated_places(outside, role)
        lines |= {line for place, line in stated.items() if place != usual}
    message = f"a maze starts at {START} and ends at {GOAL}, and this may say otherwise: remove it"
    return [Problem(message, line.number, 1, line.text) for line in lines if line]


def _goal_problems(grid: Grid) -> Iterator[Problem]:
    places = grid.find(GOAL)
    if (first := next(places, None)) is None:
        yield Problem(f"there is no goal: mark one square with {GOAL}")
    for place in places:
        yield grid.problem(place, f"another goal, after the one at {first}: keep only one {GOAL}")


def _start_problems(grid: Grid) -> Iterator[Problem]:
    if not grid.size.holds(START):
        yield Problem(f"the maze has no square at {START}, where the start must be")
    elif (square := grid.at(START)) in (grid.walls, GOAL, *HAZARDS):
        yield grid.problem(START, f"the start, {START}, holds {quoted(square)}: make it a space")


def _open_border(grid: Grid) -> Iterator[Problem]:
    last, gaps = len(grid.rows) - 1, set(grid.open_border)
    for row, column in grid.open_border:
        side = {last: "bottom", 0: "top"}.get(row, "right" if column else "left")
        if row not in (0, last) or (row, column - 1) not in gaps:
            yield grid.problem((row, column), f"the {side} border is open: close it with {WALL}")


def _unwinnable(grid: Grid, maze: Maze) -> Iterator[Problem]:
    """Yield why a maze cannot be won: its walls, or the fewest hazards that must go."""
    hazards = blocking_hazards(maze)
    if hazards is None:
        message = f"walls cut the goal at {maze.goal} off from the start: open a way through them"
        yield grid.problem(maze.goal, message)
        return
    for number, place in enumerate(hazards, 1):
        message = f"hazards block every route: remove the {HAZARDS[maze[place]]} at {place}"
        share = f" ({number} of {len(hazards)}, the fewest that will do)" if hazards[1:2] else ""
        yield grid.problem(place, message + share)
