"""What can be seen from a square of a maze."""

from puzzlequest.core.grid import DELTAS, Position
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import WALL

RADIUS = 9


def visible_from(maze: Maze, origin: Position, radius: int = RADIUS) -> set[Position]:
    """Return the squares within the radius that a straight line from the origin's centre reaches.

    Walls are seen, and hide what lies behind them.
    """
    seen = {origin}
    for way in "nsew":
        seen.update(_quarter(maze, origin, way, radius))
    return seen


def _quarter(maze: Maze, origin: Position, way: str, radius: int) -> list[Position]:
    """Cast shadows through the quarter that lies one way, a rank of squares at a time."""
    down, right = DELTAS[way]
    seen = []
    beams = [(1, -1.0, 1.0)]  # a distance, and the slopes between which light gets that far
    while beams:
        depth, low, high = beams.pop()
        for side in range(-depth, depth + 1):
            near, far = (side - 0.5) / depth, (side + 0.5) / depth
            if far <= low or near >= high:
                continue
            square = (
                origin[0] + down * depth + right * side,
                origin[1] + right * depth + down * side,
            )
            is_wall = maze[square] == WALL
            # Floor counts only if its centre is lit, so that no one sees round a corner.
            is_lit = is_wall or low <= side / depth <= high
            if is_lit and depth * depth + side * side <= radius * (radius + 1):
                seen.append(square)
            if is_wall:
                if low < near and depth < radius:
                    beams.append((depth + 1, low, near))
                low = far
        if low < high and depth < radius:
            beams.append((depth + 1, low, high))
    return seen
