"""A maze as one long number with a bit a square, so that a shift looks at all neighbours at once.

The first square is the highest bit. Each newline is a 0, which keeps the rows apart.
"""

from puzzlequest.core.grid import Position
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import SQUARES, WALL, index_of


def bits_of(text: str, squares: str) -> int:
    """Set a bit for each place where the text has one of these squares."""
    digits = bytearray(b"0" * 256)
    for square in squares:
        digits[ord(square)] = ord("1")
    return int(text.encode("ascii").translate(digits), 2)


def bit_at(text: str, position: Position) -> int:
    """Set the bit of one position."""
    return 1 << (len(text) - 1 - index_of(text, position))


def with_two_ways(floor: int, stride: int) -> int:
    """Set the bits that have floor on at least two sides."""
    east, west, south, north = floor << 1, floor >> 1, floor << stride, floor >> stride
    return east & west | south & north | (east | west) & (south | north)


def count_dead_ends(maze: Maze) -> int:
    """Count the squares with just one way out, other than the start and the goal."""
    floor = bits_of(maze.text, SQUARES.replace(WALL, ""))
    stride = maze.size.width + 1
    with_a_way = floor << 1 | floor >> 1 | floor << stride | floor >> stride
    ends = bit_at(maze.text, maze.start) | bit_at(maze.text, maze.goal)
    return (floor & with_a_way & ~with_two_ways(floor, stride) & ~ends).bit_count()
