"""Routes through a maze, found on a flat array of one byte a square."""

from collections import deque
from collections.abc import Iterator

from puzzlequest.core.grid import Position, neighbour
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import GOAL, HAZARDS, OPEN

_CLOSED, _FREE, _HAZARD = 0, 1, 2
_N, _S, _E, _W = b"nsew"


def _lay_out(maze: Maze) -> tuple[bytearray, int]:
    """Return the kind of each square, and how far apart the rows are."""
    kinds = bytearray(256)
    kinds[ord(OPEN)] = kinds[ord(GOAL)] = _FREE
    for hazard in HAZARDS:
        kinds[ord(hazard)] = _HAZARD
    stride = maze.size.width + 1
    # The newlines and a row of padding each side wall in a maze with an open border.
    marks = bytearray(stride)
    marks += maze.text.encode("ascii").translate(kinds)
    marks += bytes(stride + 1)
    return marks, stride


def _index(position: Position, stride: int) -> int:
    """Find a position in the array."""
    return (position[0] + 1) * stride + position[1]


def _offsets(stride: int) -> dict[int, int]:
    """Say how far each move goes in the array."""
    return {_N: -stride, _S: stride, _E: 1, _W: -1}


def _follow(marks: bytearray, stride: int, origin: int) -> bytearray:
    """Collect the moves that a search from the goal left in the squares."""
    offsets = _offsets(stride)
    route = bytearray()
    while move := marks[origin]:
        route.append(move)
        origin += offsets[move]
    return route


def shortest_route(maze: Maze, start: Position | None = None) -> str | None:
    """Return the fewest moves to the goal that avoid every hazard, or None if there are none."""
    start = start or maze.start
    if maze[start] not in (OPEN, GOAL):
        return None
    marks, stride = _lay_out(maze)
    origin, goal = _index(start, stride), _index(maze.goal, stride)
    # Searching breadth first from the goal lets each square hold the move that leads there.
    marks[goal] = _CLOSED
    queue = deque([goal])
    while queue:
        here = queue.popleft()
        if here == origin:
            return _follow(marks, stride, origin).decode("ascii")
        # Written out four times: a loop over the directions takes half as long again.
        if marks[there := here + stride] == _FREE:
            marks[there] = _N
            queue.append(there)
        if marks[there := here - stride] == _FREE:
            marks[there] = _S
            queue.append(there)
        if marks[there := here - 1] == _FREE:
            marks[there] = _E
            queue.append(there)
        if marks[there := here + 1] == _FREE:
            marks[there] = _W
            queue.append(there)
    return None


def solve_maze(maze: Maze) -> str | None:
    """Return a shortest win as a string of n, s, e and w, or None if the maze cannot be won."""
    return shortest_route(maze)


def positions_along(start: Position, route: str) -> Iterator[Position]:
    """Yield the position after each move."""
    for move in route:
        yield (start := neighbour(start, move))


def blocking_hazards(maze: Maze) -> list[Position] | None:
    """List the fewest hazards whose removal lets the maze be won, from the start onwards.

    The list is empty if it can be won already. None means that the walls alone prevent it.
    """
    marks, stride = _lay_out(maze)
    origin, goal = _index(maze.start, stride), _index(maze.goal, stride)
    offsets = tuple(_offsets(stride).items())
    marks[goal] = _CLOSED
    # Flood all that lies behind no hazard, then behind one, and so on.
    queue, hazards = deque([goal]), deque[int]()
    while queue and marks[origin] == _FREE:
        here = queue.popleft()
        for move, offset in offsets:
            if _FREE <= (kind := marks[there := here - offset]) <= _HAZARD:
                marks[there] = move
                (queue if kind == _FREE else hazards).append(there)
        if not queue:
            queue, hazards = hazards, queue
    if marks[origin] == _FREE:
        return None
    route = _follow(marks, stride, origin).decode("ascii")
    return [place for place in positions_along(maze.start, route) if maze[place] in HAZARDS]
