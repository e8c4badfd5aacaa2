"""Routes through a maze, found on a flat array of one byte a square."""

from collections import deque
from collections.abc import Iterator

from puzzlequest.core.grid import Position, neighbour
from puzzlequest.core.maze.bits import bit_at, bits_of, with_two_ways
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import GOAL, HAZARDS, OPEN, WALL

_CLOSED, _FREE, _HAZARD = 0, 1, 2
_N, _S, _E, _W = b"nsew"
_FROM_DIGITS = bytes.maketrans(b"01", bytes([_CLOSED, _FREE]))
_FROM_SQUARES = bytes.maketrans(
    (WALL + "\n" + OPEN + GOAL + "".join(HAZARDS)).encode(),
    bytes([_CLOSED, _CLOSED, _FREE, _FREE, *(_HAZARD for _ in HAZARDS)]),
)


def _padded(kinds: bytes, stride: int) -> bytearray:
    """Add a closed row at each end. With the newlines, they wall in a maze with an open border."""
    return bytearray().join([bytes(stride), kinds, bytes(stride + 1)])


def _index(position: Position, stride: int) -> int:
    """Find a position in the array."""
    return (position[0] + 1) * stride + position[1]


def _offsets(stride: int) -> dict[int, int]:
    """Say how far each move goes in the array."""
    return {_N: -stride, _S: stride, _E: 1, _W: -1}


def _follow(marks: bytearray, stride: int, origin: int, leap: int = 1) -> str:
    """Collect the moves that a search from the goal left in the squares."""
    offsets = {move: offset * leap for move, offset in _offsets(stride).items()}
    moves = bytearray()
    while move := marks[origin]:
        moves.append(move)
        origin += offsets[move]
    route = bytearray(len(moves) * leap)
    for repeat in range(leap):
        route[repeat::leap] = moves
    return route.decode("ascii")


def _without_dead_ends(maze: Maze, start: Position, stride: int) -> bytes:
    """Return the kind of each square, with short dead ends closed: no shortest route enters one."""
    floor = bits_of(maze.text, OPEN + GOAL)
    ends = bit_at(maze.text, start) | bit_at(maze.text, maze.goal)
    while True:
        before = floor.bit_count()
        for _ in range(8):
            floor &= with_two_ways(floor, stride) | ends
        # These rounds cost as much as searching one square in fifty, and so must close as many.
        if before - floor.bit_count() <= len(maze.text) // 50:
            digits = f"{floor:0{len(maze.text)}b}"
            return digits.encode("ascii").translate(_FROM_DIGITS)


def _leap(marks: bytearray, stride: int, *ends: Position) -> int:
    """Say how many squares a search may go at once: two in a lattice, as most mazes are.

    If no square is free where an even row meets an even column, a route between odd rows and
    columns can turn only at every second square.
    """
    even_rows = range(stride, len(marks), 2 * stride)
    has_posts = not any(_FREE in marks[row : row + stride : 2] for row in even_rows)
    return 2 if has_posts and all(row % 2 and column % 2 for row, column in ends) else 1


def _exits(marks: bytearray, stride: int) -> bytes:
    """Give each square a bit for each move that leads to it, so that a search tries no wall."""
    free, exits = int.from_bytes(marks, "little"), 0
    for bit, offset in enumerate(_offsets(stride).values()):
        shift = 8 * offset + bit
        exits |= free << shift if shift > 0 else free >> -shift
    return exits.to_bytes(len(marks), "little")


def shortest_route(maze: Maze, start: Position | None = None) -> str | None:
    """Return the fewest moves to the goal that avoid every hazard, or None if there are none."""
    start = start or maze.start
    if maze[start] not in (OPEN, GOAL):
        return None
    stride = maze.size.width + 1
    marks = _padded(_without_dead_ends(maze, start, stride), stride)
    origin, goal = _index(start, stride), _index(maze.goal, stride)
    leap = _leap(marks, stride, start, maze.goal)
    exits = _exits(marks, stride)
    backwards = [(-offset * leap, move) for move, offset in _offsets(stride).items()]
    steps = [[step for bit, step in enumerate(backwards) if ways >> bit & 1] for ways in range(16)]
    # Searching breadth first from the goal lets each square hold the move that leads there.
    marks[goal] = _CLOSED
    frontier = [goal]
    while frontier and marks[origin] == _FREE:
        reached = []
        for here in frontier:
            for offset, move in steps[exits[here]]:
                if marks[there := here + offset] == _FREE:
                    marks[there] = move
                    reached.append(there)
        frontier = reached
    return None if marks[origin] == _FREE else _follow(marks, stride, origin, leap)


def positions_along(start: Position, route: str) -> Iterator[Position]:
    """Yield the position after each move."""
    for move in route:
        yield (start := neighbour(start, move))


def blocking_hazards(maze: Maze) -> list[Position] | None:
    """List the fewest hazards whose removal lets the maze be won, from the start onwards.

    The list is empty if it can be won already. None means that the walls alone prevent it.
    """
    stride = maze.size.width + 1
    marks = _padded(maze.text.encode().translate(_FROM_SQUARES), stride)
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
    route = _follow(marks, stride, origin)
    return [place for place in positions_along(maze.start, route) if maze[place] in HAZARDS]
