"""The games that interact() is put through: the examples, one for each rule, and random ones."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from puzzlequest.core.dice import Dice
from puzzlequest.core.grid import COMPASS
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.routes import shortest_route
from puzzlequest.core.maze.squares import HAZARDS, WALL, step
from puzzlequest.generators.maze import generate_maze
from puzzlequest.generators.maze.recipe import ALGORITHMS
from puzzlequest.grading.maze.reference import Script

T = TypeVar("T")

EXAMPLE = Script("maze1.txt", Maze("#####\n#  Z#\n# ###\n#  P#\n#####"))
# Wider than high, with a crossing at (2, 2) and a hazard of each specified kind.
CROSS = Script("cross.txt", Maze("#######\n#   # #\n#    D#\n#Z  #P#\n##    #\n#######"))

_SIZES = ((7, 5), (5, 7), (9, 7), (7, 11), (13, 5), (9, 9), (15, 9), (11, 13))
_TO_SPECIFIED_HAZARDS = str.maketrans("RW", "ZD")
_ASIDES = (*"bbbbpp?r", "q\nn", "x", "7", "hello", "", "ns", "n s", "ew", "N", "B", "quit")


class Game(NamedTuple):
    """A case of interact()."""

    name: str
    script: Script
    wordings: tuple[str, ...] = ()
    """The faults of wording and layout that this case pays for, wherever they show."""
    is_example: bool = False


def _game(name: str, commands: str, *wordings: str, on: Script = CROSS) -> Game:
    """Make a case from commands with a bar before each."""
    return Game(name, on.playing(commands.split("|")[1:]), wordings)


# Each rule is tried without the others, and the simplest first, so that faults are told apart.
RULE_GAMES = (
    _game("the first prompt", "", "file-prompt", on=EXAMPLE),
    _game("the command prompt", "", "command-prompt", "prompt-line"),
    _game("moves in each direction", "|e|s|w|n"),
    _game("the maze is shown once a turn", "|s|e", "maze-twice", "maze-extra"),
    _game("empty lines and spaces", "|e|e", "layout"),
    _game("nothing else is printed", "|e|s", "stray", "pause"),
    _game("a wall stops a move", "|n|w|e|e|e|s", "wall-text"),
    _game("finding Pikachu wins", "|s|s|e|e", "win-text", on=EXAMPLE),
    _game("meeting Zubat loses", "|e|e", "lose-text", on=EXAMPLE),
    _game("meeting Doduo loses", "|s|e|e|e|e"),
    _game("? lists the commands", "|?|s|?|e", "help-text"),
    _game("an invalid command", "|7|s|x|e", "invalid-text"),
    _game("an empty line is invalid", "|s||e"),
    _game("ns is invalid", "|s|ns|e|se|north|e"),
    _game("n s is invalid", "|s|n s|e"),
    _game("commands are case-sensitive", "|S|s|P|R|B|Q"),
    _game("spaces round a command are ignored", "| s|e  |\tn | x "),
    _game("b backs up one move at a time", "|e|s|e|b|b|w|b|b|s"),
    _game("b goes all the way back", "|e|e|s|w|w|n" * 4 + "|b" * 24),
    _game("b at the beginning", "|b|b|s|b|b", "at-start-text"),
    _game("a bump into a wall is no move", "|e|e|n|b|n|n|b"),
    _game("r goes back to the start", "|s|e|r|e|r|r|s"),
    _game("b after r", "|s|e|r|b|e|s|b|b|b"),
    _game("p lists the directions", "|s|s|e|p", "directions-text", on=EXAMPLE),
    _game("p keeps the order n, s, e, w, and lists pokemon", "|p|s|p|e|p|e|e|p"),
    _game("p changes nothing", "|e|s|p|p|e|b|b|p|b|b"),
    _game("q then y quits", "|q\ny", "quit-prompt"),
    _game("q then n goes on", "|s|e|q\nn|q\nn|e|b|b"),
    _game("q then an empty line quits", "|q\n"),
    _game("q then any other answer quits", "|s|q\nno"),
)
EXAMPLE_GAMES = tuple(
    _game(f"example game {number}", commands, on=EXAMPLE)._replace(is_example=True)
    for number, commands in enumerate(
        ("|a|b|?|e|e", "|s|w|s|b|s|r|s|s|e|q\nn|p|e", "|q\nasdasd"), 1
    )
)


def pick(items: Sequence[T], dice: Dice) -> T:
    """Choose one item."""
    return items[dice.below(len(items))]


def random_games(seed: int) -> list[Game]:
    """Make games on mazes of varied shape and style, which no one can have memorised."""
    dice = Dice(seed)
    games = []
    for number, (width, height) in enumerate(_SIZES, 1):
        room = (width // 2 - 1) * (height // 2 - 1)
        text = generate_maze(
            width,
            height,
            seed=dice.below(2**32),
            algorithm=pick(sorted(ALGORITHMS), dice),
            loops=dice.below(room // 2 + 1),
            hazards=1 + room // 4,
        ).text
        maze = Maze(text.translate(_TO_SPECIFIED_HAZARDS))
        script = Script(f"random{number}.txt", maze, _wander(maze, dice, number % 4))
        games.append(Game(f"random game {number}", script))
    return games


def _wander(maze: Maze, dice: Dice, finish: int) -> tuple[str, ...]:
    """Stray about with every kind of command, then lose (finish 0), quit (1) or win."""
    trail, commands = [maze.start], []
    for _ in range(40):
        ahead = (shortest_route(maze, trail[-1]) or COMPASS)[0]
        command = pick((ahead, ahead, pick(COMPASS, dice), pick(_ASIDES, dice)), dice)
        if command in tuple(COMPASS):
            position, square = step(maze.text, trail[-1], command)
            if position == maze.goal or square in HAZARDS:
                command = "b"
            elif square != WALL:
                trail.append(position)
        trail = {"b": trail[:-1] or trail, "r": trail[:1]}.get(command, trail)
        is_padded = command.isalnum() and dice.below(12) == 0
        commands.append(f" {command} " if is_padded else command)
    if finish == 1:
        return (*commands, "q\n" + pick(("y", "", "yes", "x"), dice))
    if finish == 0:
        hazard = next(square for square in maze.text if square in HAZARDS)
        towards = Maze(maze.text.replace("P", WALL).replace(hazard, "P", 1))
        if route := shortest_route(towards, trail[-1]):
            return (*commands, *route)
    return (*commands, *(shortest_route(maze, trail[-1]) or ""))
