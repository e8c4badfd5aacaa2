"""Ways to grow a perfect maze: one with a single route between any two cells.

Each joins every fresh cell to the cells that it is given, which are already floor.
Seeds are a promise to users, so the draws made here, and their order, must never change.
"""

from array import array
from collections.abc import Sequence

from puzzlequest.core.dice import Dice
from puzzlequest.generators.maze.lattice import FLOOR, FRESH, Lattice

_WAITING = 1  # a cell next to the maze, in Prim's algorithm


def backtracker(lattice: Lattice, grown: Sequence[int], dice: Dice) -> None:
    """Wander until stuck, then back up: long winding corridors and few dead ends."""
    squares, strides, random = lattice.squares, lattice.strides, dice.random
    trail = array("l", grown)
    while trail:
        here = trail.pop()
        while True:
            ways = []
            for stride in strides:  # a comprehension costs a call on Python 3.11
                if squares[here + stride] == FRESH:
                    ways.append(here + stride)
            if not ways:
                break
            if len(ways) == 1:
                there = ways[0]
            else:
                there = ways[int(random() * len(ways))]
                trail.append(here)
            squares[there] = squares[(here + there) >> 1] = FLOOR
            here = there


def wilson(lattice: Lattice, grown: Sequence[int], dice: Dice) -> None:
    """Join loop-erased random walks to the maze: each perfect maze is equally likely."""
    squares, strides, random = lattice.squares, lattice.strides, dice.random
    for first in lattice.all_cells():
        # Writing over the way out of a cell is what erases a loop through it.
        here, square = first, squares[first]
        while square != FLOOR:
            way = int(random() * 4)
            square = squares[there := here + strides[way]]
            if square < len(strides) or square == FLOOR:  # else it is off the lattice
                squares[here] = way
                here = there
        here = first
        while (way := squares[here]) != FLOOR:
            there = here + strides[way]
            squares[here] = squares[(here + there) >> 1] = FLOOR
            here = there


def prim(lattice: Lattice, grown: Sequence[int], dice: Dice) -> None:
    """Add a random cell from the maze's edge each time: many short dead ends."""
    squares, strides, random = lattice.squares, lattice.strides, dice.random
    edge = list(grown)
    while edge:
        chosen = int(random() * len(edge))
        here = edge[chosen]
        edge[chosen] = edge[-1]
        edge.pop()
        inside = []
        for stride in strides:
            square = squares[there := here + stride]
            if square == FLOOR:
                inside.append(there)
            elif square == FRESH:
                squares[there] = _WAITING
                edge.append(there)
        if squares[here] == _WAITING:
            there = inside[int(random() * len(inside))]
            squares[here] = squares[(here + there) >> 1] = FLOOR
