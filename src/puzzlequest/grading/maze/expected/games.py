"""What a program is put through: the mazes, the example games, and calls of the small functions.

They are the same for every seed, so that no mark depends on luck. The seed only names one file
and fills a walled-off corner of its maze, so that stored output cannot pass.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from puzzlequest.core.dice import Dice
from puzzlequest.core.grid import COMPASS, Position
from puzzlequest.core.maze.squares import position_of
from puzzlequest.grading.maze.expected.reference import ExpectedTurn, ModelAnswer, Script
from puzzlequest.grading.wording import Wording

Arguments = tuple[object, ...]

EXAMPLE_FILE = "maze1.txt"
_EXAMPLE = "#####\n#  Z#\n# ###\n#  P#\n#####"
EXAMPLE_COMMANDS = ("a|b|?|e|e", "s|w|s|b|s|r|s|s|e|q\nn|p|e", "q\nasdasd")
_LARGE = """\
############
#          #
# ##### ## #
# #???# Z  #
# #???#  # #
# #???## # #
# #####    #
#       ## #
## #D## #  #
#  #    # ##
# ## ## #  #
#     #   P#
############"""


class Calls(NamedTuple):
    """Calls of one function, made one after another in one run."""

    arguments: Sequence[Arguments]
    is_rare: bool = False
    """Whether no game would make such calls."""


def example_maze(wording: Wording) -> Script:
    return Script(EXAMPLE_FILE, wording.translated(_EXAMPLE))


def open_maze(wording: Wording) -> Script:
    """Return a wide maze whose pokemon stand in row 2, each free to be met from any side."""
    wall, space = wording.characters["wall"], wording.characters["open"]
    middle = space + space.join(wording.characters["goal"] + wording.hazards) + space
    inside = [wall * len(middle), space * len(middle), middle, space * len(middle)]
    return Script("open.txt", "\n".join(wall + row + wall for row in [*inside, inside[0]]))


def large_maze(wording: Wording, seed: int) -> Script:
    """Return the one maze that the seed varies, in squares that the player cannot reach."""
    dice = Dice(seed)
    text = "".join("# "[dice.below(2)] if square == "?" else square for square in _LARGE)
    return Script(f"large{100 + dice.below(900)}.txt", wording.translated(text))


def function_calls(wording: Wording, seed: int) -> dict[str, list[Calls]]:
    """Return the calls of each small function, beginning with the specification's examples."""
    example, wide = example_maze(wording).maze, open_maze(wording).maze
    large = large_maze(wording, seed).maze
    space = wording.characters["open"]
    squares = [position_of(wide, at) for at, square in enumerate(wide) if square == space]
    far: list[Position] = [(1, 10), (11, 1), (10, 10), (7, 7), (11, 9), (3, 9), (9, 4), (7, 2)]
    places = [*product([example], [(1, 2), (2, 1), (3, 2)]), *product([wide], squares)]
    places += product([large], far)
    moves = [((1, 1), "s"), ((1, 1), "n"), ((3, 2), "e"), ((1, 2), "e")]
    return {
        "get_position_in_direction": [
            Calls([((2, 3), "e"), ((2, 3), "s")]),
            Calls([*product([(2, 3), (1, 1), (12, 40), (7, 7)], COMPASS)]),
            Calls([*product([(0, 0)], COMPASS)], is_rare=True),
        ],
        "print_maze": [
            Calls([(example, (1, 1))]),
            Calls(places),
            Calls([(example, (3, 3)), (example, (1, 3))], is_rare=True),  # on a pokemon
        ],
        "move": [
            Calls([(example, *rest) for rest in moves]),
            Calls([(*place, way) for place, way in product(places, COMPASS)]),
        ],
        "get_legal_directions": [
            Calls([(example, at) for at in ((1, 1), (1, 3), (3, 1))]),
            Calls(places),
        ],
    }


def maze_files(wording: Wording, seed: int) -> dict[str, bytes]:
    """Return every maze that is played, by its file's name."""
    scripts = [example_maze(wording), open_maze(wording), large_maze(wording, seed)]
    return {script.file: f"{script.maze}\n".encode() for script in scripts}


def example_turns(wording: Wording) -> list[list[ExpectedTurn]]:
    """Return the turns of each of the specification's example games."""
    model, maze = ModelAnswer(wording), example_maze(wording)
    return [model.turns(maze.playing(commands)) for commands in EXAMPLE_COMMANDS]


def example_games(wording: Wording) -> list[str]:
    """Return each example game as it looks on the screen, with the typed lines."""
    return [
        "".join(turn.text if turn.typed is None else f"{turn.typed}\n{turn.text}" for turn in turns)
        for turns in example_turns(wording)
    ]
