"""Counts that describe a maze."""

from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import HAZARDS, SQUARES, WALL, legal_directions


def count_hazards(maze: Maze) -> int:
    """Count the hazards of all kinds."""
    return sum(map(maze.text.count, HAZARDS))


def count_dead_ends(maze: Maze) -> int:
    """Count the squares with just one way out, other than the start and the goal."""
    # One bit a square, in one long number: a shift then looks at every neighbour at once.
    bits = dict.fromkeys(SQUARES, "1") | {WALL: "0", "\n": "0"}
    floor = int(maze.text.translate(str.maketrans(bits)), 2)
    stride = maze.size.width + 1
    one = two = 0
    for way in (floor << 1, floor >> 1, floor << stride, floor >> stride):
        two |= one & way
        one |= way
    ends = (floor & one & ~two).bit_count()
    return ends - sum(len(legal_directions(maze.text, at)) == 1 for at in (maze.start, maze.goal))
