"""The a1_support module that we supply when the teacher's is not there."""

from puzzlequest.core.grid import COMPASS, DELTAS
from puzzlequest.core.maze import squares
from puzzlequest.interaction import maze_game

_FUNCTIONS = '''
def load_maze(filename):
    """Return the rows of a maze file, joined by newlines."""
    with open(filename) as file:
        return file.read().strip()


def maze_rows(maze):
    """Count the rows."""
    return maze.count("\\n") + 1


def maze_columns(maze):
    """Count the columns."""
    return maze.index("\\n")


def position_to_index(position, columns):
    """Find where a position stands in the maze string."""
    row, column = position
    return row * (columns + 1) + column


def index_to_position(index, columns):
    """Find which position an index into the maze string stands for."""
    return divmod(index, columns + 1)
'''


def support_module() -> bytes:
    """Write the module, with the course's names and our game's values."""
    constants = {
        "WALL": squares.WALL,
        "OPEN": squares.OPEN,
        "PLAYER": squares.PLAYER,
        "START_POSITION": squares.START,
        "POKEMON": {squares.GOAL: maze_game.GOAL_NAME, **squares.HAZARDS},
        "GOOD_POKEMON": squares.GOAL,
        "BAD_POKEMON": "".join(squares.HAZARDS),
        "DIRECTIONS": COMPASS,
        # Not in the specified order, so a program that leans on this one is found out.
        "DIRECTION_DELTAS": {way: DELTAS[way] for way in "nesw"},
        "HELP_TEXT": maze_game.HELP_TEXT,
        "WIN_TEXT": maze_game.WIN_TEXT,
        "LOSE_TEXT": maze_game.LOSE_TEXT,
    }
    lines = [f"{name} = {value!r}" for name, value in constants.items()]
    return "\n".join([*lines, "", _FUNCTIONS]).encode()
