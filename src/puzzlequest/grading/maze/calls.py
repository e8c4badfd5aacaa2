"""The calls that the four small functions are put through, and their right answers."""

import ast
import io
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from itertools import product
from typing import NamedTuple

from puzzlequest.core.dice import Dice
from puzzlequest.core.grid import COMPASS, Position
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import GOAL, HAZARDS, OPEN, WALL, legal_directions, step
from puzzlequest.grading.maze.games import CROSS, EXAMPLE, pick
from puzzlequest.interaction import assignment

FUNCTIONS = ("get_position_in_direction", "print_maze", "move", "get_legal_directions")
Arguments = tuple[object, ...]


class Trial(NamedTuple):
    """A case of a function: some calls, made one after another."""

    function: str
    name: str
    calls: Sequence[Arguments]


def right_answer(function: str, arguments: str) -> tuple[str, str]:
    """Call our own function, and return the repr of its value and what it prints."""
    with redirect_stdout(io.StringIO()) as printed:
        try:
            value = getattr(assignment, function)(*ast.literal_eval(arguments))
        except (ValueError, TypeError, SyntaxError, LookupError, AttributeError):
            value = None  # a student's game called it wrongly, and will show so by itself
    return repr(value), printed.getvalue()


def trials(mazes: Sequence[Maze], seed: int) -> Iterator[Trial]:
    """Yield the cases of all four functions, the random ones on the given mazes."""
    dice = Dice(seed)
    example, cross = EXAMPLE.maze.text, CROSS.maze.text
    anywhere = [(maze.text, pick(_squares(maze), dice)) for maze in mazes for _ in range(3)]
    everywhere = [(cross, position) for position in _squares(CROSS.maze)]
    far = [((dice.below(99), dice.below(99)), way) for way in COMPASS * 3]
    steps = [(*place, way) for place, way in product(everywhere, COMPASS)]
    meeting = {
        kind: [call for call in steps if step(*call)[1] in kind]
        for kind in (OPEN, WALL, GOAL + "".join(HAZARDS))
    }
    open_steps, wall_steps, pokemon_steps = meeting.values()
    cases: dict[str, dict[str, Sequence[Arguments]]] = {
        "get_position_in_direction": {
            "the examples": [((2, 3), "e"), ((2, 3), "s")],
            "north and west": [((2, 3), "n"), ((2, 3), "w")],
            "a direction need not be legal": [((0, 0), way) for way in COMPASS],
            "random positions": far,
        },
        "print_maze": {
            "the example": [(example, (1, 1))],
            "a maze that is not square": everywhere,
            "the player on a pokemon": [(example, (3, 3)), (example, (1, 3))],
            "random mazes": anywhere,
        },
        "move": {
            "the examples": [
                (example, *rest)
                for rest in (((1, 1), "s"), ((1, 1), "n"), ((3, 2), "e"), ((1, 2), "e"))
            ],
            "onto open squares": open_steps,
            "into walls": wall_steps,
            "onto pokemon": pokemon_steps,
            "random mazes": [(*place, way) for place, way in product(anywhere, COMPASS)],
        },
        "get_legal_directions": {
            "the examples": [(example, position) for position in ((1, 1), (1, 3), (3, 1))],
            "the order n, s, e, w": [(cross, (2, 2)), (cross, (2, 3)), (cross, (1, 2))],
            "a pokemon is no wall": [(example, (1, 2)), (example, (3, 2)), (cross, (2, 4))],
            "dead ends and corners": [
                place for place in everywhere if len(legal_directions(*place)) < 3
            ],
            "random mazes": anywhere,
        },
    }
    for function, named in cases.items():
        yield from (Trial(function, name, calls) for name, calls in named.items())


def _squares(maze: Maze) -> list[Position]:
    """List the open squares."""
    places = product(range(maze.size.height), range(maze.size.width))
    return [place for place in places if maze[place] == OPEN]
