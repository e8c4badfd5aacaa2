"""A route as text, counted in the file's own cells where they are not its squares."""

import re
from math import gcd

from puzzlequest.core.grid import COMPASS, DELTAS, Size
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.routes import positions_along, shortest_route
from puzzlequest.core.maze.squares import GOAL, HAZARDS, OPEN, WALL, index_of, with_player
from puzzlequest.formats.plain import counted

SQUARE = Size(1, 1)
_HAZARD = re.compile(f"[{''.join(HAZARDS)}]")
_PER_LINE = 40  # commands, which then fit in 80 columns


def _draw_route(maze: Maze, route: str) -> str:
    """Return the maze with the player at the start, and dots from there to the goal."""
    squares = bytearray(with_player(maze.text, maze.start), "ascii")
    offsets = {move: index_of(maze.text, DELTAS[move]) for move in COMPASS}
    here, dot = index_of(maze.text, maze.start), ord(".")
    for move in route[:-1]:
        here += offsets[move]
        squares[here] = dot
    return squares.decode("ascii")


def as_commands(route: str) -> str:
    """Return a route as the game reads it: a command a line."""
    return "\n".join([*route, ""])


def describe_route(maze: Maze, route: str, cell: Size = SQUARE) -> str:
    """Write a route for a person: drawn on the maze, then counted and spelled, in cells."""
    moves = route_in_cells(maze, route, cell)
    lines = (" ".join(moves[at : at + _PER_LINE]) for at in range(0, len(moves), _PER_LINE))
    heading = f"Shortest route: {counted(len(moves), 'move')}"
    if cell != SQUARE:
        heading += f" from cell to cell ({counted(len(route), 'command')} in the games)"
    if cell.height == 1 and moves != route:
        maze, route = _narrowed(maze, cell.width), moves
    return "\n".join([_draw_route(maze, route), "", heading, *lines, ""])


def cell_width(maze: Maze) -> int:
    """Return 2 for a maze drawn with ## for each wall, 3 for ###, and so on; else 1."""
    rows, width = maze.text.split("\n"), 0
    if len(rows) < 3 or _wall_edges(rows[0]) == _wall_edges(rows[1]):  # thick both ways
        return 1
    for row in rows:
        if (width := gcd(width, *_wall_edges(row))) == 1:
            return 1
    ends = {(row, column - column % width) for row, column in (maze.start, maze.goal)}
    is_safe = not any(_HAZARD.search(rows[row], column, column + width) for row, column in ends)
    return width if len(ends) == 2 and is_safe else 1  # each end needs a cell of its own


def _wall_edges(row: str) -> list[int]:
    return [edge for run in re.finditer(f"{WALL}+", row) for edge in run.span()]


def with_wide_hazards(maze: Maze, width: int) -> Maze:
    """Return the maze with each hazard filling its cell, so that no route slips past one."""
    if width == 1 or not _HAZARD.search(maze.text):
        return maze

    def filled(cell: re.Match[str]) -> str:
        hazard = _HAZARD.search(cell[0])
        return hazard[0] * width if hazard else cell[0]

    return Maze(re.sub(f".{{{width}}}", filled, maze.text), maze.start)


def route_in_cells(maze: Maze, route: str, cell: Size) -> str:
    """Return a shortest route from cell to cell, given one from square to square."""
    if cell == SQUARE:
        return route
    if cell.height == 1:  # a move across is cheaper in cells, so another route may be shorter
        return shortest_route(_narrowed(maze, cell.width)) or ""
    # In a line drawing, the cells are where odd rows meet odd columns.
    places = [maze.start, *positions_along(maze.start, route)]
    arrivals = [at for at, (row, column) in enumerate(places) if row % 2 and column % 2]
    return "".join(route[at - 1] for at in arrivals[1:])


def _narrowed(maze: Maze, width: int) -> Maze:
    """Return the maze with one square for every ``width`` across."""
    text = "\n".join(row[::width] for row in maze.text.replace(GOAL, OPEN).split("\n"))
    start, goal = ((row, column // width) for row, column in (maze.start, maze.goal))
    at = index_of(text, goal)
    return Maze(text[:at] + GOAL + text[at + 1 :], start)
