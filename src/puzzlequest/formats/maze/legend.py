"""What the squares of a grid mean. What the file leaves open is asked for, never guessed."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from puzzlequest.core.grid import Position
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import GOAL, HAZARDS, OPEN, START, WALL
from puzzlequest.formats.maze.choices import Choices
from puzzlequest.formats.maze.grid import (
    BRACKETS_AND_QUOTES,
    DOT,
    GOALS,
    STARTS,
    USUAL_WALLS,
    Grid,
    Line,
    corner_character,
    without,
)
from puzzlequest.formats.maze.titles import stated_marks, stated_places, title_about_ends
from puzzlequest.formats.plain import quoted

_PACMAN_FLOORS = "O1234"  # capsules and numbered ghosts


class Legend(NamedTuple):
    """How to read a grid: all that is no wall or hazard is floor."""

    ends: dict[str, Position]
    """The place of "start" and of "goal", where it is known."""
    hazards: str
    needed: dict[str, str]
    """Each option that is still needed, and why. The grid can be read only if there is none."""


def find_legend(grid: Grid, titles: Sequence[Line], choices: Choices) -> Legend:
    """Return the ends and hazards, by the choices or else by default, and what is still needed."""
    named = "".join(map(grid.character_for, choices.marks))
    usual = set(without(grid.marks, grid.walls + named))  # marks that keep their usual meaning
    starts, goals, hazards = ("".join(usual & set(each)) for each in (STARTS, GOALS, HAZARDS))
    known = grid.floors + _only_floor(grid, named) + grid.marks + named
    has_other_goal = choices.goal != GOAL if choices.goal else DOT in grid.counts
    has_only_p = grid.counts.keys() & set(STARTS + GOAL) == {GOAL}
    if grid.walls == "%" and has_only_p and has_other_goal:  # P is Pacman, and a dot its food
        starts, goals, known = GOAL, DOT, known + _PACMAN_FLOORS
    ends, needed = _find_ends(grid, titles, choices, {"start": starts, "goal": goals})
    for role, place in ends.items():
        if fault := _fault_of(grid, place, hazards):
            needed[role] = f"the {role}, {place}, is {fault}"
    if len(ends) == 2 and ends["start"] == ends["goal"]:
        needed["goal" if choices.start else "start"] = f"both ends are at {ends['start']}"
    # A character that comes once is a mark if an end stands on it, or may yet.
    known += "".join(each for each in map(grid.at, ends.values()) if grid.counts.get(each) == 1)
    unknown = without("".join(grid.counts), known)
    spare = 2 - len(ends)  # so many unknown characters may be the marks of the missing ends
    if not choices.lines and (reason := _why_lines_needed(grid, unknown, spare)):
        needed["lines"] = reason
    if reason := _why_walls_needed(grid, choices, unknown, spare):
        needed["walls"] = reason
    return Legend(ends, hazards, needed)


def _only_floor(grid: Grid, named: str) -> str:
    """Return the floor of a maze with usual walls and just one other repeated character, or ""."""
    others = without(grid.repeated, grid.marks + named)
    is_enclosed = grid.walls in USUAL_WALLS and corner_character(grid.rows) == grid.walls
    return others if is_enclosed and len(others) == 1 and others not in USUAL_WALLS else ""


def _find_ends(
    grid: Grid, titles: Sequence[Line], choices: Choices, marks: dict[str, str]
) -> tuple[dict[str, Position], dict[str, str]]:
    """Return the ends that have just one possible place, and why the others are not known."""
    given = {"start": choices.start, "goal": choices.goal}
    ends = {role: end for role, end in given.items() if isinstance(end, tuple)}
    needed, unmarked = {}, []
    for role, end in given.items():
        if isinstance(end, tuple):
            continue
        found = grid.find(grid.character_for(end) if end else marks[role])
        places = set(islice((place for place in found if place not in ends.values()), 2))
        if not end:
            if places:  # a key such as "E = entrance" may contradict the usual mark
                places.update(islice(grid.find(stated_marks(titles, role)), 2))
            places.update(stated_places(titles, role))
        if len(places) == 1:
            ends[role] = places.pop()
        elif places:
            needed[role] = f"the {role} could be at {' or '.join(map(str, sorted(places)[:2]))}"
        elif end:
            needed[role] = f"no square holds {quoted(end)}, or it is the other end"
        else:
            unmarked.append(role)
    if not unmarked:
        return ends, needed
    title = title_about_ends(titles, grid.size)
    defaults = _default_ends(grid, unmarked) if grid.marks and not title else {}
    hint = f", though line {title.number} may give it" if title else ""
    needed |= {role: f"no {role} is marked{hint}" for role in unmarked if role not in defaults}
    is_goal_by_mark = "goal" in ends and not choices.goal and grid.at(ends["goal"]) in GOALS
    if is_goal_by_mark and not defaults:  # the start is unmarked, and a lone E may be an entrance
        needed["goal"] = f"{grid.at(ends.pop('goal'))} could be the start or the goal"
    return defaults | ends, needed


def _default_ends(grid: Grid, unmarked: list[str]) -> dict[str, Position]:
    """Return (1, 1) as the start where the one mark is P, or two openings where there is none."""
    single = grid.counts.keys() - {OPEN, *grid.repeated}
    marks = single | (grid.counts.keys() & set(STARTS + GOALS))
    if marks - set(HAZARDS) == {GOAL} or grid.counts.keys() == {DOT, GOAL}:
        return {"start": START}
    if not marks and len(unmarked) == len(grid.openings) == 2:
        return dict(zip(unmarked, grid.openings, strict=True))
    return {}


def _fault_of(grid: Grid, place: Position, hazards: str) -> str:
    """Return why a route cannot start or end at a place, or nothing."""
    if not grid.size.holds(place):
        return f"outside the maze, which ends at {(grid.size.height - 1, grid.size.width - 1)}"
    if (square := grid.at(place)) in hazards:
        return f"on a {HAZARDS[square]}, unless {square} is named as its mark"
    return "in a wall" if square in grid.walls else ""


def _why_lines_needed(grid: Grid, unknown: str, spare: int) -> str:
    """Return why the lines must be named, or "" if the first and the last are plainly rows."""
    visible_widths = {len(row.rstrip()) for row in grid.rows}
    is_ragged = len(visible_widths) > 1 and len(set(map(len, grid.rows))) > 1
    for line, rows in ((grid.lines[0], grid.rows), (grid.lines[-1], grid.rows[::-1])):
        row, far_half = rows[0], rows[len(rows) // 2 :]
        elsewhere, widths = "".join(far_half), set(map(len, far_half))
        only_here = sum(row.count(c) for c in set(row) & set(unknown) if c not in elsewhere)
        has_own_width = len(far_half) > 1 and len(widths) == 1 and len(row) not in widths
        has_wall = any(wall in row for wall in grid.walls)
        if only_here > spare or has_own_width or (is_ragged and not has_wall):
            return f"line {line.number} could be a title or a row"
    # An editor makes rows ragged by stripping spaces, which explains no other floor.
    if is_ragged and without(grid.repeated, OPEN + grid.marks):
        return "the lines differ in length, so some could be titles"
    if set(unknown) & set(BRACKETS_AND_QUOTES):
        return "the brackets or quotes could be squares, or a list that needs mending"
    return ""


def _why_walls_needed(grid: Grid, choices: Choices, unknown: str, spare: int) -> str:
    """Return why the walls must be named, or "": a character is unknown, or none is wall."""
    repeated = [each for each in unknown if each in grid.repeated]
    if not choices.walls and (repeated or len(unknown) > spare):
        return f"{quoted(grid.name_of((repeated or unknown)[0]))} could be wall or floor"
    kinds = set(grid.repeated) - set(HAZARDS)
    has_wall = any(wall in grid.text for wall in grid.walls)
    if len(kinds) > 1 and grid.marks and not has_wall and (repeated or not choices.walls):
        return f"no square holds the wall, {quoted(grid.name_of(grid.walls))}"
    return ""


def to_maze(grid: Grid, ends: dict[str, Position], hazards: str) -> Maze:
    """Turn a grid into a maze. What a short row lacks is wall."""
    floors = dict.fromkeys(without("".join(grid.counts), hazards), OPEN)
    squares = str.maketrans(floors | dict.fromkeys(grid.walls, WALL))
    rows = [row.translate(squares).ljust(grid.size.width, WALL) for row in grid.rows]
    row, column = ends["goal"]
    rows[row] = rows[row][:column] + GOAL + rows[row][column + 1 :]
    return Maze("\n".join(rows), ends["start"])
