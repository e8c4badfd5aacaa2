"""Reading mazes as other programs write them, and as people save them.

One form's parser turns the lines into a grid. One legend says what its squares mean. A file has
one reading, or it is refused with the options that settle it.
"""

from dataclasses import replace
from itertools import islice, pairwise

from puzzlequest.core.errors import InvalidMazeError
from puzzlequest.core.grid import Size
from puzzlequest.core.maze.model import MAX_SIDE, Maze
from puzzlequest.core.maze.squares import OPEN, START
from puzzlequest.formats.maze.choices import Choices
from puzzlequest.formats.maze.forms.characters import damaged_rows, read_characters
from puzzlequest.formats.maze.forms.line_drawing import FORM, read_drawing
from puzzlequest.formats.maze.forms.moving_ai import read_map
from puzzlequest.formats.maze.forms.program_list import unwrap_list
from puzzlequest.formats.maze.forms.table import read_table
from puzzlequest.formats.maze.grid import Grid, GridError, Line, Problem
from puzzlequest.formats.maze.legend import Legend, find_legend, to_maze
from puzzlequest.formats.maze.route import cell_width, with_wide_hazards
from puzzlequest.formats.maze.titles import chosen_lines, has_word, without_titles
from puzzlequest.formats.plain import printable, quoted

NO_MAZE = "there is no maze here: draw one with # for walls, spaces and P for the goal"
TAB = "a tab could be any number of squares: write a space for each"
_NOT_READ = "Pictures, walls of underscores, and lists of nodes, edges or wall codes, are not read"
_MAX_LINES = 10_000  # the largest maze, double-spaced
_MOST_LISTED = 20
# What web pages and word processors put for a space. The last is that of a Windows code page.
_OTHER_SPACES = "\xa0\u2002\u2007\u202f\udca0"
_VALUES = {
    "lines": "the maze's first and last line",
    "walls": "every character that is a wall",
    "start": "a mark, or a row and a column",
    "goal": "a mark, or a row and a column",
}


def read_dialect(text: str, name: str, choices: Choices) -> tuple[Maze, tuple[str, ...], Size]:
    """Return the maze, a note on how it was read, and how many squares lie from cell to cell."""
    try:
        grid, titles = _find_grid(split_lines(text, name), choices)
    except GridError as error:
        hint = f"To leave lines out, give {choices.option.format('lines')}. {_NOT_READ}"
        raise InvalidMazeError(f"{Problem(*error.args).describe(name)}. {hint}") from None
    require_within_limit(grid, name)
    legend = find_legend(grid, titles, choices)
    if not legend.ends and not grid.required_width:  # an editor may strip a way out on the right
        padded = replace(grid, rows=[row.ljust(grid.size.width) for row in grid.rows])
        if len(padded.openings) == 2:
            grid, legend = padded, find_legend(padded, titles, choices)
    if legend.needed:
        raise InvalidMazeError(f"{name}: {_refusal(grid, legend, choices)}")
    maze = to_maze(grid, legend.ends, legend.hazards)
    is_plain = (maze.text, maze.start) == (grid.text, START) and not (grid.form or grid.open_border)
    notes = () if is_plain else (f"Note: {name}: read {_how_read(grid, legend)}.",)
    if grid.form == FORM:
        return maze, notes, Size(2, 2)
    has_border = grid.openings or not grid.open_border  # without one, walls may pair up by chance
    width = cell_width(maze) if has_border and not grid.form else 1
    return with_wide_hazards(maze, width), notes, Size(width, 1)


def split_lines(text: str, name: str) -> list[Line]:
    """Split a file into lines, with every kind of space made plain."""
    for space in _OTHER_SPACES:
        text = text.replace(space, " ")
    texts = text.replace("\N{VARIATION SELECTOR-16}", "").split("\n", _MAX_LINES + 1)
    if len(texts) > _MAX_LINES + 1 or max(map(len, texts)) > _MAX_LINES:
        limit = f"{_MAX_LINES:,} lines of {_MAX_LINES:,} characters"
        raise InvalidMazeError(f"{name}: too large: the limit is {limit}")
    return [Line(number, each) for number, each in enumerate(texts, 1)]


