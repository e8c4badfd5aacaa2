"""Routes through a maze."""

from puzzlequest.core.grid import Position
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import GOAL, OPEN

_FREE = 1
_PASSABLE = bytes(_FREE if chr(code) in OPEN + GOAL else 0 for code in range(256))


def shortest_route(maze: Maze, start: Position | None = None) -> str | None:
    """Return the fewest moves to the goal that avoid every hazard, or None if there are none."""
    stride = maze.size.width + 1
    # The newlines and a row of padding each side wall in a maze with an open border.
    padding = bytes(stride)
    marks = bytearray(padding + maze.text.encode("ascii").translate(_PASSABLE) + padding + b"\0")
    origin, goal = ((row + 1) * stride + col for row, col in (start or maze.start, maze.goal))
    # Searching from the goal lets each square hold the move that leads there.
    offsets = {ord("n"): -stride, ord("s"): stride, ord("e"): 1, ord("w"): -1}
    marks[goal] = 0
    frontier = [goal]
    while frontier and marks[origin] == _FREE:
        reached = []
        for here in frontier:
            for move, offset in offsets.items():
                if marks[there := here - offset] == _FREE:
                    marks[there] = move
                    reached.append(there)
        frontier = reached
    route = bytearray()
    while marks[origin] in offsets:
        route.append(marks[origin])
        origin += offsets[marks[origin]]
    return route.decode("ascii") if origin == goal else None
