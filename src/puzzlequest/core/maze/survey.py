"""Counts that describe a maze."""

from puzzlequest.core.maze.bits import bit_at, bits_of, with_one_way, with_two_ways
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import HAZARDS, SQUARES, WALL


def count_hazards(maze: Maze) -> int:
    """Count the hazards of all kinds."""
    return sum(map(maze.text.count, HAZARDS))


def count_dead_ends(maze: Maze) -> int:
    """Count the squares with just one way out, other than the start and the goal."""
    floor = bits_of(maze.text, SQUARES.replace(WALL, ""))
    stride = maze.size.width + 1
    spared = with_two_ways(floor, stride) | bit_at(maze.text, maze.start)
    spared |= bit_at(maze.text, maze.goal)
    return (floor & with_one_way(floor, stride) & ~spared).bit_count()