def require_within_limit(grid: Grid, name: str) -> None:
    if max(grid.size) > MAX_SIDE:
        limit = f"a maze is at most {MAX_SIDE}x{MAX_SIDE}"
        raise InvalidMazeError(f"{name}: {limit}, and this one is {grid.size}")


def lines_outside(grid: Grid, lines: list[Line]) -> list[Line]:
    return lines[: grid.lines[0].number - 1] + lines[grid.lines[-1].number :]


def _find_grid(file: list[Line], choices: Choices) -> tuple[Grid, list[Line]]:
    """Return the grid of the first form that fits, and the text around it."""
    lines = chosen = chosen_lines(file, choices)
    if unwrapped := unwrap_list(lines, choices):
        body, around = unwrapped
        lines, choices = body, choices._replace(lines=(1, len(file)))  # so that no row is a title
    else:
        body, around = without_titles(lines, choices), []
    if not body:
        raise GridError(NO_MAZE)
    grid = read_map(lines, choices) or read_drawing(body, choices) or read_table(lines, choices)
    if not grid:
        grid = read_characters(body, choices, are_strings=bool(unwrapped))
        for above, line in pairwise(body):
            if not choices.lines and len(line.text) != len(above.text) and has_word(line.text):
                raise GridError("text among the rows, so this is no grid", line.number)
    if place := next(grid.find("\t"), None):
        raise GridError(*grid.problem(place, TAB))
    if problem := next(damaged_rows(grid, choices), None):
        raise GridError(*problem)
    # A list's last row may run on with a number to a line, as in indented JSON.
    run_on = {line for line in chosen if unwrapped and line.text.strip(" ,").isdecimal()}
    return grid, [line for line in lines_outside(grid, file) if line not in run_on] + around


def _refusal(grid: Grid, legend: Legend, choices: Choices) -> str:
    """Return every option that is still needed and why, then the characters of the grid."""
    options = {name: choices.option.format(name) for name in _VALUES if name in legend.needed}
    listed = " and ".join(", ".join(options.values()).rsplit(", ", 1))
    said = [f"mend the file, or give {listed}"]
    said += [f"  {options[name]} ({_VALUES[name]}): {legend.needed[name]}" for name in options]
    where = f"lines {grid.lines[0].number} to {grid.lines[-1].number}"
    said.append(f"The {grid.size} grid on {where} holds:")
    counts = {wall: grid.text.count(wall) for wall in grid.walls if wall in grid.text} | grid.counts
    for each, count in islice(counts.items(), _MOST_LISTED):
        place = next(grid.find(each))
        name = "space" if each == OPEN else quoted(grid.name_of(each))
        often = "once," if count == 1 else f"{count:,} times, first"
        said.append(f"  {name:5} {often} at {place}: {grid.problem(place, '').where}")
    if len(counts) > _MOST_LISTED:
        said.append(f"  and {len(counts) - _MOST_LISTED:,} more")
    if 0 < len(grid.openings) <= _MOST_LISTED:
        said.append(f"Its border is open at {', '.join(map(str, grid.openings))}")
    if any("\udc80" <= each <= "\udcff" for each in counts):
        said.append("The file is not in UTF-8: save it so, to have its characters shown and named")
    elif "walls" in legend.needed:
        said.append(_NOT_READ)
    return "\n".join(said)


def _how_read(grid: Grid, legend: Legend) -> str:
    """Return words such as "'X' as wall; S at (1, 1) as the start; E at (3, 5) as the goal"."""
    marks = {each for each in map(grid.at, legend.ends.values()) if grid.counts[each] == 1}
    marks -= set(grid.floors)
    floors = sorted(grid.counts.keys() - {OPEN, *legend.hazards, *marks}, key=grid.name_of)
    parts = [f"it as {grid.form}"] if grid.form else []
    parts.append(f"{quoted(grid.name_of(grid.walls))} as wall")
    if floors:
        parts.append(f"{quoted(grid.name_of(floors))} as floor")
    if grid.open_border:
        parts.append("all outside its open border as wall")
    for role in ("start", "goal"):
        square = grid.at(place := legend.ends[role])
        mark = f"{printable(grid.name_of(square))} at " if square in marks else ""
        parts.append(f"{mark}{place} as the {role}")
    return "; ".join(parts)
